"""Keeping patterns out of training to test on them, and saying when a test is not a fair one."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..alphabet import Alphabet, drawing_keys, positions
from ..arrays import Array, Indices
from ..language import tr_count


def hold_out(alphabet: Alphabet, share: float) -> tuple[Alphabet, Alphabet | None]:
    """The patterns to train on, and `share` of each label's to test on (None if that makes none)."""
    return _split(alphabet, share) if share and len(alphabet) else (alphabet, None)


@lru_cache(maxsize=1)
def _split(alphabet: Alphabet, share: float) -> tuple[Alphabet, Alphabet | None]:
    held = held_rows(alphabet, share)
    if not held.any():
        return alphabet, None
    return alphabet.take(np.flatnonzero(~held).tolist()), alphabet.take(np.flatnonzero(held).tolist())


def held_rows(alphabet: Alphabet, share: float) -> Array:
    """True for each pattern that is held out. The draw is always the same, so that runs compare fairly.

    Identical drawings stay on one side, or the test would ask about what was learned.
    Every label keeps a drawing for training, and so does a drawing that has several labels.
    """
    targets, originals = alphabet.targets, _originals(alphabet)
    copies = np.bincount(originals, minlength=len(alphabet))
    copies[originals[targets != targets[originals]]] = 0
    random, held = np.random.default_rng(0), np.zeros(len(alphabet), bool)
    for target in range(len(alphabet.classes)):
        own = targets == target
        drawings = random.permutation(np.flatnonzero(own & (copies > 0)))[:-1]
        room = round(share * np.count_nonzero(own))
        for drawing, count in zip(drawings.tolist(), copies[drawings].tolist(), strict=True):
            if count <= 2 * room:  # it brings the share no further from the one asked for
                held[drawing], room = True, room - count
    return held[originals]


def _originals(alphabet: Alphabet) -> Indices:
    """For each pattern, the first one with the same drawing."""
    firsts: dict[bytes, int] = {}
    return np.array([firsts.setdefault(key, row) for row, key in enumerate(drawing_keys(alphabet.patterns))], int)


@dataclass(frozen=True)
class Caveats:
    """What makes a test flatter a network, or wrong it."""

    total: int
    seen: int  # test patterns whose drawing was learned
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
        return " ".join([seen] * bool(self.seen) + [unlearned] * bool(self.unlearned))


def caveats(learned: Alphabet, tested: Alphabet) -> Caveats:
    known = set(drawing_keys(learned.patterns) if learned.size == tested.size else ())
    seen = sum(key in known for key in drawing_keys(tested.patterns))
    return Caveats(len(tested), seen, int(np.count_nonzero(positions(tested.labels, learned.classes) < 0)))
