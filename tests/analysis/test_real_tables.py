"""Maps of tables as people have them: with gaps, categories, long tails, codes, and sometimes no groups."""

import json
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn import datasets, metrics
from sklearn.model_selection import cross_val_score

from retina_app import GrowingMap, KohonenMap, RetinaError, load_model, load_project, load_table, map_recipe
from retina_app.analysis.clustering import k_means, measure_group_evidence, nearest_centres, silhouette
from retina_app.analysis.colouring import Colouring
from retina_app.analysis.columns import Columns, describe_columns
from retina_app.analysis.groups import Trait
from retina_app.analysis.map_fit import measure_fit
from retina_app.colours import LIGHT
from retina_app.formats.charts.map_chart import TINT
from retina_app.learning.maps.runs import kohonen_run
from retina_app.learning.maps.settings import MapSettings
from retina_app.learning.maps.space import column_ranges
from retina_app.sketch import mixed
from retina_app.table import Table

from helpers import oracles
from helpers.tables import rows_of, texts_of, write_towns

LEARNERS = [
    lambda **options: map_recipe("analysis", steps=3000, **options),
    lambda **options: map_recipe("analysis", batch_passes=10, **options),
    lambda **options: GrowingMap(steps=6000, birth_every=50, **options),
]


def with_gaps(X, share):
    return np.where(np.random.default_rng(1).random(X.shape) < share, np.nan, X)


def blobs(count=150, dimensions=6, centres=3):
    return datasets.make_blobs(count, dimensions, centers=centres, random_state=2)


def shops():
    """Two kinds of shop, with a long tail in `sales`, a gap, a code and two columns of categories."""
    random, is_large = np.random.default_rng(0), np.arange(120) % 2 == 1
    frame = pd.DataFrame(
        {
            "kind": np.where(is_large, "mall", "corner"),
            "zip": random.integers(10_000, 99_999, 120),
            "sales": np.exp(random.normal(4 + 4 * is_large)).round(1),
            "staff": random.normal(5 + 20 * is_large).round(1),
            "floors": random.normal(2 + 6 * is_large, 0.5).round(1),
            "parking": is_large,
            "street": np.where(is_large, "ring road", random.choice(["high", "side"], 120)),
        },
        index=pd.Index([f"s{row}" for row in range(120)], name="shop"),
    )
    frame.loc["s4", "staff"] = np.nan
    frame.to_csv("shops.csv")
    return frame


