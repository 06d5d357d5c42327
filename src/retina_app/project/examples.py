"""The alphabets that come with Retina, as projects."""

from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from ..alphabet import Alphabet
from ..analysis.clouds import CLOUDS
from ..formats.alphabet_text import read_alphabet_text
from ..formats.examples import EXAMPLES, example_path
from ..language import tr
from ..learning.perceptron.recipes import RECIPES, usual_recipe
from ..learning.perceptron.training import Training
from .experiment import Experiment
from .results import NetworkResult
from .work import Project

E = TypeVar("E", bound=Experiment)
HANDWRITING_EXAMPLES = "handwriting", "handwriting-letters"


@cache
def example(name: str) -> Alphabet:
    """A bundled alphabet. It is read directly, so that the first screen does not wait to import every reader."""
    found = read_alphabet_text(example_path(name).read_text("utf-8").splitlines())
    return Alphabet(found.patterns, found.labels or [])


def example_project(name: str) -> Project:
    return new_project(example(name), tr(EXAMPLES[name]))


@cache
def example_network(name: str) -> NetworkResult:
    """A network that has learned this example. It takes about a second to train."""
    project = example_project(name)
    network = Training.on(project.alphabet, project.training).finish().network
    return NetworkResult(network, project.alphabet, source=name)


def new_project(alphabet: Alphabet, name: str = "") -> Project:
    """A project for this alphabet, with the recipe that suits its retina."""
    return Project(alphabet, name, training=RECIPES[usual_recipe(alphabet)])


def with_names_translated(experiment: E) -> E:
    """A lab keeps the names of bundled data in English, so that each student can see them in their own language."""
    titles = {*EXAMPLES.values(), *(cloud.title for cloud in CLOUDS.values())}
    names = {"alphabet_name": experiment.alphabet_name, "points_name": experiment.points_name}
    translated: dict[str, Any] = {field: tr(name) for field, name in names.items() if name in titles}
    return replace(experiment, **translated)
