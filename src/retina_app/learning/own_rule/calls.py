"""Calls a student's `learn` once for each presentation, and checks what it returns."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Floats


class Calls(NamedTuple):
    """Successive calls, each on the weights that the one before returned."""

    w: Floats
    arguments: Sequence[Array | list[Array]]  # the arguments after w; each has one item for each call
    largest: float  # weights are cut to this size, so that a rule that blows up can still be drawn


class CallResult(NamedTuple):
    weights: Floats | None  # see `make_calls`; None after a fault
    printed: str = ""
    fault: str = ""  # a key of `runner.MESSAGES`
    detail: str = ""
    line: int | None = None


class BadResult(Exception):
    """Its arguments are a key of `runner.MESSAGES`, and a detail."""


def make_calls(learn: Callable[..., Any], calls: Calls, before_each: Callable[[], None] = lambda: None) -> Floats:
    """(calls + 1, *w.shape): the weights at the start and after each call."""
    # The weights are rounded to float32 after every call, so a run is the same however it is cut into strides.
    weights = np.empty((len(calls.arguments[0]) + 1, *calls.w.shape), np.float32)
    weights[0] = calls.w
    with np.errstate(all="ignore"):  # NaN gets a message of its own
        for k, arguments in enumerate(zip(*calls.arguments, strict=True)):
            before_each()
            result = learn(weights[k].astype(float), *(each.copy() if each.ndim else each.item() for each in arguments))
            weights[k + 1] = _checked(result, calls)
    return weights


def _checked(result: Any, calls: Calls) -> Floats:
    if result is None:
        raise BadResult("nothing", "")
    try:
        w = np.asarray(result)
    except ValueError:
        raise BadResult("not-numbers", type(result).__name__) from None
    if w.dtype.kind not in "biuf":
        raise BadResult("not-numbers", type(result).__name__)
    if w.shape != calls.w.shape:
        raise BadResult("shape", str(w.shape))
    if np.abs(w).max() <= calls.largest:
        return w
    if not np.isfinite(w).all():
        raise BadResult("nan", "")
    return w.clip(-calls.largest, calls.largest)