def test_an_unknown_value_neither_counts_in_the_distance_nor_moves_a_weight():
    samples = with_gaps(np.random.default_rng(0).random((60, 5)), 0.2)
    run = kohonen_run(samples, MapSettings(rows=3, columns=4, steps=200, schedule="constant", radius=1))
    weights = run.map(run.start()).weights.reshape(3, 4, 5).copy()
    for step in range(200):
        x = oracles.pick(0, step, samples)
        row, column = np.unravel_index(np.nansum((weights - x) ** 2, axis=2).argmin(), (3, 4))
        near = weights[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        near += 0.3 * np.nan_to_num(x - near)
    np.testing.assert_allclose(run.map(run.finish()).weights, weights.reshape(12, 5), atol=1e-5)


def test_a_batch_pass_takes_the_mean_of_the_known_values():
    samples = with_gaps(np.random.default_rng(0).random((40, 4)), 0.2)
    som = KohonenMap(rows=1, columns=1, batch_passes=1).fit(samples)
    np.testing.assert_allclose(som.weights_.ravel(), np.nanmean(samples[np.isnan(samples).sum(1) <= 2], 0), atol=1e-6)


def test_distances_with_gaps_are_those_of_scikit_learn():
    X = with_gaps(blobs()[0], 0.2)
    som = KohonenMap(rows=4, columns=5, steps=500).fit(X)
    expected = metrics.pairwise.nan_euclidean_distances(X, som.map_.weights)
    fit = measure_fit(som.map_, X)
    np.testing.assert_allclose(som.transform(X), expected, atol=1e-6)
    np.testing.assert_allclose(fit.distances, expected.min(axis=1), atol=1e-5)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("supervised", [False, True])
def test_rows_with_gaps_are_learned_saved_and_replayed(learner, supervised):
    X, y = blobs()
    X = with_gaps(X, 0.15)
    X[0, 1:], X[0, 0] = np.nan, 1
    som = learner(standardise=True, supervised=supervised).fit(X, y)
    assert som.hits().sum() == np.count_nonzero(np.isnan(X).sum(axis=1) <= 3) < 150
    assert som.score(X, y) > 0.95
    som.save("m.retina")
    assert np.array_equal(load_model("m.retina").classify(X), som.classify(X))
    result = load_project("m.retina").map
    assert np.array_equal((run := result.plan.run()).map(run.finish()).weights, som.map_.weights)


def test_rows_with_gaps_can_be_left_out(retina):
    shops()
    counts = [
        json.loads(retina(f"map shops.csv --steps 9 --json {flag}").stdout)["samples"] for flag in ("", "--whole-rows")
    ]
    assert counts == [120, 119]


def test_a_supervised_map_learns_the_class_and_places_rows_without_it():
    random = np.random.default_rng(0)
    y = np.arange(400) % 2
    X = np.column_stack([y + random.normal(0, 0.15, 400), random.normal(0, 2, (400, 3))])
    scores = [map_recipe("analysis", rows=4, columns=4, supervised=it).fit(X, y).score(X, y) for it in (False, True)]
    assert scores[0] < 0.65
    assert scores[1] > 0.75
    with pytest.raises(RetinaError, match="needs classes"):
        KohonenMap(supervised=True).fit(X)


def test_only_a_supervised_map_is_outdated_by_other_classes():
    X, y = blobs()
    for supervised in False, True:
        plan = KohonenMap(steps=9, supervised=supervised).fit(X, y)._result.plan
        assert plan.learns(replace(plan.samples, labels=plan.samples.labels[::-1])) != supervised


def arm():
    angles = np.random.default_rng(0).uniform(0.3, 1.5, (2000, 2))
    hand = np.exp(1j * angles[:, 0]) + np.exp(1j * angles.sum(axis=1))
    return pd.DataFrame({"shoulder": angles[:, 0], "elbow": angles[:, 1], "x": hand.real, "y": hand.imag})


@pytest.mark.parametrize("hidden", [["x", "y"], ["shoulder", "elbow"]])
def test_a_map_of_an_arm_predicts_angles_from_positions_and_back(retina, hidden):
    truth = arm()
    truth.to_csv("arm.csv", index=False)
    (given := truth.drop(columns=hidden)[:50]).to_csv("given.csv", index=False)
    retina("map arm.csv --out m.retina")
    placed = retina("place m.retina given.csv --json --out p.csv")
    filled = pd.DataFrame(json.loads(placed.stdout)["filled"])
    assert list(filled) == hidden
    assert np.abs(filled - truth[hidden][:50]).to_numpy().mean() < 0.05
    assert f"Read from the map: {', '.join(hidden)}." in placed.stderr
    np.testing.assert_allclose(pd.read_csv("p.csv")[hidden], filled)
    som = load_model("m.retina")
    np.testing.assert_allclose(som.fill(given)[hidden], filled)
    np.testing.assert_allclose(som.fill(given.reindex(columns=list(truth)).to_numpy()), som.fill(given)[list(truth)])


def test_fill_changes_nothing_but_the_gaps():
    frame = shops()
    som = map_recipe("analysis").fit(frame, use=["sales", "staff", "street", "parking"])
    frame["parking"] = frame["parking"].astype(object)
    frame.loc["s1", ["street", "parking"]] = None
    filled = som.fill(frame)
    assert filled.loc["s4", "staff"] == pytest.approx(5, abs=2)
    assert filled.loc["s1", ["street", "parking"]].tolist() == ["ring road", True]
    assert filled.drop(["s1", "s4"]).astype(str).equals(frame.drop(["s1", "s4"]).astype(str))
    assert np.isnan(frame.loc["s4", "staff"])


def test_a_column_of_categories_weighs_one_column_and_describes_groups(retina):
    shops()
    said = retina("map shops.csv --use staff,street,parking --clusters 2 --out m.retina --means means.csv").stdout
    samples = load_project("m.retina").map.plan.samples
    variances = np.nanvar(samples.values, axis=0)
    assert [variances[0], variances[1:4].sum(), variances[4:].sum()] == pytest.approx([1, 1, 1])
    assert "street: ring road, 100\xa0% (all: 50\xa0%)" in said
    assert "Learned: staff; street, parking (categories)." in said
    assert sorted(float(row["parking = True"]) for row in rows_of("means.csv")) == pytest.approx([0, 0.5, 1])
    Path("new.csv").write_text("staff,street,parking\n25,lane,TRUE\n,side,\n5,high,\n")
    assert json.loads(retina("place m.retina new.csv --json").stdout)["guesses"] == ["mall", None, "corner"]


def test_a_survey_is_mapped_on_all_its_answers():
    random = np.random.default_rng(0)
    answers = {f"q{k}": random.choice(["yes", "no", "maybe", "NA"], 200) for k in range(4)}
    som = map_recipe("analysis", steps=500).fit(pd.DataFrame({"age": random.integers(18, 80, 200), **answers}))
    assert som.feature_names_in_.tolist() == ["age", *answers]
    assert som.weights_.shape[-1] == 1 + 4 * 3
    assert len(som.groups()) == 1


def test_a_long_tail_is_learned_on_a_log_scale_and_described_in_its_own_units(retina):
    frame = shops()
    said = json.loads(retina("map shops.csv --use sales --clusters 2 --json").stdout)
    assert said["log_scale"] == ["sales"]
    assert metrics.adjusted_rand_score(frame.kind, said["clusters"]) > 0.8
    means = frame.sales.groupby(said["clusters"]).mean().tolist()
    assert [group["traits"][0]["mean"] for group in said["groups"]] == pytest.approx(means)
    linear = json.loads(retina("map shops.csv --use sales --clusters 2 --log none --json").stdout)
    assert metrics.adjusted_rand_score(frame.kind, linear["clusters"]) < 0.2


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        (Trait("a", 2005.3, 2004.52), "a: high, 2005.3 (all: 2004.52)"),
        (Trait("a", 274.4, 2200.2, stands_out=False), "a: 274 (all: 2200)"),
        (Trait("a", 101.26, 100, stands_out=False), "a: average, 101.3 (all: 100)"),
        (Trait("a", 0.0001234, 0.00567), "a: low, 0.000123 (all: 0.00567)"),
    ],
)
def test_a_description_gives_true_figures(trait, words):
    assert str(trait) == words


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, "codes") for name in ["Code postal", "ZipCode", "country_code", "Région"]),
        *((name, "identifiers") for name in ["customerID", "Order number", "ID_client"]),
        *((name, "years") for name in ["Year", "Année de naissance", "YearBuilt"]),
        ("sampling date", "dates"),
        *((name, None) for name in ["lines of code", "sales per year", "years", "number of rooms", "width", "update"]),
    ],
)
def test_whole_numbers_that_measure_nothing_are_left_unticked(name, reason):
    table = Table([name, "b"], np.array([[2001, 1.5], [1987, 2], [2001, 7]]))
    left_out = [f"Not learned: {name} ({reason})."] if reason else []
    assert describe_columns(table, Columns.choose(table))[1:] == left_out
    assert Columns.choose(table, [name]).measures == (0,)


