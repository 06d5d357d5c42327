"""A teacher's lab, and what a student has written in it. The `labs` package gives them their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from .experiment import Experiment
from .questions import Goal, Prose, Question
from .results import MapResult, NetworkResult

OWN_WORK = ""  # in place of a step's name: outside the lab
# The parts of the window that a step can name in `views`. Any other name is that of a figure.
WINDOW_PARTS = "retina", "noise", "alphabet", "run", "timeline", "settings"
PICTURE_SIDE = 1600  # the most pixels that a pinned figure or a lab's picture keeps


def png_size(picture: bytes) -> tuple[int, int]:
    """The width and the height, or zeros if it is not a PNG."""
    is_png = picture.startswith(b"\x89PNG\r\n\x1a\n")
    return (int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])) if is_png else (0, 0)


@dataclass(frozen=True, eq=False)
class LabStep:
    name: str  # of its file, without the ending
    title: str
    tab: Literal["perceptron", "noise", "kohonen"]
    setup: Experiment  # if it has no patterns or no table, the student keeps their own
    parts: tuple[Prose | Question, ...]
    views: tuple[str, ...] = ()  # the only parts of the window to show; if empty, the whole window is shown
    weights_from: str = ""  # the name of a step, from whose hand-set network this one starts

    @cached_property
    def questions(self) -> dict[str, Question]:
        """By the keys under which a notebook holds their answers."""
        asked = (part for part in self.parts if not isinstance(part, Prose))
        return {f"{self.name}/{number}": question for number, question in enumerate(asked, 1)}

    @cached_property
    def goals(self) -> dict[str, Goal]:
        return {key: question for key, question in self.questions.items() if isinstance(question, Goal)}

    @property
    def is_about_maps(self) -> bool:
        return self.tab == "kohonen"

    def results_in(self, project: Experiment) -> Sequence[NetworkResult | MapResult]:
        """The maps or the networks, whichever this step is about. The oldest comes first."""
        return project.map_history.results if self.is_about_maps else project.network_history.results


@dataclass(frozen=True, eq=False)
class Lab:
    title: str
    steps: tuple[LabStep, ...]
    introduction: str = ""
    personal: bool = False  # the seed of the runs comes from the student's name
    feedback: bool = False  # students are told whether their choices and numbers are right
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # as PNG, by the name that the prose gives them

    @property
    def questions(self) -> dict[str, Question]:
        """Those of all the steps."""
        return {key: question for step in self.steps for key, question in step.questions.items()}

    @property
    def total_points(self) -> float:
        return sum(question.points for question in self.questions.values())

    def step(self, name: str) -> LabStep | None:
        return next((step for step in self.steps if step.name == name), None)


@dataclass(frozen=True, eq=False)
class Reply:
    """What a student gave for one question. It never says whether that was right."""

    value: float | str | None = None  # a choice counted from 1, a number, a text or a caption
    late: bool = False  # a prediction that was made when a run was already on screen
    picture: bytes | None = None  # PNG
    evidence: Experiment | None = None  # for a goal: one result, and the drawing on the retina

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""


@dataclass(frozen=True)
class Notebook:
    student: str = ""
    step: str = OWN_WORK
    replies: Mapping[str, Reply] = field(default_factory=dict)
    step_states: Mapping[str, Experiment] = field(default_factory=dict)  # the data and settings left at each other step
    # These three are recorded from the first reply on.
    origin: str = ""  # a random code, which a copy of the file shares
    names: tuple[str, ...] = ()  # those under which replies were given, oldest first
    seed: int | None = None  # of a personal lab's runs

    @property
    def is_blank(self) -> bool:
        return not self.student and not self.replies

    def has_begun(self, step: LabStep) -> bool:
        return any(key in self.replies for key in step.questions)

    def reply(self, key: str) -> Reply:
        return self.replies.get(key) or Reply()

    def awaits(self, key: str, question: Question) -> bool:
        """Whether the student must reply to this question before seeing the next."""
        return question.blocks_the_rest and self.reply(key).value is None

    def replying(self, key: str, reply: Reply) -> "Notebook":
        return replace(self, replies={**self.replies, key: reply})
