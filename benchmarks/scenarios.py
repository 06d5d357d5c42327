"""What `window.py` measures inside the running application."""

import math
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from running import Paints, app, document, drag, painted, pauses, run_scenario, settle, train, wait, window, workspace
from writers import latin_strokes

from retina_app.alphabet import Alphabet
from retina_app.data import Size
from retina_app.gui.controls.waiting import wait_for
from retina_app.gui.export.project import export_project
from retina_app.gui.jobs.worker import Worker
from retina_app.gui.state.workspace import Tab
from retina_app.learning.maps.settings import MapSettings
from retina_app.learning.perceptron.recipes import RECIPES, TrainingSettings
from retina_app.learning.perceptron.training import Training
from retina_app.project.examples import new_project
from retina_app.project.results import NetworkResult
from retina_app.sources.shapes import SHAPES


def train_and_stop(title, player):
    player.speed = math.inf
    with pauses(title):
        train(player, 2)
        worker, asked = player.task._worker, time.perf_counter()
        player.stop()
        wait(lambda: worker not in Worker.alive)
        if worker:
            print(f"  {title:44} Stop ends the thread in {1000 * (time.perf_counter() - asked):.0f} ms")


def first_launch():
    print("First launch, with no compiled cache")
    wait(seconds=0.05)
    with pauses("Compiling"):
        pressed = time.perf_counter()
        workspace.perceptron.toggle()
        wait(lambda: workspace.perceptron.step)
        print(f"  Train, pressed at once, answers in {time.perf_counter() - pressed:.1f} s")
        settle()


def try_handwriting():
    pressed, player = time.perf_counter(), workspace.perceptron
    window.starts.try_handwriting()
    wait(seconds=0.02)  # two clicks are two events
    window.frame.editor.look_inside.click()
    wait(lambda: player.can_answer and player.network.is_slow)
    answers = time.perf_counter() - pressed
    wait(lambda: player.over)
    print(f"  Try handwriting answers in {answers:.1f} s, and is trained in {time.perf_counter() - pressed:.1f} s")


def first_handwriting():
    wait(seconds=0.05)
    with pauses("Compiling for handwriting"):
        try_handwriting()


def write_a_zero(radius):
    """The milliseconds that each move of the pen takes to be painted, then those of the lift."""
    window.frame.editor.clear.click()
    settle()
    times = [time.perf_counter()]
    drag(0.5 + 0.5j + radius * np.exp(1j * np.linspace(0, 6, 60)), lambda: painted(times))
    painted(times)
    return 1000 * np.diff(times)


def writing():
    print("Handwriting")
    settle()
    with pauses("Try handwriting"):
        try_handwriting()
    settle()
    figures = window.frame.tab(Tab.PERCEPTRON).figures
    for name in "why", "network":
        figures.choose(name)
        delays = np.array([write_a_zero(radius) for radius in np.linspace(0.2, 0.4, 5)])
        ink, lifts = np.percentile(delays[:, :-1], 95), delays[:, -1]
        print(f"  Beside {name}: pen to ink {ink:.1f} ms (95th percentile);", end=" ")
        print(f"lift to verdict {np.median(lifts):.0f} ms (median), {lifts.max():.0f} ms at worst")
    with pauses("Teach it"):
        pressed = time.perf_counter()
        window.frame.editor.verdict.bars.chosen.emit("6")
        wait(lambda: workspace.perceptron.over and not workspace.perceptron.task.busy)
        print(f"  Teach it: retrained in {time.perf_counter() - pressed:.1f} s")
    settle()
    with pauses("The Noise tab's first curve"):
        window.frame.show_tab(Tab.NOISE)
        wait(lambda: window.frame.tab(Tab.NOISE).sweeps.value)


def replay(folder):
    """Five drawers of Omniglot's Latin letters teach, with the mouse and Enter; five others are read."""
    letters, editor, right = list(latin_strokes(Path(folder))), window.frame.editor, []
    document.open(new_project(Alphabet.empty(Size(32, 32))), "")
    settle()
    for strokes, character, _ in (letter for letter in letters if letter[2] <= 5):
        for stroke in strokes:
            drag(stroke)
        editor.label.setText(str(character))
        QTest.keyClick(editor.retina, Qt.Key.Key_Return)
    pressed = time.perf_counter()
    train(workspace.perceptron)
    seconds = time.perf_counter() - pressed
    for strokes, character, _ in (letter for letter in letters if 5 < letter[2] <= 10):
        editor.clear.click()
        for stroke in strokes:
            drag(stroke)
        painted([])
        right.append(document.alphabet.classes[editor.verdict.bars.activations.argmax()] == str(character))
    print(f"Replayed with the mouse: {len(document.alphabet)} letters learned in {seconds:.1f} s;", end=" ")
    print(f"{100 * np.mean(right):.1f} % of {len(right)} others are read")


