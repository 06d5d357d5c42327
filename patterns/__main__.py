"""Has the scribe write the two handwriting alphabets again:  python -m retina_app.patterns"""

from retina_app.formats.alphabet_text import alphabet_text
from retina_app.formats.examples import example_path
from retina_app.learning.handwriting import scribe

for name, alphabet in {"handwriting": scribe.digits(), "handwriting-letters": scribe.capitals()}.items():
    example_path(name).write_text("".join(alphabet_text(alphabet)), "utf-8", newline="\n")
    print(example_path(name))
