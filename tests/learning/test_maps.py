import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from minisom import MiniSom
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from retina_app import GrowingMap, KohonenMap, RetinaError
from retina_app.analysis.map_fit import measure_fit, u_matrix
from retina_app.learning.maps.growing_training import GrowingMapTraining
from retina_app.learning.maps.lattice import Lattice
from retina_app.learning.maps.runs import kohonen_run
from retina_app.learning.maps.settings import GrowthSettings, MapSettings
from retina_app.sources.shapes import CLUSTER_CENTRES, SHAPES

from helpers import oracles


def square(seed=0, count=3000, dimensions=2):
    return np.random.default_rng(seed).random((count, dimensions))


def pieces(growth_state):
    links = coo_matrix((np.ones(len(growth_state.edges)), growth_state.edges.T), shape=(len(growth_state.weights),) * 2)
    return connected_components(links, directed=False)[0]


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e9, 1), (-5, 1e-6), (0, 1e30)])
def test_default_maps_unfold_at_any_offset_and_scale(offset, scale):
    for seed in range(20):
        samples = square(seed) * scale + offset
        found = measure_fit(KohonenMap(seed=seed).fit(samples).map_, samples)
        assert found.quantisation_error / scale <= 0.045
        assert found.topographic_error <= 0.02


@pytest.mark.parametrize("dimensions", [2, 30])
def test_the_kernel_matches_the_naive_rule(dimensions):
    samples = square(1, 200, dimensions)
    run = kohonen_run(samples, MapSettings(rows=4, columns=7, steps=400, seed=2))
    schedule = run.phases.rates(np.arange(400)), run.phases.radii(np.arange(400))
    expected = oracles.kohonen(samples, run.map(run.start()).weights, 4, 7, *schedule, seed=2)
    np.testing.assert_allclose(run.map(run.finish()).weights.reshape(4, 7, -1), expected, atol=1e-5)
    assert schedule[1][0] > 2
    assert schedule[1][-1] == 0


def test_a_batch_pass_takes_the_mean_of_each_neighbourhood():
    samples = square(count=500, dimensions=3)
    run = kohonen_run(samples, MapSettings(rows=3, columns=5, batch_passes=10, radius=1))
    winners = np.linalg.norm(samples[:, None] - run.map(run.start()).weights, axis=2).argmin(axis=1)
    near = np.abs(np.stack(np.divmod(winners, 5), 1)[:, None] - list(np.ndindex(3, 5))).max(axis=2) <= 1
    np.testing.assert_allclose(
        run.map(run.advance(run.start(), 1)).weights, near.T @ samples / near.sum(0)[:, None], atol=1e-6
    )


@pytest.mark.parametrize(("rows", "columns"), [(7, 11), (11, 7)])
def test_the_error_measures_agree_with_minisom(rows, columns):
    samples = square(count=800, dimensions=4)
    som, peer = KohonenMap(rows=rows, columns=columns).fit(samples), MiniSom(rows, columns, 4)
    peer._weights = som.weights_
    found = measure_fit(som.map_, samples)
    assert found.quantisation_error == pytest.approx(peer.quantization_error(samples))
    assert found.topographic_error == pytest.approx(peer.topographic_error(samples)) != 0
    assert som.predict(samples).tolist() == [list(peer.winner(sample)) for sample in samples]


