"""What a trained map tells: its quality, its groups, the place of new rows, and its two classic uses."""

import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn import datasets, metrics, preprocessing

from retina_app import (
    GrowingMap,
    KohonenMap,
    RetinaError,
    load_model,
    load_project,
    load_table,
    map_recipe,
    noise_sweep,
)
from retina_app.analysis.columns import Columns
from retina_app.analysis.map_analysis import Tour
from retina_app.analysis.samples import from_points
from retina_app.colours import LIGHT
from retina_app.formats.charts.cells import DISC, CellLayout
from retina_app.formats.charts.map_chart import TINT
from retina_app.learning.maps.growing_training import GrowingMapTraining
from retina_app.learning.maps.lattice import Lattice
from retina_app.learning.maps.runs import kohonen_run
from retina_app.learning.maps.settings import GrowthSettings
from retina_app.project.file import save_project
from retina_app.sketch import Box, mixed
from retina_app.sources.cities import CITIES
from retina_app.sources.picture import repainted
from retina_app.sources.shapes import SHAPES

from helpers import ROOT
from helpers.tables import CENTRES, rows_of, texts_of, write_towns


@pytest.mark.parametrize("passes", [0, 20])
def test_the_analysis_recipe_tears_less_than_the_course(passes):
    X = preprocessing.scale(datasets.load_wine().data)
    errors = {}
    for name in "course", "analysis":
        maps = [map_recipe(name, rows=7, columns=10, seed=seed, batch_passes=passes).fit(X) for seed in range(4)]
        errors[name] = np.mean([(each.quantisation_error(), each.topographic_error()) for each in maps], axis=0)
    assert errors["analysis"][1] < 0.7 * errors["course"][1]
    assert errors["analysis"][0] < 1.3 * errors["course"][0]


def test_a_glimpse_of_the_samples_gives_as_good_a_batch_map_in_any_strides():
    X = SHAPES["surface"].points(6000)
    quick, full = (map_recipe("analysis", rows=6, columns=6, batch_passes=10, glimpse=n).fit(X) for n in (15, 0))
    assert 0 < abs(quick.quantisation_error() / full.quantisation_error() - 1) < 0.03
    *_, stepped = (run := kohonen_run(X, quick.settings)).snapshots(stride=lambda _: 1)
    assert np.array_equal(run.map(stepped).weights, quick.map_.weights)


@pytest.mark.parametrize(
    ("count", "options", "size"),
    [
        (16, {}, (4, 5)),
        (210, {}, (7, 10)),
        (10**6, {}, (20, 30)),
        (210, {"columns": 6}, (12, 6)),
        (210, {"topology": "torus", "lattice": "hexagonal"}, (8, 9)),
        (20, {"topology": "ring"}, (1, 80)),
    ],
)
def test_an_automatic_size_follows_the_data(count, options, size):
    assert map_recipe("analysis", **options).settings.sized_for(count).shape == size


def test_a_line_is_sized_by_one_number(retina):
    sizes = {}, {"columns": 300}, {"rows": 7}, {"rows": 4, "columns": 10}
    assert [KohonenMap(topology="ring", **size).settings.shape[1] for size in sizes] == [100, 300, 7, 40]
    assert KohonenMap(topology="chain", columns=400).set_params(topology="sheet").settings.shape == (20, 20)
    assert json.loads(retina("map square --topology ring --columns 90 --steps 9 --json").stdout)["neurons"] == 90
    assert "from 1 to 100," in retina("map square --columns 101").stderr


def test_a_growing_map_fills_up_in_many_dimensions_and_still_follows():
    X = datasets.load_digits().data
    growth_state = GrowingMapTraining(X, GrowthSettings()).finish()
    assert growth_state.weights.shape[1] >= 58 > 50 > len(GrowingMap(lenient=False).fit(X).weights_)
    moved = (run := GrowingMapTraining(X + 30, GrowthSettings(), growth_state)).map(run.finish())
    assert len(moved.weights) >= 55
    assert moved.weights.min() > 25


