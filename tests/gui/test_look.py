import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QPushButton,
    QScrollBar,
    QTabBar,
    QWidget,
)

from retina_app.gui.controls.forms import SettingsForm
from retina_app.gui.controls.help import shortcuts
from retina_app.gui.controls.widgets import ElidedLabel
from retina_app.gui.look import theme
from retina_app.gui.state.workspace import Tab


def prefer(app, action):
    app.menu(action)
    app.qtbot.wait(20)


def test_language_and_theme_change_without_touching_a_run(app):
    app.window.files.open_example("xor")
    tab = app.tab("perceptron")
    app.set(tab.form, "max_passes", "10000000")
    app.click(tab.run_controls.play)
    app.tab("kohonen")
    app.menu("Course")
    prefer(app, "Dark")
    prefer(app, "Français")
    tab = app.tab("perceptron")
    assert app.workspace.perceptron.playing
    assert tab.form.editors["rate"].text() == "0,1"
    assert tab.figures.strip.grab().toImage().pixelColor(1, 30).name() == theme.DARK.card
    assert app.window.frame.lab_panel.isVisible()
    assert app.window.frame.lab_panel.pages.session.notebook.is_blank
    app.until(lambda: "rétine" in app.window.frame.lab_panel.pages.chooser.itemText(1))
    app.click(tab.run_controls.stop)
    app.click(app.editor.clear)
    with app.answering("Annuler"):  # Qt's own button
        app.window.close()


@pytest.mark.parametrize(
    ("language", "projector", "has_course"),
    [("English", False, True), ("Français", False, False), ("Français", False, True), ("Français", True, False)],
)
def test_everything_fits_1280_by_720_and_has_a_name(app, language, projector, has_course):
    if projector:
        prefer(app, "Projector")
    prefer(app, language)
    if projector:
        app.shortcut("Escape")
    app.train()
    app.menu("Shift left" if language == "English" else "Décaler à gauche")
    if has_course:
        app.window.frame.toggle_course()
        app.settle()
    for name in Tab:
        tab = app.tab(name)
        app.workspace.layout.open_settings(True)
        for form in tab.side.findChildren(SettingsForm):
            form.more.click()
        app.qtbot.wait(20)
        assert (app.window.width(), app.window.height()) == (1280, 720)
        for widget in filter(QWidget.isVisible, app.window.findChildren(QWidget)):
            if type(widget) in (QPushButton, QLabel) and not (isinstance(widget, QLabel) and widget.wordWrap()):
                assert widget.width() >= widget.sizeHint().width(), widget.text()
            elif type(widget) is QLabel:
                words = (widget.accessibleName() or widget.text()).split(" ")
                assert widget.width() >= max(map(widget.fontMetrics().horizontalAdvance, words)), widget.text()
            elif isinstance(widget, ElidedLabel):
                assert widget.width() >= widget.fontMetrics().horizontalAdvance(widget.text()), widget.text()
            elif isinstance(widget, QTabBar):
                assert widget.width() >= widget.sizeHint().width(), widget.tabText(0)
            if isinstance(widget, QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox):
                assert isinstance(widget, QScrollBar) or (widget.accessibleName() and widget.toolTip()), widget


def test_no_shortcut_is_used_twice(app):
    keys = [keys for _, keys in shortcuts(app.window)]
    assert len(keys) == len(set(keys)) > 35


def test_the_file_dialogs_arrows_show_in_the_dark(app):
    prefer(app, "Dark")
    lightest = []

    def look(dialog):
        for name in "backButton", "forwardButton", "toParentButton":
            image = dialog.findChild(QAbstractButton, name).icon().pixmap(16).toImage()
            pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
            lightest.append(max(each.lightness() for each in pixels if each.alpha() > 200))
        dialog.reject()

    with app.answering(look):
        app.menu("Open a table")
    assert min(lightest) > 100