def frames():
    settle()
    workspace.perceptron.speed = math.inf
    train(workspace.perceptron)
    retina, bars, delays = (
        window.frame.editor.retina,
        Paints(window.frame.editor.verdict.bars, workspace.perceptron),
        [],
    )
    for cell in np.ndindex(6, 5):
        wait(seconds=0.03)
        bars.times.clear()
        pressed = time.perf_counter()
        QTest.mouseClick(retina, Qt.MouseButton.LeftButton, pos=retina.cell(*cell).center().toPoint())
        while not bars.times:
            app.processEvents()
        delays.append(time.perf_counter() - pressed)
    print(f"Stroke to painted recognition: {1000 * np.percentile(delays, 95):.1f} ms (95th percentile)")
    figures = window.frame.tab(Tab.PERCEPTRON).figures
    figures.choose("network")
    paints = Paints(figures.panel("network").view, workspace.perceptron)
    workspace.perceptron.speed = 1
    for name in "letters", "handwriting":
        window.files.open_example(name)
        document.set(training=replace(RECIPES["robust"], max_passes=10_000))
        paints.report(f"The network's diagram, {name}", 2)
    window.files.open_example("digits")
    window.frame.show_tab(Tab.KOHONEN)
    paints = Paints(window.frame.tab(Tab.KOHONEN).space, workspace.kohonen)
    for side in 20, 40:
        document.set(mapping=MapSettings(rows=side, columns=side))
        paints.report(f"Map {side}×{side}")


def memory():
    def megabytes():
        settle()
        return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB"

    player, readings = workspace.perceptron, [megabytes()]
    player.speed = math.inf
    for cycle in range(1, 501):
        document.set(training=TrainingSettings(seed=cycle))
        train(player)
        player.reset()
        if cycle in (50, 500):
            readings.append(megabytes())
    document.set(training=TrainingSettings(max_passes=1_000_000, stop_early=False))
    with pauses("A million passes"):
        train(player)
    moments = "at rest", "after 50 train/reset cycles", "after 500", "after a million passes"
    print("Memory:", ", ".join(map("{} {}".format, [*readings, megabytes()], moments)))


def many_results(folder):
    settle()
    player, path = workspace.perceptron, Path(folder, "many.retina")
    player.speed = math.inf
    for count in 100, 1000:
        while (kept := len(document.project.networks)) < count - 1:
            settings = TrainingSettings(seed=kept)
            result = NetworkResult(
                Training.on(document.alphabet, settings).finish().network, document.alphabet, source=""
            )
            document.set(network_history=document.project.network_history.with_result(result))
        settle()
        with pauses(f"{count} networks: train one"):
            document.set(training=TrainingSettings(seed=10 * count))
            train(player)
            settle()
        with pauses(f"{count} networks: save and open"):
            window.files._save_to(path)
            window.files.open([path])


def heavy(folder):
    def export(name):
        export_project(document.project, "x", folder / name, wait=lambda work: wait_for(window, "", work))

    print("With 60,000 patterns of 28×28, then a 100×100 map")
    settle()
    folder = Path(folder)
    for name in "grey.csv", "x-images-idx3-ubyte":
        with pauses(f"Open {name}"):
            window.files.open([folder / name])
            settle()
    with pauses("Delete a pattern, undo, keep a recovery copy"):
        gallery = window.frame.editor.gallery
        gallery.activated.emit(gallery.model().index(3, 0))  # opens that label's pile, and selects a drawing
        window.frame.editor.edits.delete()
        wait(seconds=1.5)
        document.undo.undo()
        settle()
    for name in "constant", "hidden":
        document.set(training=replace(RECIPES[name], max_passes=1000))
        train_and_stop(f"Train, {name}", workspace.perceptron)
    with pauses("Separability"):
        document.set(training=TrainingSettings(max_passes=3))
        train(workspace.perceptron)
        wait(lambda: not workspace.diagnoser.task.busy, 5)
        workspace.diagnoser.task.cancel()
    with pauses("Noise sweep"):
        window.frame.show_tab(Tab.NOISE)
        settle()
    with pauses("Save the project"):
        window.files._save_to(folder / "x.retina")
    with pauses("Report"):
        export("x.html")
    with pauses("Samples from the alphabet"):
        window.frame.show_tab(Tab.KOHONEN)
        document.set(source_name="alphabet")
        settle()
    train_and_stop("Map 10×10 of the alphabet", workspace.kohonen)
    for title, passes in ("Map 100×100", 0), ("Map 100×100, batch, 200,000 samples", 100):
        document.set_settings(SHAPES["square"].changed(count=200_000 if passes else 3000))
        document.set(source_name="square", mapping=MapSettings(rows=100, columns=100, batch_passes=passes, steps=10**7))
        settle()
        train_and_stop(title, workspace.kohonen)
    with pauses("Other samples"):
        document.set(sources={}, mapping=MapSettings(rows=100, columns=100))
        settle()
    with pauses("Train, then the GIF of a 100×100 map"):
        train(workspace.kohonen)
        export("x.gif")


run_scenario(globals())
