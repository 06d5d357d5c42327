"""Writes the two handwriting alphabets again:  python -m patterns.scribe"""

from retina_app.formats.alphabet_text import alphabet_text
from retina_app.formats.examples import example_path

from . import writer

for name, alphabet in {"handwriting": writer.digits(), "handwriting-letters": writer.capitals()}.items():
    example_path(name).write_text("".join(alphabet_text(alphabet)), "utf-8", newline="\n")
    print(example_path(name))
