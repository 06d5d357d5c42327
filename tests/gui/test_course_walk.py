"""The whole course, done in the window in French, with only what each task shows."""

from PySide6.QtWidgets import QWidget

from retina_app.gui.views.figure import Figure

from helpers.course_walk import walk_step
from helpers.student import Student


def test_a_new_student_does_every_step_from_its_text(app, monkeypatch):
    monkeypatch.setattr("retina_app.gui.state.goal_watcher.PAUSE_MS", 1)
    app.menu("Français")
    app.window.resize(1366, 768)
    app.qtbot.wait(20)
    student, window = Student(app), app.window
    pages = student.pages
    app.click(pages.page.start)
    for step in student.session.lab.steps:
        shares = []

        def look(shares=shares):
            app.qtbot.wait(1)
            figures = [each for each in window.findChildren(QWidget) if isinstance(each, Figure) and each.isVisible()]
            code = window.frame.rule_column  # Where a rule is written, it shares the subject's place with the figure.
            code_area = code.width() * code.height() if code.isVisible() else 0
            shares.append((max(each.width() * each.height() for each in figures) + code_area) / (1366 * 768))
            assert window.width() == 1366
            assert pages.page.layout().minimumSize().width() <= pages.area.viewport().width()

        assert student.session.step is step
        walk_step(student, look)
        assert max(shares) >= 0.4, step.name
    assert all(map(student.session.is_done, student.session.lab.steps))


def test_the_tab_key_goes_down_the_task(app):
    student = Student(app)
    student.go(5)
    student.answer(1, 1)
    controls = student.pages.page.controls
    student.pages.area.setFocus()
    for wanted in controls["rate"].editors["rate"], controls["train"], student.pages.page.reminder, student.pages.next:
        app.shortcut("Tab")
        assert wanted.hasFocus()
