import numpy as np
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QSpinBox, QToolTip

from retina_app import Alphabet, save_alphabet
from retina_app.formats.alphabet_text import course_block


def test_the_whole_job(open_window, tmp_path):
    app = open_window()
    app.click(app.editor.clear)
    app.stroke((0, 0), (5, 4))
    app.stroke((0, 4), (5, 0))
    app.type(app.editor.label, "cross #1")
    app.click(app.editor.add)
    app.train()
    assert app.window.frame.status.text().startswith("Learned all 11 patterns in")

    for _ in range(3):
        app.qtbot.keyClick(app.editor.noise.slider, Qt.Key.Key_Right)
    assert (app.workspace.stimulus.seen != app.document.drawing).any()
    assert app.editor.verdict.headline.text() == "Recognised: cross #1"

    with app.answering(tmp_path / "lab"):
        app.menu("Save")
    assert not app.window.isWindowModified()
    again = open_window()
    with again.answering(tmp_path / "lab.retina"):
        again.menu("Open…")
    assert again.document.alphabet == app.document.alphabet
    assert np.array_equal(again.project.network.layers[0], app.project.network.layers[0])
    assert again.editor.verdict.headline.text() == "Recognised: cross #1"
    assert not again.document.unsaved


def test_a_stroke_paints_or_erases_leaves_no_gap_and_undoes_at_once(app, digits):
    app.stroke((2, 1), (2, 4), (4, 4))  # starts on a blank cell of the 0
    assert app.document.drawing[2].all()
    assert app.document.drawing[:, 4].all()
    app.stroke((0, 0), (5, 0), button=Qt.MouseButton.RightButton)
    assert not app.document.drawing[:, 0].any()
    app.menu("Undo")
    app.menu("Undo")
    assert np.array_equal(app.document.drawing, digits.patterns[0])
    assert app.document.alphabet == digits
    assert not app.document.unsaved


def test_the_keys_draw_and_the_menu_transforms(app):
    app.click(app.editor.clear)
    for key in Qt.Key.Key_Down, Qt.Key.Key_Space:
        app.qtbot.keyClick(app.editor.retina, key)
    for action, cell in ("Shift right", [1, 1]), ("Flip left", [1, 3]), ("Flip upside", [4, 3]):
        app.menu(action)
        assert np.argwhere(app.document.drawing).tolist() == [cell]
    app.menu("Invert")
    assert app.document.drawing.sum() == 29


def test_every_edit_of_the_alphabet_can_be_undone(app, digits):
    app.pick(2)
    app.stroke((1, 1))
    app.type(app.editor.label, "two")
    app.click(app.editor.change)
    app.menu("Duplicate")
    with app.answering(lambda dialog: (dialog.setTextValue("<b>&"), dialog.accept())):
        app.menu("Relabel")
    app.until(lambda: app.editor.twins.isVisible())
    assert app.editor.gallery.flagged == {2, 3}
    assert "two = <b>&" in app.editor.twins.text()
    app.menu("Move earlier")
    app.editor.gallery.dropped.emit(0)
    app.pick(10)
    app.menu("Delete")
    assert app.document.alphabet.labels == ["<b>&", "0", "1", "two", *"345678"]
    while app.document.undo.canUndo():
        app.menu("Undo")
    assert app.document.alphabet == digits
    assert not app.window.isWindowModified()


def test_copy_and_paste_as_text(app, digits):
    app.pick(4)
    app.editor.retina.setFocus()
    app.menu("Copy")
    assert QApplication.clipboard().text().startswith(".#...\n.#...\n.#.#.")
    app.click(app.editor.clear)
    app.menu("Paste")
    assert np.array_equal(app.document.drawing, digits.patterns[4])
    QApplication.clipboard().setText("".join(course_block(digits)))
    app.menu("Paste")
    assert app.document.alphabet == digits.merged(digits)


def test_a_new_alphabet_of_another_size_from_a_font_then_resized(app):
    def size(width, height):
        def fill(dialog):
            for box, value in zip(dialog.findChildren(QSpinBox), (width, height), strict=True):
                box.setValue(value)
            dialog.accept()

        return fill

    with app.answering(size(64, 40)):
        app.menu("New")
    assert app.document.drawing.shape == (40, 64)
    assert not app.tab("perceptron").run_controls.play.isEnabled()
    with app.answering("OK", size(7, 9)):
        app.menu("Letters from a font")
        app.menu("Resize the alphabet")
    assert app.document.alphabet.patterns.shape == (26, 9, 7)
    assert app.document.alphabet.patterns.any(axis=(1, 2)).all()


def test_a_dropped_file_opens_and_a_large_one_is_listed(app, tmp_path):
    large = Alphabet(np.random.default_rng(0).random((60_000, 6, 5)) < 0.5, list("0123456789") * 6000)
    save_alphabet(large, "large.csv")
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(tmp_path / "large.csv")])
    app.window.dropEvent(
        QDropEvent(
            QPointF(9, 9), Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
    )
    app.until(lambda: len(app.document.alphabet) == 60_000)
    app.pick(9)
    app.qtbot.keyClick(app.editor.gallery, Qt.Key.Key_End)
    assert np.array_equal(app.document.drawing, large.patterns[-1])


def test_update_only_replaces_the_pattern_that_is_on_the_retina(app):
    app.pick(3)
    assert app.editor.change.isEnabled()
    app.menu("Delete")
    assert app.editor.gallery.rows == [3]
    assert not app.editor.change.isEnabled()


def test_the_label_keys_rest_once_a_drawing_has_been_taught(app):
    app.train()
    app.stroke((2, 2))
    bars = app.editor.verdict.bars
    bars.setFocus()
    for key in "0\r\r5":
        app.qtbot.keyClicks(bars, key)
        app.settle()
    assert app.document.alphabet.labels[10:] == ["0"]


def test_adding_a_blank_asks_for_a_drawing(app):
    app.menu("Teach it your symbols")
    app.type(app.editor.label, "star")
    app.click(app.editor.add)
    assert QToolTip.text() == "Draw something first."
    assert not len(app.project.alphabet)
    QToolTip.hideText()
