"""The whole course, done in the window in French, with only what each task shows."""

from PySide6.QtWidgets import QWidget

from retina_app.gui.perceptron.wording import headline
from retina_app.gui.state.workspace import Tab
from retina_app.gui.views.figure import Figure

from helpers.course_walk import change, slide_line, train, walk_step
from helpers.student import Student


def test_a_new_student_does_every_step_from_its_text(app, monkeypatch):
    monkeypatch.setattr("retina_app.gui.state.goal_watcher.PAUSE_MS", 1)
    monkeypatch.setattr("retina_app.gui.state.playback.MILESTONES", 5)  # No task reads the points of a curve.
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
            if app.workspace.layout.is_retina_only:  # Its shape is fixed, so it can only fill the height.
                retina = app.editor.retina
                assert min(retina.height(), retina.width() * 6 / 5) >= 0.75 * 768
            else:
                shares.append((max(each.width() * each.height() for each in figures) + code_area) / (1366 * 768))
            assert window.width() == 1366
            assert pages.page.layout().minimumSize().width() <= pages.area.viewport().width()

        assert student.session.step is step
        walk_step(student, look)
        assert min(shares) >= 0.4, step.name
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


def test_noise_stops_where_the_task_has_no_slider_for_it(app):
    student = Student(app)
    student.go(7)
    app.workspace.stimulus.set_level(0.2)
    student.answer(1, "90")
    assert (app.workspace.stimulus.seen == app.project.drawing).all()


def test_a_prediction_in_words_is_told_to_be_a_number(app):
    student = Student(app)
    student.go(7)
    app.type(student.card.field.box, "ninety")
    assert student.feedback().startswith("Type a number")


def test_a_run_that_ends_after_skip_is_not_blamed_for_the_next_goal(app):
    student = Student(app)
    student.go(5)
    student.answer(1, 1)
    player = app.workspace.perceptron
    app.until(lambda: player.ready)
    app.click(student.pages.page.controls["train"])
    app.click(student.pages.next)
    assert player.playing
    player.speed = float("inf")
    app.until(lambda: not player.playing)
    assert student.feedback() == ""
    assert "Learning rate" in student.press("train")


def test_no_banner_answers_the_question_of_a_task(app):
    student = Student(app)
    student.go(8)
    student.answer(1, 1)
    student.task(3)
    change(8, label="C")(student)
    train()(student)
    app.until(lambda: app.workspace.diagnoser.value)
    assert app.window.frame.tab(Tab.PERCEPTRON).banner.isHidden()


def test_closing_the_course_returns_to_the_users_own_tab(app):
    app.window.frame.show_tab(Tab.KOHONEN)
    student = Student(app)
    student.go(1)
    app.click(student.pages.close_button)
    assert app.window.frame.current_tab == Tab.KOHONEN


def test_or_starts_from_the_students_own_and(app):
    student = Student(app)
    student.go(2)
    student.answer(1, 3)
    slide_line(0.5 + 0.5j, 0.85 + 0.85j)(student)
    assert student.feedback().startswith("✓")
    own = app.project.network.layers[0]
    student.go(3)
    assert app.project.data.columns
    assert (app.project.network.layers[0] == own).all()


def test_outside_its_step_a_map_with_a_goals_settings_is_not_shown(app):
    student = Student(app)
    student.go(12)
    student.answer(1, 1)
    train()(student)
    own = app.project.map.moment
    student.task(3)
    train(radius="0")(student)
    assert student.feedback().startswith("✓")
    student.go(0)
    assert app.project.map.moment == own


def test_the_network_gives_the_same_sum_as_why(app):
    app.train()
    change(4, (1, 4))(Student(app))  # The exact sum would be written 0.73, and the output shows 0.63.
    assert "its sum, 0.72, is above its threshold, 0.09" in headline(app.figure("network").view.activity, None)
