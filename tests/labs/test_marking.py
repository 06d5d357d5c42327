"""Marks are fair: they follow the work, and whatever is doubtful is shown to the teacher."""

import io
import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from retina_app import RetinaError, load_project
from retina_app.labs import marking, submissions
from retina_app.labs.folder import course, read_lab
from retina_app.labs.identity import seed_of, with_identity
from retina_app.labs.marking import mark_copies
from retina_app.labs.sheets import spreadsheet
from retina_app.labs.step_states import renamed
from retina_app.labs.teacher_points import TeacherPoints
from retina_app.labs.write_up import write_up
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.work import Project

from helpers.copies import copy_of, hand_in, marks, save_copy, trained
from helpers.project_files import dictionaries, members, rewritten
from helpers.shapes_lab import write_lab

WORDS = "Each output learns alone, and only when it has given a wrong answer."


@pytest.fixture
def lab():
    return read_lab(write_lab("lab"))


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def as_saved_by_2_0(project, **changes):
    return replace(project, notebook=replace(project.notebook, origin="", names=(), seed=None, **changes))


def test_scores_come_from_the_teachers_lab_and_the_students_own_run(lab):
    setup = lab.steps[0].setup
    easy = read_lab(write_lab("easy", ("answer = 2", "answer = 1"), ("points = 2", "points = 9")))
    hand_in(lab, "right.retina", "A")
    hand_in(easy, "own-key.retina", "B", choice=1)
    hand_in(lab, "borrowed.retina", "C", trained(setup, seed_of("A")))
    hand_in(lab, "fewer.retina", "D", trained(setup, seed_of("D"), setup.alphabet.take([0, 1])))
    scores = {file.removesuffix(".retina"): score for file, (score, _) in marks(lab).items()}
    assert scores == {"right": 4, "own-key": 3, "borrowed": 1, "fewer": 1}


def test_damaged_foreign_and_similar_copies_are_listed_and_stop_nothing(lab):
    hand_in(lab, "Ada_submission/tp.retina", "Ada", text=WORDS)
    hand_in(lab, "bob.retina", "Bob", text=WORDS.upper())
    hand_in(lab, "zoe.retina", "Zoé Martin")
    hand_in(lab, "zoe-2.retina", "MARTIN zoe", choice=1)
    hand_in(replace(lab, title="Hopfield"), "other.retina", "Cy")
    Path("copies/cut.retina").write_bytes(Path("copies/bob.retina").read_bytes()[:500])
    Path("copies/report.pdf").write_bytes(b"%PDF")
    Path("copies/.DS_Store").touch()
    Path("copies/Dan").mkdir()
    save_project(Project(), "copies/plain.retina")
    found = marks(lab)
    assert "damaged" in found.pop("cut.retina")[1]
    assert found == {
        "Ada_submission/tp.retina": (4, "Same writing as bob.retina."),
        "bob.retina": (4, "Same writing as Ada_submission/tp.retina."),
        "Dan": (None, "This folder is empty."),
        "other.retina": (None, "This is a copy of another lab, “Hopfield”."),
        "plain.retina": (None, "This project holds no lab."),
        "report.pdf": (None, "This is not a .retina file."),
        "zoe.retina": (4, "Same name as zoe-2.retina. Same origin as zoe-2.retina."),
        "zoe-2.retina": (3, "Same name as zoe.retina. Same origin as zoe.retina."),
    }


def test_the_same_file_handed_in_twice_gives_two_marks_and_two_flags(lab):
    shutil.copy(hand_in(lab, "zoe.retina", "Zoe", text=WORDS), "copies/abe.retina")
    assert marks(lab) == {"abe.retina": (4, "Same file as zoe.retina."), "zoe.retina": (4, "Same file as abe.retina.")}


@pytest.mark.parametrize("personal", ["true", "false"])
def test_a_neighbours_file_is_flagged_even_when_renamed_and_done_again(personal):
    lab = read_lab(write_lab("lab", ("personal = true", f"personal = {personal}")))
    save_copy(hers := copy_of(lab, "Ada"), "ada.retina")
    notebook = with_identity(renamed(hers.notebook, lab, "Bob")).replying("1-learn/5", Reply("My own words."))
    save_copy(replace(hers, notebook=notebook), "bob.retina")
    hand_in(lab, "cy.retina", "Cy")
    assert marks(lab) == {
        "ada.retina": (4, "Same origin as bob.retina."),
        "bob.retina": (4, "Earlier names: Ada. Same origin as ada.retina."),
        "cy.retina": (4, ""),
    }


