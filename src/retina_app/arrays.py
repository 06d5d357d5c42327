"""Names for the arrays that travel between modules."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Cells = NDArray[np.uint8]  # 0 is blank, 1 is ink
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]

_A = TypeVar("_A", bound=Array)


def frozen(array: _A) -> _A:
    """A read-only view, safe to share between threads and undo steps."""
    view = array.view()
    view.flags.writeable = False
    return view
