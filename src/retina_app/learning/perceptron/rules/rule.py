"""What Retina needs to know about a learning rule."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ....arrays import Floats, Indices
from ....language import tr, tr_noop
from ..examples import Examples
from ..part import Part
from ..passes import PassLoop

STARTING_SPREAD = 0.05
USUAL_RATE = 0.1


class Remedy(NamedTuple):
    """A button that trains again after a failure."""

    title: str
    recipe: str | None = None  # the recipe to train with
    changes: dict[str, Any] | None = None  # or the settings to change; with neither, it trains for longer


class Advice(NamedTuple):
    text: str
    remedy: Remedy | None


@dataclass(frozen=True, kw_only=True)
class Rule(Part, ABC):
    """A subclass declares its settings as fields, and overrides whatever differs from these defaults."""

    formula: ClassVar[str]  # the change of a weight that leads to an output
    error_term: ClassVar[str] = "t − o"  # the part of the formula that measures an output's error
    in_words: ClassVar[str] = tr_noop("Each link moved by rate × (target t − output o) × input: orange up, blue down.")
    targets: ClassVar[tuple[int, int]] = (0, 1)  # t for an output that should stay silent, and for one that should fire
    loss_title: ClassVar[str] = ""  # the name of the loss that it measures at each pass, if it has one
    explores_rates: ClassVar[bool] = True  # the rate explorer suits it
    takes_handwriting: ClassVar[bool] = False  # it can learn with graded outputs, behind the handwriting stages
    is_touched_up: ClassVar[bool] = True  # after averaging, a few small steps without noise may follow

    @abstractmethod
    def pass_loop(self) -> PassLoop:
        """The function that presents patterns to this rule.

        The rule's kernel gets only what is in `StepSettings`. If it needs another setting, add a field there. Do not
        capture the setting in a closure: compiled kernels are cached by the function's name.
        """

    @property
    def hidden_sizes(self) -> tuple[int, ...]:
        """The number of cells in each hidden layer."""
        return ()

    @property
    def fires_by_chance(self) -> bool:
        return False

    @property
    def corrects_only_mistakes(self) -> bool:
        """If so, a pass with no error has changed nothing, and proves that the patterns are learned."""
        return False

    def plain(self) -> "Rule":
        """The same rule without randomness."""
        return self

    def temperatures(self, passes: Indices) -> Floats:
        """(n,): T at each of (n,) passes. An output fires with probability B(a) = 1 / (1 + e^(−a/T))."""
        return np.zeros(np.shape(passes))

    def automatic_rate(self, examples: Examples) -> float:
        """The starting rate, when the settings do not give one."""
        return USUAL_RATE

    def starting_spread(self, inputs: int, examples: Examples) -> float:
        """The weights of a layer with this many inputs start at random between −spread and +spread."""
        return STARTING_SPREAD

    def advice(self, separable: bool, finding: str) -> Advice:
        """What to do after a failed run. `finding` says whether a line or a plane separates the patterns."""
        if separable:
            text = tr("These patterns can be learned: more passes would do, with a rate that does not vanish.")
            return Advice(text, Remedy(tr("Train longer")))
        text = tr("A perceptron cannot learn these patterns: {finding}. A hidden layer can.", finding=finding)
        return Advice(text, Remedy(tr("Use a hidden layer"), "hidden"))