def test_a_copy_from_2_0_that_holds_a_neighbours_runs_is_flagged(lab):
    save_copy(as_saved_by_2_0(hers := copy_of(lab, "Ada")), "ada.retina")
    her_runs = hers.notebook.reply("1-learn/2").evidence.network_history
    save_copy(as_saved_by_2_0(replace(copy_of(lab, "Bob"), network_history=her_runs)), "bob.retina")
    assert marks(lab) == {
        "ada.retina": (4, "Same origin as bob.retina."),
        "bob.retina": (4, "Same origin as ada.retina."),
    }


def test_mending_a_typo_in_ones_name_costs_nothing(lab):
    copy = copy_of(lab, "Ada Lovelce")
    save_copy(replace(copy, notebook=renamed(copy.notebook, lab, "Ada Lovelace")), "new.retina")
    save_copy(as_saved_by_2_0(copy_of(lab, "Bbo"), student="Bob"), "old.retina")
    assert marks(lab) == {
        "new.retina": (4, "Earlier names: Ada Lovelce."),
        "old.retina": (4, "It was begun under another name."),
    }


def test_a_run_in_the_file_earns_its_goal_in_the_marks_and_in_the_report(lab):
    copy, setup = copy_of(lab, "Ada"), lab.steps[0].setup
    replies = dict(copy.notebook.replies)
    history = replies.pop("1-learn/2").evidence.network_history
    history = history.with_result(replace(trained(setup, 1).network_history.current, number=0))
    copy = as_saved_by_2_0(replace(copy, network_history=history), replies=replies, step="1-learn")
    save_copy(copy, "ada.retina")
    assert marks(lab) == {"ada.retina": (4, "")}
    assert "✓ Goal met" in "".join(write_up(lab, copy))


@pytest.mark.parametrize("passes", [1, 300])
def test_an_edited_count_of_passes_is_caught(passes):
    lab = read_lab(write_lab("lab", ("learned = true", f"learned = true\npasses = {passes}")))
    forged = trained(lab.steps[0].setup, seed_of("A"), errors=np.zeros(passes, int), step=3 * passes)
    hand_in(lab, "a.retina", "A", forged)
    ((score, problem),) = marks(lab).values()
    assert score == 1
    assert problem.startswith("A run differs from what its settings give.")


def test_even_a_bug_stops_no_other_copy(lab, monkeypatch):
    hand_in(lab, "a.retina", "A")
    hand_in(lab, "b.retina", "B")
    monkeypatch.setattr(marking, "load_project", lambda path: load_project(path) if path.stem == "b" else 1 / 0)
    assert marks(lab) == {"a.retina": (None, "This copy is damaged (ZeroDivisionError)."), "b.retina": (4, "")}


def test_a_zip_from_moodle_gives_every_student_a_row(lab):
    names = "Zoé Roy", "Bob", "Cy", "Dan"
    zoe, bob, cy, dan = (hand_in(lab, f"{place}.retina", name).read_bytes() for place, name in enumerate(names))
    files = {
        "Zoé Roy_11_assignsubmission_file_/tp.retina": zoe,
        "Zoé Roy_11_assignsubmission_file_/report.pdf": b"%PDF",
        "Bob Li_12_assignsubmission_file/tp.zip": zipped(
            {"tp/tp.retina": bob, "tp/a.txt": "", "__MACOSX/a.retina": ""}
        ),
        "Cy_13_assignsubmission_file_tp.retina.zip": cy,
        "Eve_14_assignsubmission_file/../../../tp.retina": dan,
        "Kim_20_assignsubmission_file/mine.retina": zoe,
        "Fay_15_assignsubmission_file/report.pdf": b"%PDF",
        "Fay_15_assignsubmission_onlinetext/onlinetext.html": "Sorry",
        "Gus_16_assignsubmission_file/": "",
        "Hal_17_assignsubmission_file/tp.zip": b"PK broken",
        "Ida_18_assignsubmission_file/tp.zip": zipped({"report.pdf": "%PDF"}),
        "Jo_19_assignsubmission_file/tp.zip": zipped({"a.zip": zipped({"b.zip": zipped({"tp.retina": bob})})}),
    }
    Path("class.zip").write_bytes(zipped(files))
    assert [(each.student, each.score, each.problem) for each in mark_copies(lab, Path("class.zip")).copies] == [
        ("Bob Li", 4, ""),
        ("Cy", 4, ""),
        ("Eve", 4, "It is signed “Dan”."),
        ("Fay", None, "This is not a .retina file."),
        ("Gus", None, "This folder is empty."),
        ("Hal", None, "This zip is damaged, or protected by a password."),
        ("Ida", None, "This zip holds no .retina file."),
        ("Jo", None, "There are too many zips inside one another."),
        ("Kim", 4, "It is signed “Zoé Roy”. Same file as Zoé Roy."),
        ("Zoé Roy", 4, "Same file as Kim."),
    ]


