import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QMessageBox

from retina_app import load_alphabet, load_project, save_alphabet
from retina_app.gui.app import show_bug
from retina_app.gui.look import preferences, theme
from retina_app.labs.folder import course
from retina_app.labs.step_states import changes_to_enter
from retina_app.project.notebook import OWN_WORK


def delete_one(app):
    app.pick(0)
    app.menu("Delete")


def test_nothing_unsaved_goes_without_asking(app, tmp_path):
    delete_one(app)
    for leave in app.window.close, lambda: app.menu("Capitals"):
        with app.answering("Cancel"):
            leave()
        assert app.window.isVisible()
        assert len(app.document.alphabet) == 9
    with app.answering("Save", tmp_path / "nine.txt"):
        app.menu("Capitals")
    assert (len(load_alphabet("nine.txt")), len(app.document.alphabet)) == (9, 26)
    assert preferences.recent_files() == [str((tmp_path / "nine.txt").resolve())]


def test_a_network_is_not_lost_behind_a_text_file(app, digits, tmp_path):
    save_alphabet(digits, "own.txt")
    app.window.files.open([Path("own.txt")])
    delete_one(app)
    app.train()
    app.menu("Save")
    assert len(load_alphabet("own.txt")) == 9
    assert not app.window.isWindowModified()
    with app.answering("Save", tmp_path / "all"):
        app.window.close()
    assert load_project("all.retina").network.outcome == "learned"


def test_save_never_writes_over_an_imported_file(app, digits, tmp_path):
    save_alphabet(digits, "block.txt", "block")
    before = Path("block.txt").read_bytes()
    app.window.files.open([Path("block.txt")])
    delete_one(app)
    with app.answering(tmp_path / "copy.retina"):
        app.menu("Save")
    assert Path("block.txt").read_bytes() == before
    assert len(load_alphabet("copy.retina")) == 9


def test_a_bad_file_leaves_what_was_open(app, digits):
    Path("<i>.txt" if sys.platform != "win32" else "i.txt").write_text("0110\n011\n0110\n")
    app.window.files.open(list(Path().glob("*.txt")))
    assert ".txt, line 2: This row has 3 cells" in app.complaint()
    assert app.document.alphabet == digits


def test_an_ambiguous_file_is_previewed(app, digits):
    np.savetxt("tall.txt", digits.patterns.reshape(60, 5), "%d")

    def settle(dialog):
        app.until(lambda: dialog.ok.isEnabled())
        assert dialog.choices["size"].currentText() == "5x6"
        assert len(dialog.preview.labels) == 10
        app.type(dialog.choices["size"].lineEdit(), "5x7")
        app.until(lambda: "does not hold patterns of 5×7" in dialog.outcome.text())
        assert not dialog.ok.isEnabled()
        app.type(dialog.choices["size"].lineEdit(), "5x12")
        app.until(lambda: dialog.ok.isEnabled())
        dialog.ok.click()

    with app.answering(settle):
        app.window.files.open([Path("tall.txt")])
    assert app.document.alphabet.patterns.shape == (5, 12, 5)


def test_each_crashed_window_is_offered_back_but_not_a_live_one(open_window):
    crashed = [open_window(), open_window()]
    for count, app in enumerate(crashed, 1):
        for _ in range(count):
            delete_one(app)
        app.window.recovery.keep()
        app.until(lambda copy=app.window.recovery: not copy.task.busy and not copy._timer.isActive())
    first, second = open_window(), open_window()
    assert first.window.recovery.offer(first.window) == (False, [])
    assert not first.document.unsaved
    for app in crashed:
        app.window.recovery._lock.unlock()  # as the death of its process does
    for app, left in (first, 1), (second, 0):
        with app.answering("Recover"):
            assert len(app.window.recovery.offer(app.window)[1]) == left
        assert app.window.isWindowModified()
    assert {len(first.document.alphabet), len(second.document.alphabet)} == {8, 9}


@pytest.mark.parametrize("is_changed_since", [False, True])
def test_recovered_work_is_saved_to_its_own_file(open_window, digits, is_changed_since):
    save_alphabet(digits, "own.txt")
    crashed = open_window()
    crashed.window.files.open([Path("own.txt")])
    delete_one(crashed)
    crashed.window.recovery.keep()
    crashed.settle()
    crashed.window.recovery._lock.unlock()
    if is_changed_since:
        save_alphabet(digits.take([1, 2]), "own.txt")
    app = open_window()
    with app.answering("Recover"):
        app.window.recovery.offer(app.window)
    with app.answering(*(["Cancel"] if is_changed_since else [])):
        app.menu("Save")
    assert len(load_alphabet("own.txt")) == (2 if is_changed_since else 9)


def test_the_data_of_a_step_never_reaches_the_users_file(app, tmp_path):
    letters, document = load_alphabet("letters"), app.document
    save_alphabet(letters, "own.txt")
    app.window.files.open([Path("own.txt")])
    lab = course("en")
    for name in lab.steps[0].name, OWN_WORK:
        document.edit("", **changes_to_enter(app.project, lab, name))
    app.menu("Save")
    app.menu("Undo")
    assert app.window.windowTitle().startswith("Course")
    with app.answering(tmp_path / "course"):
        app.menu("Save")
    assert load_alphabet("own.txt") == letters
    assert load_project("course.retina").notebook.step_states[OWN_WORK].alphabet == letters


def test_reopening_keeps_the_colours_and_the_chosen_network(open_window, tmp_path):
    app = open_window()
    app.choose(app.train().recipe, "decaying")
    app.train().player.choose(1)
    delete_one(app)
    colour = theme.label_colour("9")
    with app.answering(tmp_path / "kept"):
        app.menu("Save")
    again = open_window()
    again.window.files.open([tmp_path / "kept.retina"])
    assert again.project.network_history.chosen == 1
    assert theme.label_colour("9") == colour


def test_a_bug_shows_a_dialog_and_keeps_the_work(app, capsys):
    delete_one(app)
    show_bug(app.window, ZeroDivisionError, ZeroDivisionError("oops"), None)
    assert "oops" in app.window.findChild(QMessageBox).detailedText()
    assert "still here" in app.complaint()
    app.until(app.window.recovery.path.exists)
    assert len(load_project(app.window.recovery.path).alphabet) == 9


def test_exports_from_the_menu(app, tmp_path):
    app.train()
    app.figure("weights")
    for action, name in (
        ("Figure: Errors", "e.png"),
        ("Figure: Weights", "w.csv"),
        ("Report", "r.html"),
        ("Alphabet as the course", "b"),
    ):
        with app.answering(tmp_path / name):
            app.menu(action)
    app.train("kohonen")
    for action, name in ("Unfolding map", "m"), ("Map winners", "v"):
        with app.answering(tmp_path / name):
            app.menu(action)
    assert Image.open("e.png").width == 2 * app.window.frame.tab("perceptron").figures.strip.width()
    assert [len(Path(name).read_text("utf-8").splitlines()) for name in ("w.csv", "b.txt", "v.csv")] == [61, 6, 3001]
    assert "Learned all 10" in Path("r.html").read_text("utf-8")
    assert Image.open("m.gif").n_frames > 40
