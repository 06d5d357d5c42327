"""The alphabets that come with Retina, as projects."""

from functools import cache

from ..alphabet import Alphabet
from ..formats.alphabet_text import read_alphabet_text
from ..formats.examples import EXAMPLES, example_path
from ..language import tr
from .work import Project


@cache
def example(name: str) -> Alphabet:
    """Read directly: the first screen need not wait for all the readers."""
    found = read_alphabet_text(example_path(name).read_text("utf-8").splitlines())
    return Alphabet(found.patterns, found.labels or [])


def example_project(name: str) -> Project:
    return Project(example(name), tr(EXAMPLES[name]))
