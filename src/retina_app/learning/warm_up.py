"""Makes Numba compile every kernel, or load it from its cache, by training on next to nothing.

The window runs this module in another process, as compiling in a thread would make it stutter.
"""

import gc
from collections.abc import Callable

import numpy as np

from .growing import GrowingMap
from .kohonen import KohonenMap
from .perceptron import Perceptron

_TINY = np.eye(3, dtype=np.uint8)

# In the order in which a new user meets them.
STAGES: dict[str, Callable[[], object]] = {
    "perceptron": lambda: Perceptron(max_passes=1).fit(_TINY, [0, 1, 2]),
    "map": lambda: KohonenMap(steps=2).fit(_TINY).predict(_TINY),
    "hidden": lambda: Perceptron(max_passes=1, hidden=2).fit(_TINY, [0, 1, 2]),
    "growing": lambda: GrowingMap(steps=2).fit(_TINY),
    "batch": lambda: KohonenMap(batch_passes=1).fit(_TINY),
}

if __name__ == "__main__":
    gc.disable()  # the process is short-lived, and compiles faster without
    for name, warm in STAGES.items():
        warm()
        print(name, flush=True)
