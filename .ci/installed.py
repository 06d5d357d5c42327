"""Run against an installed wheel: does the application find its patterns and resources?"""

from PySide6.QtWidgets import QApplication

from retina_app import load_alphabet
from retina_app.formats.examples import EXAMPLES
from retina_app.gui.app import launch
from retina_app.gui.look.theme import RESOURCES
from retina_app.labs.folder import course

assert "site-packages" in RESOURCES.parts
assert all(len(load_alphabet(name)) for name in EXAMPLES)
app = QApplication([])
window = launch(language="fr")
assert window.windowTitle().startswith("Chiffres")
assert not window.windowIcon().pixmap(32).isNull()
assert len(course("en").steps) == len(course("fr").steps) >= 15
window.close()
print("The installed wheel finds its patterns and resources.")
