"""The jobs of `features.whole_jobs`, done in the running application."""

import math
from pathlib import Path

from inputs import number_strokes
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog
from running import Paints, app, document, drag, painted, pauses, run_scenario, settle, train, wait, window, workspace

from retina_app.analysis.clouds import starting_points
from retina_app.gui.jobs.worker import Worker
from retina_app.gui.state.workspace import Tab
from retina_app.learning.perceptron.recipes import recipe_settings
from retina_app.project.choosing import with_points


def close_dialog_when(condition):
    """Closes the next dialog, once it meets the condition."""

    def close():
        dialog = app.activeModalWidget()
        if isinstance(dialog, QDialog) and not dialog.inherits("QProgressDialog") and condition(dialog):
            timer.stop()
            dialog.reject()

    timer = QTimer(window, interval=5)
    timer.timeout.connect(close)
    timer.start()


def spirals(folder, scale):
    workspace.learn("", with_points(document.project, starting_points("spirals", 400 * scale)))
    document.set(training=document.project.training.with_recipe("hidden", document.project.data).changed(hidden=16))
    workspace.perceptron.speed = 1
    Paints(window.frame.tab(Tab.PERCEPTRON).figures.panel("boundary").view, workspace.perceptron).report(
        "The plane, two spirals", 4
    )
    workspace.perceptron.speed = math.inf
    document.set(training=document.project.training.changed(max_passes=1000, stop_early=False))
    with pauses("Two spirals, 400 points, 1000 passes"):
        train(workspace.perceptron)


def table(folder, scale):
    with pauses("Perceptron on a table, 2000×12"):
        window.files.open_table(folder / "classes.csv", Tab.PERCEPTRON)
        document.set(training=recipe_settings("constant", max_passes=100))
        train(workspace.perceptron)


def maps(folder, scale):
    player = workspace.kohonen
    player.speed = math.inf
    with pauses("Map with gaps and categories, 2000×14"):
        window.files.open_table(folder / "gaps.csv", Tab.KOHONEN)
        wait(lambda: player.ready)
        train(player)
        wait(lambda: player.scene.grouping)
    window.files.open_table(folder / "wide.csv", Tab.KOHONEN)
    wait(lambda: player.ready)
    train(player)
    (tab := window.frame.tab(Tab.KOHONEN)).choose("planes")
    player.speed = 1
    document.set(mapping=document.project.mapping.changed(seed=1))
    Paints(tab.stack.currentWidget().widget(), player).report("73 planes, 800 rows", 3)


def own_rule(folder, scale):
    window.files.open_example("digits")
    window.frame.show_tab(Tab.PERCEPTRON)
    code = (folder / "rule.py").read_text()
    workspace.consent.trust(code)
    with pauses("A student's rule, 100 passes"):
        workspace.perceptron.train(recipe_settings("own", code=code, max_passes=100 * scale, stop_early=False))
        wait(lambda: not workspace.perceptron.task.busy)
    assert len(workspace.perceptron.network.errors) == 100 * scale


def marking(folder, scale):
    answers = iter([folder / "lab.retina", folder / "copies.zip"])
    window.teacher._ask_file = lambda *_: next(answers)
    close_dialog_when(lambda _: True)
    with pauses("Mark a zip, 30 copies"):
        window.teacher.mark_zip()


def reading(folder, scale):
    window.starts.try_handwriting()
    settle()
    *strokes, last = number_strokes(3 * scale)
    for stroke in strokes:
        drag(stroke)
    painted([])
    with pauses("Read the pad, 3 digits"):
        drag(last)
        painted([])
    assert len(workspace.pad.answers()) == 3 * scale
    close_dialog_when(lambda dialog: dialog._reading)
    with pauses("Read a photograph, 30 digits"):
        window.files.open([folder / "page.jpg"])


def jobs(folder, scale):
    print(f"In the window, at {scale}× the size given")
    settle()
    for job in spirals, table, maps, own_rule, marking, reading:
        job(Path(folder), int(scale))
        wait(lambda: not Worker.alive, 1)


run_scenario(globals())
