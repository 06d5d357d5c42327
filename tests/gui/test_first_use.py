"""What a newcomer meets on a small screen: every way leads somewhere, and the advice is true."""

from dataclasses import replace
from itertools import pairwise

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog, QProgressDialog, QPushButton

from retina_app import Alphabet
from retina_app.gui.app import _build_other_tabs
from retina_app.gui.controls import waiting
from retina_app.gui.export import film, report
from retina_app.gui.kohonen.guide import lattice_guide
from retina_app.gui.kohonen.tab import KohonenTab
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.work import Project

from helpers.strokes import SYMBOLS, write
from helpers.student import Student


def test_undoing_the_way_out_of_the_course_brings_its_panel_back(app):
    (student := Student(app)).go(1)
    app.click(student.pages.close_button)
    app.menu("Undo")
    assert student.pages.page.card.isVisible()
    app.click(student.pages.close_button)
    assert app.window.frame.tabs.isVisible()


def test_a_step_stays_in_sight_on_a_projector(app):
    Student(app).go(1)
    app.menu("Projector")
    app.qtbot.wait(20)
    assert app.window.frame.lab_panel.isVisible()


@pytest.mark.parametrize(("step", "before", "typed"), [(1, 4, "it sums"), (4, 2, "0.15")])
def test_an_answer_can_be_typed_as_soon_as_its_question_appears(app, step, before, typed):
    (student := Student(app)).go(step)
    app.activate()
    student.answer(2 if step == 1 else 1, 1)
    student.task(before)
    app.click(student.pages.next)
    for key in typed:
        app.qtbot.keyClick(QApplication.focusWidget(), key)
    assert app.project.notebook.reply(student.card.key).value == typed


def test_step_shows_the_correction_and_the_errors_come_back_with_the_run(app):
    tab = app.tab("perceptron")
    app.step(tab)
    assert tab.figures.current == "correction"
    app.figure("errors")
    app.step(tab)
    assert tab.figures.current == "errors"
    app.figure("correction")
    app.train()
    assert tab.figures.current == "errors"


@pytest.mark.parametrize("example", ["xor", "spirals"])
def test_the_grips_are_only_mentioned_when_they_are_in_sight(app, example):
    app.window.starts.open_cloud(example)
    view = app.figure("boundary").view
    assert abs(view.shown.line.distance(0.5 + 0.5j)) > 0.71
    assert view.advice.startswith("Click the plane")


def test_the_plane_stays_large_beside_the_editor_of_a_rule(app):
    app.window.resize(1280, 700)
    app.window.starts.open_cloud("spirals")
    app.choose(app.tab("perceptron").recipe, "own")
    view = app.figure("boundary").view
    app.qtbot.wait(20)
    assert view.area.width() > 0.7 * min(view.width(), view.height())
    assert view.grab()


def test_no_button_covers_train_in_a_narrow_row(app):
    controls = app.train().run_controls
    controls.setFixedWidth(controls.play.width() * 2)
    app.qtbot.wait(20)
    boxes = [each.geometry() for each in (controls.play, controls.step, controls.stop)]
    assert not any(first.intersects(second) for first, second in pairwise(boxes))


def test_an_untrained_map_does_not_promise_to_learn_symbols_by_itself(app):
    app.menu("Teach it your symbols")
    for name in "hat", "plus":
        write(app, SYMBOLS[name])
        app.type(app.editor.label, f"{name}\r")
    app.settle()
    app.window.starts.open_cloud("spirals")
    app.tab("kohonen")
    assert app.editor.verdict.bars.hint == "Once it has learned, its answer will appear here."


def test_a_finished_tour_does_not_invite_the_click_that_would_remove_a_city(app):
    app.window.files.open_map_example("cities")
    assert "Click" not in lattice_guide(app.train("kohonen").player.moment())


