"""Carries out each lesson as a student would. Its check must fail before, and pass after."""

from pathlib import Path

import pytest
from driver import point
from PySide6.QtCore import Qt
from test_window_kohonen import at

from retina_app import RetinaError
from retina_app.gui.lessons.lesson import lesson_files, read_lesson
from retina_app.language import set_language


def with_recipe(name, first=True):
    def task(app):
        app.choose((app.train() if first else app.tab("perceptron")).recipe, name)
        app.train()

    return task


def shaky_four(app):
    app.train()
    app.pick(4)
    app.stroke((0, 1))


def step_to_a_miss(app):
    tab = app.tab("perceptron")
    while not (tab.player.presentation and tab.player.presentation.corrections.max() > 0):
        app.step(tab)


def own_letter(app):
    app.pick(11)
    app.stroke((4, 4))
    app.click(app.editor.add)
    with_recipe("robust", first=False)(app)
    app.qtbot.keyClick(app.editor.noise, Qt.Key.Key_PageUp)
    for _ in range(5):
        if app.editor.verdict.headline.text() != "Recognised: L":
            app.click(app.editor.roll)


def contradict(app):
    app.pick(0)
    app.type(app.editor.label, "O")
    app.click(app.editor.add)
    app.train()
    app.until(lambda: app.workspace.doctor.finding)


def rewind(app):
    tab = app.train("kohonen")
    app.click(tab.timeline.slider, point(60, 8))
    app.until(lambda: not tab.player.task.busy)


def draw_on_the_map(app):
    app.train("kohonen")
    app.stroke((2, 2))


def erase_a_cluster(app):
    tab = app.train("kohonen")
    app.click(tab.tools["erase"])
    app.drag(tab.space, *(at(tab, x, y) for y in (0.1, 0.2, 0.3) for x in (0.05, 0.35)))
    app.until(lambda: tab.player.over and not tab.player.task.busy)


TASKS = [
    shaky_four,
    step_to_a_miss,
    with_recipe("decaying"),
    own_letter,
    contradict,
    with_recipe("hidden"),
    with_recipe("annealed"),
    rewind,
    draw_on_the_map,
    erase_a_cluster,
]


@pytest.mark.parametrize("index", range(len(lesson_files())))
def test_a_lessons_check_fails_before_its_task_and_passes_after(app, index):
    app.menu("Lessons")
    panel = app.window.lessons
    panel.chooser.setCurrentIndex(index)
    app.click(panel.set_up)
    app.click(panel.check)
    assert panel.feedback.text().startswith("Not yet")
    TASKS[index](app)
    app.click(panel.check)
    assert panel.feedback.text().startswith("✓")
    app.click(panel.close_button)
    assert panel.isHidden()


def test_setting_up_asks_before_replacing_a_students_alphabet(app):
    app.pick(3)
    app.menu("Delete")
    app.menu("Lessons")
    with app.answering("Cancel"):
        app.click(app.window.lessons.set_up)
    assert len(app.document.alphabet) == 9


def test_french_lessons_set_up_the_same_experiments():
    def experiments():
        return [(each.tab, each.alphabet, each.settings, each.check) for each in map(read_lesson, lesson_files())]

    english = experiments()
    set_language("fr")
    assert experiments() == english and len(english) == len(TASKS)


def test_a_slip_in_a_lesson_is_named():
    Path("x.md").write_text(lesson_files()[0].read_text("utf-8").replace("new_drawing_rec", "nothing_"), "utf-8")
    with pytest.raises(RetinaError, match=r"x\.md.*nothing_"):
        read_lesson(Path("x.md"))


def test_setting_up_keeps_trained_networks_without_asking(app):
    network = app.train().player.network
    app.menu("Lessons")
    app.window.lessons.chooser.setCurrentIndex(5)
    app.click(app.window.lessons.set_up)
    assert len(app.document.alphabet) == 4 and app.project.networks == [network] and app.document.unsaved
    assert app.window.tab("perceptron").transport.speed.value() == 10
