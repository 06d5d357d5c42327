"""A lab's folder, its faults, and its file."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retina_app import RetinaError, load_alphabet, load_project
from retina_app.formats.tables.read import load_table
from retina_app.labs.facts import MAP_FACTS, NETWORK_FACTS
from retina_app.labs.folder import Faults, course, read_lab
from retina_app.labs.goals import evidence_of, judge_lab
from retina_app.labs.markdown import to_html
from retina_app.labs.step_states import changes_to_enter
from retina_app.language import set_language
from retina_app.project.choosing import with_cloud, with_table
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.work import Project

from helpers import ROOT
from helpers.copies import trained
from helpers.project_files import members
from helpers.shapes_lab import FILES, write_lab

STEP = FILES["1-learn.md"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('alphabet = "shapes.txt"', 'alphabet = "shape.txt"', "no such file"),
        ('alphabet = "shapes.txt"', 'alphabet = "../lab/../other.txt"', "outside the lab's folder"),
        ('title = "Three shapes"', 'titel = "Three"', "try title"),
        ('title = "Three shapes"', "title = “Three”", "straight quotes"),
        ('title = "Three shapes"', 'tab = "hopfield"', "“tab” cannot have this value"),
        ('title = "Three shapes"', 'recipe = "robuste"', "try robust"),
        ('title = "Three shapes"', "training.rate = -1", "Learning rate must be"),
        ('title = "Three shapes"', "training.speed = 1", "“speed” is not known"),
        ('title = "Three shapes"', 'drawing = ["##", ".."]', "3 rows of 3 marks"),
        ('title = "Three shapes"', "held_out = 0.5", "several different drawings"),
        ('title = "Three shapes"', 'test = "xor"', "None of these labels"),
        ('title = "Three shapes"', 'check = "hidden_layer_learned"', "Replace “check” with a goal block"),
        ("Some **text**.", "![a](a.png)", "a.png: no such file"),
        ("Some **text**.", "![a](../other.png)", "outside the lab's folder"),
        ("Some **text**.", "![a](shapes.txt)", "not a picture"),
        ("Some **text**.", "![a](https://example.org/a.png)", "a file in the lab's folder"),
        ("Some **text**.", "[a](notes.pdf)", "must begin with https"),
        ("Some **text**.", "The threshold $S$.", "LaTeX such as $S$"),
        ("Some **text**.", r"The threshold \theta.", r"LaTeX such as \theta"),
        ("Some **text**.", "<!-- unfinished", "never closed with -->"),
        ('ask = "Who learns?"', r'ask = "What is \theta?"', r"LaTeX such as \theta"),
        ("```choice", "    ```choice", "shown as text"),
        ('alphabet = "shapes.txt"', 'points = "cloud"', "try clouds"),
        ('alphabet = "shapes.txt"', 'points = "XOR"', "try xor."),
        ('alphabet = "shapes.txt"', 'alphabet = "chiffres"', "digits, "),
        ('title = "Three shapes"', "held_out = 25", "“held_out” must be < 1"),
        ("points = 2", 'views = ["lattice"]', "not on this step's tab"),
        ('title = "Three shapes"', 'points = "clouds"', "in place of an alphabet"),
        ("points = 2", "points = inf", "not inf or nan"),
        ("learned = true", "passes = { max = nan }", "not inf or nan"),
        pytest.param("points = 2", "points = 1" + "0" * 400, "too large", id="large"),
        pytest.param("points = 2", "points = 1" + "0" * 5000, "too large", id="huge"),
        pytest.param("points = 2", "points = " + "[" * 5000 + "]" * 5000, "too deeply", id="deep"),
        pytest.param("points = 2", "points" + ".a" * 2000 + " = 1", "too deeply", id="dotted"),
        ('title = "Three shapes"', 'views = ["netwrk"]', "try network"),
        ('title = "Three shapes"', "weights = [[1, 2]]", "3 rows of 10 numbers"),
        ('title = "Three shapes"', 'weights_from = "2-map"', "an earlier step"),
        ("points = 2", 'controls = ["trian"]', "try train"),
        ('because = "A secret."', 'why_not.3 = "No."', "number of a choice"),
        ("```predict", "```prediction", "try predict"),
        ('fact = "passes"', 'fact = "learned"', "“learned” is not known"),
        ("learned = true", 'learned = "yes"', "true, false"),
        ("learned = true", "neurons = 3", "“neurons” is not known"),
        ("learned = true", "accuracy = { min = 85 }", "fraction from 0 to 1"),
        ("learned = true", "passes = { min = 5, max = 2 }", "No value lies between"),
        ("learned = true", "passes = { most = 5 }", "“most” is not known"),
        ("learned = true", "passes = []", "takes values such as"),
        ("learned = true", 'passes = { below = "first" }', "id of an earlier goal"),
        ("learned = true", "test_accuracy = { min = 0.5 }", "no test patterns"),
        ("learned = true", 'best_guess = ["box", "crosss"]', "try cross"),
        ("learned = true", 'verdict = "recognized"', "try recognised"),
        ("learned = true", "settings.hiden = 2", "settings.hidden"),
        ("points = 2", "points = -2", "“points” must be >= 0"),
        ("answer = 2", 'answer = "The outputs"', "takes values such as 2"),
        ("answer = 2", "answer\N{NO-BREAK SPACE}= 2", "no-break space"),
        ("answer = 2", "answer = 0", "counting from 1"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(old, new, words):
    with pytest.raises(Faults) as refusal:
        read_lab(write_lab("lab", (old, new)))
    (fault,) = refusal.value.faults
    assert (Path(fault.file).name, fault.line) == ("1-learn.md", STEP.splitlines().index(old) + 1)
    assert words in fault.cause


def test_every_fault_is_listed_and_nothing_is_packed(retina):
    write_lab("lab", ("personal", "personnel"), ("answer = 2", "answer = 3"), ("finished = true\n```", ""))
    result = retina("lab lab --out lab.retina")
    places = [line.split(":")[0].removeprefix("lab")[1:] for line in result.stderr.splitlines()]
    assert places == ["lab.toml, line 2", "1-learn.md, line 27", "2-map.md, line 7"]
    assert result.exit_code == 2
    assert not Path("lab.retina").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_step_is_read_as_windows_saves_it_and_may_show_code(encoding):
    text = STEP.replace("Some **text**.", "Déjà vu\n\n```text\n#.#\n```").replace("\n", " \r\n")
    (write_lab("lab") / "1-learn.md").write_bytes(text.encode(encoding))
    step = read_lab(Path("lab")).steps[0]
    assert step.parts[0].text.split() == ["Déjà", "vu", "```text", "#.#", "```"]
    assert len(step.questions) == 6


@pytest.mark.parametrize(
    "prose",
    [
        "```python\nx = 1\n````",
        "~~~ {.python title='a'}\nx = 1\n~~~",
        '````markdown\n```choice\nask = "Quoted?"\n```\n````',
        '<!--\n```choice\nask = "Hidden?"\n\nanswer = 1\n```\n-->',
        "It costs $5, or $6. Write `\\theta` in LaTeX. <!-- Hidden -->",
        "---\n\nA rule.",
    ],
)
def test_valid_markdown_asks_no_question_and_comments_are_not_handed_out(prose):
    step = read_lab(write_lab("lab", ("Some **text**.", prose))).steps[0]
    assert len(step.questions) == 6
    assert not any("Hidden" in getattr(part, "text", "") for part in step.parts)


@settings(max_examples=60)
@given(st.data())
def test_any_slip_gives_a_lab_or_a_plain_refusal(data):
    lines = STEP.splitlines()
    values = ["1", "-1.5", "nan", '""', '"any"', "true", "[]", "[[1]]", "{}", "{ min = true }", "1979-05-27"]
    names = ["settings", "facts", "of", "answer", "choices", "data", "passes", "noise", "drawing", "training", "kind"]
    slip = st.builds("{} = {}".format, st.sampled_from(names), st.sampled_from(values)) | st.sampled_from(lines)
    lines[data.draw(st.integers(0, len(lines) - 1))] = data.draw(slip)
    (write_lab("lab") / "1-learn.md").write_text("\n".join(lines), "utf-8")
    try:
        assert len(read_lab(Path("lab")).steps) == 2
    except Faults as refusal:
        assert all(1 <= fault.line <= len(lines) for fault in refusal.faults)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("origin", "steps"), [("", 1), ("--from course", len(course().steps))])
def test_a_new_lab_packs_as_it_is_and_replaces_nothing(retina, language, origin, steps):
    assert retina(f"lab tp --new {origin} --lang {language}").exit_code == 0
    assert retina("lab tp --out tp.retina").exit_code == retina("lab tp --out tp.retina").exit_code == 0
    assert len(load_project("tp.retina").lab.steps) == steps
    assert "new or empty folder" in retina("lab tp --new").stderr
    save_project(Project(), "work.retina")
    assert "--force" in retina("lab tp --out work.retina").stderr
    assert not load_project("work.retina").lab


def test_a_lab_from_a_project_sets_up_the_same_experiments(retina):
    Path("t.csv").write_text("town,rain,heat\nA,1.5,-2\nB,2.5,7\nC,3.25,1\nD,,4\n")
    retina("map t.csv --rows 2 --columns 3 --out a.retina")
    project = replace(load_project("a.retina"), alphabet=load_alphabet("digits"), test=load_alphabet("digits-noisy"))
    save_project(project := replace(project, training=replace(project.training, noise=None, rate=1e-5)), "a.retina")
    assert retina("lab tp --new --from a.retina").exit_code == 0
    first, second = (step.setup for step in read_lab(Path("tp")).steps)
    assert (first.split, first.training, second.mapping) == (project.split, project.training, project.mapping)
    assert second.samples().fingerprint == project.samples().fingerprint
    assert second.samples().labels == [*"ABCD"]


@pytest.mark.parametrize("kind", ["points", "table"])
def test_a_lab_from_points_or_a_table_trains_on_the_same_rows(retina, kind):
    Path("t.csv").write_text("rain,heat,kind\n1.5,-2,A\n2.5,7,B\n3.25,1,A\n0,4,B\n")
    changes = with_cloud(Project(), "ring") if kind == "points" else with_table(Project(), load_table("t.csv"), "t")
    project = Project(**changes, held_out=0.5)
    save_project(project := replace(project, training=project.training.changed(rate=0.3)), "a.retina")
    assert retina("lab tp --new --from a.retina --out tp.retina").exit_code == 0
    (step,) = load_project("tp.retina").lab.steps
    assert (step.setup.data_kind.name, step.setup.split) == (kind, project.split)
    assert step.setup.training == project.training


def test_a_lab_from_a_table_and_its_map_holds_rows_out_only_for_the_perceptron(retina):
    Path("t.csv").write_text("zip,heat,kind\n01000,-2,A\n06200,7.5,B\n75005,1,A\n01000,4,B\n")
    retina("map t.csv --out a.retina")
    project = load_project("a.retina")
    save_project(replace(project, **with_table(project, load_table("t.csv"), "t"), held_out=0.5), "a.retina")
    retina("lab tp --new --from a.retina")
    assert [step.setup.held_out for step in read_lab(Path("tp")).steps] == [0.5, 0]
    assert Path("tp/table.csv").read_text("utf-8-sig") == Path("t.csv").read_text()


def lab_of_a_table_with_a_gap(heading=""):
    Path("lab").mkdir()
    Path("lab/t.csv").write_text("rain,heat,wind\n1.5,-2,3\n2.5,7,1\n3.25,1,8\n,4,2\n")
    goal = '```goal\nask = "Train."\nfinished = true\n```'
    Path("lab/1.md").write_text(f'+++\ntab = "kohonen"\ntable = "t.csv"\n{heading}\n+++\n{goal}\n')
    return Path("lab")


def test_a_goal_on_a_table_with_a_gap_can_be_met(retina):
    lab = read_lab(lab_of_a_table_with_a_gap())
    retina("map lab/t.csv --out a.retina")
    replies = {"1/1": Reply(evidence=evidence_of(load_project("a.retina").map, None))}
    assert judge_lab(lab, Notebook(replies=replies))["1/1"].met


@pytest.mark.parametrize(
    ("heading", "words"), [('recipe = "own"', "missing values"), ('views = ["errors"]', "not on this step's tab")]
)
def test_a_map_step_that_no_student_could_train_is_refused(heading, words):
    with pytest.raises(Faults, match=words):
        read_lab(lab_of_a_table_with_a_gap(heading))


def test_a_packed_lab_is_not_taken_for_its_folder(retina):
    retina("lab tp --new --out tp.retina")
    assert "Give the folder" in retina("lab tp.retina").stderr


def test_a_handout_holds_no_answer_and_cannot_mark(retina):
    write_lab("lab")
    retina("lab lab --out lab.retina --handout handout.retina")
    assert b"A secret" in members("lab.retina")["project.json"]
    text = members("handout.retina")["project.json"]
    assert b"A secret" not in text
    assert b'"answer":2' not in text
    assert "without the answers" in retina("mark handout.retina lab").stderr


def test_the_manuals_example_is_a_lab_whose_goals_can_be_met():
    manual = (ROOT / "docs/labs.md").read_text("utf-8")
    Path("lab").mkdir()
    Path("lab/1.md").write_text(manual.split("````markdown\n")[1].split("````")[0], "utf-8")
    lab = read_lab(Path("lab"))
    setup = lab.steps[0].setup
    runs = [setup, replace(setup, training=replace(setup.training, decay=0.6))]
    replies = {f"1/{k}": Reply(evidence=trained(each, 0)) for k, each in zip((2, 4), runs, strict=True)}
    assert [finding.met for finding in judge_lab(lab, Notebook(replies=replies)).values()] == [True, True]
    assert [name for name in NETWORK_FACTS | MAP_FACTS if f"`{name}`" not in manual] == []


def test_a_labs_text_can_load_nothing_and_link_only_to_the_web():
    markdown = '<img src="a.png">\n\nA <b>b</b> [c](notes.pdf) ![d](/e.png) <!-- f --> <sub onclick="g">'
    html = to_html(markdown, lambda name, description: f"({name})")
    assert set(re.findall(r"<[^/][^>]*>", html)) == {"<p>", "<a>"}
    assert "(/e.png)" in html


@pytest.mark.parametrize("name", ["lab.toml", "2-map.md"])
def test_a_file_that_notepad_renamed_is_not_left_out(name):
    (write_lab("lab") / name).rename(f"lab/{name}.txt")
    with pytest.raises(RetinaError, match=f"from the end of “{name}.txt”"):
        read_lab(Path("lab"))


def test_a_yaml_heading_is_named():
    (write_lab("lab") / "3.md").write_text("\n---\ntitle: Shapes\n---\nText")
    with pytest.raises(Faults, match=r"3\.md, line 2: A step's heading is not YAML"):
        read_lab(Path("lab"))


@pytest.mark.parametrize(
    ("packed_in", "read_in", "names"), [("en", "fr", ["Chiffres", "Un anneau"]), ("fr", "en", ["Digits", "A ring"])]
)
def test_bundled_data_is_named_in_the_students_language(retina, packed_in, read_in, names):
    Path("lab").mkdir()
    Path("lab/1.md").write_text('+++\nalphabet = "digits"\n+++\n')
    Path("lab/2.md").write_text('+++\npoints = "ring"\n+++\n')
    retina(f"lab lab --out lab.retina --lang {packed_in}")
    set_language(read_in)
    project = load_project("lab.retina")
    assert project.data_title == names[0]
    assert [replace(project, **changes_to_enter(project, project.lab, step)).data_title for step in "12"] == names