@pytest.mark.parametrize("lattice", ["rectangular", "hexagonal"])
@pytest.mark.parametrize("neighbourhood", ["uniform", "gaussian"])
@pytest.mark.parametrize(("rows", "columns"), [(7, 11), (11, 7)])
def test_rows_and_columns_are_never_swapped(rows, columns, lattice, neighbourhood):
    samples = square() * [11, 7]
    som = KohonenMap(rows=rows, columns=columns, lattice=lattice, neighbourhood=neighbourhood, start="pca").fit(samples)
    assert som.weights_.shape == (rows, columns, 2)
    assert som.predict(som.weights_.reshape(-1, 2)).tolist() == list(map(list, np.ndindex(rows, columns)))
    assert measure_fit(som.map_, samples).topographic_error < 0.02
    lengths = np.linalg.norm(np.subtract(*som.map_.lattice.centres[som.map_.edges.T]), axis=1)
    assert lengths == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "links"),
    [
        ({"topology": "torus"}, {4}),
        ({"topology": "torus", "lattice": "hexagonal"}, {6}),
        ({"topology": "ring"}, {2}),
        ({"topology": "chain"}, {1, 2}),
    ],
)
def test_topologies_join_the_right_neurons(options, links):
    lattice = Lattice.of(MapSettings(rows=4, columns=5, **options))
    assert set(np.bincount(lattice.edges.ravel())) == links
    assert set(lattice.hops(*lattice.edges.T)) == {1}
    run = kohonen_run(square(), MapSettings(rows=4, columns=5, radius=1, **options))
    before = run.start()
    after = run.advance(before, 1)
    moved = np.flatnonzero((after.weights != before.weights).any(axis=0))
    assert moved.tolist() == np.flatnonzero(lattice.hops(np.full(20, after.update.winner), np.arange(20)) <= 1).tolist()
    assert moved.tolist() == after.update.neighbours.tolist()


def test_the_flat_start_lies_along_the_two_largest_components():
    samples = np.random.default_rng(0).normal(size=(2000, 20)) * np.where(np.arange(20) == 13, 9, 0.1)
    samples[:, 4] *= 40
    run = kohonen_run(samples, MapSettings(rows=5, columns=9, start="pca"))
    sheet = run.map(run.start()).weights.reshape(5, 9, 20)
    assert np.abs(sheet[0, -1] - sheet[0, 0]).argmax() == 13
    assert np.abs(sheet[-1, 0] - sheet[0, 0]).argmax() == 4


@pytest.mark.parametrize("samples", [square(count=1), square(dimensions=1), np.ones((5, 3)), square() * [1, 0]])
@pytest.mark.parametrize(
    "options", [{"rows": 1, "columns": 1}, {"rows": 1}, {"columns": 1, "batch_passes": 1}, {"start": "pca"}, None]
)
def test_degenerate_maps_and_samples_work(samples, options):
    learner = (KohonenMap(steps=50, **options) if options else GrowingMap(steps=500)).fit(samples)
    assert np.isfinite([*learner.weights_.ravel(), measure_fit(learner.map_, samples).quantisation_error]).all()
    assert np.isfinite(u_matrix(learner.map_)).all()


@pytest.mark.parametrize("samples", [[], [[1, np.nan]], [[np.inf]], [["a"]]])
def test_wrong_samples_are_refused(samples):
    with pytest.raises(RetinaError):
        KohonenMap().fit(samples)


def test_memory_stays_near_the_size_of_the_samples():
    samples = square(count=20_000, dimensions=50)
    KohonenMap(batch_passes=1).fit(samples[:9]).predict(samples[:9])
    tracemalloc.start()
    KohonenMap(rows=40, columns=40, batch_passes=1).fit(samples).predict(samples)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * samples.nbytes  # samples × neurons alone would be 32 times


def test_the_number_of_threads_does_not_change_the_map():
    script = (
        "import hashlib, numpy as np, retina_app as r; x = np.random.default_rng(0).random((3000, 200))\n"
        "for o in {'batch_passes': 4}, {'steps': 500}:\n"
        "    print(hashlib.sha1(r.KohonenMap(**o).fit(x).weights_).hexdigest())"
    )
    one, many = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"OPENBLAS_NUM_THREADS": n})
        for n in "14"
    )
    assert one == many


@pytest.mark.parametrize(
    "make",
    [
        lambda x: kohonen_run(x, MapSettings(steps=3000)),
        lambda x: GrowingMapTraining(x, GrowthSettings(steps=3000, birth_every=20)),
    ],
)
def test_strides_never_change_a_map(make):
    *_, stepped = make(square()).snapshots(stride=lambda now: 1 + now.step % 37)
    assert np.array_equal(stepped.weights, make(square()).finish().weights)


