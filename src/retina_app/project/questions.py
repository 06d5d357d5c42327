"""The parts of a lab's step. Teachers write these names, and project files hold them: they never change."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1)]
Points = Annotated[float, Meta(ge=0, le=1000)]


class Bounds(Struct, frozen=True, forbid_unknown_fields=True):
    min: float | None = None
    max: float | None = None
    below: str | None = None  # the id of an earlier goal, whose run is to be beaten
    above: str | None = None


Value = bool | int | float | str
Wanted = Value | list[Value] | Bounds  # a list offers several values


class StepPart(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    pass


class Prose(StepPart, frozen=True, tag="prose"):
    text: str  # Markdown


class Asked(StepPart, frozen=True, kw_only=True):
    """What every kind of question can set."""

    views: list[str] = []  # shown for this question, in place of the step's
    controls: list[str] | None = None  # shown inside it; None lets Retina choose


class Prediction(Asked, frozen=True, tag="predict"):
    """What happened is either `answer`, or the `fact` of the run that met the goal `of`."""

    ask: Text
    choices: list[Text] = []
    answer: float | None = None  # with choices, counted from 1
    fact: str = ""
    of: str = ""
    because: str = ""
    points: ClassVar[float] = 0  # It is never marked, so that a wrong guess costs nothing.


class Choice(Asked, frozen=True, tag="choice"):
    ask: Text
    choices: Annotated[list[Text], Meta(min_length=2)]
    answer: int | None = None  # counted from 1; None in a handout
    because: str = ""
    why_not: dict[int, str] = {}  # explains a wrong choice, by its number
    points: Points = 1.0


class NumberQuestion(Asked, frozen=True, tag="number"):
    ask: Text
    answer: float | None = None
    fact: str = ""
    of: str = ""
    tolerance: Annotated[float, Meta(ge=0)] | None = None
    because: str = ""
    hint: str = ""  # shown after a wrong answer
    points: Points = 1.0


class OpenQuestion(Asked, frozen=True):
    """The teacher reads the reply, and gives it points."""

    ask: Text
    points: Points = 0.0  # the most that the teacher can give


class TextQuestion(OpenQuestion, frozen=True, tag="text"):
    """Its reply is in the student's own words."""


class FigureQuestion(OpenQuestion, frozen=True, tag="figure"):
    """Its reply is a picture with a caption."""


class CodeQuestion(OpenQuestion, frozen=True, tag="code"):
    """Its reply is the text of the student's rule."""


class Goal(Asked, frozen=True, tag="goal"):
    ask: Text
    facts: dict[str, Wanted]
    id: str = ""
    noise: Annotated[float, Meta(ge=0, le=1)] = 0  # at which accuracies are measured
    noise_kind: Literal["flips", "erasures", "ink", "shifts"] = "flips"
    drawing: list[str] = []  # rows of # and dots, judged in place of the student's
    hint: str = ""
    success: str = ""
    points: Points = 1.0


Question = Prediction | Choice | NumberQuestion | TextQuestion | FigureQuestion | CodeQuestion | Goal
QUESTIONS: dict[str, type[Question]] = {kind.__struct_config__.tag: kind for kind in get_args(Question)}
