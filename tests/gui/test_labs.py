"""A teacher's own lab, from its folder through three students' windows to their marks."""

import csv
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QComboBox, QLabel, QPlainTextEdit

from retina_app import load_alphabet, load_project, save_alphabet
from retina_app.analysis.clouds import starting_points
from retina_app.labs.answers import read_number
from retina_app.labs.identity import seed_of

from helpers.shapes_lab import write_lab
from helpers.student import Student


@pytest.fixture
def handout(retina):
    write_lab("shapes")
    assert retina("lab shapes --out lab.retina --handout handout.retina").exit_code == 0
    Path("copies").mkdir()
    return Path("handout.retina")


def begin(app, handout, name):
    app.window.files.open([handout])
    assert app.window.frame.lab_panel.isVisible()
    student = Student(app)
    assert not student.pages.page.start.isEnabled()
    student.sign(name)
    app.click(student.pages.page.start)
    return student


def hand_in(app, path):
    with app.answering(Path(path).resolve()):
        app.menu("Save")


def test_three_students_are_marked_for_what_they_did(open_window, retina, handout):
    blank_form = handout.read_bytes()
    ada = begin(app := open_window(), handout, "Ada Lovelace")
    assert app.document.alphabet.classes == ["box", "cross", "slash"]
    assert not ada.pages.next.isEnabled()
    assert not ada.pages.task_bar.segments[1].isEnabled()
    ada.answer(1, "50")
    assert ada.feedback() == ""
    network = app.train().player.network
    assert ada.feedback() == "✓ Goal met"
    assert network.settings.seed == seed_of("lovelace ada")
    assert ada.feedback(1) == f"You predicted “50”. The answer is “{len(network.errors)}”."
    app.tab("noise")
    ada.task(3)
    assert app.window.frame.current_tab == "noise"  # a lab that names no views leaves the window alone
    app.tab("perceptron")
    assert ada.answer(3, str(len(network.errors))) == ada.answer(4, 2) == ""  # the lab gives no feedback
    ada.answer(5, "=1+1 <b>each</b> output learns alone")
    ada.pin(6, "They fall")
    app.click(ada.pages.next)
    app.train("kohonen")
    assert ada.feedback() == "✓ Goal met"
    app.click(ada.pages.next)
    assert ada.pages.progress.text() == "Steps done: 2 of 2"
    hand_in(app, "copies/ada.retina")

    bob = begin(app := open_window(), handout, "Bob")
    passes = len(app.train().player.network.errors)
    bob.answer(1, str(passes))
    bob.feedback()
    bob.answer(3, str(passes + 1))
    bob.answer(4, 2)
    bob.go(2)
    app.step(app.tab("kohonen"))
    assert bob.feedback() == "This run is not over. Let it go on to the end."
    hand_in(app, "copies/bob.retina")

    begin(app := open_window(), handout, "Cy")
    hand_in(app, "copies/cy.retina")

    marked = json.loads(retina("mark lab.retina copies --out marks.csv --json").stdout)
    assert [list(copy.values()) for copy in marked["copies"]] == [
        ["ada.retina", "Ada Lovelace", 5, None],
        ["bob.retina", "Bob", 3, None],
        ["cy.retina", "Cy", 0, "Nothing is answered."],
    ]
    rows = list(csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1][4:] == ["50", "2", "1", "1", "'=1+1 <b>each</b> output learns alone", "They fall", "1"]
    page = Path("marks.html").read_text("utf-8")
    assert "&lt;b&gt;each" in page
    assert "<b>" not in page
    assert page.count("<img") == 1
    assert page.count("fixed after a run") == 1
    assert handout.read_bytes() == blank_form

    assert retina("export copies/ada.retina ada.html").exit_code == 0
    report = Path("ada.html").read_text("utf-8")
    assert "Ada Lovelace · " in report
    assert "&lt;b&gt;each" in report
    assert "They fall" in report
    assert report.count("<img") == 1
    assert "Steps done: 2 of 2" in report
    assert retina("export copies/ada.retina ada.pdf").exit_code == 0
    assert 1 <= Path("ada.pdf").read_bytes().count(b"/Type /Page\n") <= 2

    def save(dialog):
        shown.append([dialog.grid.item(row, 2).text() for row in range(3)])
        with app.answering(Path("window.csv").resolve()):
            dialog.ok.click()

    with app.answering(Path("lab.retina").resolve(), Path("copies").resolve(), save):
        shown = []
        app.menu("Mark a folder")
    assert shown == [["5", "3", "0"]]
    assert Path("window.csv").read_bytes() == Path("marks.csv").read_bytes()