def test_one_dialog_stays_for_the_whole_of_a_long_report_and_cancels_it(app, monkeypatch, tmp_path):
    app.train()
    monkeypatch.setattr(waiting, "DIALOG_DELAY_MS", 0)
    dialogs, figure = [], report.figure

    def cancel_at_second_figure(*arguments):
        dialogs.append(QApplication.activeModalWidget())
        if len(dialogs) == 2 and isinstance(dialogs[-1], QProgressDialog):
            app.qtbot.mouseClick(dialogs[-1].findChild(QPushButton), Qt.MouseButton.LeftButton)
        return figure(*arguments)

    monkeypatch.setattr(report, "figure", cancel_at_second_figure)
    with app.answering(tmp_path / "report.html"):
        app.menu("Report")
    assert len(dialogs) == 2
    assert not (tmp_path / "report.html").exists()


def test_a_run_s_conclusion_does_not_follow_the_keys_to_another_tab(app):
    app.tab("kohonen")
    app.train()
    app.until(app.window.frame.status.text)
    app.shortcut("Ctrl+3")
    assert app.window.frame.status.text() == ""


def test_one_s_own_points_keep_their_name_in_another_language(app):
    app.window.starts.open_empty_plane()
    name = app.project.data_title  # Networks are matched with their data by this name.
    app.menu("Français")
    app.qtbot.wait(20)
    assert app.project.data_title == name


def test_the_plot_of_the_temperature_alone_does_not_announce_the_rate(app):
    app.choose(app.tab("perceptron").recipe, "annealed")
    app.train()
    assert app.figure("errors").below["schedule"].heading == "Temperature"


def test_a_film_can_be_cancelled_while_its_frames_are_drawn(app, monkeypatch, tmp_path):
    app.train("kohonen")
    monkeypatch.setattr(waiting, "DIALOG_DELAY_MS", 0)
    frames, moment = [], film.MapMoment

    def cancel_at_fifth_frame(*arguments):
        frames.append(arguments)
        if len(frames) == 5:
            QApplication.activeModalWidget().cancel()
        return moment(*arguments)

    monkeypatch.setattr(film, "MapMoment", cancel_at_fifth_frame)
    with app.answering(tmp_path / "map.gif"):
        app.menu("Unfolding map")
    assert len(frames) == 5
    assert not (tmp_path / "map.gif").exists()


def test_with_train_out_of_sight_the_verdict_says_that_it_is_learning(app):
    player = app.train().player
    app.click(app.editor.enlarge)
    player.speed = 0.1
    app.menu("Train or pause")
    app.until(lambda: player.playing)
    assert app.editor.verdict.teaching_hint.text() == "It is learning…"
    app.menu("Stop")
    assert app.editor.verdict.teaching_hint.text() == ""


def test_the_report_of_a_large_alphabet_shows_every_label(qapp, digits):
    alphabet = Alphabet(digits.patterns[[0] * 70 + [1]], ["zero"] * 70 + ["one"])
    assert "<br>one</td>" in report.report_html(Project(alphabet=alphabet), "", lambda work: work())


def test_after_relabelling_the_pattern_on_the_retina_its_field_has_the_new_label(app, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("three", True))
    app.pick(3)
    app.editor.edits.relabel()
    assert app.editor.label.text() == "three"


@pytest.mark.parametrize(("step", "has_figures"), [("", True), ("01-retina", False)])
def test_an_answer_in_the_course_leaves_the_figures_in_the_report_of_ones_own_work(app, step, has_figures):
    app.train()
    notebook = Notebook(step=step, replies={"01-retina/1": Reply(1)})
    html = report.report_html(replace(app.project, notebook=notebook), "", lambda work: work())
    assert ("<img" in html) == has_figures


def test_the_theme_may_change_while_the_other_tabs_are_being_built(app):
    _build_other_tabs(app.window)
    app.menu("Dark")
    app.qtbot.waitUntil(lambda: app.window.frame.findChild(KohonenTab) is not None, timeout=10_000)