def test_a_growing_map_of_the_first_release_replays_by_its_own_rule():
    result = load_project(ROOT / "tests/samples/growing-digits-1.0.0.retina").map
    assert not result.plan.settings.lenient
    assert len(result.map.weights) < 20
    np.testing.assert_allclose(result.plan.run().finish().weights, result.growth_state.weights, atol=1e-5)


@pytest.mark.parametrize("options", [{}, {"lattice": "hexagonal"}, {"topology": "torus"}, {"topology": "ring"}])
def test_the_u_matrix_averages_over_the_neurons_one_hop_away(options):
    som = KohonenMap(rows=4, columns=5, steps=300, **options).fit(SHAPES["square"].points(100))
    neurons = np.arange(20)
    touching = som.map_.lattice.hops(neurons[:, None], neurons) == 1
    expected = (cdist(som.map_.weights, som.map_.weights) * touching).sum(axis=1) / touching.sum(axis=1)
    np.testing.assert_allclose(som.u_matrix().ravel(), expected)


def test_groups_are_proposed_described_and_can_be_recut():
    som = map_recipe("analysis").fit(table := write_towns())
    groups = som.groups()
    assert [each.size for each in groups] == [20] * 3
    assert som.clusters().shape == som.hits().shape == (5, 8)
    for group in groups:
        ((kind, _),), first = group.classes, group.traits[0]
        column = list(CENTRES).index(kind)
        own = table.numbers[column::3, 2 + column]
        assert first.column == table.names[2 + column]
        assert "high" in str(first)
        assert (first.mean, first.overall) == pytest.approx((own.mean(), table.numbers[:, 2 + column].mean()))
    for count in 1, 2, 7, 25:
        assert sorted(set(som.clusters(count).ravel())) == list(range(1, count + 1))
        assert min(each.size for each in som.groups(count)) > 0
    for wrong in 0, 31, 2.5:
        with pytest.raises(RetinaError, match="1 to"):
            som.clusters(wrong)


@pytest.mark.parametrize("learner", [map_recipe("analysis"), GrowingMap()])
def test_four_clusters_make_four_groups(learner):
    X = SHAPES["clusters"].points(2000)
    groups = learner.fit(X).clusters().ravel()[learner.transform(X).argmin(axis=1)]
    assert metrics.adjusted_rand_score((X > 0.5) @ [1, 2], groups) == 1


@pytest.mark.parametrize("X", [[[1.0]], [[1, 2]] * 5, [[0, 0], [1, 1]], [[0, 0], [0, 1], [1, 0], [1, 1]]])
@pytest.mark.parametrize("learner", [map_recipe("analysis"), GrowingMap(steps=500), KohonenMap(rows=1, columns=1)])
def test_the_smallest_data_still_has_a_chart(learner, X):
    assert sum(each.size for each in learner.fit(X).groups()) == len(X)
    assert texts_of(learner._repr_svg_())


@pytest.mark.parametrize("hexagonal", [False, True])
def test_borders_and_slices_are_where_they_should_be(hexagonal):
    lattice, groups = Lattice(4, 5, hexagonal), np.random.default_rng(0).integers(3, size=20)
    cells = CellLayout.of(lattice, Box(3, 7, 311, 207))
    parted = lattice.edges[np.subtract(*groups[lattice.edges.T]) != 0]
    middles = cells.borders(groups).mean(axis=1)
    assert len(middles) == len(parted)
    assert cdist(middles, cells.centres[parted].mean(axis=1)).min(axis=0).max() < 1e-6
    x, y = cells.wedge(7, 0.1, 0.45).T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(0.35 * cells.width * cells.height)


