"""What a new student does at each task of the course. They only use what is on screen."""

import re
import textwrap

import numpy as np
from PySide6.QtWidgets import QComboBox, QSlider

from helpers.coder import DELTA, DISC, HEBB, KOHONEN, rule_panel
from helpers.driver import point
from helpers.student import unpainted


def answer(reply):
    return lambda student: student.answer(student.session.place + 1, reply)


def write(student):
    answer("Because.")(student)


def pin(student):
    student.app.settle()
    student.pin(student.session.place + 1, "A figure")


def train(recipe=None, **settings):
    def act(student):
        controls = student.pages.page.controls
        if recipe:
            student.app.choose(controls["recipe"].findChild(QComboBox), recipe)
        for name, value in settings.items():
            if isinstance(value, bool):
                student.app.click(box := controls[name].editors[name], box.rect().topLeft() + _BOX)
                assert box.isChecked() == value
            else:
                student.set(name, value)
        student.press("train")

    return act


def program(body, **changes):
    """Paste a rule into the editor, and train. `changes` shorten the run, since a rule in Python is slow."""

    def act(student):
        app = student.app
        box = rule_panel(app).box
        documented = box.toPlainText().rpartition('"""')[0] + '"""\n'
        box.selectAll()
        box.insertPlainText(documented + textwrap.indent(body, "    "))
        settings = app.project.mapping if student.session.step.is_about_maps else app.project.training
        app.document.set_settings(settings.changed(**changes))
        student.press("train")

    return act


def then(*actions):
    def act(student):
        for action in actions:
            action(student)

    return act


def change(row, *cells, label=None):
    """Click a pattern and some cells of the retina. With a label, add the drawing to the alphabet."""

    def act(student):
        app = student.app
        app.click(app.editor.clear) if row is None else app.pick(row)
        for cell in cells:
            app.stroke(cell)
        if label:
            app.type(app.editor.label, label)
            app.click(app.editor.add)

    return act


def slide_line(start, end):
    """Drag in the plane, between two points given as x1 + x2·j."""

    def act(student):
        view = student.app.figure("boundary").view
        path = np.linspace(start, end, 5)
        places = view.shown.plane.places(np.column_stack([path.real, path.imag]))
        student.app.drag(view, *(view.position(complex(*place)).toPoint() for place in places))

    return act


def step_until_met(student):
    for _ in range(10):
        if student.press("step").startswith("✓"):
            return


def shift_left(student):
    student.app.click(student.pages.page.controls["shift"].layout().itemAt(0).widget())


def count_passes(student):
    answer(str(len(student.app.project.network.errors)))(student)


def read_accuracy(student):
    tab = student.app.window.frame.tab("noise")
    tab.level.findChild(QSlider).setValue(10)
    student.app.settle()
    student.app.until(lambda: "100" not in tab.headline.text())
    answer(re.search(r"[\d.,]+", tab.headline.text())[0])(student)


def erase_a_cluster(student):
    app, tab = student.app, student.app.tab("kohonen")
    app.click(tab.tools.buttons["erase"])
    rows = [[(0.02, y), (0.48, y)] for y in np.arange(0.02, 0.5, 0.04)]
    path = tab.space.on_screen(np.array(rows).reshape(-1, 2))
    with unpainted(app.window):
        app.drag(tab.space, *(point(*each) for each in path))
        app.until(lambda: tab.player.over and not tab.player.task.busy)


_BOX = point(7, 7)
OWN_T = [(0, 1), (0, 2), (0, 3), (1, 2), (2, 2), (3, 2), (4, 2)]
WALK = {
    "01-retina": [answer(2), answer(1), then(train(), change(4, (0, 0))), change(4, (2, 3)), write],
    "02-and": [answer(2), slide_line(0.5 + 0.5j, 0.85 + 0.85j), answer(2)],
    "03-or": [answer(1), slide_line(0.85 + 0.85j, 0.15 + 0.15j), answer(3)],
    "04-delta-rule": [answer(1), step_until_met, answer("0,15"), train(), count_passes, write],
    "05-learning-rate": [answer(1), train(), train(rate="0,9"), answer(2), train(decay="0,6"), pin],
    "06-shift": [answer(1), then(train(), shift_left), answer("0"), train("handwriting")],
    "07-own-letters": [answer("90"), then(change(None, *OWN_T, label="T"), train()), train("robust"), answer(3)],
    "08-unlearnable": [
        answer(2),
        then(change(8, (0, 0), label="B"), train()),
        then(change(8, label="C"), train()),
        write,
    ],
    "09-xor": [answer(2), train(), train("hidden"), answer(1), pin],
    "10-annealing": [answer(3), train(), read_accuracy, train("annealed"), answer(2), pin],
    "11-handwriting": [
        answer(2),
        train(),
        train(scribbles="0"),
        write,
        train(distortion="0"),
        train(stroke_cells=False),
        train(centring=False),
    ],
    "12-three-phases": [answer(1), train(), train(radius="0"), write],
    "13-map-of-drawings": [answer(3), train(), train(rows="4", columns="4"), pin],
    "14-map-of-a-table": [answer(1), train(), train(standardise=True), answer(2), pin, write],
    "15-growing": [answer("4"), train(), erase_a_cluster, write],
    "16-margin": [
        answer(1),
        then(lambda student: student.press("step"), train()),
        train("annealed"),
        answer(2),
    ],
    "17-iris": [answer("3"), train(), answer(1), train("hidden"), write],
    "18-write-the-delta-rule": [answer(3), program(DELTA), program(HEBB, max_passes=20)],
    "19-write-kohonens-rule": [answer(1), program(KOHONEN, steps=3000), program(DISC)],
}


def walk_step(student, look=lambda: None):
    """Do every task of the step on screen, and press Continue after each. `look` is called once a task is done."""
    session = student.session
    step = session.step
    assert len(WALK[step.name]) == len(session.tasks)
    for place, action in enumerate(WALK[step.name]):
        assert session.place == place
        action(student)
        student.feedback()
        if session.place == place:  # fixing a prediction leads on by itself
            look()
            assert session.tasks_done()[place], (step.name, place + 1, student.feedback())
            student.app.click(student.pages.next)
    assert session.is_done(step)
