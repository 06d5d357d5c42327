"""What scikit-learn's `clone`, `Pipeline` and searches ask of a learner. Retina itself never needs scikit-learn."""

import inspect
import textwrap
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from ..arrays import Array
from ..errors import RetinaError
from ..language import tr
from ..settings import Settings, UnknownSetting
from ..table import places_of

S = TypeVar("S", bound=Settings)


class NotFitted(RetinaError, AttributeError):
    """An AttributeError too, so that `hasattr(model, "weights_")` is simply False."""


class NotNumbers(RetinaError, TypeError):
    """A TypeError too, as NumPy and scikit-learn would raise."""


class Estimator(Generic[S]):
    """A subclass names its settings, which become its keywords: `class Perceptron(Estimator, settings=…)`."""

    feature_names_in_: Array  # only if `fit` was given named columns
    n_features_in_: int

    _keywords: ClassVar[dict[str, tuple[Any, str]]] = {}  # the default and the help of each
    _base: S  # the settings that the keywords change
    _base_keywords: dict[str, Any]  # the same settings, as keywords

    def __init_subclass__(cls, settings: type[S] | None = None) -> None:
        if settings is None:
            return
        cls._base = defaults = settings()
        declared = {
            name: (getattr(defaults, name), f"{spec.help} {', '.join(spec.choices or ())}")
            for name, spec in settings.specs().items()
        }
        cls._keywords = keywords = declared | vars(cls).get("_keywords", {})
        cls._base_keywords = usual = {name: default for name, (default, _) in keywords.items()}

        def __init__(self: Self, **values: Any) -> None:
            vars(self).update(usual)
            self.set_params(**values)

        parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=usual[name]) for name in usual]
        own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
        __init__.__signature__ = inspect.Signature([own, *parameters])  # type: ignore[attr-defined]
        __init__.__doc__ = "\n".join(
            textwrap.fill(f"{name}: {text}", 100, subsequent_indent="    ") for name, (_, text) in keywords.items()
        )
        cls.__init__ = __init__  # type: ignore[method-assign]

    def __init__(self, **values: Any) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        given = {name: repr(value) for name, value in self.get_params().items()}
        changes = (f"{name}={text}" for name, text in given.items() if text != repr(self._keywords[name][0]))
        return f"{type(self).__name__}({', '.join(changes)})"

    @property
    def settings(self) -> S:
        """The keywords, checked."""
        unchanged = self._base_keywords
        return self._changed({name: value for name, value in self.get_params().items() if value is not unchanged[name]})

    @settings.setter
    def settings(self, settings: S) -> None:
        self._base, self._base_keywords = settings, self._as_keywords(settings)
        vars(self).update(self._base_keywords)

    def _as_keywords(self, settings: S) -> dict[str, Any]:
        return {name: getattr(settings, name) for name in self._keywords}

    def _changed(self, keywords: dict[str, Any]) -> S:
        return self._base.changed(**keywords) if keywords else self._base

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        own = vars(self)
        return {name: own[name] for name in self._keywords}

    def set_params(self, **values: Any) -> Self:
        """The values apply to the next `fit`."""
        if unknown := values.keys() - self._keywords.keys():
            raise UnknownSetting(tr("There is no setting “{name}”.", name=min(unknown)))
        self._set_keywords(values)
        return self

    def _set_keywords(self, values: dict[str, Any]) -> None:
        """As in scikit-learn, the values are only checked by `fit`."""
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        if name.endswith("_") and not name.startswith("_"):
            self._require_fitted()
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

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

    def _in_learned_order(self, X: Any, *shapes: tuple[int, ...]) -> Array:
        """X as numbers, its columns in the order that was learned. `shapes` are those of one sample alone."""
        self._require_fitted()
        if (names := column_names(X)) and hasattr(self, "feature_names_in_"):
            X = X[[list(X.columns)[place] for place in places_of(self.feature_names_in_.tolist(), names)]]
        values, count = numbers(X), self.n_features_in_
        if values.shape in ((count,), *shapes) and values.shape[1:] != (count,) and count > 1:
            raise RetinaError(tr("This is one sample without its row axis: pass [x], not x.") + " (Reshape your data.)")
        return values


def column_names(X: Any) -> list[str] | None:
    """The names of a data frame's columns. None if they are only numbered, or if X is not a data frame."""
    names = list(getattr(X, "columns", []))
    return list(map(str, names)) if any(isinstance(name, str) for name in names) else None


def numbers(X: Any) -> Array:
    """X as an array of numbers, or an error that says why it cannot be one."""
    if hasattr(X, "toarray"):
        raise RetinaError(tr("A sparse matrix is not supported: pass X.toarray()."))
    try:
        values = np.asarray(X)
    except ValueError as error:
        raise RetinaError(tr("The rows of X are not all of the same length.")) from error
    if values.dtype.kind == "c":
        raise RetinaError("Complex data not supported.")  # in scikit-learn's words, which its tools look for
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
            cause = tr("The column “{name}” holds a value that is missing or no number.", name=name)
            raise NotNumbers(f"{cause} ({error})") from error
    return converted.reshape(values.shape)
