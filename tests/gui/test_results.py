"""No network and no map is lost, or taken for another, unless the user removes it."""

import os
import random
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QProcess, Qt

from retina_app import load_alphabet, load_project
from retina_app.formats.examples import example_path
from retina_app.gui.app import recover_or_open
from retina_app.gui.state.lab_session import LabSession

from helpers import ROOT
from helpers.driver import point
from helpers.map_window import at, unfold_curves

SAMPLES = ROOT / "tests/samples/1.0.0"


def map_of(app, kind):
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, kind)
    app.train("kohonen")
    return tab, app.project.map.map.weights


def titles(history):
    return [each.title() for each in history.results]


def go_to_step(app, number):
    app.workspace.layout.open_lab(True)
    pages = app.window.frame.lab_panel.pages
    app.until(lambda: pages.page)
    app.choose(pages.chooser, pages.chooser.itemData(number))
    app.workspace.layout.show_only(())  # these tests use the whole window


def click_row(app, results, row, on_cross=False):
    app.unfold(results)
    box = results.cross(row).toRect() if on_cross else results.visualItemRect(results.item(row))
    app.click(results.viewport(), box.center())


def test_a_map_outlasts_an_edit_of_its_alphabet_and_its_undoing(app):
    Path("a.retina").write_bytes((SAMPLES / "alphabet-map.retina").read_bytes())
    app.window.files.open([Path("a.retina")])
    tab = app.tab("kohonen")
    app.type(app.editor.label, "O")
    app.click(app.editor.add)
    app.until(lambda: "out of date" in tab.banner.text.text() and tab.player.scene)
    assert tab.player.scene.map.done
    assert "out of date" in tab.results.list.detail(app.project.map)
    app.menu("Undo")
    app.settle()
    assert tab.banner.isHidden()
    assert not app.document.unsaved
    app.menu("Save")
    assert load_project("a.retina").map.map.step == 20_000


def test_a_dab_of_the_brush_leaves_the_map_over_the_new_samples(app):
    tab, weights = map_of(app, "ring")
    app.click(tab.tools.buttons["paint"])
    app.click(tab.space, at(tab, 0.5, 0.5))
    assert tab.space.scene.map.weights is weights
    assert len(tab.space.moment.backdrop.samples) > 3000
    app.click(tab.banner.action)
    app.until(lambda: tab.player.over and not tab.player.task.busy)
    assert titles(app.project.map_history) == ["Ring · 10×10", "Painted by hand · 10×10"]
    assert not tab.space.moment.backdrop


def test_a_map_of_the_drawing_outlasts_a_click_on_a_thumbnail(app):
    tab, weights = map_of(app, "drawing")
    app.pick(4)
    assert app.project.map.map.weights is weights
    assert "out of date" in tab.banner.text.text()


def test_another_label_column_renames_the_maps_samples(app):
    app.window.files.open([SAMPLES / "table.retina"])
    tab, weights = app.tab("kohonen"), app.project.map.map.weights
    app.choose(tab.panel.table.label, 1)
    app.settle()
    assert app.project.map.map.weights is weights
    assert tab.banner.isHidden()
    assert set(tab.player.scene.labels) - {""} == set(app.project.map.plan.samples.labels) == {"N", "S"}


@pytest.mark.parametrize("button", ["Step", "Reset"])
def test_step_and_reset_leave_a_finished_map_in_the_list(app, button):
    tab, weights = map_of(app, "ring")
    app.menu(button)
    app.settle()
    results = tab.results.list
    assert results.count() == (2 if button == "Step" else 1)
    assert tab.player.step == (button == "Step")
    click_row(app, results, results.count() - 1)
    assert tab.player.scene.map.weights is weights
    assert tab.player.over


def test_undo_and_redo_show_the_map_of_the_samples(app):
    app.train("kohonen")
    tab, weights = map_of(app, "ring")
    app.menu("Undo")
    assert app.project.map.source == "Square"
    app.menu("Redo")
    assert tab.player.scene.map.weights is weights


def test_maps_of_the_same_samples_are_compared(app):
    tab, _ = map_of(app, "ring")
    app.set(tab.panel.mapping, "rows", "3")
    app.train("kohonen")
    app.settle()
    small, large = unfold_curves(app, tab)["quantisation"].curves
    assert small.y[-1] > 1.5 * large.y[-1]
    assert large.name == "10×10"
    assert tab.results.list.detail(app.project.map).startswith(f"errors {small.y[-1]:.3g}")


def test_a_growing_map_at_rest_is_kept_when_another_follows_the_brush(app):
    app.click(app.tab("kohonen").panel.grow, point(8, 8))
    tab, weights = map_of(app, "clusters")
    app.click(tab.tools.buttons["erase"])
    app.drag(tab.space, at(tab, 0.1, 0.2), at(tab, 0.2, 0.2), at(tab, 0.3, 0.2))
    app.until(lambda: not tab.player.task.busy)
    first, second = app.project.map_history.results
    assert first.map.weights is weights
    assert second.map.done
    assert second.plan.origin


