"""Numbers on the pad: they are read at any size as they are written, and each character can be chosen."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, Qt

from retina_app.project.examples import example_network, example_project

from helpers.strokes import SEVEN, SYMBOLS, write

FOUR = [[(0.55, 0.15), (0.25, 0.62), (0.78, 0.62)], [(0.62, 0.35), (0.62, 0.87)]]
ZERO = [[(0.5 - 0.22 * np.sin(turn), 0.5 - 0.35 * np.cos(turn)) for turn in np.linspace(0, 2 * np.pi, 16)]]


@pytest.fixture
def reading(app):
    """The window as Try handwriting leaves it. The network is trained once for all the tests."""
    project = example_project("handwriting")
    history = project.network_history.with_result(example_network("handwriting"))
    app.document.open(replace(project, network_history=history), project.alphabet_name)
    app.document.set(drawing=np.zeros_like(app.document.drawing))
    app.workspace.layout.enlarge_retina(True)
    QCoreApplication.processEvents()
    app.settle()
    return app


def write_line(app, *characters, scale=0.3):
    for place, strokes in enumerate(characters):
        moved = [[(x + 0.75 * (place - (len(characters) - 1) / 2), y) for x, y in stroke] for stroke in strokes]
        write(app, moved, scale)


def test_a_number_is_read_at_any_size_and_undone_stroke_by_stroke(reading):
    headline = reading.editor.verdict.headline
    for scale in 1, 0.12:
        write(reading, ZERO, scale)
        assert headline.text() == "Recognised: 0"
        reading.click(reading.editor.clear)
    write_line(reading, FOUR, ZERO, SEVEN)
    assert headline.text() == "It reads 407"
    assert reading.editor.retina.grab()
    reading.click(reading.editor.clear)
    reading.menu("Undo")
    assert headline.text() == "It reads 407"
    for _ in SEVEN:
        reading.menu("Undo")
    assert headline.text() == "It reads 40"
    reading.menu("Redo")
    assert len(reading.window.workspace.pad.strokes) == 4
    assert not QCoreApplication.testAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents)


def test_a_click_chooses_the_character_that_is_explained_and_taught(reading):
    pad, verdict, retina = reading.window.workspace.pad, reading.editor.verdict, reading.editor.retina
    write_line(reading, FOUR, SYMBOLS["hat"], SEVEN, scale=0.35)
    assert "Recognised: 7" in verdict.detail.text()
    first, second, _ = pad.writing.characters
    reading.click(retina, retina.box_of(first).center().toPoint())
    assert "Recognised: 4" in verdict.detail.text()
    assert len(pad.strokes) == 5
    reading.click(retina, retina.box_of(second).center().toPoint())
    verdict.bars.chosen.emit("8")
    reading.until(lambda: verdict.headline.text() == "It reads 487")
    assert np.array_equal(reading.document.alphabet.patterns[-1], second.pattern)


def test_what_is_named_is_added_and_the_rest_stays(reading):
    pad, editor = reading.window.workspace.pad, reading.editor
    write_line(reading, FOUR, ZERO, SEVEN)
    reading.type(editor.label, "7")
    reading.click(editor.add)
    assert len(pad.writing.characters) == 2
    editor.label.clear()
    reading.type(editor.label, "40")
    reading.click(editor.add)
    assert reading.document.alphabet.labels[2000:] == ["7", "4", "0"]
    assert not pad.strokes


def test_characters_that_touch_are_parted_between_their_strokes(reading):
    write(reading, ZERO, 0.5, 0)
    write(reading, [[(x - 0.43, y) for x, y in ZERO[0]]], 0.5)
    assert reading.editor.verdict.headline.text() == "It reads 00"


def test_a_small_digit_under_a_large_number_is_read_too(reading):
    write_line(reading, FOUR, ZERO, scale=0.4)
    write(reading, SEVEN, 0.15, 0.35)
    assert reading.editor.verdict.headline.text() == "It reads 40 7"


def test_the_user_may_say_that_two_parts_are_one_character(reading):
    write_line(reading, ZERO, ZERO)
    reading.click(reading.editor.verdict.join)
    drawing = reading.document.drawing
    assert drawing.any(axis=0).sum() > drawing.any(axis=1).sum()
    assert not reading.window.workspace.pad.has_several
    reading.menu("Undo")
    assert reading.editor.verdict.headline.text() == "It reads 00"
