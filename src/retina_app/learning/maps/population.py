"""How a growing map's neurons are stored: in arrays of a fixed size, where the `count` living ones come first."""

from typing import NamedTuple

from ...arrays import Floats, Indices
from ..compiling import kernel_part


class Population(NamedTuple):
    w: Floats  # [input, neuron]
    age: Indices  # [neuron, neuron]: the age of their link, from 1; 0 if there is none
    error: Floats  # how far the samples that it won were from it
    utility: Floats  # how much further they would have been without it
    born: Floats  # the step of its birth
    distance: Floats  # squared, to the last sample
    death_sites: Floats  # a ring buffer of the latest deaths: the weights, then the step


@kernel_part
def is_isolated(neuron: int, age: Indices, count: int) -> bool:
    for j in range(count):  # noqa: SIM110 (Numba cannot compile a generator here)
        if age[neuron, j]:
            return False
    return True


@kernel_part
def remove_neuron(dead: int, neurons: Population, count: int, deaths: int, step: int) -> None:
    """Record where and when a neuron died, and give its number to the last living one."""
    w, age, error, utility, born, _, death_sites = neurons
    last, slot = count - 1, deaths % len(death_sites)
    for i in range(len(w)):
        death_sites[slot, i], w[i, dead] = w[i, dead], w[i, last]
    death_sites[slot, -1] = step
    error[dead], utility[dead], born[dead] = error[last], utility[last], born[last]
    for j in range(count):
        age[dead, j] = age[j, dead] = age[last, j] if j != dead else 0
    for j in range(count):
        age[last, j] = age[j, last] = 0