def test_a_mixed_cell_is_drawn_mixed_however_many_rows_there_are():
    svg = (
        KohonenMap(rows=1, columns=1, steps=9)
        .fit(SHAPES["square"].points(400), ["a<&\1", "b", "b", "b"] * 100)
        ._repr_svg_()
    )
    polygons = ElementTree.fromstring(svg).iterfind("{*}polygon")
    fills = [each.get("fill") for each in polygons if len(each.get("points").split()) != len(DISC)]
    assert fills[:2] == [mixed(LIGHT.card, LIGHT.nth(index), TINT) for index in (1, 0)]
    assert {"400", "a<& ", "b"} <= set(texts_of(svg))


def test_a_row_has_a_name_and_a_class():
    table = write_towns()
    assert Columns.choose(table) == Columns((2, 3, 4), 1, 0)
    assert Columns.choose(table, label="town").name is None
    assert {"t17", "wet", "kind"} <= set(texts_of(map_recipe("analysis", rows=6, columns=9).fit(table)._repr_svg_()))


def test_the_command_and_the_library_give_the_same_figure_and_rows(retina, qapp):
    write_towns()
    Path("towns.csv").write_text(Path("towns.csv").read_text() + "=gap,hot,,1,\n")
    found = retina("map towns.csv --clusters 3 --figure a.svg --annotated a.csv --links l.csv --json")
    som = map_recipe("analysis").fit(load_table("towns.csv"))
    som.save_figure("b.svg", clusters=3, title="towns · 5×8, analysis")
    som.save_rows("b.csv", clusters=3)
    *rows, gap = rows_of("a.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert len(rows_of("l.csv")) == 5 * 7 + 4 * 8
    assert texts_of(Path("a.svg").read_text("utf-8"))[0] == texts_of(Path("b.svg").read_text("utf-8"))[0]
    for name in "a.svg", "b.svg":
        assert "Group 3 · 20 samples" in texts_of(Path(name).read_text("utf-8"))
    assert [int(row["group"]) for row in rows] == json.loads(found.stdout)["clusters"]
    assert [list(row.values())[:2] for row in rows[:2]] == [["t0", "wet"], ["t1", "hot"]]
    assert (gap["town"], gap["rain"], gap["heat"], gap["group"]) == ("'=gap", "", "1", "")


def test_new_rows_are_matched_by_name_and_scaled_as_the_first(retina):
    write_towns()
    retina("map towns.csv --clusters 2 --annotated own.csv --out m.retina")
    own = rows_of("own.csv")[3:9:3]  # two wet towns: standardised on their own, they would fly apart
    lines = [f"{row['height']};9;{row['rain']};{row['heat']};n{k}" for k, row in enumerate(own)]
    Path("new.csv").write_text("\n".join(["Height;group;RAIN;heat;town", lines[0], "1;9;;;gap", lines[1]]))
    placed = json.loads(retina("place m.retina new.csv --out p.csv --json").stdout)
    places = [[int(row["row"]), int(row["column"])] for row in own]
    assert placed["winners"] == [places[0], None, places[1]]
    assert placed["guesses"] == ["wet", None, "wet"]
    assert [(row["group"], row["map group"]) for row in rows_of("p.csv")[::2]] == [("9", row["group"]) for row in own]
    assert retina("place m.retina new.csv").stdout.startswith(f"n0: row {places[0][0]}, column")
    assert load_model("m.retina").clusters().max() == 2
    assert load_model("m.retina").predict(load_table("new.csv"))[::2].tolist() == places


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("snow,hail,wind\n1.5,2,3\n", "no column “rain”"),
        ("rain,heat,height\n1.5,warm,3\n2.5,cold,4\n", "“heat” holds text"),
        ("rain,heat,heat,height\n1.5,2,3,4\n", "Several columns"),
        ("1.5,2.5\n3.5,4\n", "2 dimensions, not 3"),
    ],
)
def test_rows_that_cannot_be_placed_are_refused(retina, text, cause):
    map_recipe("analysis", steps=50).fit(write_towns()).save("m.retina")
    Path("new.csv").write_text(text)
    refusal = retina("place m.retina new.csv")
    assert refusal.exit_code == 2
    assert cause in refusal.stderr
    assert "new.csv" in refusal.stderr