def test_a_zip_made_on_windows_keeps_its_accents_and_adds_no_row(lab):
    copy = hand_in(lab, "a.retina", "Ève").read_bytes()
    content = zipped({"#ve_1_assignsubmission_file/a.retina": copy, "Thumbs.db": "", "desktop.ini": ""})
    Path("class.zip").write_bytes(content.replace(b"#ve_1", "Ève_1".encode("cp850")))
    assert marks(lab, "class.zip") == {"Ève_1_assignsubmission_file/a.retina": (4, "")}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_copies_of_one_name_in_a_zip_are_both_marked(lab):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name, choice in ("A", 2), ("B", 1):
            archive.write(hand_in(lab, "tp.retina", name, choice=choice), "tp.retina")
    assert list(marks(lab, "class.zip").values()) == [(4, ""), (3, "")]


def test_damage_to_a_zip_is_named(lab):
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_LZMA) as archive:
        for name in "AB":
            archive.write(hand_in(lab, f"{name}.retina", name), f"{name}.retina")
    content = Path("class.zip").read_bytes()
    Path("class.zip").write_bytes(content[:150] + bytes(40) + content[190:])
    assert list(marks(lab, "class.zip").values()) == [
        (None, "This zip is damaged, or protected by a password."),
        (4, ""),
    ]
    Path("class.zip").write_bytes(content[:-30])
    with pytest.raises(RetinaError, match="This zip is damaged"):
        marks(lab, "class.zip")


def test_zips_are_unpacked_within_the_limits(lab, monkeypatch):
    many = zipped({f"{number}.retina": "" for number in range(submissions.MOST_OWN_FILES + 50)})
    Path("class.zip").write_bytes(zipped({"a.retina": hand_in(lab, "a.retina", "A").read_bytes(), "b.zip": many}))
    found = marks(lab, "class.zip")
    assert found["a.retina"] == (4, "")
    assert sum("200 copies and 200 MB at most" in problem for _, problem in found.values()) == 1
    monkeypatch.setattr(submissions, "MOST_BYTES", 1000)
    with pytest.raises(RetinaError, match="Unzip it"):
        marks(lab, "class.zip")
    with pytest.raises(RetinaError, match="in a folder or in a zip"):
        marks(lab, "copies/a.retina")


def test_the_teachers_points_follow_the_answer():
    lab = read_lab(write_lab("lab", ('ask = "Explain."', 'ask = "Explain."\npoints = 3')))
    for name, text in ("A", "First"), ("B", "Second"), ("C", ""):
        hand_in(lab, f"{name}.retina", name, text=text)
    first = mark_copies(lab, Path("copies"), TeacherPoints.beside(Path("lab")))
    assert [row[8] for row in spreadsheet(first)][1:] == ["to mark", "to mark", 0]
    assert [title[:3] for title in next(spreadsheet(first)) if title.endswith("(not marked)")] == ["1.1", "1.6"]
    for copy in first.copies[:2]:
        first.give(copy, "1-learn/5", 2.5)
    Path("copies/A.retina").rename("copies/A again.retina")
    hand_in(lab, "B.retina", "B", text="Changed")
    second = mark_copies(lab, Path("copies"), TeacherPoints.beside(Path("lab.retina")))
    assert [copy.score for copy in second.copies] == [6.5, 4, 4]
    assert second.waiting == 1
    Path("lab.points.json").write_text("{")
    with pytest.raises(RetinaError, match="damaged"):
        TeacherPoints.beside(Path("lab"))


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
                Path(rewritten(parts, document)).replace("copies/a.retina")
                ((score, problem),) = marks(lab).values()
                assert problem if score is None else score <= 4
                assert "This copy is damaged" not in problem
            entry[key] = value


def test_the_course_is_marked_in_either_language(retina):
    step = course().steps[0]
    replies = {key: Reply(2) for key in step.questions}
    Path("copies").mkdir()
    save_project(Project(notebook=Notebook("A\x1b[2J", step.name, replies)), "copies/a.retina")
    for language in "en", "fr":
        table = retina(f"mark course copies --lang {language}").stdout
        assert table.splitlines()[1].split() == ["a.retina", "A[2J", "1"]
