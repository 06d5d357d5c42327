"""Holds patterns out of training, to test on them, and says when a test is not fair."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

import numpy as np

from ..arrays import Array
from ..data import Data, positions
from ..language import tr_count

D = TypeVar("D", bound=Data)


def hold_out(data: D, share: float) -> tuple[D, D | None]:
    """The patterns to train on, and `share` of each label's to test on (None if that makes none)."""
    return cast(tuple[D, D | None], _split(data, share)) if share and len(data) else (data, None)


@lru_cache(maxsize=1)
def _split(data: Data, share: float) -> tuple[Data, Data | None]:
    held = held_rows(data, share)
    if not held.any():
        return data, None
    return data.take(np.flatnonzero(~held).tolist()), data.take(np.flatnonzero(held).tolist())


def held_rows(data: Data, share: float) -> Array:
    """(n,): True for each pattern that is held out. The choice is always the same, so that runs compare fairly.

    Identical patterns stay together, or the test would contain patterns that were learned. Every label keeps a
    pattern for training. A pattern that has several labels is never held out.
    """
    targets, originals = data.targets, np.arange(len(data)) if _are_individuals(data) else data.originals
    copies = np.bincount(originals, minlength=len(data))
    copies[originals[targets != targets[originals]]] = 0
    random, held = np.random.default_rng(0), np.zeros(len(data), bool)
    for target in range(len(data.classes)):
        own = targets == target
        patterns = random.permutation(np.flatnonzero(own & (copies > 0)))[:-1]
        room = round(share * np.count_nonzero(own))
        for pattern, count in zip(patterns.tolist(), copies[patterns].tolist(), strict=True):
            if count <= 2 * room:  # holding it out does not move the share further from the one asked for
                held[pattern], room = True, room - count
    return held[originals]


def share_that_leaves(data: Data, learned: Data) -> float | None:
    """The share of `data` to hold out so that exactly `learned` is left, or None if there is no such share."""
    if not len(data) or data.size != learned.size:
        return None
    # Each label's count is rounded, so the share is only near this one. People mostly choose a multiple of 5 %.
    about = round(100 * (1 - len(learned) / len(data)))
    near = range(max(about - 10, 0), about + 11)
    for percent in sorted(near, key=lambda percent: (percent % 5 > 0, abs(percent - about))):
        share = percent / 100
        if len(data) - held_rows(data, share).sum() == len(learned) and hold_out(data, share)[0] == learned:
            return share
    return None


def _are_individuals(data: Data) -> bool:
    """Whether identical rows are separate cases, not copies. They are if some have different classes, as in a survey.

    Keeping all such rows for training would leave only the easy ones for the test, and make the score too good.
    """
    return bool(data.columns and data.twins())


@dataclass(frozen=True)
class Caveats:
    """What makes a test score too good or too bad."""

    total: int
    seen: int  # test patterns that were also learned
    unlearned: int  # test patterns whose label was not

    def __str__(self) -> str:
        seen = tr_count(
            "{n} of the {total} test patterns was also learned, which flatters the score.",
            "{n} of the {total} test patterns were also learned, which flatters the score.",
            self.seen,
            total=self.total,
        )
        unlearned = tr_count(
            "{n} of the {total} test patterns has a label that was never learned, and counts as wrong.",
            "{n} of the {total} test patterns have a label that was never learned, and count as wrong.",
            self.unlearned,
            total=self.total,
        )
        return " ".join(text for text, count in [(seen, self.seen), (unlearned, self.unlearned)] if count)


def caveats(learned: Data, tested: Data) -> Caveats:
    known = set(learned.row_keys() if learned.size == tested.size and not _are_individuals(learned) else ())
    seen = sum(key in known for key in tested.row_keys())
    return Caveats(len(tested), seen, int(np.count_nonzero(positions(tested.labels, learned.classes) < 0)))
