import pytest
from PySide6.QtCore import QProcess

from retina_app.gui.jobs.compiler import Compiler
from retina_app.gui.jobs.worker import Task
from retina_app.learning import warm_up


@pytest.fixture
def compiler(qapp):
    compiler = Compiler(qapp)
    yield compiler
    compiler.stop()
    compiler.deleteLater()


def test_a_stage_that_is_waited_for_gets_its_own_process_and_every_stage_is_loaded(compiler, qtbot):
    last, waiting = list(warm_up.STAGES)[-1], Task(compiler)
    compiler.start()
    assert not compiler.has_loaded(last)
    waiting.call(lambda: compiler.wait(warm_up.FIRST_STAGE, last), lambda _: None)
    with qtbot.waitSignal(compiler.loaded, timeout=300_000):
        compiler.load()
    qtbot.waitUntil(lambda: not waiting.busy)
    assert [process.arguments()[3:] for process in compiler.findChildren(QProcess)] == [[], [last]]
    assert all(map(compiler.has_loaded, warm_up.STAGES))


def test_nothing_waits_for_a_process_that_cannot_start(compiler, qtbot, monkeypatch):
    monkeypatch.setattr("sys.executable", "no-such-python")
    compiler.start()
    waiting = Task(compiler)
    waiting.call(lambda: compiler.wait(*warm_up.STAGES), lambda _: None)
    qtbot.waitUntil(lambda: not waiting.busy)
