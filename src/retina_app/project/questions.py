"""The parts of a lab's step. Teachers write these names, and project files hold them: they never change."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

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
    def without_answer(self) -> Self:
        """The part as students get it in a handout."""
        return self


class Prose(StepPart, frozen=True, tag="prose"):
    text: str  # Markdown


class Asked(StepPart, frozen=True, kw_only=True):
    """What every kind of question can set, and how most of them behave."""

    views: list[str] = []  # shown for this question, in place of the step's
    controls: list[str] | None = None  # shown inside it; None lets Retina choose
    blocks_the_rest: ClassVar[bool] = False  # the step's later questions wait until it has a reply
    is_scored: ClassVar[bool] = False  # Retina can tell whether a reply is right
    takes_code: ClassVar[bool] = False  # its reply is the text of a rule

    @property
    def listed_choices(self) -> list[str]:
        return []

    @property
    def fact_asked(self) -> str:
        """The fact of a goal's run that gives its answer, if one does."""
        return ""

    @property
    def lacks_answer(self) -> bool:
        """Whether it comes from a handout, and so cannot be marked."""
        return False

    @property
    def needs_own_rule(self) -> bool:
        return self.takes_code

    def must_be_right(self, has_feedback: bool) -> bool:
        """To count as done. Without feedback any reply counts, or the tick would show which answer is right."""
        return self.is_scored and has_feedback


class Prediction(Asked, frozen=True, tag="predict"):
    """What happened is either `answer`, or the `fact` of the run that met the goal `of`."""

    ask: Text
    choices: list[Text] = []
    answer: float | None = None  # with choices, counted from 1
    fact: str = ""
    of: str = ""
    because: str = ""
    points: ClassVar[float] = 0  # It is never marked, so that a wrong guess costs nothing.
    blocks_the_rest = True

    @property
    def listed_choices(self) -> list[str]:
        return self.choices

    @property
    def fact_asked(self) -> str:
        return self.fact


class Choice(Asked, frozen=True, tag="choice"):
    ask: Text
    choices: Annotated[list[Text], Meta(min_length=2)]
    answer: int | None = None  # counted from 1; None in a handout
    because: str = ""
    why_not: dict[int, str] = {}  # explains a wrong choice, by its number
    points: Points = 1.0
    is_scored = True

    @property
    def listed_choices(self) -> list[str]:
        return self.choices

    @property
    def lacks_answer(self) -> bool:
        return self.answer is None

    def without_answer(self) -> Self:
        return replace(self, answer=None, because="", why_not={})


class NumberQuestion(Asked, frozen=True, tag="number"):
    ask: Text
    answer: float | None = None
    fact: str = ""
    of: str = ""
    tolerance: Annotated[float, Meta(ge=0)] | None = None
    because: str = ""
    hint: str = ""  # shown after a wrong answer
    points: Points = 1.0
    is_scored = True

    @property
    def fact_asked(self) -> str:
        return self.fact

    @property
    def lacks_answer(self) -> bool:
        return self.answer is None and not self.fact

    def without_answer(self) -> Self:
        return replace(self, answer=None, because="", hint="")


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

    takes_code = True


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
    is_scored = True

    @property
    def needs_own_rule(self) -> bool:
        return "matches" in self.facts

    def must_be_right(self, has_feedback: bool) -> bool:
        return True


Question = Prediction | Choice | NumberQuestion | TextQuestion | FigureQuestion | CodeQuestion | Goal
QUESTIONS: dict[str, type[Question]] = {kind.__struct_config__.tag: kind for kind in get_args(Question)}