def test_a_teacher_gives_points_in_the_window_and_they_survive_marking_again(open_window, retina):
    write_lab("shapes", ('ask = "Explain."', 'ask = "Explain."\npoints = 3'))
    retina("lab shapes --out lab.retina")
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, name in enumerate(["Ada", "Bob"]):
            student = begin(app := open_window(), Path("lab.retina"), name)
            student.answer(1, "5")
            student.answer(5, f"{name} explains.")
            hand_in(app, f"{name}.retina")
            archive.write(f"{name}.retina", f"{name}_{number}_assignsubmission_file/tp.retina")

    def give(dialog):
        dialog.tabs.tabBar().setFocus()
        dialog.tabs.setCurrentIndex(1)
        marker = dialog.marker
        seen.append(dialog.focusWidget() is marker.points)
        for points in "2.5", "4":
            seen.append(marker.text.toPlainText())
            app.type(marker.points, points)
            app.qtbot.keyClick(marker.points, Qt.Key.Key_Return)
        seen.extend([marker.problem.text(), dialog.grid.item(0, 2).text(), dialog.isVisible()])
        dialog.reject()

    with app.answering(Path("lab.retina").resolve(), Path("class.zip").resolve(), give):
        seen = []
        app.menu("Mark a zip")
    assert seen == [True, "Ada explains.", "Bob explains.", "Type a number from 0 to 3.", "2.5", True]
    marked = json.loads(retina("mark lab.retina class.zip --json").stdout)
    assert [copy["score"] for copy in marked["copies"]] == [2.5, 0]
    assert (marked["out_of"], marked["to_mark"]) == (8, 1)


def test_the_rows_of_the_marks_are_no_taller_than_their_text(app, retina):
    write_lab("shapes")
    retina("lab shapes --out lab.retina")
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name in "Ada", "Bob":
            archive.write("lab.retina", f"{name}_1_assignsubmission_file/tp.retina")

    def measure(dialog):
        app.qtbot.wait(20)
        heights.extend([dialog.grid.rowHeight(0), dialog.grid.fontMetrics().height()])
        dialog.reject()

    with app.answering(Path("lab.retina").resolve(), Path("class.zip").resolve(), measure):
        heights = []
        app.menu("Mark a zip")
    assert heights[0] < 2 * heights[1]


def test_a_student_resumes_where_they_stopped_even_without_their_runs(open_window, handout):
    ada = begin(app := open_window(), handout, "Ada")
    ada.answer(1, "7")
    app.train()
    ada.feedback()
    ada.answer(5, "So far")
    app.workspace.perceptron.remove([1])
    assert ada.feedback(2) == "✓ Goal met"
    hand_in(app, "ada.retina")
    (app := open_window()).window.files.open([Path("ada.retina")])
    ada = Student(app)
    assert ada.session.place == 2  # the first task that is not done
    assert ada.feedback(2) == "✓ Goal met"
    assert ada.task(5).field.toPlainText() == "So far"
    assert not ada.task(1).fix.isVisible()
    assert not app.document.unsaved


def test_mending_ones_name_keeps_the_seed_and_the_goals(app, handout):
    ada = begin(app, handout, "Ada Lovelce")
    ada.answer(1, "7")
    app.train()
    ada.feedback()
    ada.go(0)
    ada.sign("Ada Lovelace")
    assert "begun as “Ada Lovelce”" in ada.pages.page.notice.text()
    ada.go(1)
    assert ada.feedback(2) == "✓ Goal met"
    ada.go(2)
    assert app.project.mapping.seed == seed_of("Ada Lovelce")