def test_any_number_of_networks_is_kept_and_the_latest_are_plotted(app):
    tab = app.tab("perceptron")
    for rate in range(1, 12):
        app.set(tab.form, "rate", str(rate / 100))
        app.shortcut("F7")
        app.settle()
    assert (len(app.project.networks), len(app.figure("errors").view.curves)) == (11, 8)
    tab.results.list.setFocus()
    app.qtbot.keyClick(tab.results.list, Qt.Key.Key_End)
    assert tab.player.network.settings.rate == 0.01
    assert len(app.figure("errors").view.curves) == 9


def test_a_removed_result_comes_back_with_undo(app):
    app.choose(app.train().recipe, "decaying")
    app.pick(3)
    results, networks = app.train().results.list, app.project.networks
    click_row(app, results, 1, on_cross=True)
    assert app.project.networks == networks[1:]
    results.setFocus()
    app.shortcut("Del")
    assert not app.project.networks
    assert len(app.document.alphabet) == 10
    assert not results.isVisible()
    app.menu("Undo")
    app.menu("Undo")
    assert app.project.networks == networks
    assert app.editor.verdict.headline.text() == "Recognised: 3"


def test_the_rate_explorer_outlasts_a_theme_and_an_edit(app):
    app.click(app.figure("rates").start)
    app.settle()
    app.menu("Dark")
    app.qtbot.wait(20)
    app.pick(0)
    app.menu("Delete")
    explorer = app.figure("rates")
    assert explorer.view.grid.values[5, 11] == 9
    assert "out of date" in explorer.note.text()


def test_a_map_still_training_is_in_the_recovery_copy(app):
    tab = app.tab("kohonen")
    app.qtbot.keyClick(tab.run_controls.speed, Qt.Key.Key_Home)
    app.click(tab.run_controls.play)
    app.until(app.window.recovery.path.exists)
    assert tab.player.playing
    assert 0 < load_project(app.window.recovery.path).map.map.step <= tab.player.step


def test_a_step_does_not_leave_the_map_on_the_previous_alphabet(app):
    go_to_step(app, 13)
    app.train("kohonen")
    go_to_step(app, 7)
    app.document.set(source_name="alphabet")
    tab = app.tab("kohonen")
    app.settle()
    assert tab.player.scene.map is None
    assert len(set(tab.player.scene.samples.labels)) == 26
    app.train("kohonen")
    assert titles(app.project.map_history) == ["Digits · 10×10", "Capitals A–Z · 10×10"]
    assert len(set(app.project.map.plan.samples.labels)) == 26


def test_the_report_gives_each_alphabet_its_own_runs(app, tmp_path):
    for number in 9, 10:
        go_to_step(app, number)
        app.train()
    assert len(app.figure("errors").view.curves) == 1
    assert app.figure("errors").view.heading == "Errors per pass · Digits"
    with app.answering(tmp_path / "r.html"):
        app.menu("Report")
    _, digits, xor = Path("r.html").read_text("utf-8").split("<h2>")
    assert digits.startswith("Digits")
    assert "Learned all 10" in digits
    assert "Pass limit reached" not in digits
    assert xor.startswith("XOR")
    assert "Pass limit reached" in xor
    assert "Decision boundary" in xor


@pytest.mark.parametrize("keys", ["F5", "Ctrl+S"])
def test_a_number_typed_without_enter_is_used(app, keys, tmp_path):
    field = app.tab("perceptron").form.editors["rate"]
    field.setFocus()
    app.type(field, "0.9")
    with app.answering(*([] if keys == "F5" else [tmp_path / "a.retina"])):
        app.shortcut(keys)
    app.until(lambda: keys != "F5" or app.project.network)
    assert (app.project.network.settings if keys == "F5" else load_project("a.retina").training).rate == 0.9


@pytest.mark.parametrize(("answer", "theirs_stays"), [("Cancel", True), ("Save a copy", True), ("Replace", False)])
def test_save_asks_before_replacing_a_file_that_changed_on_disk(app, retina, answer, theirs_stays, tmp_path):
    retina("train digits --out a.retina")
    app.window.files.open([Path("a.retina")])
    retina("train a.retina --recipe decaying --out a.retina")
    with app.answering(answer, *([tmp_path / "b.retina"] if answer == "Save a copy" else [])):
        app.menu("Save")
    assert len(load_project("a.retina").networks) == 1 + theirs_stays
    assert Path("b.retina").exists() == (answer == "Save a copy")


def test_a_chosen_table_or_test_set_is_unsaved_work(open_window):
    Path("t.csv").write_text("a,b\n1.5,2\n2.5,7\n3.5,1\n")
    first, second = open_window(), open_window()
    first.window.files.open_table(Path("t.csv"))
    with second.answering(example_path("digits-noisy")):
        second.choose(second.tab("noise").chooser.source, "file")
    assert first.window.isWindowModified()
    assert second.window.isWindowModified()


def crash(app):
    app.pick(0)
    app.menu("Delete")
    app.until(app.window.recovery.path.exists)
    app.settle()
    app.window.recovery._lock.unlock()  # as the death of its process does


