"""The course's rules in the plainest Python, to hold the kernels against. Only chance is shared."""

import math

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
        x = samples[int(uniform(mix(seed, ORDER), step) * len(samples))]
        row, column = np.unravel_index(np.linalg.norm(weights - x, axis=2).argmin(), (rows, columns))
        for r, c in np.ndindex(rows, columns):
            if abs(r - row) <= radius and abs(c - column) <= radius:
                weights[r, c] += rate * (x - weights[r, c])
    return weights