def test_a_table_with_no_header_takes_back_its_own_rows_in_any_form(retina):
    values = np.column_stack([write_towns().numbers[:, 2:], np.arange(60) % 3])
    np.savetxt("t.csv", values, "%g", ",")
    np.savetxt("bare.csv", values[:, :3], "%g", ",")
    retina("map t.csv --annotated a.csv --out m.retina")
    expected = [[int(row["row"]), int(row["column"])] for row in rows_of("a.csv")]
    for name in "t.csv", "bare.csv", "a.csv":
        assert json.loads(retina(f"place m.retina {name} --json").stdout)["winners"] == expected


def test_a_map_keeps_its_table_when_the_project_moves_on(retina):
    write_towns()
    retina("map towns.csv --annotated a.csv --out m.retina")
    project = load_project("m.retina")
    assert project.map.plan.samples.table is project.table_source.table
    save_project(replace(project, sources={}), "n.retina")
    load_model("n.retina").save_rows("b.csv")
    assert rows_of("a.csv") == rows_of("b.csv")


def test_a_labelled_map_is_a_recogniser(digits, retina):
    grey, y = datasets.load_digits(return_X_y=True)
    X = (grey >= 8).reshape(-1, 8, 8)
    som = map_recipe("analysis").fit(X[::2], y[::2])
    assert som.score(X[1::2], y[1::2]) > 0.85
    assert np.mean(som.fitted().verdicts(X).best == som.classify(X)) > 0.999
    sweep = noise_sweep([map_recipe("analysis").fit(digits)], digits, [0, 0.3], trials=20)
    assert sweep.shares["right"][0, 0] == 1 > sweep.accuracy[0, 1]
    retina("map digits --steps 3000 --out m.retina")
    assert json.loads(retina("place m.retina digits --json").stdout)["guesses"] == digits.labels


@pytest.mark.parametrize("seed", range(3))
def test_a_ring_finds_a_tour_close_to_the_shortest(seed):
    cities = np.random.default_rng(seed).random((8, 2))
    tour, gaps = Tour.of(map_recipe("tour").fit(cities).map_, from_points(CITIES, cities)), cdist(cities, cities)
    orders = np.array([(0, *rest) for rest in permutations(range(1, 8))])
    shortest = gaps[orders, np.roll(orders, 1, axis=1)].sum(axis=1).min()
    assert sorted(tour.order) == list(range(8))
    assert shortest - 1e-9 < tour.length < 1.05 * shortest


def test_a_picture_is_mapped_by_its_colours(retina, qapp):
    picture = np.array([[(200, 30, 30), (20, 160, 60)], [(10, 40, 220), (250, 250, 0)]], np.uint8)
    Image.fromarray(picture := picture.repeat(20, axis=0).repeat(30, axis=1)).save("p.png")
    assert json.loads(retina("map p.png --out p.retina --figure f.png --json").stdout)["columns"][0] == "red"
    result = load_project("p.retina").map
    assert np.abs(repainted(result.map, result.plan.samples.picture) - picture.astype(int)).max() <= 2
    assert json.loads(retina("map p.png --size 5x6 --ink dark --steps 9 --json").stdout)["dimensions"] == 30


def test_long_rows_of_pixels_are_drawings_unless_columns_are_chosen(retina):
    pixels = np.zeros((12, 28, 28), int)
    for k, each in enumerate(pixels):
        each[4:24, 6 + k : 9 + k] = 255
    np.savetxt("m.csv", np.column_stack([np.arange(12) % 3, pixels.reshape(12, -1)]), "%d", ",")
    retina("map m.csv --steps 9 --samples 12 --out a.retina")
    retina("map m.csv --steps 9 --standardise --out b.retina")
    assert load_project("a.retina").map.plan.samples.retina == (28, 28)
    assert load_project("b.retina").table_source.table