def test_recovered_work_keeps_the_window_and_the_file_gets_another(open_window, monkeypatch):
    crash(open_window())
    app, started = open_window(), []
    monkeypatch.setattr(QProcess, "startDetached", lambda _, words: started.append(words[-1]))
    with app.answering("Recover"):
        recover_or_open(app.window, ["letters"])
    assert len(app.document.alphabet) == 9
    assert started == ["letters"]
    assert app.window.recovery.path.exists()


def test_a_crash_at_another_desk_is_offered_once_its_lock_falls_silent(open_window):
    crash(crashed := open_window())
    lock, app = crashed.window.recovery.path.with_suffix(".lock"), open_window()
    lock.write_text("4242\npython\nanother-desk\nanother-machine\nanother-boot\n")
    assert app.window.recovery.offer(app.window) == (False, [])
    os.utime(lock, (time.time() - 3600,) * 2)
    with app.answering("Recover"):
        assert app.window.recovery.offer(app.window) == (True, [])


class Monkey:
    """Does ordinary things in any order, and knows which results it removed."""

    def __init__(self, app, seed):
        self.app, self.random = app, random.Random(seed)

    @property
    def tab(self):
        return self.app.window.frame.tab(self.app.window.frame.current_tab)

    def act(self):
        actions = [self.run] * 5 + [self.switch, self.samples, self.look] * 2
        actions += [
            self.edit,
            self.brush,
            self.setting,
            self.go_to_a_step,
            self.rewind,
            self.history,
            self.remove,
            self.theme,
        ]
        sessions = self.app.window.findChildren(LabSession)  # The course may change the tab when it has loaded.
        self.app.until(lambda: not any(each.course.task.busy for each in sessions))
        self.app.workspace.layout.show_only(())  # Undo may have gone back to a step that hides some views
        self.random.choice(actions)()
        self.app.qtbot.wait(self.random.choice([0, 0, 15]))

    def run(self):
        self.tab.player.speed = self.random.choice([1, np.inf, np.inf])
        self.app.shortcut(self.random.choice(["F5", "F5", "F5", "F6", "F7", "Shift+F5", "F8"]))

    def switch(self):
        self.app.tab(self.random.choice(["perceptron", "noise", "kohonen", "kohonen"]))

    def samples(self):
        panel = self.app.tab("kohonen").panel
        if self.random.random() < 0.3:
            return self.app.click(panel.grow, point(8, 8))
        self.app.choose(
            self.app.tab("kohonen").source.kind,
            self.random.choice(["square", "ring", "painted", "drawing", "alphabet", "colours"]),
        )

    def edit(self):
        if not self.app.editor.isVisible():
            self.app.tab("perceptron")
        self.app.pick(self.random.randrange(2))
        self.app.stroke((0, 0), (0, 1))
        self.app.click(self.app.editor.add)

    def brush(self):
        tab = self.app.tab("kohonen")
        if tab.tools.buttons["paint"].isVisible():
            self.app.click(tab.tools.buttons[self.random.choice(["paint", "erase", "move"])])
            self.app.drag(tab.space, at(tab, 0.3, 0.3), at(tab, 0.4, self.random.random()))

    def setting(self):
        self.app.set(self.app.tab("perceptron").form, "rate", str(self.random.randint(1, 9) / 10))

    def go_to_a_step(self):
        go_to_step(self.app, self.random.randint(0, 10) + 4 * self.random.randrange(2))

    def rewind(self):
        self.tab.player.seek(self.random.randint(0, self.tab.player.reached))

    def history(self):
        self.app.shortcut(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def look(self):
        results = self.tab.results.list
        if results.count():
            results.setCurrentRow(self.random.randrange(results.count()))

    def remove(self):
        self.tab.results.list.remove.trigger()

    def theme(self):
        if self.random.random() < 0.2:
            self.app.menu(self.random.choice(["Dark", "Light"]))
            self.app.qtbot.wait(5)


def progress(result):
    if hasattr(result, "network"):
        return result.network.step
    return result.map.step + (result.growth_state.earlier_steps if result.growth_state else 0)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RETINA_MONKEYS", "2"))))
def test_whatever_is_done_no_result_goes_unless_it_is_removed(app, seed):
    seen, history = {}, app.document.undo

    def check():
        for kind, history in enumerate([app.project.network_history, app.project.map_history]):
            now = {each.number: each for each in history.results}
            for number, earlier in seen.get(kind, {}).items():
                if number in now:
                    assert progress(now[number]) >= progress(earlier)
                elif not any(each.moment == earlier.moment for each in now.values()):
                    gone.append(earlier)
            seen[kind] = now

    app.document.changed.connect(check)
    monkey, gone = Monkey(app, seed), []
    for _ in range(120):
        monkey.act()
        assert not gone or history.undoText() == "Remove", gone
        gone.clear()
    for player in app.workspace.perceptron, app.workspace.kohonen:
        player.pause()
    assert app.window.files._save_to(Path("all.retina"))
    saved = load_project("all.retina")
    assert (
        titles(saved.network_history) + titles(saved.map_history)
        == [each.title() for kind in (0, 1) for each in seen[kind].values()]
        != []
    )
    assert load_alphabet("all.retina") == app.document.alphabet
