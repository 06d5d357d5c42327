"""What scikit-learn's `clone`, `Pipeline` and searches ask of a learner. Retina itself never needs scikit-learn."""

import inspect
import textwrap
from typing import Any, Generic, Self, TypeVar

import numpy as np

from ..analysis.placing import places_of
from ..arrays import Array
from ..errors import RetinaError
from ..language import tr
from ..settings import Settings

S = TypeVar("S", bound=Settings)


class NotFitted(RetinaError, AttributeError):
    """An AttributeError too, so that `hasattr(model, "weights_")` is simply False."""


class Estimator(Generic[S]):
    """A subclass names its settings, which become its keywords: `class Perceptron(Estimator, settings=…)`."""

    settings: S
    feature_names_in_: Array  # only if `fit` was given named columns
    n_features_in_: int

    def __init_subclass__(cls, settings: type[S] | None = None) -> None:
        if settings is None:
            return
        defaults = settings()

        def __init__(self: Self, **values: Any) -> None:
            self.settings = defaults.changed(**values)

        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(defaults, name))
            for name in settings.specs()
        ]
        own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        __init__.__signature__ = inspect.Signature([own, *keywords])  # type: ignore[attr-defined]
        __init__.__doc__ = "\n".join(
            textwrap.fill(f"{name}: {spec.help} {', '.join(spec.choices or ())}", 100, subsequent_indent="    ")
            for name, spec in settings.specs().items()
        )
        cls.__init__ = __init__  # type: ignore[method-assign]

    def __init__(self, **values: Any) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.settings.as_arguments()})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in self.settings.specs()}

    def set_params(self, **values: Any) -> Self:
        """They apply to the next `fit`."""
        if unknown := values.keys() - self.settings.specs().keys():
            raise RetinaError(tr("There is no setting “{name}”.", name=min(unknown)))
        self.settings = self.settings.changed(**values)
        return self

    def __getattr__(self, name: str) -> Any:
        if "settings" in vars(self) and name in self.settings.specs():
            return getattr(self.settings, name)
        if name.endswith("_") and not name.startswith("_"):
            self._require_fitted()
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if "settings" in vars(self) and name in self.settings.specs():
            self.set_params(**{name: value})
        else:
            super().__setattr__(name, value)

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # type: ignore[import-untyped]

        return utils.Tags(
            estimator_type="classifier",  # so that folds are stratified by label
            target_tags=utils.TargetTags(required=not hasattr(self, "transform")),
            classifier_tags=utils.ClassifierTags(),
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
            input_tags=utils.InputTags(three_d_array=True),
        )

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFitted(tr("This {name} has not learned yet. Call fit() first.", name=type(self).__name__))

    def _note_columns(self, names: list[str] | None, count: int) -> None:
        self.n_features_in_ = count
        vars(self).pop("feature_names_in_", None)
        if names:
            self.feature_names_in_ = np.array(names, object)

    def _arranged(self, X: Any, *shapes: tuple[int, ...]) -> Array:
        """X as numbers, its columns in the order that was learned. `shapes` are those that a lone sample may have."""
        self._require_fitted()
        if (names := column_names(X)) and hasattr(self, "feature_names_in_"):
            X = X[[list(X.columns)[place] for place in places_of(self.feature_names_in_.tolist(), names)]]
        values, count = numbers(X), self.n_features_in_
        if values.shape in ((count,), *shapes) and values.shape[1:] != (count,) and count > 1:
            raise RetinaError(tr("This is one sample without its row axis: pass [x], not x."))
        return values


def column_names(X: Any) -> list[str] | None:
    """Those of a data frame, unless they are just its columns' numbers."""
    names = list(getattr(X, "columns", []))
    return list(map(str, names)) if any(isinstance(name, str) for name in names) else None


def numbers(X: Any) -> Array:
    """X as an array of numbers, or a refusal that says what is in the way."""
    if hasattr(X, "toarray"):
        raise RetinaError(tr("A sparse matrix is not supported: pass X.toarray()."))
    try:
        values = np.asarray(X)
    except ValueError as error:
        raise RetinaError(tr("The rows of X are not all of the same length.")) from error
    if values.dtype.kind not in "OUS" or values.ndim < 2:
        return values
    names, flat = column_names(X), values.reshape(len(values), -1)
    converted = np.empty(flat.shape)
    for index, column in enumerate(flat.T):
        name = names[index] if names else index + 1
        try:
            converted[:, index] = column
        except ValueError as error:
            raise RetinaError(tr("The column “{name}” holds text, not numbers.", name=name)) from error
        except TypeError as error:
            raise RetinaError(
                tr("The column “{name}” holds a value that is missing or no number.", name=name)
            ) from error
    return converted.reshape(values.shape)
