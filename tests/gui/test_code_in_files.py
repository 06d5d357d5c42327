"""Code that arrives in a file runs only once the user has seen it and agreed. Marking never runs it."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from retina_app.gui.export.figures import figure_names
from retina_app.gui.export.subject import FigureData
from retina_app.gui.own_rule.consent import ConsentDialog
from retina_app.labs.folder import Faults, read_lab
from retina_app.labs.goals import evidence_of
from retina_app.labs.handout import project_of
from retina_app.learning.maps.recipes import map_settings
from retina_app.learning.perceptron.recipes import recipe_settings
from retina_app.learning.perceptron.training import Training
from retina_app.project.examples import example_project
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.results import MapResult

from helpers.coder import DELTA, WRONG_SIGN, rule_panel, type_lines, write_body
from helpers.student import Student

STARTER = 'import numpy as np\n\n\ndef learn(w, x, t, rate):\n    """The teacher wrote this."""\n    return w\n'
STEP = """+++
alphabet = "digits"
recipe = "own"
starter = "start.py"
training.max_passes = 60
views = ["errors"]
+++

```goal
ask = "Write the delta rule."
matches = true
learned = true
points = 3
```

```code
ask = "Comment your code."
points = 2
```
"""
TELLTALE = "open({path!r}, 'w').close()\n# <b>mine</b>\ndef learn(w, x, *others):\n    return w + 0.001\n"


def write_coding_lab(step=STEP, starter=STARTER):
    Path("coding").mkdir()
    for name, text in {"lab.toml": "personal = true", "1-delta.md": step, "start.py": starter}.items():
        Path("coding", name).write_text(text, "utf-8")
    return Path("coding")


def asking(app):
    return next((each for each in app.window.findChildren(ConsentDialog) if each.isVisible()), None)


def test_a_coding_lab_is_done_in_the_window_and_marked_from_a_zip(open_window, retina):
    def do_the_lab(file, name, body):
        app = open_window()
        app.window.files.open([Path(file)])
        student = Student(app)
        student.go(0)
        student.sign(name)
        student.go(1)
        write_body(app, body)
        app.workspace.perceptron.speed = float("inf")
        student.task(1)
        app.click(student.pages.page.controls["train"])
        assert body.split("\n")[-1] in asking(app).box.toPlainText()
        app.click(asking(app).ok)
        app.until(lambda: not app.workspace.perceptron.task.busy)
        feedback = student.feedback()
        destinations = [] if app.document.path else [Path(f"{name}.retina").resolve()]
        with app.answering(*destinations):
            app.menu("Save")
        return feedback

    def give_points(dialog):
        dialog.tabs.setCurrentIndex(1)
        for points in "2", "0.5", "0":
            shown.append(dialog.marker.code.toPlainText())
            teacher.type(dialog.marker.points, points)
            teacher.qtbot.keyClick(dialog.marker.points, Qt.Key.Key_Return)
        dialog.reject()

    write_coding_lab()
    retina("lab coding --out lab.retina --handout handout.retina")
    assert do_the_lab("handout.retina", "Ada", DELTA).startswith("✓")
    assert "differs" in do_the_lab("handout.retina", "Bob", WRONG_SIGN)
    assert do_the_lab(shutil.copy("Ada.retina", "Cy.retina"), "Cy", "# All my own work.\n" + DELTA).startswith("✓")
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, name in enumerate(["Ada", "Bob", "Cy"]):
            archive.write(f"{name}.retina", f"{name}_{number}_assignsubmission_file/tp.retina")

    teacher, shown = open_window(), []
    with teacher.answering(Path("lab.retina").resolve(), Path("class.zip").resolve(), give_points):
        teacher.menu("Mark a zip")
    assert ["w + rate" in shown[0], "w - rate" in shown[1], "my own work" in shown[2]] == [True] * 3
    marked = json.loads(retina("mark lab.retina class.zip --json --out marks.csv").stdout)
    ada, bob, cy = marked["copies"]
    assert [(copy["name"], copy["score"]) for copy in (ada, bob, cy)] == [("Ada", 5), ("Bob", 0.5), ("Cy", 3)]
    assert "Same origin as Cy" in ada["problem"]
    assert bob["problem"] is None
    assert "Same origin as Ada" in cy["problem"]
    assert "Earlier names: Ada." in cy["problem"]
    assert "w - rate * np.outer" in Path("marks.html").read_text("utf-8")
    retina("export Ada.retina report.html")
    assert "w + rate * np.outer" in Path("report.html").read_text("utf-8")


@pytest.fixture
def ran():
    """The file that the project's code makes as soon as it runs."""
    return Path("ran").resolve()


@pytest.fixture
def project(ran):
    """With an unfinished network and a map, both trained by the telltale code."""
    code, project = TELLTALE.format(path=str(ran)), example_project("digits")
    training, mapping = recipe_settings("own", code=code, max_passes=5), map_settings("own", code=code, steps=200)
    project = replace(project, training=training, mapping=mapping, own_code={"perceptron": code, "map": code})
    run = Training.on(project.alphabet, training).allow_code()
    project = project.with_result(run.advance(run.start(), 25).network)
    unfolded = MapResult.trained(project.map_plan(project.samples()), project.samples_title, may_run_code=True)
    ran.unlink()
    project = replace(project, map_history=project.map_history.with_result(unfolded))
    save_project(project, Path("theirs.retina"))
    return project


