"""The three learners among scikit-learn's tools, with data frames, and in a notebook."""

import inspect
import pickle
import pydoc
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, StandardScaler
from sklearn.utils import estimator_checks

from retina_app import GrowingMap, KohonenMap, Perceptron, RetinaError, load_model, map_recipe, recipe

IRIS, SPECIES = datasets.load_iris(return_X_y=True, as_frame=True)
LEARNERS = [Perceptron(max_passes=9), KohonenMap(rows=3, columns=4, steps=300), GrowingMap(steps=600, birth_every=50)]
MAPS = LEARNERS[1:]
# Left out: those that want wrong settings accepted until `fit`, scikit-learn's own exceptions and wording,
# or labels from a map's `predict`.
CHECKS = ["estimator_cloneable", "estimator_repr", "estimator_tags_renamed", "valid_tag_types", "get_params_invariance"]
DATA_CHECKS = [
    "estimators_fit_returns_self",
    "estimators_overwrite_params",
    "estimators_dtypes",
    "estimators_pickle",
    "dict_unchanged",
    "dont_overwrite_parameters",
    "fit_score_takes_y",
    "fit_idempotent",
    "fit_check_is_fitted",
    "n_features_in",
    "pipeline_consistency",
    "readonly_memmap_input",
    "f_contiguous_array_estimator",
    "methods_sample_order_invariance",
    "methods_subset_invariance",
    "transformer_general",
    "transformers_unfitted",
    "transformer_data_not_an_array",
    "fit2d_1sample",
    "fit2d_1feature",
]


@pytest.mark.parametrize("learner", MAPS, ids=repr)
def test_the_estimator_checks_that_apply_to_a_map(learner):
    for name in CHECKS + DATA_CHECKS:
        getattr(estimator_checks, f"check_{name}")(type(learner).__name__, clone(learner))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_perceptron_passes_every_estimator_check_but_those_that_want_scikit_learns_own_classes():
    results = estimator_checks.check_estimator(Perceptron(), on_fail=None)
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    assert len(results) > 40
    assert failed <= {"check_estimators_unfitted", "check_supervised_y_2d"}


def test_a_perceptron_is_searched_in_a_pipeline():
    X, y = datasets.load_digits(return_X_y=True)
    pipeline = make_pipeline(Binarizer(threshold=7), Perceptron(max_passes=5))
    search = GridSearchCV(pipeline, {"perceptron__hidden": np.array([1, 0])}, cv=3, scoring="accuracy").fit(X, y)
    assert search.best_params_ == {"perceptron__hidden": 0}
    assert search.best_score_ > 0.8


def test_maps_are_searched_and_cross_validated():
    for learner in map_recipe("analysis", steps=2000), GrowingMap(steps=5000):
        assert cross_val_score(make_pipeline(StandardScaler(), learner), IRIS, SPECIES, cv=3).min() > 0.8
    search = GridSearchCV(KohonenMap(topology="ring", steps=2000), {"columns": [2, 300]}, cv=2).fit(IRIS)
    assert search.best_estimator_.weights_.shape == (1, 300, 4)


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
def test_a_data_frames_columns_are_matched_by_name(learner):
    X = (IRIS.median() < IRIS).astype(int)
    model = pickle.loads(pickle.dumps(clone(learner).fit(X, SPECIES)))
    shuffled = X[X.columns[::-1]].assign(note="text")
    assert np.array_equal(model.predict(shuffled), model.predict(X.to_numpy()))
    assert not np.array_equal(model.predict(X), model.predict(X.to_numpy()[:, ::-1]))
    with pytest.raises(RetinaError, match="no column “sepal length"):
        model.predict(X.iloc[:, 1:])
    assert not hasattr(model.fit(X.to_numpy(), SPECIES), "feature_names_in_")


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
def test_errors_name_their_cause(learner, digits):
    model = clone(learner)
    for ask in lambda: model.predict(digits.flat), lambda: model.weights_, lambda: model.save("m.retina"):
        with pytest.raises(RetinaError, match=r"Call fit\(\) first"):
            ask()
    with pytest.raises(RetinaError, match="“town” holds text"):
        towns = pd.DataFrame({"rain": [0, 1], "town": [1, 0]})
        model.fit(towns, [0, 1]).predict(towns.assign(town=["Sfax", "Gabès"]))
    with pytest.raises(RetinaError, match="no setting “colour”"):
        model.set_params(colour=1)
    model.fit(digits.patterns, digits.labels)
    for lone in digits.flat[0], digits.patterns[0]:
        with pytest.raises(RetinaError, match="without its row axis"):
            model.predict(lone)


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
def test_help_lists_the_keywords(learner):
    assert list(inspect.signature(type(learner)).parameters) == list(learner.get_params())
    assert "seed: Fixes every random choice" in pydoc.render_doc(type(learner))
    model = clone(learner)
    model.seed = 7
    assert model.settings.seed == model.get_params()["seed"] == 7


@pytest.mark.parametrize("learner", MAPS, ids=repr)
def test_a_maps_answers_agree_with_its_weights_and_survive_saving(learner):
    X, som = IRIS.to_numpy(), clone(learner).set_params(standardise=False).fit(IRIS, SPECIES)
    distances = cdist(X, som.weights_.reshape(-1, 4))
    np.testing.assert_allclose(som.transform(X), distances)
    assert som.quantisation_error(X) == pytest.approx(distances.min(axis=1).mean()) == -som.score(X)
    assert som.hits(X[:9]).ravel().tolist() == np.bincount(distances[:9].argmin(1), minlength=len(distances.T)).tolist()
    som.save("m.retina")
    again = load_model("m.retina")
    assert again.classify(IRIS[IRIS.columns[::-1]]).tolist() == som.classify(X).tolist()
    assert repr(again) == repr(som)
    assert np.array_equal(again.clusters(), som.clusters())
    assert np.array_equal(clone(again).fit(X).weights_, som.weights_)


def test_a_map_is_untouched_by_later_changes_to_its_samples():
    som = KohonenMap(steps=500).fit(X := IRIS.to_numpy().copy())
    expected, X[:] = som.quantisation_error(X), 0
    assert som.quantisation_error() == expected


def test_a_notebook_gets_pictures(digits):
    networks = [recipe(name, max_passes=1).fit(digits.patterns, digits.labels) for name in ("constant", "handwriting")]
    for shown in digits, *networks:
        assert len(ElementTree.fromstring(shown._repr_svg_()).findall("{*}image")) == 10
    assert [each._repr_svg_() for each in LEARNERS] == [None] * 3


def test_the_library_needs_neither_scikit_learn_nor_qt():
    script = (
        "import sys, retina_app as r; r.map_recipe('analysis').fit(r.load_alphabet('xor')).save_figure('a.svg')\n"
        "print({'sklearn', 'pandas', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_loaded_map_shows_that_a_students_rule_trained_it():
    KohonenMap(rule=lambda w, *_: w, steps=5).fit(np.eye(3)).save("m.retina")
    som = load_model("m.retina")
    assert "rule='own'" in repr(som)
    assert som.set_params(rule=None).fit(np.eye(3)).matches_ is None