def test_a_data_frame_gives_the_map_of_its_file(retina, qapp):
    frame = shops()
    said = retina("map shops.csv --figure a.svg").stdout
    retina("map shops.csv --figure a.png")
    som = map_recipe("analysis").fit(frame)
    som.save_figure("b.svg", title="shops · 6×9, analysis")
    assert np.array_equal(som.weights_, map_recipe("analysis").fit(load_table("shops.csv")).weights_)
    assert np.array_equal(som.weights_, map_recipe("analysis").fit(frame.drop(columns="kind"), frame.kind).weights_)
    assert said.splitlines()[3:] == som.describe().splitlines()[3:]
    assert "Not learned: shop (names); kind (classes); zip (codes); parking, street (text)." in said
    first, second = (texts_of(Path(name).read_text("utf-8")) for name in ("a.svg", "b.svg"))
    assert [text for text in first if "learned" not in text] == [text for text in second if "learned" not in text]
    assert any("Learned: sales (log scale); staff, floors." in text for text in second)
    assert Image.open("a.png").getpixel((1900, 5)) == (255, 255, 255)


def test_errors_name_their_row():
    X, y = blobs(20)
    som = KohonenMap(steps=9).fit(X, y)
    for missing in None, np.nan, pd.NA:
        with pytest.raises(RetinaError, match="label of row 2 is missing"):
            KohonenMap().fit(X[:3], np.array(["a", missing, "b"], object))
    X[6] = np.nan
    with pytest.raises(RetinaError, match="Row 7 has no value"):
        som.classify(X)
    X[3, 1] = np.inf
    with pytest.raises(RetinaError, match="Row 4 holds an infinite"):
        som.fit(X)
    with pytest.raises(RetinaError, match="row 3 has “1,5”"):
        som.fit(pd.DataFrame({"a": ["0.5", "2", "1,5", *"123456789"]}))


