"""Randomly distorted copies of a drawing, which imitate other people's handwriting."""

from functools import cache

import numpy as np

from ...arrays import Floats
from .centring import SIDE
from .loops import resample, slim

# Standard deviations at full strength.
TURN = 0.18  # radians
STRETCH = 0.08
SHEAR = 0.1
SHIFT = 0.5  # cells of the field
BEND = 1.4  # cells of the field
PEN = 1.0  # the logarithm of the darkening
SLIMMING = -0.4, 1.6  # the range of the share taken off a broad stroke's edges; below 0 is none
KNOTS = 4  # the points that are moved to bend a drawing, along each side
GENTLEST = 0.3  # each copy's strength is drawn between this and the full one


def distorted(fields: Floats, strength: float, random: np.random.Generator) -> Floats:
    """A copy of the (n, SIDE, SIDE) fields, each turned, stretched, sheared, shifted, bent and thickened."""
    n = len(fields)
    turn, shear, taller, wider, down, right, pen = random.standard_normal((7, n))
    # [copy, row or column, shape down the field, shape across it]: see `_shapes`.
    moves = np.zeros((n, 2, 2 + KNOTS, 2 + KNOTS))
    moves[:, :, 2:, 2:] = BEND * random.standard_normal((n, 2, KNOTS, KNOTS))
    moves[:, 0, 0, 0], moves[:, 1, 0, 0] = SHIFT * down, SHIFT * right
    moves[:, 0, 1, 0], moves[:, 1, 0, 1] = STRETCH * taller, STRETCH * wider
    moves[:, 0, 0, 1], moves[:, 1, 1, 0] = TURN * turn, SHEAR * shear - TURN * turn
    moves *= strength * random.uniform(GENTLEST, 1, (n, 1, 1, 1))
    moves[:, :, 0, 0] += (SIDE - 1) / 2  # from moves to places
    moves[:, 0, 1, 0] += 1
    moves[:, 1, 0, 1] += 1
    sources = _shapes().T @ moves.astype(np.float32) @ _shapes()
    copies = np.empty_like(fields)
    pens = np.exp(strength * PEN * pen).astype(np.float32)
    resample(fields.reshape(n, -1), sources.reshape(n, 2, -1), pens, copies.reshape(n, -1))
    for step in 1, SIDE:
        shares = (strength * random.uniform(*SLIMMING, n)).clip(0, 1).astype(np.float32)
        slim(copies.reshape(n, -1), step, shares, np.zeros(SIDE * SIDE, np.float32))
    return copies


@cache
def _shapes() -> Floats:
    """(2 + KNOTS, SIDE): along one axis, a constant, a slope, and a Gaussian around each knot."""
    along = np.arange(SIDE) - (SIDE - 1) / 2
    knots = np.linspace(-SIDE / 3, SIDE / 3, KNOTS)
    bells = np.exp(-0.5 * ((along - knots[:, None]) / (0.6 * (knots[1] - knots[0]))) ** 2)
    return np.vstack([np.ones(SIDE), along, bells / np.linalg.norm(bells, axis=0)]).astype(np.float32)
