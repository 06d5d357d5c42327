"""All of a user's work as one immutable value, and the names that it takes from files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..formats.examples import EXAMPLES, FileName
from ..language import tr
from .experiment import Experiment
from .notebook import Lab, Notebook


@dataclass(frozen=True, eq=False)
class Project(Experiment):
    lab: Lab | None = None  # with none, the notebook answers the built-in course
    notebook: Notebook = field(default_factory=Notebook)
    label_order: tuple[str, ...] = ()  # gives each label its colour


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".retina"


def file_title(path: FileName) -> str:
    """A file's name without its ending, as valid text. On Linux a name may hold any bytes."""
    return os.fsencode(Path(path).resolve().stem).decode(errors="replace")


def title_of(sources: Sequence[FileName]) -> str:
    """The name of the data in these files. Several files are named after their folder."""
    first = str(sources[0])
    if first in EXAMPLES and not Path(first).exists():
        return " + ".join(tr(EXAMPLES[str(each)]) if str(each) in EXAMPLES else file_title(each) for each in sources)
    return file_title(first if len(sources) == 1 else Path(first).absolute().parent)
