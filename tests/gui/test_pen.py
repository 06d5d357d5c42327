"""Writing in the window: the pen, collecting drawings, an honest verdict, teaching, and pages."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from retina_app import load_alphabet, load_project
from retina_app.gui.look import theme
from retina_app.learning.perceptron.recipes import RECIPES

from helpers.driver import point
from helpers.strokes import SEVEN, SYMBOLS, write

RIGHT = Qt.MouseButton.RightButton


def rows(drawing):
    return ["".join(".#"[cell] for cell in row) for row in drawing]


def trained(app):
    app.until(lambda: app.project.network and app.project.network.outcome)


@pytest.fixture
def pad(app):
    with app.answering(
        lambda dialog: [
            each.click()
            for text in ("For handwriting", "OK")
            for each in dialog.findChildren(QAbstractButton)
            if text in each.text()
        ]
    ):
        app.menu("New")
    app.activate()
    return app


def test_the_label_has_room_for_its_hint_beside_the_course(pad):
    pad.window.frame.toggle_course()
    pad.settle()
    field = pad.editor.label
    assert pad.editor.test.isVisible()
    assert field.width() > field.fontMetrics().horizontalAdvance(field.placeholderText()) + 16


def test_a_t_drawn_in_the_usual_order_keeps_its_bar(app):
    app.click(app.editor.clear)
    app.stroke((0, 0), (0, 4))
    app.stroke((0, 2), (5, 2))
    assert rows(app.document.drawing) == ["#####", *["..#.."] * 5]


def test_a_click_toggles_and_a_trembling_one_is_still_a_click(app):
    retina, centre = app.editor.retina, app.editor.retina.cell(0, 0).center().toPoint()
    app.drag(retina, centre, centre + QPoint(2, 1))
    assert not app.document.drawing[0, 0]
    assert app.document.drawing.sum() == 17
    app.click(retina, centre)
    assert app.document.drawing[0, 0]


def test_a_diagonal_does_not_paint_the_corners_that_it_clips(app):
    app.click(app.editor.clear)
    ends = [app.editor.retina.cell(k, k).center().toPoint() + QPoint(3, 0) for k in (0, 4)]
    app.drag(app.editor.retina, *ends)
    assert np.array_equal(app.document.drawing, np.eye(6, 5))


def test_the_pad_is_large_and_its_eraser_cuts_strokes(pad):
    pad.click(pad.editor.enlarge)
    pad.qtbot.wait(10)
    assert pad.editor.retina.area().width() > 500
    assert pad.project.training.recipe == "handwriting"
    write(pad, [[(0.1, 0.51), (0.9, 0.51)]])
    write(pad, [[(0.3, 0.2), (0.3, 0.8)]], button=RIGHT)
    pad.click(pad.editor.eraser)
    write(pad, [[(0.7, 0.2), (0.7, 0.8)]])
    ends = np.array([stroke[[0, -1]].real / 32 for stroke in pad.window.workspace.pad.strokes])
    assert ends.ravel() == pytest.approx([0.1, 0.25, 0.35, 0.65, 0.75, 0.9], abs=0.015)


def test_a_chosen_pattern_is_retouched_where_it_is(pad):
    write(pad, SYMBOLS["box"], 0.3)
    pad.type(pad.editor.label, "box")
    pad.click(pad.editor.add)
    pad.pick(0)
    write(pad, [[(0.1, 0.51), (0.9, 0.51)]])
    assert (pad.document.drawing >= pad.document.alphabet.patterns[0]).all()
    assert set(pad.document.drawing[10:22, 10:22].sum(axis=0)) == {3}


def test_a_finger_draws(pad):
    retina, screen = pad.editor.retina, QTest.createTouchDevice()
    window = pad.window.windowHandle()
    start, end = (retina.mapTo(pad.window, retina.cell(row, 16).center().toPoint()) for row in (4, 27))
    QTest.touchEvent(window, screen).press(0, start).commit()
    QTest.touchEvent(window, screen).move(0, end).commit()
    QTest.touchEvent(window, screen).release(0, end).commit()
    assert pad.document.drawing[4:28, 16].all()


def test_five_invented_symbols_are_collected_with_enter_and_simply_work(pad):
    editor = pad.editor
    for name, strokes in SYMBOLS.items():
        for scale in 1, 0.8:
            write(pad, strokes, scale)
            editor.retina.setFocus()
            for key in (name if scale == 1 else "") + "\r\r":  # the second Enter must not add a blank
                pad.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if key == "\r" else key)
            assert not pad.document.drawing.any()
            assert editor.label.text() == name
    assert (editor.gallery.labels, editor.gallery.counts) == (sorted(SYMBOLS), [2] * 5)
    pad.menu("Undo")
    assert len(pad.document.alphabet) == 9
    assert pad.document.drawing.any()
    pad.train()
    for name, strokes in SYMBOLS.items():
        pad.click(editor.clear)
        write(pad, strokes, 0.55, 0.2)
        assert editor.verdict.headline.text() == f"Recognised: {name}"


def test_a_pile_opens_and_its_drawings_are_edited_one_by_one(app):
    app.menu("Noisy digits")
    gallery, before = app.editor.gallery, app.document.alphabet
    app.pick(3)
    assert gallery.labels == ["3"] * 5
    assert app.editor.label.text() == "3"
    app.pick(1)
    row = before.labels.index("3") + 1
    assert np.array_equal(app.document.drawing, before.patterns[row])
    app.menu("Delete")
    assert app.document.alphabet == before.take(k for k in range(50) if k != row)
    app.click(app.editor.back)
    assert gallery.counts == [5, 5, 5, 4, 5, 5, 5, 5, 5, 5]
    assert not gallery.rows


def test_a_drawing_is_added_as_a_test(pad):
    for button in pad.editor.add, pad.editor.test:
        write(pad, SEVEN)
        pad.type(pad.editor.label, "7")
        pad.click(button)
    assert (len(pad.document.alphabet), pad.project.test.labels) == (1, ["7"])
    assert "1 test" in pad.editor.summary.text()


def test_trying_handwriting_then_teaching_it_then_undoing(app, tmp_path):
    app.train()
    app.menu("Try handwriting")
    trained(app)
    verdict, first = app.editor.verdict, app.project.network
    assert verdict.headline.text() == "Nothing drawn"
    assert len(app.project.networks) == 2
    write(app, SEVEN)
    assert verdict.headline.text() == "Recognised: 7"
    assert "Best guess" not in verdict.detail.text()
    app.click(app.editor.clear)
    write(app, SYMBOLS["hat"])
    assert verdict.headline.text() != "Recognised: 8"
    app.click(verdict.bars, point(0.85 * verdict.bars.width(), verdict.bars.height() - 5))
    trained(app)
    assert verdict.headline.text() == "Recognised: 8"
    assert len(app.document.alphabet) == 2001
    app.menu("Undo")
    assert app.project.network is first
    assert app.document.alphabet == load_alphabet("handwriting")
    with app.answering(tmp_path / "a.retina"):
        app.menu("Save")
    assert np.array_equal(
        load_project("a.retina").network.activations(app.document.drawing[None])[0], verdict.bars.activations
    )


def test_a_shifted_one_is_unlike_all_it_learned_until_the_handwriting_recipe(app):
    app.train()
    verdict = app.editor.verdict
    app.pick(1)
    assert verdict.upgrade.isHidden()
    app.menu("Shift left")
    assert verdict.headline.text().split(":")[0] in ("Recognised", "Unknown", "Ambiguous")
    assert verdict.detail.text().startswith("Unlike all that it learned")
    assert verdict.headline.palette().windowText().color().name() != theme.colours.good
    app.click(verdict.upgrade)
    trained(app)
    assert verdict.headline.text() == "Recognised: 1"
    assert verdict.upgrade.isHidden()


@pytest.mark.parametrize("recipe", [name for name in RECIPES if name != "own"])  # that one has no code yet
def test_a_click_on_the_right_label_teaches_any_recipe_once(app, recipe):
    app.choose(app.tab("perceptron").recipe, recipe)
    app.train()
    app.click(app.editor.clear)
    app.stroke((0, 0), (0, 4), (5, 1))
    verdict = app.editor.verdict
    assert verdict.teaching_hint.text() == "Wrong? Click the right label to teach it."
    verdict.bars.setFocus()
    app.click(verdict.bars, point(0.75 * verdict.bars.width(), verdict.bars.height() - 5))
    app.qtbot.keyClicks(verdict.bars, "\r\r5")
    app.settle()
    assert app.document.alphabet.labels[10:] == ["7"]
    assert verdict.headline.text() == "Recognised: 7"


def test_the_retina_stays_still_whatever_the_answer(app):
    app.train()
    app.pick(1)
    app.qtbot.wait(10)
    before = app.editor.retina.geometry()
    app.menu("Shift left")
    app.qtbot.wait(10)
    assert app.editor.verdict.upgrade.isVisible()
    assert app.editor.retina.geometry() == before


def test_no_stray_window_flashes_while_the_screens_are_built(open_window, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    shown = []
    qapp.installEventFilter(watcher := Watcher())
    app = open_window()
    for name in "noise", "kohonen":
        app.tab(name)
    qapp.removeEventFilter(watcher)
    assert shown == ["MainWindow"]


def test_drawn_tests_are_shown_removed_one_by_one_and_never_dropped_unasked(pad):
    for button, name in (pad.editor.add, "box"), (pad.editor.test, "box"), (pad.editor.test, "hat"):
        write(pad, SYMBOLS[name])
        pad.type(pad.editor.label, name)
        pad.click(button)
    chooser = pad.tab("noise").chooser
    with pad.answering("Cancel"):
        pad.choose(chooser.source, "none")
    assert chooser.tiles.labels == pad.project.test.labels == ["box", "hat"]
    pad.click(chooser.tiles.viewport(), QPoint(15, 15))
    pad.click(chooser.remove)
    assert pad.project.test.labels == ["hat"]
    with pad.answering("Remove"):
        pad.choose(chooser.source, "none")
    assert pad.project.test is None
    assert chooser.tiles.isHidden()


def test_after_trying_handwriting_the_digits_and_their_network_come_back(app, digits):
    tab = app.train()
    network = app.project.network
    app.menu("Try handwriting")
    trained(app)
    app.click(app.editor.look_inside)
    tab.player.choose(1)
    app.click(tab.banner.action)
    assert app.document.alphabet == digits
    assert app.project.network is network
    assert len(app.project.networks) == 2
    assert app.editor.verdict.headline.text() == "Recognised: 0"
    assert app.project.training.inputs.are_direct
