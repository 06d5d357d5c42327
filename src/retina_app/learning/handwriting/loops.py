"""The kernels of the handwriting stages. The modules that call them make the arrays and explain them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...arrays import Cells, Floats
from ..compiling import kernel, kernel_part

# Plain numbers would turn the sums into float64, of which the processor adds half as many at once.
single: Callable[[Any], Any] = np.float32
whole: Callable[[Any], Any] = np.int64
ZERO, QUARTER, HALF, ONE, TWO, THREE = map(single, [0, 0.25, 0.5, 1, 2, 3])


@kernel
def add_up_moments(patterns: Cells, sums: Floats) -> None:
    """sums[n] = Σ over the ink of (1, y, x, y², x², xy)."""
    for n in range(len(patterns)):
        for y in range(patterns.shape[1]):
            count = first = second = 0
            for x in range(patterns.shape[2]):
                ink = whole(patterns[n, y, x])
                count += ink
                first += ink * x
                second += ink * x * x
            for k, term in enumerate((count, count * y, first, count * y * y, second, first * y)):
                sums[n, k] += term


@kernel_part
def lesser(a: float, b: float) -> float:
    """Like `min`, but quicker, because it does not handle NaN."""
    return a if a < b else b


@kernel_part
def greater(a: float, b: float) -> float:
    return a if a > b else b


@kernel_part
def clamp(value: float, low: float, high: float) -> float:
    return lesser(greater(value, low), high)


@kernel_part
def soft_step(t: float) -> float:
    """Rises smoothly from 0 at t = −1 to 1 at t = 1."""
    t = clamp(t, -ONE, ONE)
    return HALF + QUARTER * t * (THREE - t * t)


@kernel
def project(patterns: Cells, frames: Floats, softness: float, stairs: float, fields: Floats, line: Floats) -> None:
    """Add each run of ink to its field, as a rectangle with soft edges."""
    _, height, width = patterns.shape
    side = len(line)
    for n in range(len(patterns)):
        row, column, down, across, slant = frames[n, 0], frames[n, 1], frames[n, 2], frames[n, 3], frames[n, 4]
        sharp_down = 1 / greater(stairs * down, softness)
        sharp_across = single(1 / greater(stairs * across, softness))
        for y in range(height):
            before, inked = 0, False
            for x in range(width + 1):
                ink = whole(patterns[n, y, x]) if x < width else 0
                if ink != before:
                    edge = single((side - 1) / 2 + across * (x - 0.5 - column - slant * (y - row)))
                    sign = single(ink - before)
                    for j in range(side):
                        line[j] += sign * soft_step((single(j) - edge) * sharp_across)
                    before, inked = ink, True
            if inked:
                top = (side - 1) / 2 + down * (y - 0.5 - row)
                for i in range(side):
                    upper, lower = single((i - top) * sharp_down), single((i - top - down) * sharp_down)
                    if upper > -1 and lower < 1:
                        share = soft_step(upper) - soft_step(lower)
                        for j in range(side):
                            fields[n, i, j] += share * line[j]
                for j in range(side):
                    line[j] = 0


@kernel
def resample(fields: Floats, sources: Floats, pens: Floats, copies: Floats) -> None:
    """copies[n, k] is the grey of fields[n] at the row and column sources[n, :, k], darkened by pens[n]."""
    side = np.uint32(math.sqrt(fields.shape[1]))
    last, one = single(side - 1.001), np.uint32(1)
    for n in range(len(fields)):
        for k in range(copies.shape[1]):
            y, x = clamp(sources[n, 0, k], ZERO, last), clamp(sources[n, 1, k], ZERO, last)
            i, j = np.uint32(y), np.uint32(x)
            above, right = i * side + j, x - single(j)
            below = above + side
            upper = fields[n, above] + right * (fields[n, above + one] - fields[n, above])
            lower = fields[n, below] + right * (fields[n, below + one] - fields[n, below])
            copies[n, k] = upper + (y - single(i)) * (lower - upper)
        pen = pens[n]  # darkening or lightening the greys moves the edge of each stroke
        for k in range(copies.shape[1]):
            copies[n, k] = copies[n, k] * pen / (ONE + copies[n, k] * (pen - ONE))


@kernel
def slim(fields: Floats, step: int, shares: Floats, core: Floats) -> None:
    """Make the strokes thinner, across (`step` is 1) or down (`step` is a row). Fine strokes do not change."""
    count = len(core) - 2 * step
    inner, beyond = core[step:], core[2 * step :]
    for n in range(len(fields)):
        before, here, after, share = fields[n], fields[n, step:], fields[n, 2 * step :], shares[n]
        for k in range(count):
            inner[k] = lesser(lesser(before[k], after[k]), here[k])
        for k in range(count):
            here[k] -= share * (greater(greater(core[k], beyond[k]), inner[k]) - inner[k])


@kernel
def pool_edges(strip: Floats, directions: Floats, tuning: Floats, bells: Floats, pooled: Floats, work: Floats) -> None:
    """pooled[kind, direction, place, k] += Σ_row bells[kind, row, place] × the strength at strip[row, k + 1].

    The kinds are edges, bulges and hollows. `strip` is fields side by side, which makes for long loops.
    """
    narrowness, faint, straight = tuning[0], tuning[1], tuning[2]
    gx, gy, cut, bend = work[0], work[1], work[2], work[3]
    edges, bulges, hollows = work[4], work[5], work[6]
    count = strip.shape[1] - 2
    for row in range(1, len(strip) - 1):
        up, mid, down = strip[row - 1], strip[row], strip[row + 1]
        for k in range(count):
            # Sobel's gradient, then the curvature of the line of equal grey.
            x = (up[k + 2] - up[k] + TWO * (mid[k + 2] - mid[k]) + down[k + 2] - down[k]) * QUARTER * HALF
            y = (down[k] - up[k] + TWO * (down[k + 1] - up[k + 1]) + down[k + 2] - up[k + 2]) * QUARTER * HALF
            xx = mid[k] - TWO * mid[k + 1] + mid[k + 2]
            yy = up[k + 1] - TWO * mid[k + 1] + down[k + 1]
            xy = (up[k] - up[k + 2] - down[k] + down[k + 2]) * QUARTER
            length = math.sqrt(x * x + y * y)
            damped = length + faint
            gx[k], gy[k], cut[k] = x, y, narrowness * length
            bend[k] = (TWO * xy * x * y - xx * y * y - yy * x * x) / (damped * damped * damped)
        for d in range(len(directions)):
            cosine, sine = directions[d, 0], directions[d, 1]
            for k in range(count):
                edge = greater(ZERO, gx[k] * cosine + gy[k] * sine - cut[k])
                edges[k] = edge
                bulges[k] = edge * greater(ZERO, bend[k] - straight)
                hollows[k] = edge * greater(ZERO, -bend[k] - straight)
            for kind in range(3):
                for place in range(bells.shape[2]):
                    bell = bells[kind, row, place]
                    if bell > 0:
                        for k in range(count):
                            pooled[kind, d, place, k] += bell * work[4 + kind, k]
