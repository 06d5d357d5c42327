"""Projects of every kind that 2.0.0 saved open whole, and survive being saved again."""

import json
from pathlib import Path

import numpy as np
import pytest

from retina_app import load_project
from retina_app.labs.marking import load_lab, mark_copies
from retina_app.project.file import save_project

from helpers import SAMPLES
from helpers.project_files import members

FOLDER = SAMPLES / "2.0.0"
RELEASED = json.loads((FOLDER / "contents.json").read_text("utf-8"))  # as 2.0.0 itself read them


@pytest.fixture(scope="module", params=RELEASED)
def opened(request, tmp_path_factory):
    """The project once it has been through today's format, and what 2.0.0 found in it."""
    first, second = (tmp_path_factory.mktemp("saved") / "a.retina" for _ in range(2))
    save_project(load_project(FOLDER / f"{request.param}.retina"), first)
    save_project(project := load_project(first), second)
    assert members(first) == members(second)
    return project, RELEASED[request.param]


def near(value):
    return pytest.approx(value, rel=1e-4, abs=1e-3)


def summary(alphabet):
    if not alphabet:
        return None
    return {
        "size": [*alphabet.size],
        "count": len(alphabet),
        "labels": alphabet.classes,
        "ink": alphabet.patterns.sum(),
    }


def test_its_patterns_and_settings_are_kept(opened):
    project, released = opened
    assert summary(project.alphabet) == released["alphabet"]
    assert summary(project.test) == released["test"]
    assert (project.alphabet_name, project.held_out) == (released["alphabet_name"], released["held_out"])
    assert (None if project.drawing is None else project.drawing.sum()) == released["drawing_ink"]
    for group in "training", "noise", "mapping", "growth":
        settings, wanted = getattr(project, group), dict(released["settings"][group])
        if wanted.get("hidden"):
            wanted["temperature"] = 0  # it belongs to the delta rule, and never affected a hidden layer
        assert wanted.items() <= settings.values().items()


def test_its_sources_are_kept(opened):
    project, released = opened
    assert (project.source_name, project.grow) == (released["source_kind"], released["grow"])
    for source in project.all_sources:
        shared = released["settings"]["source"].keys() & source.values().keys()
        assert all(getattr(source, name) == released["settings"]["source"][name] for name in shared)
    for name in "painted", "cities":
        points = project.source_named(name).points
        assert (None if points is None else len(points)) == released[name]
    if picture := released["picture"]:
        source = project.source_named("picture")
        assert (source.name, source.picture.sum()) == (picture["name"], picture["sum"])
    if table := released["table"]:
        source = project.table_source
        assert (source.name, source.table.header) == (table["name"], table["header"])
        assert np.nansum(source.table.numbers) == near(table["sum"])
        assert source.table.notation.decimal_comma == table["decimal_comma"]
        assert [[*source.columns.measures], source.columns.label, source.columns.name] == [*table["columns"].values()]


def test_its_networks_answer_as_they_did(opened):
    project, released = opened
    assert project.network_history.chosen == released["chosen_network"]
    for result, old in zip(project.network_history.results, released["networks"], strict=True):
        network = result.network
        assert (result.number, result.source, result.label_type) == (old["number"], old["source"], old["label_type"])
        assert (network.classes, network.outcome, network.step) == (old["classes"], old["outcome"], old["step"])
        assert network.errors.sum() == old["errors"]["sum"]
        assert [np.abs(layer).sum() for layer in network.layers] == near([each["abs_sum"] for each in old["layers"]])
        assert bool(result.start) == bool(old["start"])
        assert summary(result.learned) == old["learned"]
        if result.learned:
            assert network.activations(result.learned.patterns).sum(dtype=float) == near(old["activations_sum"])


def test_its_maps_are_kept(opened):
    project, released = opened
    assert project.map_history.chosen == released["chosen_map"]
    for result, old in zip(project.map_history.results, released["maps"], strict=True):
        samples = result.plan.samples
        assert (result.number, result.source, result.groups) == (old["number"], old["source"], old["groups"])
        assert (result.map.step, result.map.done, len(result.curves)) == (old["step"], old["done"], old["curve_points"])
        assert old["settings"].items() <= result.plan.settings.values().items()
        assert result.map.weights.sum() == near(old["weights"]["sum"])
        assert (samples.kind.name, samples.left_out) == (old["samples"]["kind"], old["samples"]["left_out"])
        assert samples.values.sum() == near(old["samples"]["sum"])
        assert (result.plan.origin is not None) == old["has_origin"]


def test_its_answers_are_kept(opened):
    project, released = opened
    notebook, lab = project.notebook, released["lab"] or {"student": "", "current_step": "", "replies": {}}
    assert (notebook.student, notebook.step) == (lab["student"], lab["current_step"])
    assert sorted(notebook.step_states) == sorted(lab.get("saved_states", []))
    replies = {key: [it.value, it.late, bool(it.picture), bool(it.evidence)] for key, it in notebook.replies.items()}
    assert replies == {key: [*reply.values()] for key, reply in lab["replies"].items()}


@pytest.mark.parametrize("name", ["course-finished", "lab-finished"])
def test_a_finished_copy_keeps_its_mark(tmp_path, name):
    marks = RELEASED[name]["lab"]["marks"]
    (tmp_path / "copy.retina").write_bytes((FOLDER / f"{name}.retina").read_bytes())
    lab = load_lab(Path("course") if marks["against"] == "course" else FOLDER / marks["against"])
    (copy,) = mark_copies(lab, tmp_path).copies
    assert (copy.score, copy.problem) == (marks["score"], "")
