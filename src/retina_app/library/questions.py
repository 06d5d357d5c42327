"""Questions that scripts ask about networks and patterns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ..analysis import noise
from ..analysis.noise import USUAL_LEVELS
from ..data import Data
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.recogniser import Recogniser
from .map_base import AnyMap
from .perceptron import Perceptron
from .perceptron_data import Patterns, labelled_data

if TYPE_CHECKING:
    from ..analysis.separability import Separability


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
