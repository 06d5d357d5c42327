"""What Retina remembers about its user between launches."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from ...language import LANGUAGES, current_language, system_language
from ...project.work import is_project
from . import theme

RECENT_FILES = 8


def store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Retina", "Retina")


def text(key: str, default: str = "") -> str:
    return str(store().value(key, default))


def remember(key: str, value: str) -> None:
    if value != text(key):  # Each write saves the whole file, which can take 40 ms.
        store().setValue(key, value)


def language() -> str:
    # On a Mac, a program started from the Finder has no LANG. Qt still knows the user's languages.
    return chosen if (chosen := text("language")) in LANGUAGES else system_language(QLocale.system().uiLanguages()[0])


def recent_files() -> list[str]:
    return [name for name in text("recent").split("\n") if name]


def last_project() -> Path | None:
    """The project that was last opened or saved, if it is still there."""
    return next((path for path in map(Path, recent_files()) if is_project(path) and path.is_file()), None)


def note_files(paths: Sequence[Path]) -> None:
    remember("folder", str(paths[0].resolve().parent))
    if len(paths) == 1:
        remember("recent", "\n".join(list(dict.fromkeys([str(paths[0].resolve()), *recent_files()]))[:RECENT_FILES]))


def apply_appearance() -> None:
    """Give the application the user's theme and language."""
    theme.apply(text("theme", "system"), text("projector") == "on")
    app, language = QCoreApplication.instance(), current_language()
    assert app
    if QLocale().bcp47Name().split("-")[0] != language:
        QLocale.setDefault(QLocale(language))
    # Qt has its own translations for its dialogs and buttons. Ours are loaded after them, to correct some.
    for translator in app.findChildren(QTranslator):
        app.removeTranslator(translator)
        translator.deleteLater()
    theirs = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (f"qtbase_{language}", theirs), (f"qt_{language}", str(theme.RESOURCES)):
        if language != "en" and (translator := QTranslator(app)).load(name, folder):
            app.installTranslator(translator)
