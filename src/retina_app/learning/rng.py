"""Random numbers that depend only on a key and a counter, so that any step can be replayed."""

from typing import cast

import numpy as np

from ..arrays import Indices
from .compiling import kernel_part

# One stream of numbers per purpose. Plain integers would have Numba compile `mix` once for each.
ORDER, NOISE, FIRING = cast(tuple[int, int, int], tuple(np.arange(1, 4, dtype=np.int64)))


@kernel_part
def mix(key: int, counter: int) -> int:
    """Steele, Lea and Flood's SplitMix64."""
    z = np.uint64(key) + np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ (z >> np.uint64(31)))  # type: ignore[return-value]


@kernel_part
def uniform(key: int, counter: int) -> float:
    """A number in [0, 1)."""
    return (mix(key, counter) & 0xFFFFFFFF) / 2**32


@kernel_part
def jitter(key: int, counter: int) -> float:
    """A nearly normal number with a standard deviation of 1: the sum of four uniform ones, centred and scaled."""
    bits = mix(key, counter)
    total = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48 & 0xFFFF)
    return (total / 0xFFFF - 2) * 3**0.5


@kernel_part
def pick(seed: int, step: int, count: int) -> int:
    """Which of `count` samples is presented at this step."""
    return int(uniform(mix(seed, ORDER), step) * count)


def picks(seed: int, steps: Indices, count: int) -> Indices:
    """`pick` for many steps, outside a kernel."""
    with np.errstate(over="ignore"):  # the hash wraps around
        return np.asarray(uniform(mix(seed, ORDER), cast(int, steps)) * count).astype(int)


@kernel_part
def shuffle(order: Indices, key: int) -> None:
    """Fill `order` with a permutation (Fisher-Yates)."""
    for i in range(len(order)):
        j = int(uniform(key, i) * (i + 1))
        order[i] = order[j]
        order[j] = i
