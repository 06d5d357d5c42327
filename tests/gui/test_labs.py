"""A teacher's own lab, from its folder through three students' windows to their marks."""

import csv
import json
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QLabel, QPlainTextEdit

from retina_app import load_alphabet, load_project, save_alphabet
from retina_app.gui.state.workspace import Tab
from retina_app.labs.answers import read_number
from retina_app.labs.goals import seed_of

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
    assert app.window.lessons.isVisible()
    student = Student(app)
    assert not student.book.next.isEnabled()
    assert not student.book.page.start.isEnabled()
    student.sign(name)
    app.click(student.book.page.start)
    return student


def hand_in(app, path):
    with app.answering(Path(path).resolve()):
        app.menu("Save")


def test_three_students_are_marked_for_what_they_did(open_window, retina, handout):
    blank_form = handout.read_bytes()
    ada = begin(app := open_window(), handout, "Ada Lovelace")
    assert app.document.alphabet.classes == ["box", "cross", "slash"]
    assert not ada.card(2).isVisible()
    assert ada.answer(1, "50") == "Predicted: 50"
    assert ada.check(2) == "Not yet. Train a network first."
    network = app.train().player.network
    assert ada.check(2) == "✓ Goal met"
    assert network.settings.seed == seed_of("lovelace ada")
    assert ada.card(1).feedback.text() == f"Predicted: 50\nWhat happened: {len(network.errors)}"
    assert ada.answer(3, str(len(network.errors))) == ada.answer(4, 2) == ""  # the lab gives no feedback
    ada.answer(5, "=1+1 <b>each</b> output learns alone")
    ada.pin(6, "Errors", "They fall")
    ada.go(2)
    app.train("kohonen")
    assert ada.check(1).startswith("✓")
    assert ada.book.progress.text() == "Steps done: 2 of 2"
    hand_in(app, "copies/ada.retina")

    bob = begin(app := open_window(), handout, "Bob")
    passes = len(app.train().player.network.errors)
    bob.answer(1, str(passes))
    bob.check(2)
    bob.answer(3, str(passes + 1))
    bob.answer(4, 2)
    bob.go(2)
    app.step(app.tab("kohonen"))
    assert bob.check(1) == "Not yet. Run finished: no (wanted: yes)."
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
        app.menu("Mark copies")
    assert shown == [["5", "3", "0"]]
    assert Path("window.csv").read_bytes() == Path("marks.csv").read_bytes()


def test_a_student_resumes_where_they_stopped_even_without_their_runs(open_window, handout):
    ada = begin(app := open_window(), handout, "Ada")
    ada.answer(1, "7")
    app.train()
    ada.check(2)
    ada.answer(5, "So far")
    app.workspace.perceptron.remove([1])
    assert "earlier one is kept" in (ada.check(2) and ada.card(2).remark.text())
    hand_in(app, "ada.retina")
    (app := open_window()).window.files.open([Path("ada.retina")])
    ada = Student(app)
    app.until(lambda: ada.card(2).feedback.text() == "✓ Goal met")
    assert ada.card(5).field.toPlainText() == "So far"
    assert not ada.card(1).fix.isVisible()
    assert not app.document.unsaved
    ada.go(0)
    ada.sign("Bob")
    ada.go(1)
    app.until(lambda: "Seed" in ada.card(2).feedback.text())
    assert app.project.training.seed == seed_of("Bob")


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
    assert app.document.alphabet == load_alphabet("xor")
    assert app.project.networks == [network]
    hand_in(app, "work.retina")
    assert len(load_alphabet("mine.txt")) == 3
    assert load_project("work.retina").notebook.step_states[""].alphabet == mine
    for size in 9, 10:
        app.menu("Undo")
        assert len(app.document.alphabet) == size
        assert student.book.chooser.currentIndex() == 8
    app.menu("Redo")
    app.click(student.book.again)
    assert len(app.document.alphabet) == 10
    student.go(0)
    assert app.document.alphabet is mine
    assert app.project.network is network


