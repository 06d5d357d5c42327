"""Keeping patterns out of training, to test on them."""

from functools import lru_cache

import numpy as np

from ..alphabet import Alphabet


def hold_out(alphabet: Alphabet, share: float) -> tuple[Alphabet, Alphabet | None]:
    """The patterns to train on, and `share` of each label's to test on (None if that makes none).

    Every label keeps a drawing for training. The draw is always the same, so that runs compare fairly.
    """
    return _split(alphabet, share) if share and len(alphabet) else (alphabet, None)


@lru_cache(maxsize=1)
def _split(alphabet: Alphabet, share: float) -> tuple[Alphabet, Alphabet | None]:
    random, held = np.random.default_rng(0), np.zeros(len(alphabet), bool)
    for target in range(len(alphabet.classes)):
        rows = np.flatnonzero(alphabet.targets == target)
        held[random.permutation(rows)[: min(round(share * len(rows)), len(rows) - 1)]] = True
    if not held.any():
        return alphabet, None
    return alphabet.take(np.flatnonzero(~held).tolist()), alphabet.take(np.flatnonzero(held).tolist())
