"""Run against an installed wheel: does the application find its patterns and resources?"""

from PySide6.QtWidgets import QApplication

from retina_app import load_alphabet
from retina_app.formats.examples import EXAMPLES
from retina_app.gui.app import launch
from retina_app.gui.lessons.lesson import lesson_files, read_lesson
from retina_app.gui.look.theme import RESOURCES

assert "site-packages" in RESOURCES.parts
assert all(len(load_alphabet(name)) for name in EXAMPLES)
app = QApplication([])
window = launch(language="fr")
assert window.windowTitle().startswith("Chiffres")
assert not window.windowIcon().pixmap(32).isNull()
assert len([read_lesson(path) for path in lesson_files()]) == 10
window.close()
print("The installed wheel finds its patterns and resources.")
