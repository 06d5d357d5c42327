"""Applies the user's language and theme to the application."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from ...language import current_language
from . import preferences, theme


def apply_appearance() -> None:
    theme.apply(preferences.text("theme", "system"), preferences.text("projector") == "on")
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
