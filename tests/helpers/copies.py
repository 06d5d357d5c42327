"""Students' copies of the Shapes lab, made without the window."""

from dataclasses import replace
from pathlib import Path

from retina_app.labs.goals import evidence_of
from retina_app.labs.handout import project_of
from retina_app.labs.identity import seed_of, with_identity
from retina_app.labs.marking import mark_copies
from retina_app.learning.perceptron.training import Training
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.results import NetworkResult


def trained(setup, seed, alphabet=None, **changes):
    """Evidence of a finished run. `changes` forge its record."""
    alphabet = alphabet or setup.alphabet
    network = Training.on(alphabet, setup.training.changed(seed=seed)).finish().network
    return evidence_of(NetworkResult(replace(network, **changes), alphabet, source="x"), alphabet.patterns[0])


def copy_of(lab, name, evidence=None, choice=2, text=""):
    """Worth 4, with the first step all right."""
    evidence = evidence or trained(lab.steps[0].setup, seed_of(name))
    passes = str(len(evidence.network.errors))
    replies = [Reply("3"), Reply(evidence=evidence), Reply(passes), Reply(choice), Reply(text)]
    notebook = replace(
        with_identity(Notebook(name)), replies={f"1-learn/{k}": reply for k, reply in enumerate(replies, 1)}
    )
    return replace(project_of(lab), notebook=notebook)


def save_copy(project, file):
    Path("copies", file).parent.mkdir(parents=True, exist_ok=True)
    save_project(project, Path("copies", file))
    return Path("copies", file)


def hand_in(lab, file, name, *evidence, **replies):
    return save_copy(copy_of(lab, name, *evidence, **replies), file)


def marks(lab, source="copies", awards=None):
    return {copy.file: (copy.score, copy.problem) for copy in mark_copies(lab, Path(source), awards).copies}