def test_a_projects_code_does_not_run_when_it_is_opened_exported_or_marked(app, retina, project, ran):
    app.window.files.open([Path("theirs.retina")])
    assert "differs" in rule_panel(app).verdict.text()
    for name in list(app.tab("perceptron").figures.bar.titles):
        app.figure(name)
    for tab in "noise", "kohonen", "perceptron":
        app.tab(tab)
        app.settle()
    app.workspace.auto_trainer.switch_on()
    app.document.splice("Delete", [0], app.document.alphabet.take([]), [])
    app.qtbot.wait(5)
    app.settle()
    with app.answering(Path("window.html").resolve()):
        app.menu("Report")

    for name in figure_names(FigureData(project)):
        assert retina(f"export theirs.retina {name}.csv --figure {name}").exit_code == 0
    assert retina("export theirs.retina report.pdf").exit_code == 0
    assert "never runs" in retina("export theirs.retina film.gif").stderr
    assert "# &lt;b&gt;mine&lt;/b&gt;" in Path("window.html").read_text("utf-8")

    folder = write_coding_lab(STEP.replace("matches = true\nlearned = true", "missed = true"), project.training.code)
    assert retina("lab coding --out lab.retina").exit_code == 0
    lab, evidence = read_lab(folder), evidence_of(project.network_history.current, None)
    notebook = Notebook("Eve", replies={"1-delta/1": Reply(evidence=evidence)})
    Path("copies").mkdir()
    save_project(replace(project, lab=lab, notebook=notebook), Path("copies/eve.retina"))
    assert json.loads(retina("mark lab.retina copies --json --out marks.csv").stdout)["copies"][0]["score"] == 0

    app.document.open(project_of(lab), "Preview")
    student = Student(app)
    student.sign("Eve")
    student.go(1)
    student.feedback()
    app.settle()
    assert rule_panel(app).box.toPlainText() == project.training.code
    assert asking(app) is None
    assert not ran.exists()


def test_every_way_to_run_it_shows_the_code_first_and_editing_it_is_not_agreeing(app, project, ran):
    def refuse():
        assert project.training.code.split("\n")[0] in asking(app).box.toPlainText()
        app.qtbot.keyClick(asking(app), Qt.Key.Key_Return)
        app.settle()
        assert asking(app) is None

    app.window.files.open([Path("theirs.retina")])
    for name in "kohonen", "perceptron":
        tab = app.tab(name)
        app.until(lambda tab=tab: tab.player.ready and tab.player.playback)
        for button in tab.run_controls.play, tab.run_controls.step, tab.timeline.slider:
            app.click(button)
            refuse()
    assert app.project.network.step == 25
    type_lines(app, "# edited")
    app.click(tab.run_controls.play)
    refuse()
    assert not ran.exists()

    app.click(tab.run_controls.step)
    app.click(asking(app).ok)
    app.until(ran.exists)
    app.settle()
    type_lines(app, " again")
    app.step(tab)
    assert asking(app) is None


def test_agreeing_is_not_saved_with_the_project(open_window, project):
    first = open_window()
    first.window.files.open([Path("theirs.retina")])
    first.workspace.consent.agree(project.training.code)
    first.menu("Save")
    second = open_window()
    second.window.files.open([Path("theirs.retina")])
    second.click(second.tab("perceptron").run_controls.play)
    assert asking(second)
    asking(second).reject()


def test_code_earns_nothing_in_a_step_about_the_built_in_rules(retina, project):
    step = '+++\nalphabet = "digits"\n+++\n```goal\nask = "Begin."\nfinished = false\nsettings.seed = "any"\n```\n'
    lab = read_lab(write_coding_lab(step))
    Path("copies").mkdir()
    built_in = Training.on(project.alphabet, recipe_settings("constant"))
    honest = project.with_result(built_in.advance(built_in.start(), 25).network)
    for name, each in ("a", project), ("b", honest):
        save_project(replace(each, lab=lab, notebook=Notebook(name)), Path(f"copies/{name}.retina"))
    assert [copy["score"] for copy in json.loads(retina("mark coding copies --json").stdout)["copies"]] == [0, 1]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('recipe = "own"\nstarter = "start.py"', "", 'line 10: This needs recipe = "own"'),
        ("start.py", "../start.py", "line 4: “../start.py” is outside"),
        ("start.py", "gone.py", "no such file"),
        ('"own"', '"hidden"', 'line 4: This needs recipe = "own"'),
    ],
)
def test_the_checker_names_a_fault_in_a_coding_step(old, new, words):
    with pytest.raises(Faults) as faults:
        read_lab(write_coding_lab(STEP.replace(old, new)))
    assert words in str(faults.value)
