"""The functions that scripts call on any model: loading it, testing it under noise, and examining its data."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ..analysis import noise
from ..analysis.noise import USUAL_LEVELS
from ..data import Data
from ..errors import about_file, require_choice
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.recogniser import Recogniser
from ..project.file import load_project
from .maps import AnyMap, GrowingMap, KohonenMap, map_of
from .perceptron import Perceptron
from .perceptron_data import Patterns, labelled_data

if TYPE_CHECKING:
    from ..analysis.separability import Separability


def load_model(path: str | Path, kind: str | None = None) -> Perceptron | KohonenMap | GrowingMap:
    """The chosen network of a project, or else its latest. If it has none, or with `kind="map"`, its map."""
    require_choice("kind", kind, ["network", "map"])
    project = load_project(path)
    has_only_maps = project.map_history.results and not project.network_history.results
    with about_file(path):
        if kind == "map" or (kind is None and has_only_maps):
            return map_of(project.require_map())
        return Perceptron().adopt(project.require_network())


def noise_sweep(
    networks: Sequence[Recogniser | Perceptron | AnyMap[Any]],
    alphabet: Data,
    levels: Sequence[float] = USUAL_LEVELS,
    *,
    limit: bool = True,
    **settings: Any,
) -> noise.Sweep:
    """Test every network or labelled map on the same noisy copies. `settings` are those of `NoiseSettings`."""
    recognisers = [each if isinstance(each, Recogniser) else each.fitted() for each in networks]
    return noise.noise_sweep(recognisers, alphabet, levels, limit=limit, **settings)


def separability(X: Patterns, y: ArrayLike | str | None = None) -> "Separability":
    """Whether a plane can cut each label from the others and, if not, which patterns are at fault.

    X is (n, columns) or (n, height, width), and y is (n,). An alphabet or a table brings its own labels.
    """
    from ..analysis.separability import separability

    return separability(labelled_data(X, y, (), TrainingSettings())[0])
