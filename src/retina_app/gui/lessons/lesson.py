"""A lesson is a Markdown file with its experiment in a TOML heading. See docs/window.md."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...analysis.source_settings import SourceSettings
from ...errors import RetinaError, about_file
from ...formats.examples import EXAMPLES
from ...language import current_language, tr
from ...learning.maps.settings import GrowthSettings, MapSettings
from ...learning.perceptron.recipes import recipe_settings
from ..look.theme import RESOURCES
from ..state.workspace import Tab
from .checks import CHECKS


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    tab: Tab
    alphabet: str | None  # an example to open; None keeps the student's
    settings: dict[str, Any]  # parts of the project
    check: str
    success: str
    hint: str


def lesson_files() -> list[Path]:
    return sorted((RESOURCES / "lessons" / current_language()).glob("*.md"))


def read_lesson(path: Path) -> Lesson:
    import tomllib

    with about_file(path):
        try:
            _, heading, text = path.read_text("utf-8-sig").split("+++", 2)
            return _lesson(tomllib.loads(heading), text.strip())
        except (ValueError, KeyError, TypeError) as error:
            raise RetinaError(tr("The lesson's heading is faulty ({cause}).", cause=error)) from error


def _lesson(heading: dict[str, Any], text: str) -> Lesson:
    tab, alphabet, check = heading["tab"], heading.get("alphabet"), heading["check"]
    for value, known in (tab, list(Tab)), (alphabet, [*EXAMPLES, None]), (check, CHECKS):
        if value not in known:
            raise KeyError(value)
    settings: dict[str, Any] = {
        "training": recipe_settings(heading.get("recipe", "constant"), **heading.get("training", {}))
    }
    if tab == Tab.KOHONEN:
        settings = {
            "source": SourceSettings(**heading.get("source", {})),
            "grow": "growth" in heading,
            "mapping": MapSettings(**heading.get("mapping", {})),
            "growth": GrowthSettings(**heading.get("growth", {})),
        }
    return Lesson(heading["title"], text, Tab(tab), alphabet, settings, check, heading["success"], heading["hint"])
