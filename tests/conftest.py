import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"

import gc

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QEvent, QSettings

from retina_app import load_alphabet
from retina_app.cli.main import retina as retina_command
from retina_app.gui.files import recovery
from retina_app.gui.jobs.worker import Worker
from retina_app.gui.look.display import work_offscreen
from retina_app.gui.look.preferences import apply_appearance
from retina_app.gui.window import MainWindow
from retina_app.language import set_language

from helpers.driver import Driver

work_offscreen()
settings.register_profile(
    "quick", max_examples=100, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # the modules imported so far are never freed, and would slow every collection


@pytest.fixture(autouse=True)
def _english_in_a_scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    set_language("en")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.get_app_dir", lambda _: str(tmp_path_factory.getbasetemp() / "application"))


@pytest.fixture(scope="session")
def digits():
    return load_alphabet("digits")


@pytest.fixture
def retina():
    """Runs the command line; any exception but an exit fails the test."""
    return lambda line, **options: CliRunner().invoke(retina_command, line, catch_exceptions=False, **options)


@pytest.fixture
def open_window(qapp, qtbot, tmp_path, monkeypatch):
    """Opens real windows, with preferences of their own, and fails if a thread outlives them."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))
    monkeypatch.setattr(recovery, "recovery_folder", lambda: tmp_path / "recovery")
    drivers = []
    gc.disable()  # as the application does

    def open_one():
        apply_appearance()
        window = MainWindow()
        window.showNormal()
        window.resize(1280, 720)
        qtbot.waitExposed(window)
        window.activateWindow()
        drivers.append(Driver(qtbot, window))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.window.files.may_discard = lambda: True
        driver.window.close()
    assert not any(worker.isRunning() for worker in Worker.alive)
    qapp.processEvents()
    for driver in drivers:
        driver.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()


@pytest.fixture
def app(open_window):
    return open_window()
