"""The maps' figures as the manual gives them, and what a single step shows."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from retina_app import KohonenMap, RetinaError
from retina_app.analysis.map_fit import leading_labels, measure_fit, u_matrix
from retina_app.analysis.projection import project
from retina_app.analysis.samples import Samples
from retina_app.learning.maps.growing_training import GrowingMapTraining
from retina_app.learning.maps.lattice import Lattice
from retina_app.learning.maps.map import Map
from retina_app.learning.maps.phases import Phases
from retina_app.learning.maps.runs import kohonen_run
from retina_app.learning.maps.settings import GrowthSettings, MapSettings
from retina_app.learning.maps.space import nearest, principal_axes
from retina_app.sources.drawing import points_in_ink
from retina_app.sources.shapes import SHAPES
from retina_app.sources.table import TABLE

from helpers import oracles

SQUARE = np.random.default_rng(0).random((3000, 2))
# Four neurons on a line, the last of them linked to none.
LINE = Map(np.array([[0.0], [1], [4], [9]]), np.array([[0, 1], [1, 2]]), None, 0, True)


def phases(**options):
    settings = MapSettings(**options)
    return Phases(settings, Lattice.of(settings))


def test_the_three_phases_are_those_of_the_manual():
    usual = phases(rows=10, columns=20)
    assert (usual.starts, usual.total) == ((0, 2000, 14_000), 20_000)
    assert usual.rates(np.array([0, 2000, 14_000, 20_000])) == pytest.approx([0.3, 0.12, 0.02, 0.005])
    assert usual.radii(np.array([0, 2000, 13_999, 14_000])).tolist() == [12, 4, 1, 0]
    assert phases(rows=30, columns=30).total == 45_000
    assert phases(rows=10, columns=20, topology="torus").radii(np.array([0, 2000])).tolist() == [6, 2]
    assert phases(neighbourhood="gaussian").radii(np.array([13_999])) == 0.625
    assert np.flatnonzero(phases(batch_passes=20).radii(np.arange(20)) == 0).tolist() == [19]


@pytest.mark.parametrize(
    "options", [{"ordering": 0.6, "tuning": 0.5}, {"topology": "torus", "lattice": "hexagonal", "rows": 5}]
)
def test_impossible_maps_are_refused(options):
    with pytest.raises(RetinaError):
        MapSettings(**options)


def test_samples_that_are_enormous_or_of_another_dimension_are_refused():
    with pytest.raises(RetinaError, match="enormous"):
        KohonenMap().fit([[0], [1e200]])
    with pytest.raises(RetinaError, match="3 dimensions, not 2"):
        KohonenMap(steps=1).fit(SQUARE).predict(np.ones((1, 3)))


def test_hexagonal_neighbourhoods_are_hexagons():
    lattice = Lattice(9, 9, hexagonal=True)
    assert np.unique(lattice.hops(np.full(81, 40), np.arange(81)), return_counts=True)[1][:4].tolist() == [1, 6, 12, 18]


def test_no_neuron_is_linked_to_itself():
    assert Lattice(1, 3, wraps=True).edges.tolist() == [[0, 1], [0, 2], [1, 2]]


def test_the_knot_is_small_and_the_sheet_spans_the_samples():
    samples = np.random.default_rng(0).normal(size=(5000, 2)) * [4, 1]

    def start(**options):
        run = kohonen_run(samples, MapSettings(rows=9, columns=5, **options))
        return run.map(run.start()).weights.reshape(9, 5, 2)

    assert np.ptp(start(), axis=(0, 1)) / np.ptp(samples, axis=0) == pytest.approx(0.08, abs=0.01)
    sheet = start(batch_passes=1)  # 1.5 deviations each way, the longer side along the wider spread
    assert sheet[-1, 0] - sheet[0, 0] == pytest.approx([12, 0], abs=0.3)
    assert sheet[0, -1] - sheet[0, 0] == pytest.approx([0, 3], abs=0.3)


def test_principal_axes_are_those_of_a_full_decomposition():
    points = np.random.default_rng(0).normal(size=(300, 80)) * 0.96 ** np.arange(80)
    _, strengths, exact = np.linalg.svd(points)
    for given in points, points[:, ::-1]:
        axes, spreads = principal_axes(given, 4)
        assert spreads == pytest.approx(strengths[:4] / np.sqrt(300), rel=1e-4)
        assert (axes.max(axis=1) > -axes.min(axis=1)).all()  # the sign is fixed, so that a map is never mirrored
    np.testing.assert_allclose(np.abs(axes[:, ::-1] @ exact[:4].T), np.eye(4), atol=1e-2)


@pytest.mark.parametrize("lattice", ["rectangular", "hexagonal"])
def test_a_gaussian_batch_pass_takes_the_weighted_mean(lattice):
    samples = SQUARE[:5]
    run = kohonen_run(
        samples, MapSettings(rows=6, columns=9, lattice=lattice, neighbourhood="gaussian", batch_passes=9, radius=1)
    )
    before = run.map(run.start()).weights
    away = cdist(run.lattice.centres, run.lattice.centres[cdist(samples, before).argmin(axis=1)])
    h = np.exp(-(away**2) / (2 * 0.75**2)) * (away <= 2.25)
    expected = [np.average(samples, 0, row) if row.any() else w for row, w in zip(h, before, strict=True)]
    np.testing.assert_allclose(run.map(run.advance(run.start(), 1)).weights, expected, atol=1e-5)


def test_close_calls_are_settled_exactly_and_ties_go_to_the_first():
    random = np.random.default_rng(0)
    points, neurons = (np.float32(0.5 + 1e-4 * random.random((count, 8))) for count in (200, 30))
    assert nearest(points, neurons[[*range(30)] * 2]).ravel().tolist() == cdist(points, neurons).argmin(1).tolist()


@pytest.mark.parametrize(
    "run",
    [
        kohonen_run(SQUARE, MapSettings(steps=150)),
        GrowingMapTraining(SQUARE, GrowthSettings(steps=150, birth_every=5, patience=1)),
    ],
)
def test_a_step_tells_who_moved_and_from_where(run):
    before, *later = map(run.map, run.snapshots(stride=lambda _: 1))
    for after in later:
        if (after.births, after.deaths) != (before.births, before.deaths):
            assert after.update is None
        else:
            moved = np.flatnonzero((after.weights != before.weights).any(axis=1))
            assert sorted(after.update.neighbours) == moved.tolist()
            assert np.array_equal(after.update.before, before.weights[after.update.neighbours])
            assert after.update.winner == cdist(SQUARE[[after.update.sample]], before.weights).argmin()
        before = after


def test_a_growing_map_shows_the_births_and_deaths_of_the_last_four_rounds():
    settings = GrowthSettings(steps=200, birth_every=15, patience=0.2)
    run = GrowingMapTraining(SQUARE, settings)
    neurons, death_sites = oracles.growing_gas(run.points.astype(float), run.start().weights.T.astype(float), settings)
    shown = run.map(run.finish())
    assert shown.newborn.tolist() == [j for j, each in enumerate(neurons) if each.born > 140] != []
    recent = run.normalisation.undo(np.array([place for step, place in death_sites if step > 140]))
    np.testing.assert_allclose(np.sort(shown.death_sites, axis=0), np.sort(recent, axis=0), atol=1e-5)


def test_a_growing_map_is_sized_by_its_samples():
    assert [GrowingMapTraining(SQUARE[:count], GrowthSettings()).capacity for count in (5, 300, 3000)] == [16, 30, 60]
    assert [GrowingMapTraining(SQUARE, GrowthSettings(max_neurons=most)).total_steps for most in (60, 200)] == [
        30_000,
        80_000,
    ]
    assert GrowingMapTraining(np.ones((50, 2)), GrowthSettings(steps=1000)).finish().weights.shape[1] == 2


def test_a_growing_map_carries_on_from_where_it_was():
    first = GrowingMapTraining(SQUARE, GrowthSettings(steps=2000, birth_every=50))
    settled = first.finish()
    run = GrowingMapTraining(SQUARE[:20] * 5 + 3, GrowthSettings(steps=10, birth_every=50, max_neurons=4), settled)
    assert np.array_equal(run.map(run.start()).weights, first.map(settled).weights)
    assert run.map(run.start()).newborn.tolist() == first.map(settled).newborn.tolist()
    assert run.finish().weights.shape == settled.weights.shape


def test_a_survey_counts_hits_and_unlinked_pairs():
    found = measure_fit(LINE, np.array([[0.25], [0.75], [3], [6]]))
    assert (found.hits.tolist(), found.quantisation_error, found.topographic_error) == ([1, 1, 2, 0], 0.875, 0.25)
    assert u_matrix(LINE).tolist() == [1, 2, 3, 0]
    assert u_matrix(replace(LINE, edges=np.array([[0, 1], [2, 3]]))).tolist() == [1, 1, 5, 5]


def test_a_neuron_is_led_by_its_commonest_label():
    found = measure_fit(LINE, np.array([[0.0], [0], [0], [1], [1], [4]]))
    assert leading_labels(found, np.array([0, 2, 2, 0, 0, 1])).tolist() == [2, 0, 1, -1]
    assert leading_labels(replace(found, rows=found.rows + 1), np.array([0, 0, 2, 2, 1, 1, 1])).tolist()[:2] == [2, 1]


def test_a_projection_is_centred_and_one_across():
    values = np.random.default_rng(0).normal(size=(10_000, 5)) * [1, 4, 1, 2, 1] + 50
    flat = project(Samples(TABLE, values, []))
    assert flat.cloud.min(axis=0) == pytest.approx(-flat.cloud.max(axis=0), abs=1e-5)
    assert np.ptp(flat.cloud, axis=0).max() == pytest.approx(1, abs=1e-5)
    assert "(87" in flat.note  # (4² + 2²) / 23
    assert len(flat.rows) == 4000
    assert flat.rows[-1] > 9990
    assert not project(Samples(TABLE, np.ones((3, 2)), [])).cloud.any()
    assert project(Samples(SHAPES["square"].kind, np.eye(2), [])).cloud.tolist() == [[0.5, -0.5], [-0.5, 0.5]]


def test_shapes_are_filled_evenly():
    radii = np.linalg.norm(SHAPES["ring"].points(5000) - 0.5, axis=1)
    assert [radii.min(), np.median(radii), radii.max()] == pytest.approx([0.3, 0.17**0.5, 0.5], abs=0.005)
    assert SHAPES["triangle"].points(5000).mean(axis=0) == pytest.approx([1 / 2, 1 / 3], abs=0.01)


def test_a_drawing_keeps_its_proportions_and_stays_upright():
    top_left = np.zeros((4, 2), np.uint8)
    top_left[0, 0] = 1
    points = points_in_ink(top_left, 500)
    assert [*points.min(axis=0), *points.max(axis=0)] == pytest.approx([0.25, 0.75, 0.5, 1], abs=0.01)
