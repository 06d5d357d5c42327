"""The project file: its pinned schema, and the files of the first release."""

import json

import msgspec
import numpy as np
import pytest

from retina_app import Perceptron, load_alphabet, load_model, load_project
from retina_app.analysis.map_fit import measure_fit
from retina_app.learning.perceptron.training import Training
from retina_app.project import schema
from retina_app.project.file import save_project

from helpers import SAMPLES
from helpers.project_files import members

RELEASED = json.loads((SAMPLES / "1.0.0/contents.json").read_text())  # as 1.0.0 itself read them


def contents(project):
    found = {
        "patterns": len(project.alphabet),
        "ink": int(project.alphabet.patterns.sum()),
        "tested": len(project.split[1] or []),
        "networks": [
            [each.describe(), each.step, pytest.approx(sum(abs(layer).sum() for layer in each.layers), abs=0.01)]
            for each in project.networks
        ],
    }
    if result := project.map:
        samples, neurons = result.plan.samples, result.map
        error = pytest.approx(measure_fit(neurons, samples.values).quantisation_error, abs=1e-4)
        found["map"] = [samples.kind.name, len(samples), neurons.step, len(neurons.weights), error]
    return found


def names_in_the_file():
    definitions = msgspec.json.schema(schema.Document)["$defs"]
    entries = {name: sorted(entry["properties"]) for name, entry in definitions.items()}
    return entries


def test_the_schema_is_the_one_written_down():
    assert names_in_the_file() == json.loads((SAMPLES / f"schema-{schema.VERSION}.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_projects_of_the_first_release_open_whole_and_survive_saving(name):
    project = load_project(SAMPLES / f"1.0.0/{name}.retina")
    save_project(project, "a.retina")
    save_project(again := load_project("a.retina"), "b.retina")
    assert contents(project) == RELEASED[name] == contents(again)
    assert members("a.retina") == members("b.retina")
    if project.map:
        assert project.map.fingerprint == project.samples().fingerprint


@pytest.mark.parametrize("name", RELEASED)
def test_the_same_seeds_give_the_runs_of_the_first_release(name):
    project = load_project(SAMPLES / f"1.0.0/{name}.retina")
    for result in project.network_history.results:
        saved, run = result.network, Training.on(result.learned, result.network.settings)
        again = run.advance(run.start(), saved.step).network if saved.outcome is None else run.finish().network
        assert (again.errors.tolist(), again.outcome) == (saved.errors.tolist(), saved.outcome)
        np.testing.assert_allclose(again.layers[-1], saved.layers[-1], atol=1e-3)
    if project.map and project.map.map.done:
        run = project.map.plan.run()
        np.testing.assert_allclose(run.map(run.finish()).weights, project.map.map.weights, atol=1e-4)


def test_old_networks_are_given_back_their_alphabets():
    project = load_project(SAMPLES / "1.0.0/networks.retina")
    xor, digits, *_ = project.network_history.results
    assert (xor.title(), xor.learned, digits.title()) == (
        "XOR · Constant rate",
        load_alphabet("xor"),
        "Digits · Constant rate",
    )
    edited = load_project(SAMPLES / "1.0.0/test-set.retina")
    assert list(map(edited.is_out_of_date, edited.network_history.results)) == [True, False]


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_a_project_with_every_part_opens_in_every_format(version):
    project = load_project(SAMPLES / f"version-{version}.retina")
    assert project.alphabet == load_alphabet("digits")
    assert project.test == load_alphabet("digits-noisy")
    assert [(each.describe(), each.outcome) for each in project.networks] == [
        ("Decaying rate", "learned"),
        ("Hidden layer", "learned"),
    ]
    assert project.network.accuracy(project.alphabet) == 1
    assert (project.noise.kind, project.mapping.rows, project.growth.max_neurons) == ("ink", 4, 12)
    assert project.table_source.table.names == ["town", "rain", "heat"]
    assert project.table_source.columns.measures == (1, 2)
    assert project.map.plan.samples.values.shape == project.source_named("painted").points.shape
    assert project.map.curves
    np.testing.assert_allclose(project.map.plan.run().finish().weights, project.map.growth_state.weights, atol=1e-5)


def test_data_shared_by_results_is_written_once(retina):
    for seed in range(3):
        retina(f"map {'a.retina' if seed else 'digits'} --seed {seed} --steps 50 --out a.retina")
        retina(f"train a.retina --seed {seed} --out a.retina")
    document = json.loads(members("a.retina")["project.json"])
    assert [len(document[key]) for key in ("maps", "networks", "samples", "alphabets")] == [3, 3, 1, 1]


@pytest.mark.parametrize("y", [list("abcdefghij"), np.arange(10) * -7, np.arange(10) / 4, np.arange(10) > 4])
@pytest.mark.parametrize("shape", [(6, 5), (30,), (90,)])
def test_a_saved_model_answers_as_before(retina, digits, y, shape):
    X = np.tile(digits.flat, np.prod(shape) // 30).reshape(10, *shape)
    net = Perceptron().fit(X, y)
    net.save("net.retina")
    (again := load_model("net.retina")).save("again.retina")
    assert again.predict(X).tolist() == list(y)
    assert again.classes_.dtype == net.classes_.dtype
    assert np.array_equal(load_model("again.retina").activations(X), net.activations(X))
    assert shape == (90,) or retina("recognise net.retina digits").stdout.count("recognised") == 10
