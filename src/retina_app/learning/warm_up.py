"""Makes Numba compile every kernel, or load it from its cache, by training on a few tiny patterns.

The window runs this module in another process, because compiling in a thread would freeze it for short moments.
The names of stages may be given as arguments; by default, all are compiled.
"""

import gc
import sys
from collections.abc import Callable
from functools import partial

import numpy as np

from ..alphabet import Alphabet
from ..data import Data, Dataset
from .handwriting.distortion import distorted
from .handwriting.features import centred_field, stroke_cells
from .maps.growing_training import GrowingMapTraining
from .maps.kohonen_training import KohonenTraining
from .maps.settings import GrowthSettings, MapSettings
from .maps.space import nearest_in_data
from .own_rule.code import Function
from .perceptron.recipes import RECIPES, TrainingSettings, recipe_settings
from .perceptron.rules import RULES
from .perceptron.training import Training

_POINTS = np.eye(3)
_ALPHABET = Alphabet(np.eye(3, dtype=np.uint8)[:, None], ["a", "b", "c"])

_DATASET = Dataset(_POINTS, _ALPHABET.labels)
_RULE_RECIPES = [RECIPES[next(iter(rule.recipes))] for rule in RULES if rule.recipes]


def stage_of(data: Data, settings: TrainingSettings) -> str:
    """The stage that compiles the kernels of such a run."""
    if not settings.inputs.are_direct:
        return settings.inputs.name
    if data.columns or settings.is_standardised:
        return f"{settings.rule.name} on numbers"
    return "perceptron" if isinstance(settings.rule, RULES[0]) else settings.rule.name


def _train(data: Data, settings: TrainingSettings) -> None:
    """A student's rule is replaced by one that does nothing. The other rules have no use for code."""
    Training(data, settings.changed(max_passes=1, code=Function.of(lambda w, *_: w))).finish()


def _see_strokes() -> None:
    field = centred_field(np.eye(32, dtype=np.uint8))  # a large drawing needs SciPy too
    stroke_cells(distorted(field[None], 1, np.random.default_rng(0))[0])


# In the order in which a new user meets them.
STAGES: dict[str, Callable[[], object]] = {
    "perceptron": partial(_train, _ALPHABET, TrainingSettings()),
    "many inputs": partial(_train, Dataset(np.eye(3, 100), _ALPHABET.labels), TrainingSettings()),
    "strokes": _see_strokes,
    "handwriting": partial(_train, _ALPHABET, recipe_settings("handwriting", scribbles=0)),
    "map": lambda: (KohonenTraining(_POINTS, MapSettings(steps=2)).finish(), nearest_in_data(_POINTS, _POINTS)),
    **{
        stage_of(data, settings): partial(_train, data, settings)
        for settings in _RULE_RECIPES
        for data in (_ALPHABET, _DATASET)
    },
    "growing": lambda: GrowingMapTraining(_POINTS, GrowthSettings(steps=2)).finish(),
    "batch": lambda: KohonenTraining(_POINTS, MapSettings(batch_passes=1)).finish(),
}

if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and compiles faster without
    for name in sys.argv[1:] or STAGES:
        STAGES[name]()
        print(name, flush=True)
