from .cli.main import retina

retina(prog_name="retina")
