"""The course's rules in the plainest Python, to hold the kernels against. Only chance is shared."""

import math
from dataclasses import dataclass, field

import numpy as np

MASK = 2**64 - 1
ORDER, NOISE, FIRING = 1, 2, 3


def mix(key, counter):
    z = (key + (counter + 1) * 0x9E3779B97F4A7C15) & MASK
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
    return z ^ z >> 31


def uniform(key, counter):
    return (mix(key, counter) & 0xFFFFFFFF) / 2**32


def order(seed, this_pass, n):
    key, result = mix(mix(seed, ORDER), this_pass), [0] * n
    for i in range(n):
        j = int(uniform(key, i) * (i + 1))
        result[i], result[j] = result[j], i
    return result


def pick(seed, step, samples):
    return samples[int(uniform(mix(seed, ORDER), step) * len(samples))]


def perceptron(patterns, targets, settings):
    """Return the weights [cell, output], the always-on cell last, and each pass's error count."""
    outputs, seed = max(targets) + 1, settings.seed
    weights = np.random.default_rng(seed).uniform(-0.05, 0.05, (patterns.shape[1] + 1, outputs))
    rate, temperature, errors, step = settings.rate, settings.temperature, [], 0
    for this_pass in range(settings.max_passes):
        errors.append(0)
        for index in order(seed, this_pass, len(patterns)):
            noise, firing = mix(mix(seed, NOISE), step), mix(mix(seed, FIRING), step)
            x = np.array([*(cell ^ (uniform(noise, i) < settings.noise) for i, cell in enumerate(patterns[index])), 1])
            wrong = False
            for j in range(outputs):
                a = weights[:, j] @ x
                given = uniform(firing, j) < 1 / (1 + math.exp(-a / temperature)) if temperature else a > 0
                error = int(j == targets[index]) - int(given)
                weights[:, j] += rate * error * x
                wrong |= error != 0
            errors[-1] += wrong
            step += 1
        if settings.stop_early and not errors[-1]:
            break
        rate, temperature = (
            max(rate * settings.decay, min(settings.floor, settings.rate)),
            temperature * settings.cooling,
        )
    return weights, errors


def kohonen(samples, weights, rows, columns, rates, radii, seed):
    """The uniform rule over a square neighbourhood."""
    weights = weights.reshape(rows, columns, -1).copy()
    for step, (rate, radius) in enumerate(zip(rates, radii, strict=True)):
        x = pick(seed, step, samples)
        row, column = np.unravel_index(np.linalg.norm(weights - x, axis=2).argmin(), (rows, columns))
        for r, c in np.ndindex(rows, columns):
            if abs(r - row) <= radius and abs(c - column) <= radius:
                weights[r, c] += rate * (x - weights[r, c])
    return weights


@dataclass(eq=False)
class Neuron:
    w: np.ndarray
    error: float = 0
    utility: float = 0
    born: int = 0
    links: dict = field(default_factory=dict)  # neighbour: age

    def link(self, other, age=1):
        self.links[other] = other.links[self] = age

    def unlink(self, other):
        del self.links[other], other.links[self]


def growing_gas(samples, first_two, settings):
    """Return the living neurons, and the step and place of each death."""
    neurons, death_sites = [Neuron(w.copy()) for w in first_two], []
    neurons[0].link(neurons[1])
    memory = 1 - 1 / max(1000, 20 * settings.max_neurons)
    for step in range(1, settings.steps + 1):
        x = pick(settings.seed, step - 1, samples)
        distance = {neuron: math.dist(x, neuron.w) ** 2 for neuron in neurons}
        winner, second, *_ = sorted(neurons, key=distance.get)
        winner.error += distance[winner]
        winner.utility += distance[second] - distance[winner]
        winner.w += settings.rate * (x - winner.w)
        for neighbour, age in list(winner.links.items()):
            neighbour.w += settings.neighbour_rate * (x - neighbour.w)
            winner.link(neighbour, age + 1)
            if age + 1 > settings.max_age:
                winner.unlink(neighbour)
        winner.link(second)
        for neuron in neurons:
            neuron.error *= memory
            neuron.utility *= memory
        if step % settings.birth_every:
            continue

        worst, idlest = max(neurons, key=lambda each: each.error), min(neurons, key=lambda each: each.utility)
        patience = settings.patience * (np.clip((len(worst.w) / 3) ** 3, 1, 1000) if settings.lenient else 1)
        useless = worst.error > patience * idlest.utility
        if len(neurons) < settings.max_neurons and step <= 0.9 * settings.steps:
            other = max(worst.links, key=lambda each: each.error, default=worst)
            if other is not worst:
                worst.unlink(other)
            worst.error /= 2
            other.error /= 2
            error, utility = (worst.error + other.error) / 2, (worst.utility + other.utility) / 2
            neurons.append(Neuron((worst.w + other.w) / 2, error, utility, step))
            neurons[-1].link(worst)
            neurons[-1].link(other)
        for place, neuron in reversed(list(enumerate(neurons))):
            if len(neurons) > 2 and neuron is not winner and ((useless and neuron is idlest) or not neuron.links):
                death_sites.append((step, neuron.w))
                for neighbour in list(neuron.links):
                    neuron.unlink(neighbour)
                neurons[place] = neurons[-1]  # the last neuron inherits the number
                neurons.pop()
    return neurons, death_sites