@pytest.mark.parametrize("som", [KohonenMap(steps=200), GrowingMap(steps=200)])
def test_scikit_learn_cannot_take_neurons_for_classes(som):
    with pytest.raises(AttributeError, match="Leave scoring to its own score"):
        cross_val_score(som, *blobs(), cv=2, scoring="accuracy", error_score="raise")


def test_the_silhouette_is_that_of_scikit_learn():
    X, _ = blobs(80, centres=5)
    *_, centres = islice(k_means(X, np.ones(80)), 7)
    groups = nearest_centres(X, centres)
    assert silhouette(metrics.pairwise_distances(X), groups) == pytest.approx(metrics.silhouette_score(X, groups))


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (lambda random: random.normal(size=(200, 4)) + random.normal(size=(200, 1)), 1),
        (lambda random: with_gaps(random.normal(size=(200, 6)), 0.2), 1),
        (lambda random: random.random((200, 2)), 1),
        (lambda random: random.exponential(size=(200, 3)), 1),
        (lambda random: random.integers(1, 6, (200, 3)), 1),
        (lambda random: np.ones((5, 2)), 1),
        (lambda random: with_gaps(blobs(200)[0], 0.1), 3),
        (lambda random: blobs(240, 2, [(7 * i, 7 * j) for i in range(4) for j in range(3)])[0], 12),
    ],
)
def test_groups_are_proposed_only_where_there_are_some(make, count):
    assert measure_group_evidence(make(np.random.default_rng(3))).proposed == count


def test_noise_is_said_to_have_no_groups(retina):
    np.savetxt("noise.csv", np.random.default_rng(0).normal(size=(100, 3)), "%.3f", ",")
    assert "No clear groups" in retina("map noise.csv --steps 500").stdout
    assert len(json.loads(retina("map noise.csv --steps 500 --json").stdout)["groups"]) == 1


def test_any_column_colours_the_map(retina):
    frame = shops()
    retina("map shops.csv --use staff,floors --colour sales --figure a.svg --out m.retina")
    result = load_project("m.retina").map
    samples, fit = result.plan.samples, result.analysis.fit
    means = Colouring.of(samples, fit, result.colour_by).means
    assert means[fit.hits > 0] == pytest.approx(frame.sales.groupby(fit.winners).mean().to_numpy())
    assert "Mean of sales (log scale)" in texts_of(Path("a.svg").read_text("utf-8"))
    assert Colouring.of(samples, fit, samples.find_column("street")).classes == ["high", "ring road", "side"]


def test_long_class_names_wrap():
    names = [
        f"Société coopérative {word} de la haute vallée du fleuve" for word in ("agricole", "viticole", "laitière")
    ]
    X, y = blobs()
    texts = texts_of(map_recipe("analysis", steps=2000).fit(X, np.array(names)[y])._repr_svg_())
    assert set(names) <= set(texts)
    assert not any("…" in text for text in texts)


