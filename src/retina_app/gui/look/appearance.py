"""Puts the application in the user's language and theme."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from ...language import current_language
from . import preferences, theme


def apply_appearance() -> None:
    theme.apply(preferences.text("theme", "system"), preferences.text("projector") == "on")
    app, language = QCoreApplication.instance(), current_language()
    assert app
    if QLocale().bcp47Name().split("-")[0] != language:
        QLocale.setDefault(QLocale(language))
    # Qt's own dialogs and buttons have their own catalogue.
    translator = app.findChild(QTranslator) or QTranslator(app)
    app.removeTranslator(translator)
    if language != "en" and translator.load(
        f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(translator)
