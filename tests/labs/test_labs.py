"""A lab's folder, its faults, its file, and the marking of copies."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retina_app import load_alphabet, load_project
from retina_app.labs.facts import MAP_FACTS, NETWORK_FACTS
from retina_app.labs.folder import Faults, course, read_lab
from retina_app.labs.goals import evidence_of, examine, seed_of
from retina_app.labs.handout import project_of
from retina_app.labs.marking import mark_folder
from retina_app.learning.perceptron.training import Training
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.results import NetworkResult
from retina_app.project.work import Project

from helpers import ROOT
from helpers.project_files import dictionaries, members, rewritten
from helpers.shapes_lab import FILES, write_lab

STEP = FILES["1-learn.md"]


def trained(setup, seed, alphabet=None, **changes):
    alphabet = alphabet or setup.alphabet
    network = Training.on(alphabet, replace(setup.training, seed=seed)).finish().network
    return evidence_of(NetworkResult(replace(network, **changes), alphabet, source="x"), alphabet.patterns[0])


def hand_in(lab, file, name, evidence=None, choice=2, text=""):
    """Worth 4, with the first step all right."""
    evidence = evidence or trained(lab.steps[0].setup, seed_of(name))
    passes = str(len(evidence.network.errors))
    replies = [Reply("3"), Reply(evidence=evidence), Reply(passes), Reply(choice), Reply(text)]
    notebook = Notebook(name, replies={f"1-learn/{k}": reply for k, reply in enumerate(replies, 1)})
    Path("copies", file).parent.mkdir(parents=True, exist_ok=True)
    save_project(replace(project_of(lab), notebook=notebook), Path("copies", file))


def marks(lab):
    return {copy.file: (copy.score, copy.problem) for copy in mark_folder(lab, Path("copies")).copies}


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
        ("Some **text**.", "![a](a.png)", "cannot show a picture"),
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
        ("points = 2", "points = -2", "“points” cannot have this value"),
        ("answer = 2", 'answer = "The outputs"', "takes values such as 2"),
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
@pytest.mark.parametrize(("origin", "steps"), [("", 1), ("--from course", 15)])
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
    assert second.samples().labels == [*"ABC"]


def test_a_handout_holds_no_answer_and_cannot_mark(retina):
    write_lab("lab")
    retina("lab lab --out lab.retina --handout handout.retina")
    assert b"A secret" in members("lab.retina")["project.json"]
    text = members("handout.retina")["project.json"]
    assert b"A secret" not in text
    assert b'"answer":2' not in text
    assert "without the answers" in retina("mark handout.retina lab").stderr


def test_scores_come_from_the_teachers_lab_and_the_weights():
    lab = read_lab(write_lab("lab"))
    setup, easy = (
        lab.steps[0].setup,
        read_lab(write_lab("easy", ("answer = 2", "answer = 1"), ("points = 2", "points = 9"))),
    )
    hand_in(lab, "right.retina", "A")
    hand_in(easy, "own-key.retina", "B", choice=1)
    hand_in(lab, "borrowed.retina", "C", trained(setup, seed_of("A")))
    hand_in(lab, "fewer.retina", "D", trained(setup, seed_of("D"), setup.alphabet.take([0, 1])))
    hand_in(lab, "says-learned.retina", "E", trained(setup, seed_of("E"), layers=[np.zeros((10, 3))]))
    scores = {file.removesuffix(".retina"): score for file, (score, _) in marks(lab).items()}
    assert scores == {"right": 4, "own-key": 3, "borrowed": 1, "fewer": 1, "says-learned": 1}


def test_damaged_foreign_and_duplicate_copies_are_listed_and_stop_nothing():
    lab, words = read_lab(write_lab("lab")), "Each output learns alone, and only when it has given a wrong answer."
    hand_in(lab, "Ada_submission/tp.retina", "Ada", text=words)
    hand_in(lab, "bob.retina", "Bob", text=words.upper())
    hand_in(lab, "zoe.retina", "Zoé Martin")
    hand_in(lab, "zoe-2.retina", "MARTIN zoe", choice=1)
    hand_in(replace(lab, title="Hopfield"), "other.retina", "Cy")
    shutil.copy("copies/bob.retina", "copies/bob (1).retina")
    Path("copies/cut.retina").write_bytes(Path("copies/bob.retina").read_bytes()[:500])
    Path("copies/report.pdf").write_bytes(b"%PDF")
    Path("copies/.DS_Store").touch()
    save_project(Project(), "copies/plain.retina")
    found = marks(lab)
    assert "damaged" in found.pop("cut.retina")[1]
    assert found == {
        "Ada_submission/tp.retina": (4, "Same writing as bob.retina."),
        "bob.retina": (4, "Same writing as Ada_submission/tp.retina."),
        "bob (1).retina": (None, "Duplicate of bob.retina."),
        "other.retina": (None, "This is a copy of another lab, “Hopfield”."),
        "plain.retina": (None, "This project holds no lab."),
        "report.pdf": (None, "This is not a .retina file."),
        "zoe.retina": (4, "Same name as zoe-2.retina."),
        "zoe-2.retina": (3, "Same name as zoe.retina."),
    }


@pytest.mark.parametrize(
    ("edit", "score", "is_noted"),
    [
        (("Who learns?", "Which cells learn?"), 4, False),
        (("answer = 2", "answer = 1"), 3, False),
        (("learned = true", "learned = true\npasses = { max = 0 }"), 1, False),
        (('"The retina", "The outputs"', '"The outputs", "The retina"'), 0, True),
        (("Some **text**.", '```text\nask = "First?"\n```'), 0, True),
    ],
)
def test_a_lab_can_be_mended_after_it_is_handed_out_but_not_shuffled(edit, score, is_noted):
    hand_in(read_lab(write_lab("lab")), "a.retina", "A")
    ((given_score, problem),) = marks(read_lab(write_lab("lab", edit))).values()
    assert (given_score, "questions differ" in problem) == (score, is_noted)


def test_any_odd_value_in_a_copy_is_a_problem_or_a_wrong_answer():
    hand_in(lab := read_lab(write_lab("lab")), "a.retina", "A")
    parts = members("copies/a.retina")
    document = json.loads(parts["project.json"])
    for entry in [each for each in dictionaries(document["notebook"]) if "rate" not in each and "kind" not in each]:
        for key, value in list(entry.items()):
            for entry[key] in None, 1e308, "arrays/0.npy", []:
                shutil.move(rewritten(parts, document), "copies/a.retina")
                ((score, problem),) = marks(lab).values()
                assert problem if score is None else score <= 4
            entry[key] = value


def test_the_course_is_marked_in_either_language(retina):
    step = course().steps[0]
    replies = {key: Reply(2) for key in step.questions}
    Path("copies").mkdir()
    save_project(Project(notebook=Notebook("A\x1b[2J", step.name, replies)), "copies/a.retina")
    for language in "en", "fr":
        table = retina(f"mark course copies --lang {language}").stdout
        assert table.splitlines()[1].split() == ["a.retina", "A[2J", "1"]


def test_the_manuals_example_is_a_lab_whose_goals_can_be_met():
    manual = (ROOT / "docs/labs.md").read_text("utf-8")
    Path("lab").mkdir()
    Path("lab/1.md").write_text(manual.split("````markdown\n")[1].split("````")[0], "utf-8")
    lab = read_lab(Path("lab"))
    setup = lab.steps[0].setup
    runs = [setup, replace(setup, training=replace(setup.training, decay=0.6))]
    replies = {f"1/{k}": Reply(evidence=trained(each, 0)) for k, each in zip((2, 4), runs, strict=True)}
    assert [finding.met for finding in examine(lab, Notebook(replies=replies)).values()] == [True, True]
    assert [name for name in NETWORK_FACTS | MAP_FACTS if f"`{name}`" not in manual] == []
