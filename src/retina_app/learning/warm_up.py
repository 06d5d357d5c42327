"""Makes Numba compile every kernel, or load it from its cache, by training on a few tiny patterns.

The window runs this module in another process, because compiling in a thread would freeze it for short moments.
The names of stages may be given as arguments; by default, all are compiled.
"""

import gc
import os
import sys
from collections.abc import Callable

import numpy as np

from ..alphabet import Alphabet
from ..data import Data, Dataset
from .handwriting.distortion import distorted
from .handwriting.features import centred_field, stroke_cells
from .maps.batch_training import BatchTraining
from .maps.growing_training import GrowingMapTraining
from .maps.kohonen_training import KohonenTraining
from .maps.settings import GrowthSettings, MapSettings
from .maps.space import nearest_in_data
from .own_rule.code import Function
from .perceptron.recipes import recipe_settings
from .perceptron.rules import RULES
from .perceptron.rules.rule import Rule
from .perceptron.training import Training

STARTED, COMPILED = "started", "compiled"  # printed before the name of a stage
LOW_PRIORITY = 10  # as `os.nice` counts

_POINTS = np.eye(3)
_ALPHABET = Alphabet(np.eye(3, dtype=np.uint8)[:, None], ["a", "b", "c"])
_FEW_NUMBERS, _MANY_NUMBERS = Dataset(_POINTS, _ALPHABET.labels), Dataset(np.eye(3, 100), _ALPHABET.labels)


def _trainings(rules: list[type[Rule]], *examples: Data) -> dict[str, Callable[[], object]]:
    """A student's rule is replaced by one that does nothing. The other rules have no use for code."""
    changes = {"max_passes": 1, "code": Function.of(lambda w, *_: w)}
    settings = [recipe_settings(next(iter(rule.recipes)), **changes) for rule in rules]
    runs = [Training(data, each) for each in settings for data in examples]
    return {run.stages[-1]: run.finish for run in runs}


def _see_strokes() -> None:
    field = centred_field(np.eye(32, dtype=np.uint8))  # a large drawing needs SciPy too
    stroke_cells(distorted(field[None], 1, np.random.default_rng(0))[0])


# In the order in which a new user meets them.
STAGES: dict[str, Callable[[], object]] = {
    **_trainings(RULES[:1], _ALPHABET, _MANY_NUMBERS),
    "strokes": _see_strokes,
    "map": lambda: (KohonenTraining(_POINTS, MapSettings(steps=2)).finish(), nearest_in_data(_POINTS, _POINTS)),
    **_trainings(RULES, _ALPHABET, _FEW_NUMBERS, _MANY_NUMBERS),
    "growing": lambda: GrowingMapTraining(_POINTS, GrowthSettings(steps=2)).finish(),
    "batch": lambda: BatchTraining(_POINTS, MapSettings(batch_passes=1)).finish(),
}
FIRST_STAGE = next(iter(STAGES))
HANDWRITING_STAGES = Training(_ALPHABET, recipe_settings("handwriting")).stages

if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and compiles faster without
    if not sys.argv[1:] and sys.platform != "win32":
        os.nice(LOW_PRIORITY)  # the window goes first, and so does a stage that the user is waiting for
    for name in sys.argv[1:] or STAGES:
        print(STARTED, name, flush=True)
        STAGES[name]()
        print(COMPILED, name, flush=True)