def test_the_course_harms_neither_the_students_work_nor_their_file(app, digits):
    save_alphabet(digits.take([0, 1, 2]), "mine.txt")
    app.window.files.open([Path("mine.txt")])
    app.stroke((2, 2))
    app.click(app.editor.add)
    mine, network, student = app.document.alphabet, app.train().player.network, Student(app)
    assert app.document.alphabet is mine  # opening the panel sets nothing up
    student.go(8)
    app.pick(3)
    app.menu("Delete")
    student.go(9)
    assert app.project.data == starting_points("xor")
    assert app.project.networks == [network]
    hand_in(app, "work.retina")
    assert len(load_alphabet("mine.txt")) == 3
    assert load_project("work.retina").notebook.step_states[""].alphabet == mine
    for size in 9, 10:
        app.menu("Undo")
        assert len(app.document.alphabet) == size
        assert student.pages.chooser.currentIndex() == 8
    app.menu("Redo")
    app.click(student.pages.again)
    assert len(app.document.alphabet) == 10
    student.go(0)
    assert app.document.alphabet is mine
    assert app.project.network is network


def test_the_course_tells_right_from_wrong_and_keeps_its_answers_in_french(app):
    student = Student(app)
    student.go(4)
    student.answer(1, 1)
    assert student.press("step") == "This time the pattern's own output fired. Present another pattern."
    assert student.press("step") == "✓ Goal met"
    assert "The answer is “It falls by η”" in student.card.remark.text()
    told = [student.answer(3, typed) for typed in ("0.35", "a lot", "0,15")]
    assert [words[:8] for words in told] == ["Not quit", "Type a n", "✓ That i"]
    app.menu("Français")
    app.qtbot.wait(20)
    app.until(lambda: student.pages.page)
    assert student.feedback(2) == "✓ Objectif atteint"
    assert student.task(3).field.value == "0,15"
    assert app.document.undo.createUndoAction(app.window).text()[8] == "«"
    assert QCoreApplication.translate("QFileDialog", "&Look in:") != "&Look in:"


def test_a_teacher_starts_from_the_open_project_mends_a_fault_and_packs(app, tmp_path):
    app.menu("Brackets")
    app.set(app.tab("perceptron").form, "rate", "0.3")
    (folder := tmp_path / "mine").mkdir()
    with app.answering(folder):
        app.menu("New lab")
    teacher, step = Student(app), folder / "1-perceptron.md"
    teacher.sign("Me")
    teacher.go(1)
    assert app.document.alphabet == load_alphabet("brackets")
    assert app.project.training.rate == 0.3
    text = step.read_text("utf-8").replace("Write the explanation", f'<h1>Mine</h1> <img src="{step}">\n\n')
    step.write_text(text.replace("learned =", "lerned ="), "utf-8")

    def mend(dialog):
        listed.append(dialog.findChild(QPlainTextEdit).toPlainText())
        step.write_text(text, "utf-8")
        dialog.ok.click()

    with app.answering(mend):
        listed = []
        app.menu("Reload the preview")
    line = text.splitlines().index("learned = true") + 1
    assert listed == [f"1-perceptron.md, line {line}: “lerned” is not known here; try learned."]
    prose = teacher.pages.page.findChild(QLabel)
    assert prose.accessibleName().startswith("<h1>Mine</h1>")
    assert "<img" not in prose.text()
    with app.answering(tmp_path / "lab.retina", "Save a handout", tmp_path / "handout.retina"):
        app.menu("Pack a lab")
    answers = [
        load_project(f"{name}.retina").lab.steps[0].questions["1-perceptron/4"].answer for name in ("lab", "handout")
    ]
    assert answers == [2, None]
    assert load_project("lab.retina").notebook.is_blank


