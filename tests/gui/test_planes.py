"""Planes that move are drawn in a quicker way than planes at rest."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from retina_app import KohonenMap
from retina_app.analysis.samples import from_points
from retina_app.gui.kohonen import planes
from retina_app.gui.look.preferences import apply_appearance
from retina_app.gui.state.scene import MapMoment, MapScene
from retina_app.gui.views.pixels import Scale
from retina_app.sources.cities import CITIES


@pytest.mark.parametrize("is_at_rest", [False, True])
@pytest.mark.parametrize("shape", [{}, {"lattice": "hexagonal"}, {"topology": "chain", "columns": 23}])
def test_each_cell_has_the_colour_of_its_neuron(qapp, monkeypatch, shape, is_at_rest):
    monkeypatch.setattr(planes, "MOST_MOVING_CELLS", 0)
    apply_appearance()
    points = np.random.default_rng(0).random((50, 2))
    neurons = KohonenMap(**{"rows": 4, "columns": 5, "steps": 200} | shape).fit(points).map_
    view = planes.Planes("Planes")
    view.resize(600, 400)
    view.show_moment(MapMoment(MapScene.of(from_points(CITIES, points), neurons), "", is_detailed=is_at_rest))
    image = view.image(zoom=1)
    for weights, (_, area, _) in zip(neurons.weights.T, view.places(QRectF(view.rect())), strict=True):
        painted = [image.pixel(x, y) for x, y in view._cells_in(area).centres.astype(int).tolist()]
        assert painted == Scale.spanning(weights).pixels(weights).tolist()
