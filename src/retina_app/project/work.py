"""All of a user's work, as one immutable value."""

from dataclasses import dataclass, field
from pathlib import Path

from .experiment import Experiment
from .notebook import Lab, Notebook


@dataclass(frozen=True, eq=False)
class Project(Experiment):
    lab: Lab | None = None  # with none, the notebook answers the built-in course
    notebook: Notebook = field(default_factory=Notebook)
    label_order: tuple[str, ...] = ()  # gives each label its colour


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".retina"
