"""One subject at a time: the first screen, the ways on, folded settings, a filled window and a step's views."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

from retina_app.gui.controls.step_controls import step_control
from retina_app.gui.editor.retina_view import RetinaView
from retina_app.gui.state.workspace import Tab
from retina_app.gui.views.figure import Figure

from helpers.strokes import SYMBOLS, write

CONTROLS = QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QAbstractItemView | RetinaView


def visible(app, kind=QWidget):
    app.qtbot.wait(10)
    return [each for each in app.window.frame.findChildren(QWidget) if isinstance(each, kind) and each.isVisible()]


def share_of_window(app, widget=None):
    """That of the widget, or else of the largest figure."""
    widgets = visible(app, Figure)
    largest = max(each.width() * each.height() for each in ([widget] if widget else widgets))
    return largest / (app.window.width() * app.window.height())


def welcomed(open_window):
    app = open_window()
    app.workspace.layout.welcome(True)
    QApplication.processEvents()
    return app


def test_the_first_screen_is_calm_and_offers_the_last_project(open_window, tmp_path):
    earlier = welcomed(open_window)
    assert earlier.tab("perceptron").invitation.resume is None
    earlier.train()
    with earlier.answering(tmp_path / "R&D.retina"):
        earlier.menu("Save")

    app = welcomed(open_window)
    assert len(visible(app, CONTROLS)) + sum(bar.count() for bar in visible(app, QTabBar)) <= 18
    resume = app.tab("perceptron").invitation.resume
    assert resume.text() == "Continue “R&&D”"
    app.click(resume)
    assert app.document.path == tmp_path / "R&D.retina"
    assert not app.window.frame.welcome_choices.isVisible()


def test_train_puts_the_falling_errors_in_place_of_the_invitation(open_window):
    app = welcomed(open_window)
    tab = app.train()
    assert not tab.invitation.isVisible()
    assert tab.figures.panel("errors").isVisible()
    assert app.editor.guide.text().startswith("Your turn")
    assert app.window.frame.welcome_choices.isVisible()


def test_symbols_are_drawn_named_and_tried_without_pressing_train(open_window):
    app = welcomed(open_window)
    app.train()
    app.click(app.window.frame.welcome_choices.symbols)
    app.activate()
    editor, guides = app.editor, []
    for name in "hat", "plus", "box":
        guides.append(editor.guide.text())
        write(app, SYMBOLS[name])
        for key in [*name, Qt.Key.Key_Return]:
            app.qtbot.keyClick(QApplication.focusWidget(), key)
        app.qtbot.wait(1)
    assert [guide.split(":")[0] for guide in guides] == ["Draw a symbol", "Now draw a different symbol.", "Now try it"]
    app.settle()
    write(app, SYMBOLS["plus"], 0.7, 0.1)
    assert editor.verdict.headline.text() == "Recognised: plus"
    assert [network.classes for network in app.project.networks] == [list("0123456789"), ["box", "hat", "plus"]]
    assert share_of_window(app, editor.retina) > 0.35

    app.click(editor.clear)
    for name, shift in ("hat", -0.3), ("box", 0.3):
        write(app, [[(0.5 + shift + (x - 0.5) / 2, y) for x, y in stroke] for stroke in SYMBOLS[name]])
    assert len(app.workspace.pad.writing.characters) == 1
    app.shortcut("Del")
    assert not app.document.drawing.any()
    assert len(app.document.alphabet) == 3
    app.click(editor.look_inside)
    assert app.tab("perceptron").figures.isVisible()


def test_with_train_out_of_sight_a_new_drawing_is_learned_at_once(app):
    app.train()
    app.click(app.editor.enlarge)
    app.stroke((2, 2))
    app.type(app.editor.label, "dot\r")
    app.until(lambda: app.project.network and "dot" in app.project.network.classes)
    assert len(app.project.networks) == 2


@pytest.mark.parametrize("name", list(Tab))
def test_settings_stay_folded_until_wanted(app, name):
    side = app.tab(name).side
    assert not side.isVisible()
    app.click(app.window.frame.settings_button)
    assert side.isVisible()
    app.shortcut("F4")
    assert not side.isVisible()


@pytest.mark.parametrize("name", ["perceptron"])
def test_on_a_projector_the_figure_has_most_of_the_window(app, name):
    app.train(name)
    app.menu("Projector")
    app.qtbot.wait(20)
    assert share_of_window(app) >= 0.7
    app.shortcut("Escape")
    assert app.window.frame.tabs.isVisible()


@pytest.mark.parametrize("views", [("network",), ("why", "retina"), ("weights", "errors", "timeline")])
def test_a_step_shows_only_its_views_and_its_subject_is_large(app, views):
    app.window.resize(1366, 768)
    tab = app.train()
    app.menu("Course")
    app.settle()
    app.workspace.layout.show_only(views)
    assert share_of_window(app, tab.figures.panel(views[0])) >= 0.4
    assert app.editor.retina.isVisible() == ("retina" in views)
    assert tab.figures.strip.isVisible() == ("errors" in views)
    assert tab.timeline.isVisible() == ("timeline" in views)
    assert not tab.run_controls.isVisible()
    assert not [each for each in visible(app, QLabel) if "Press Train" in each.text()]


def test_the_controls_of_a_task_drive_the_same_run(app):
    rate, train = (step_control(name, app.workspace, Tab.PERCEPTRON) for name in ("rate", "train"))
    for each in rate, train:
        each.setParent(app.window)
        each.show()
    assert list(rate.editors) == ["rate"]
    app.set(rate, "rate", "0.5")
    app.click(train)
    assert train.text() == "Pause"
    app.until(lambda: app.project.network)
    assert app.project.network.settings.rate == 0.5