def test_goals_are_met_in_any_order_and_other_steps_runs_do_not_count(app):
    app.train()
    student = Student(app)
    student.go(5)
    student.answer(1, 1)
    assert student.feedback() == ""
    assert not student.pages.next.hasFocus()
    assert app.project.network_history.plotted(app.project.network_history.results) == []
    student.task(5)
    student.set("rate", "0.9")
    student.set("decay", "0.6")
    assert "compared with that of an earlier goal" in student.press()
    student.set("decay", "1")
    assert student.press() == "This run follows the recipe “Constant rate”, but this goal is about “Decaying rate”."
    student.set("rate", "0.1")
    assert student.press().startswith("✓ Goal met")
    assert student.session.tasks_done() == [True, True, True, False, True, False]


def test_a_number_is_right_for_any_run_that_met_its_goal(app):
    student = Student(app)
    student.go(4)
    student.answer(1, 1)
    student.task(4)
    counts = []
    for seed in 0, 1:
        app.document.set(training=app.project.training.changed(seed=seed))
        student.press()
        counts.append(len(app.project.network.errors))
    assert counts[0] != counts[1]
    for count, verdict in (counts[1], "✓"), (counts[0], "✓"), (999, "N"):
        student.answer(5, str(count))
        assert student.feedback()[0] == verdict


def test_a_setting_that_the_feedback_names_appears_in_the_task(app):
    student = Student(app)
    student.go(5)
    student.answer(1, 1)
    student.task(5)
    student.set("decay", "0.6")
    student.task(2)
    assert "recipe" not in student.pages.page.controls
    for _ in range(2):  # the same run gets the same advice
        assert "follows the recipe “Decaying rate”" in student.press()
    app.qtbot.wait(1)
    app.choose(student.pages.page.controls["recipe"].findChild(QComboBox), "constant")
    assert student.press().startswith("✓ Goal met")


def test_a_setting_typed_without_enter_is_used(app):
    student = Student(app)
    student.go(5)
    student.answer(1, 1)
    student.task(3)
    app.activate()
    (box := student.pages.page.controls["rate"].editors["rate"]).setFocus()
    app.type(box, "0.9")
    assert student.press().startswith("✓ Goal met")


def test_a_wrong_choice_is_explained(app):
    student = Student(app)
    student.go(1)
    assert student.answer(1, 3) == "Not quite."
    assert student.card.remark.text() == "A blank cell is worth x = 0, so its weight adds nothing to the sum."
    assert student.pages.next.text() == "Skip"


def test_closing_the_course_brings_back_the_window_and_reopening_it_the_step(app, digits):
    student = Student(app)
    student.go(2)
    assert not app.editor.isVisible()
    app.click(student.pages.close_button)
    assert app.document.alphabet == digits
    assert app.editor.isVisible()
    app.window.frame.toggle_course()
    assert student.session.step.name == "02-and"
    assert app.workspace.layout.views == ("boundary",)


def test_a_step_shows_its_picture_and_starts_from_its_weights(app, retina):
    weights = f"weights = {[[0.5] * 9 + [2], [0] * 10, [-1] * 10]}"
    prose = "w<sub>ij</sub> ![A cell](cell.png) [More](https://example.org/a)"
    folder = write_lab("shapes", ("Some **text**.", prose), ('title = "Three shapes"', weights))
    Image.new("RGB", (2000, 100)).save(folder / "cell.png")
    retina("lab shapes --out lab.retina")
    student = begin(app, Path("lab.retina"), "Ada")
    html = student.pages.page.findChild(QLabel).text()
    assert "w<sub>ij</sub>" in html
    assert '<img src="data:image/png' in html
    assert 'href="https://example.org/a"' in html
    assert app.project.network.layers[0][:, 0].tolist() == [0.5] * 9 + [-2]
    student.answer(1, "3")
    assert not app.project.notebook.reply("1-learn/1").late
    assert app.train().player.history.current.start[0][0, 0] == 0.5


