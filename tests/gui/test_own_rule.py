"""A student writes their own rule in the window."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from retina_app import load_project
from retina_app.gui.controls.code_box import CodeBox
from retina_app.gui.controls.results import ResultList
from retina_app.gui.kohonen.guide import lattice_guide
from retina_app.gui.look import theme
from retina_app.gui.own_rule.consent import made_visible
from retina_app.gui.perceptron import plane_sidebar
from retina_app.learning.own_rule.starters import starter

from helpers.coder import DELTA, HEBB, KOHONEN, WRONG_SIGN, choose_own_rule, rule_panel, type_lines, write_body
from helpers.student import Student


def run(app, name="perceptron"):
    tab = app.tab(name)
    app.until(lambda: tab.player.ready)
    tab.player.speed = float("inf")
    app.click(tab.run_controls.play)
    app.until(lambda: not tab.player.task.busy)
    return tab


def test_a_typed_delta_rule_learns_as_the_built_in_one_and_every_view_follows(app):
    app.train()
    built_in, panel = app.project.network, choose_own_rule(app)
    assert not app.editor.isVisible()
    write_body(app, DELTA)
    tab = run(app)
    assert panel.verdict.text() == "✓ This is the delta rule."
    assert app.project.network.errors.tolist() == built_in.errors.tolist()

    tab.timeline.slider.setValue(0)
    app.until(lambda: not tab.player.task.busy)
    app.step(tab)
    assert not np.array_equal(tab.player.presentation.before[0], tab.player.presentation.after[0])
    for name in list(tab.figures.bar.titles):
        assert not app.figure(name).grab().isNull()
    app.click(app.window.frame.rule_button)
    assert app.editor.isVisible()
    assert not panel.isVisible()


def test_a_slip_is_named_and_an_exception_marks_the_students_line(app):
    panel = choose_own_rule(app)
    app.document.set(training=app.project.training.changed(max_passes=3))
    write_body(app, WRONG_SIGN)
    run(app)
    assert "check the sign" in panel.details.text()

    write_body(app, "o = w @ x > 0\nreturn w + rat * o")
    assert panel.verdict.text().startswith("The code has changed")
    app.click(panel.close_button)
    run(app)
    assert panel.isVisible()
    assert "rat" in panel.details.text()
    assert panel.box.document().findBlockByNumber(panel.box.marked_line - 1).text() == "    return w + rat * o"
    type_lines(app, " ")
    assert panel.box.marked_line is None


@pytest.mark.parametrize("button", ["play", "step"])
def test_stop_ends_an_endless_loop(app, button):
    panel, tab = choose_own_rule(app), app.tab("perceptron")
    write_body(app, "open('begun', 'w').close()\nwhile True: pass")
    app.click(getattr(tab.run_controls, button))
    app.until(Path("begun").exists)
    app.click(tab.run_controls.stop)
    app.settle()
    assert not tab.player.task.busy
    assert panel.draft.fault is None


def test_a_map_unfolds_by_the_students_rule(app):
    panel = choose_own_rule(app, "kohonen")
    app.document.set(mapping=app.project.mapping.changed(steps=600))
    write_body(app, KOHONEN)
    run(app, "kohonen")
    assert app.project.map.map.done
    assert panel.verdict.text().startswith("✓")


def test_typed_code_outlives_other_recipes_steps_languages_and_a_crash(app):
    panel = choose_own_rule(app)
    assert not app.document.unsaved
    write_body(app, HEBB)
    text = panel.box.toPlainText()
    assert app.document.unsaved

    app.choose(app.tab("perceptron").recipe, "annealed")
    assert not panel.isVisible()
    app.window.recovery.keep()
    app.until(lambda: app.window.recovery.path.exists() and not app.window.recovery.task.busy)
    assert load_project(app.window.recovery.path).own_code == {"perceptron": text}
    choose_own_rule(app)
    assert app.project.training.code == text

    student = Student(app)
    student.go(18)
    assert panel.box.toPlainText() == starter("perceptron")
    write_body(app, DELTA)
    in_step = panel.box.toPlainText()
    student.session.set_up_again()
    assert app.project.training.code == in_step
    student.go(0)
    assert panel.box.toPlainText() == text
    student.go(18)
    app.menu("Français")
    app.qtbot.wait(20)
    assert rule_panel(app).box.toPlainText() == in_step


def test_the_starter_comes_back_only_after_a_question(app):
    panel = choose_own_rule(app)
    write_body(app, HEBB)
    with app.answering("Cancel"):
        app.click(panel.restart)
    assert HEBB in app.project.training.code
    with app.answering("Replace it"):
        app.click(panel.restart)
    assert app.project.training.code == starter("perceptron")


def test_a_file_is_read_again_when_it_is_saved_until_the_student_types(app):
    def save(body):
        text = "import numpy as np\ndef learn(w, x, t, rate):\n    " + body.replace("\n", "\n    ") + "\n"
        path.write_text(text)
        return text

    def agree_for_good(dialog):
        dialog.own_file.click()
        dialog.ok.click()

    panel, path, tab = choose_own_rule(app), Path("mine.py").resolve(), app.tab("perceptron")
    save("return None")
    with app.answering(path):
        app.click(panel.open)
    with app.answering(agree_for_good):
        app.click(tab.run_controls.play)
    app.until(lambda: panel.draft.fault)
    text = save(DELTA)
    app.until(lambda: panel.box.toPlainText() == text)
    run(app)
    assert panel.verdict.text() == "✓ This is the delta rule."

    type_lines(app, "# mine")
    save(HEBB)
    app.qtbot.wait(350)
    assert app.project.training.code == text + "# mine"


def test_a_huge_paste_is_refused_and_the_code_stays(app):
    panel = choose_own_rule(app)
    QApplication.clipboard().setText("x = 1\n" * 17_000)
    panel.box.paste()
    assert "at most" in app.complaint()
    app.until(lambda: panel.box.toPlainText() == starter("perceptron"))


def test_the_box_indents_as_python_needs(qtbot):
    qtbot.addWidget(box := CodeBox("Code"))
    for text, key in ("if a:  # why", Qt.Key.Key_Return), ("b", Qt.Key.Key_Return), ("", Qt.Key.Key_Backspace):
        qtbot.keyClicks(box, text)
        qtbot.keyClick(box, key)
    qtbot.keyClicks(box, "c")
    assert box.toPlainText() == "if a:  # why\n    b\nc"
    box.selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Tab)
    assert box.toPlainText() == "    if a:  # why\n        b\n    c"
    qtbot.keyClick(box, Qt.Key.Key_Backtab)
    assert box.toPlainText() == "if a:  # why\n    b\nc"


def test_a_string_is_coloured_across_lines_and_no_further(qtbot):
    qtbot.addWidget(box := CodeBox("Code"))
    box.setPlainText('def f():\n    """One\n    return\n    """\n    return\n    """Two."""\n    return')
    qtbot.wait(1)
    spans = [box.document().findBlockByNumber(line).layout().formats()[-1] for line in (2, 4, 6)]
    wanted = theme.colours.good, theme.colours.accent, theme.colours.accent
    assert [span.format.foreground().color() for span in spans] == list(map(QColor, wanted))


def test_no_character_can_hide_code_from_its_reader():
    assert made_visible("# a\rb()\n\t'\u202e'\u2028") == "# a\nb()\n\t'‹U+202E›'‹U+2028›"


@pytest.mark.parametrize(("tab", "kind"), [("noise", "perceptron"), ("kohonen", "map")])
def test_opening_a_python_file_puts_it_in_the_editor(app, tab, kind):
    Path("mine.py").write_text("# mine\n")
    app.tab(tab)
    app.window.files.open([Path("mine.py")])
    assert rule_panel(app).isVisible()
    assert app.project.own_code == {kind: "# mine\n"}
    assert not app.workspace.consent.covers("# mine\n")


def test_a_fault_brings_the_editor_back_from_behind_the_settings(app):
    student = Student(app)
    student.go(18)
    student.answer(1, 3)
    write_body(app, "return 1 / 0")
    app.click(app.window.frame.step_settings_button)
    assert not rule_panel(app).isVisible()
    student.press("train")
    assert rule_panel(app).isVisible()


def test_the_plane_follows_the_rule_but_a_moved_point_does_not_run_it(app):
    app.window.starts.open_cloud("clouds")
    choose_own_rule(app)
    write_body(app, "open('ran', 'w').close()\n" + DELTA)
    assert run(app).figures.current == "boundary"
    assert app.project.network.outcome == "learned"
    Path("ran").unlink()
    app.document.set(points=app.project.points.take(range(1, len(app.project.points))))
    app.settle()
    assert app.tab("perceptron").banner.action.text() == "Train again"
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [("perceptron", WRONG_SIGN, DELTA), ("kohonen", KOHONEN.replace("<= radius", "<= 0"), KOHONEN)],
    ids=["perceptron", "map"],
)
def test_code_mended_during_its_run_is_tried_at_the_next_press(app, name, wrong, right):
    panel, tab = choose_own_rule(app, name), app.tab(name)
    write_body(app, wrong)
    app.until(lambda: tab.player.ready)
    app.click(tab.run_controls.play)
    app.until(lambda: "differs" in panel.verdict.text())
    if name == "kohonen":
        assert "your function" in lattice_guide(tab.player.moment())
    write_body(app, right)
    assert tab.run_controls.play.text() == "Train"
    app.click(tab.run_controls.play)
    app.until(lambda: panel.verdict.text().startswith("✓"))


def test_on_a_small_screen_the_editor_leaves_the_figure_its_room(app):
    app.window.resize(1366, 740)
    app.window.starts.open_cloud("clouds")
    app.click(app.window.frame.settings_button)
    choose_own_rule(app)
    assert not app.workspace.layout.are_settings_open

    write_body(app, DELTA)
    run(app)
    app.click(app.window.frame.settings_button)
    app.settle()
    view = app.figure("boundary").view
    assert view.area.width() > 220
    assert not view.area.intersects(view.sidebar)


def test_in_a_narrow_row_the_speed_is_hidden_and_never_squeezed(app):
    choose_own_rule(app, "kohonen")
    app.document.set(mapping=app.project.mapping.changed(steps=100))
    write_body(app, KOHONEN)
    speed = run(app, "kohonen").run_controls.speed
    app.click(app.window.frame.settings_button)
    widths = []
    for width in range(1200, 1900, 25):
        app.window.resize(width, 740)
        QApplication.processEvents()
        if speed.isVisible():
            widths.append(speed.width())
    assert min(widths) >= theme.em(4)


def test_runs_of_different_code_have_different_names_in_the_list(app):
    choose_own_rule(app)
    app.document.set(training=app.project.training.changed(max_passes=2))
    for body in HEBB, DELTA:
        write_body(app, body)
        tab = run(app)
    listed = tab.results.findChild(ResultList)
    first, second = map(listed.title, tab.player.history.results)
    assert second == f"{first} (2)"


def test_beside_the_editor_the_cells_weights_are_not_written_over_its_inputs(app, monkeypatch):
    app.window.resize(1500, 740)  # any narrower figure would soon give the cell's room to the plane
    app.window.starts.open_cloud("clouds")
    choose_own_rule(app)
    app.settle()
    boxes = {}
    monkeypatch.setattr(plane_sidebar, "write", lambda _, box, text, *rest, **more: boxes.update({text[:2]: box}))
    app.figure("boundary").view.grab()
    assert not boxes["w1"].intersects(boxes["x1"])
