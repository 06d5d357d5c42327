"""Writing on the pad with the mouse."""

import numpy as np

from helpers.driver import point

# Strokes through points of the unit square, in the order in which people write them.
SEVEN = [[(0.25, 0.2), (0.75, 0.2), (0.45, 0.85)], [(0.35, 0.52), (0.75, 0.52)]]
SYMBOLS = {
    "plus": [[(0.5, 0.2), (0.5, 0.8)], [(0.2, 0.5), (0.8, 0.5)]],
    "box": [[(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.2)]],
    "hat": [[(0.2, 0.7), (0.5, 0.3), (0.8, 0.7)]],
    "bolt": [[(0.6, 0.15), (0.3, 0.5), (0.7, 0.5), (0.4, 0.85)]],
    "cross": [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]],
}


def write(app, strokes, scale=1.0, shift=0.0, **options):
    area = app.editor.retina.area()
    for stroke in strokes:
        places = (0.5 + shift + (np.array(stroke) - 0.5) * scale) * area.width() + area.topLeft().toTuple()
        app.drag(app.editor.retina, *(point(*place) for place in places), **options)