def test_the_course_resumes_on_its_steps_tab_and_leaves_no_selection_behind(open_window, tmp_path):
    student = Student(app := open_window())
    student.go(8)
    app.pick(1)
    student.go(12)
    assert not app.editor.gallery.rows
    assert not app.editor.label.text()
    with app.answering(tmp_path / "a.retina"):
        app.menu("Save")
    (app := open_window()).window.files.open([Path("a.retina")])
    Student(app)
    assert app.window.frame.current_tab == "kohonen"


@pytest.mark.parametrize(
    ("typed", "value"), [("3 passes", 3), ("0,5", 0.5), ("1 200", 1200), ("3 or 4", None), ("none", None)]
)
def test_a_number_may_come_with_its_word(typed, value):
    assert read_number(typed) == value


def test_leaving_a_number_does_not_move_the_button_being_pressed(app):
    student = Student(app)
    student.go(4)
    student.answer(1, 2)
    app.activate()
    number = student.task(3)
    number.field.box.setFocus()
    app.type(number.field.box, "0.15")
    app.qtbot.mousePress(reminder := student.pages.page.reminder, Qt.MouseButton.LeftButton)
    reminder.setFocus()
    assert not number.feedback.text()
    app.qtbot.mouseRelease(reminder, Qt.MouseButton.LeftButton)
    app.until(lambda: "right" in number.feedback.text())
    assert not reminder.isVisible()


def test_a_step_on_points_opens_on_the_plane(app, retina):
    Path("ring").mkdir()
    Path("ring/1.md").write_text('+++\npoints = "ring"\n+++\n\n```text\nask = "Why?"\n```\n')
    retina("lab ring --out ring.retina")
    app.window.files.open([Path("ring.retina")])
    Student(app).go(1)
    assert app.workspace.figure == "boundary"


def test_the_keyboard_follows_a_new_student_into_the_course(app):
    app.shortcut("F1")
    student = Student(app)
    app.qtbot.wait(10)
    for key in "Ada Lovelace\r":
        app.qtbot.keyClick(app.window.focusWidget(), Qt.Key.Key_Return if key == "\r" else key)
    assert app.project.notebook.student == "Ada Lovelace"
    student.pages.next.setFocus()
    for _ in range(2):
        app.qtbot.keyClick(app.window.focusWidget(), Qt.Key.Key_Space)
    assert student.session.awaits_prediction


def test_marking_passes_over_the_questions_that_nobody_answered(app, retina):
    Path("essay").mkdir()
    Path("essay/1.md").write_text("".join(f'```text\nask = "Question {n}?"\npoints = 2\n```\n' for n in range(5)))
    retina("lab essay --out lab.retina")
    app.window.files.open([Path("lab.retina")])
    student = Student(app)
    student.sign("Ada")
    app.click(student.pages.page.start)
    for number in 2, 4:
        student.answer(number, "Because.")
    Path("copies").mkdir()
    hand_in(app, "copies/ada.retina")

    def give(dialog):
        dialog.tabs.setCurrentIndex(1)
        for _ in range(2):
            if dialog.focusWidget() is dialog.marker.points:
                app.qtbot.keyClicks(dialog.marker.points, "2")
                app.qtbot.keyClick(dialog.marker.points, Qt.Key.Key_Return)
        dialog.reject()

    with app.answering(Path("lab.retina").resolve(), Path("copies").resolve(), give):
        app.menu("Mark a folder")
    assert json.loads(retina("mark lab.retina copies --json").stdout)["copies"][0]["score"] == 4


def test_closing_warns_of_answers_that_are_out_of_sight(app):
    student = Student(app)
    student.go(1)
    student.answer(1, 2)
    app.click(student.pages.close_button)
    asked = []

    def cancel(box):
        asked.append(box.text())
        box.reject()

    with app.answering(cancel):
        app.window.close()
    assert "your answers to the course" in asked[0]


def test_the_name_does_not_take_the_keyboard_once_its_page_is_left(app):
    student = Student(app)
    for step in 1, 0, 1:
        student.session.go(student.pages.chooser.itemData(step))
    student.pages.area.setFocus()
    app.activate()
    app.qtbot.wait(10)
    assert student.pages.area.hasFocus()