def test_the_later_rates_follow_the_first():
    X = np.random.default_rng(0).random((300, 2))
    assert np.ptp(KohonenMap(rate=0).fit(X).weights_) < 0.15
    halved = map_recipe("analysis", rate=0.15)
    assert (halved.refining_rate, halved.tuning_rate) == (0.06, 0.015)
    assert KohonenMap(rate=0.15, tuning_rate=0.1).tuning_rate == 0.1
    assert KohonenMap(rate=0).set_params(rate=0.3).settings == KohonenMap().settings
    assert halved.fit(X)._result.recipe() == "8×11, analysis, rate 0.15"


def test_the_constant_recipe_keeps_one_rate_and_one_radius(retina):
    run = kohonen_run(np.eye(2), map_recipe("constant", rate=0.4).settings)
    steps = np.arange(run.total_steps)
    assert (set(run.phases.rates(steps)), set(run.phases.radii(steps))) == ({0.4}, {2})
    assert "constant schedule" in retina("map square --recipe constant --tuning-rate 0.1").stderr


def test_every_csv_is_french_in_french(retina):
    write_towns()
    names = "annotated", "means", "filled", "winners", "weights", "links"
    retina("map towns.csv --lang fr --steps 500 " + " ".join(f"--{name} {name}.csv" for name in names))
    for name in names:
        text = Path(f"{name}.csv").read_text("utf-8-sig")
        assert ";" in text
        assert "." not in text


def test_an_evenly_filled_ring_has_no_groups():
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 400)
    evidence = measure_group_evidence(np.column_stack([np.cos(angles), np.sin(angles)]))
    assert evidence.proposed == 1
    assert "change gradually" in evidence.summary()


def test_two_near_groups_with_a_gap_between_them_count_as_two():
    centres = np.array([[0, 0], [8, 0], [0, 40], [40, 0], [40, 40]])
    values = centres.repeat(50, axis=0) + np.random.default_rng(0).normal(size=(250, 2))
    assert measure_group_evidence(values).proposed == 5


def test_a_survey_is_not_split_by_every_stray_answer():
    random = np.random.default_rng(0)
    answers = np.where(random.random((240, 4)) < 0.85, np.arange(240)[:, None] % 3, random.integers(3, size=(240, 4)))
    columns = [slice(start, start + 3) for start in range(0, 12, 3)]
    assert measure_group_evidence(np.eye(3)[answers].reshape(240, 12), columns).proposed == 3


@pytest.mark.parametrize("shape", [(1, 3), (7, 2000), (1003, 7)])
def test_the_ranges_of_columns_skip_their_gaps(shape):
    values = np.random.default_rng(0).normal(size=shape)
    values[1::5, ::2] = np.nan
    assert np.array_equal(column_ranges(values), [np.nanmin(values, axis=0), np.nanmax(values, axis=0)])


def test_three_unrelated_yes_or_no_answers_make_no_groups():
    assert measure_group_evidence(np.random.default_rng(0).integers(2, size=(100, 3)).astype(float)).proposed == 1


def test_a_missing_class_is_never_the_guess():
    kinds = np.arange(120) % 2
    values = 8 * kinds[:, None] + np.random.default_rng(0).normal(size=(120, 2))
    labels = np.where(np.arange(120) < 10, np.array(["ash", "oak"])[kinds], np.where(np.arange(120) < 60, "NA", "?"))
    assert map_recipe("analysis").fit(values, labels).classify(values).tolist() == ["ash", "oak"] * 60


@pytest.mark.parametrize("seed", range(6))
def test_a_small_group_is_not_cut_in_two_without_a_gap(seed):
    kinds = np.arange(40) % 3
    values = kinds[:, None] + np.random.default_rng(seed).random((40, 3)) / [20, 10, 1]
    assert measure_group_evidence(values).proposed == 3


def test_a_row_with_no_class_leaves_the_colours_of_the_others():
    def colours(first_class):
        rows = [f"{row % 3 + row / 100},{row % 5},{'abc'[row % 3] if row else first_class}" for row in range(30)]
        Path("t.csv").write_text("\n".join(["x,y,class", *rows]))
        map_recipe("analysis").fit(load_table("t.csv")).save_figure("t.svg")
        return set(re.findall("#[0-9a-f]{6}", Path("t.svg").read_text("utf-8")))

    assert colours("") ^ colours("a") == {mixed(LIGHT.card, LIGHT.faint, TINT)}