def test_the_course_tells_right_from_wrong_and_keeps_its_answers_in_french(app):
    student = Student(app)
    student.go(4)
    student.answer(1, 1)
    tab = app.tab("perceptron")
    while not (tab.player.presentation and tab.player.presentation.corrections.max() > 0):
        assert student.check(2).startswith("Not yet")
        app.step(tab)
    assert student.check(2).startswith("✓")
    assert "What happened: It falls by η" in student.card(2).remark.text()
    told = [student.answer(3, typed) for typed in ("0.35", "a lot", "0,15")]
    assert [words[:8] for words in told] == ["Not quit", "Type a n", "✓ That i"]
    app.menu("Français")
    app.qtbot.wait(20)
    app.until(lambda: student.book.page and student.card(2).feedback.text() == "✓ Objectif atteint")
    assert student.card(3).field.value == "0,15"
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
    text = step.read_text("utf-8").replace("Write the lesson", f"<h1>Mine</h1> ![x][p]\n\n[p]: {step}\n\n")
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
    prose = teacher.book.page.findChild(QLabel)
    assert prose.accessibleName().startswith("<h1>Mine</h1>")
    assert "<img" not in prose.text()
    with app.answering(tmp_path / "lab.retina", "Save a handout", tmp_path / "handout.retina"):
        app.menu("Pack a lab")
    answers = [
        load_project(f"{name}.retina").lab.steps[0].questions["1-perceptron/4"].answer for name in ("lab", "handout")
    ]
    assert answers == [2, None]
    assert load_project("lab.retina").notebook.is_blank


def test_every_step_fits_its_panel_in_french_and_follows_the_tab_key(app):
    app.menu("Français")
    app.qtbot.wait(20)
    student = Student(app)
    book = student.book
    for step in book.session.lab.steps:
        app.click(book.next)
        for card in book.page.cards:
            if hasattr(card, "fix"):
                book.session.predict(card.key, 1 if card.question.choices else "1")
        app.qtbot.wait(1)
        assert app.window.minimumSizeHint().width() <= 1280, step.name
        assert book.page.layout().minimumSize().width() <= book.area.viewport().width(), step.name
        assert app.window.width() == 1280
        assert book.page.cards[-1].isVisible()
    book.area.setFocus()
    for wanted in student.card(2).check, student.card(3).check, student.card(4).field:
        app.shortcut("Tab")
        assert wanted.hasFocus()


@pytest.mark.parametrize(("preference", "width"), [("Projector", 1280), ("Français", 1280)])
def test_the_lessons_and_the_pad_fit_together(app, preference, width):
    app.menu(preference)
    app.window.resize(width, 720)
    app.qtbot.wait(20)
    student, window = Student(app), app.window
    student.go(11)
    for name in Tab:
        window.tab(name)
        app.qtbot.wait(20)
    assert student.book.width() <= window.lessons.width()
    assert window.editor.width() + window.tabs.minimumSizeHint().width() + window.lessons.width() + 32 <= width


def test_the_course_resumes_on_its_steps_tab_and_leaves_no_selection_behind(open_window, tmp_path):
    student = Student(app := open_window())
    student.go(4)
    app.pick(1)
    student.go(12)
    assert not app.editor.gallery.rows
    assert not app.editor.label.text()
    with app.answering(tmp_path / "a.retina"):
        app.menu("Save")
    (app := open_window()).window.files.open([Path("a.retina")])
    Student(app)
    assert app.window.current_tab == "kohonen"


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
    number, goal = student.card(3), student.card(4)
    number.field.box.setFocus()
    app.type(number.field.box, "0.15")
    app.qtbot.mousePress(goal.check, Qt.MouseButton.LeftButton)
    goal.check.setFocus()
    assert not number.feedback.text()
    app.qtbot.mouseRelease(goal.check, Qt.MouseButton.LeftButton)
    app.until(lambda: "right" in number.feedback.text() and "Not yet" in goal.feedback.text())
