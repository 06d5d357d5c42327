"""Makes Numba compile every kernel, or load it from its cache, by training on next to nothing.

The window runs this module in another process, as compiling in a thread would make it stutter.
"""

import gc
from collections.abc import Callable

import numpy as np

from ..alphabet import Alphabet
from .handwriting.features import centred_field
from .maps.growing_training import GrowingMapTraining
from .maps.kohonen_training import KohonenTraining
from .maps.settings import GrowthSettings, MapSettings
from .maps.space import nearest_in_data
from .perceptron.recipes import TrainingSettings, recipe_settings
from .perceptron.training import Training

_POINTS = np.eye(3)
_ALPHABET = Alphabet(np.eye(3, dtype=np.uint8)[:, None], ["a", "b", "c"])

# In the order in which a new user meets them.
STAGES: dict[str, Callable[[], object]] = {
    "perceptron": lambda: Training.on(_ALPHABET, TrainingSettings(max_passes=1)).finish(),
    "handwriting": lambda: (
        Training.on(_ALPHABET, recipe_settings("handwriting", max_passes=1, scribbles=0)).finish(),
        centred_field(np.eye(32, dtype=np.uint8)),  # a large drawing needs SciPy too
    ),
    "map": lambda: (KohonenTraining(_POINTS, MapSettings(steps=2)).finish(), nearest_in_data(_POINTS, _POINTS)),
    "hidden": lambda: Training.on(_ALPHABET, TrainingSettings(max_passes=1, hidden=2)).finish(),
    "growing": lambda: GrowingMapTraining(_POINTS, GrowthSettings(steps=2)).finish(),
    "batch": lambda: KohonenTraining(_POINTS, MapSettings(batch_passes=1)).finish(),
}

if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and compiles faster without
    for name, warm in STAGES.items():
        warm()
        print(name, flush=True)
