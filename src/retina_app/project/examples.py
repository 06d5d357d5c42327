"""The alphabets that come with Retina, as projects."""

from functools import cache

from ..alphabet import Alphabet
from ..formats.alphabet_text import read_alphabet_text
from ..formats.examples import EXAMPLES, example_path
from ..language import tr
from ..learning.perceptron.recipes import RECIPES
from .work import Project

HANDWRITING_SIDE = 16  # on a retina this large, drawings are taken to be written by hand


@cache
def example(name: str) -> Alphabet:
    """Read directly: the first screen need not wait for all the readers."""
    found = read_alphabet_text(example_path(name).read_text("utf-8").splitlines())
    return Alphabet(found.patterns, found.labels or [])


def example_project(name: str) -> Project:
    return new_project(example(name), tr(EXAMPLES[name]))


def new_project(alphabet: Alphabet, name: str = "") -> Project:
    """With the recipe that suits the retina."""
    recipe = "handwriting" if min(alphabet.size) >= HANDWRITING_SIDE else "constant"
    return Project(alphabet, name, training=RECIPES[recipe])