@pytest.mark.parametrize("seed", range(10))
def test_a_growing_map_has_one_piece_per_cluster(seed):
    growth_state = GrowingMap(max_neurons=60, seed=seed).fit(SHAPES["clusters"].points(2000))
    assert pieces(growth_state.map_) == len(CLUSTER_CENTRES)
    assert np.linalg.norm(growth_state.weights_[:, None] - CLUSTER_CENTRES, axis=2).min(axis=1).max() < 0.14
    assert 50 < len(growth_state.weights_) == 2 + growth_state.births_ - growth_state.deaths_ <= 60


def test_a_growing_map_follows_samples_that_move_away():
    settled = GrowingMapTraining(square() * 0.3, GrowthSettings()).finish()
    run = GrowingMapTraining(square() * 0.3 + 0.7, GrowthSettings(), settled)
    moved = run.map(run.finish())
    assert moved.weights.min() > 0.7
    assert moved.deaths > settled.deaths + 30
    assert len(moved.weights) > 50


@pytest.mark.parametrize("dimensions", [3, 40])
def test_winners_are_exact_however_the_work_is_shared_out(dimensions):
    samples = square(count=10_007, dimensions=dimensions)
    som = KohonenMap(rows=30, columns=30, steps=500).fit(samples)
    distances = cdist(samples, som.map_.weights)
    np.testing.assert_allclose(measure_fit(som.map_, samples).distances, distances.min(axis=1), atol=1e-6)


@pytest.mark.parametrize(
    ("dimensions", "options"),
    [
        (2, {"max_neurons": 60, "birth_every": 10, "patience": 1.2}),
        (3, {"max_neurons": 12, "birth_every": 10, "patience": 1.5, "rate": 0.2, "neighbour_rate": 0.03}),
        (2, {"max_neurons": 30, "birth_every": 20, "max_age": 1, "patience": 1e9}),
        (5, {"max_neurons": 30, "birth_every": 15, "max_age": 4, "patience": 0.5, "lenient": False}),
        (5, {"max_neurons": 30, "birth_every": 15, "patience": 0.1, "max_age": 2}),
    ],
)
def test_the_growing_kernel_matches_the_naive_rule(dimensions, options):
    settings = GrowthSettings(steps=1500, seed=4, **options)
    run = GrowingMapTraining(square(1, 600, dimensions), settings)
    neurons, death_sites = oracles.growing_gas(run.points.astype(float), run.start().weights.T.astype(float), settings)
    growth_state = run.finish()
    np.testing.assert_allclose(growth_state.weights.T, [each.w for each in neurons], atol=1e-5)
    np.testing.assert_allclose(
        growth_state.statistics.T, [(each.error, each.utility, each.born) for each in neurons], rtol=1e-3
    )
    links = [[a, neurons.index(other), age] for a, each in enumerate(neurons) for other, age in each.links.items()]
    assert growth_state.links.tolist() == sorted(link for link in links if link[0] < link[1])
    assert growth_state.deaths == len(death_sites) > 0


@pytest.mark.parametrize("lattice", ["rectangular", "hexagonal"])
def test_the_gaussian_has_a_sigma_of_three_quarters_of_the_radius_and_ends_at_three(lattice):
    settings = MapSettings(rows=12, columns=13, lattice=lattice, neighbourhood="gaussian", radius=2, rate=0.5)
    run = kohonen_run(square(), settings)
    before = run.map(run.start())
    after = run.map(run.advance(run.start(), 1))
    away = np.linalg.norm(run.lattice.centres - run.lattice.centres[after.update.winner], axis=1)
    h = np.exp(-(away**2) / (2 * 1.5**2)) * (away <= 4.5)
    expected = 0.5 * h[:, None] * (square()[after.update.sample] - before.weights)
    np.testing.assert_allclose(after.weights - before.weights, expected, atol=1e-6)
