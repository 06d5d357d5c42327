from PySide6.QtCore import QObject

from retina_app import RetinaError
from retina_app.gui.jobs.background_value import BackgroundValue


def test_it_computes_once_for_each_change_of_inputs(qtbot):
    owner, calls = QObject(), []
    square = BackgroundValue(owner)
    for number in 3, 3, 4, 4:
        square.follow(number, lambda number=number: calls.append(number) or number**2)
        assert square.value in (None, number**2)
        qtbot.waitUntil(lambda: not square.task.busy)
    assert calls == [3, 4]
    assert square.value == 16


def test_a_refusal_takes_the_place_of_the_value_until_the_inputs_change(qtbot):
    def refuse():
        raise RetinaError("No columns.")

    owner = QObject()
    value = BackgroundValue(owner)
    value.follow("first", refuse)
    qtbot.waitUntil(lambda: not value.task.busy)
    assert (value.value, value.problem) == (None, "No columns.")
    value.follow_at_once("second", lambda: 1)
    assert (value.value, value.problem) == (1, "")
