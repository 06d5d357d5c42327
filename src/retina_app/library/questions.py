"""Questions that scripts ask about networks and patterns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from ..alphabet import Alphabet, BinaryPatterns
from ..analysis import noise
from ..analysis.noise_settings import USUAL_LEVELS
from ..learning.recogniser import Recogniser
from .labels import encode_labels
from .map_base import AnyMap
from .perceptron import Perceptron, flat_patterns

if TYPE_CHECKING:
    from ..analysis.separability import Separability


def noise_sweep(
    networks: Sequence[Recogniser | Perceptron | AnyMap[Any]],
    alphabet: Alphabet,
    levels: Sequence[float] = USUAL_LEVELS,
    *,
    limit: bool = True,
    **settings: Any,
) -> noise.Sweep:
    """Test every network or labelled map on the same noisy copies. `settings` are those of `NoiseSettings`."""
    recognisers = [each if isinstance(each, Recogniser) else each.fitted() for each in networks]
    return noise.noise_sweep(recognisers, alphabet, levels, limit=limit, **settings)


def separability(X: ArrayLike, y: ArrayLike) -> "Separability":
    """Whether a plane can cut each label from the others and, if not, which patterns are at fault."""
    from ..analysis.separability import separability

    patterns, size = flat_patterns(X)
    labels = list(map(str, encode_labels(y, len(patterns))[1]))
    return separability(BinaryPatterns(patterns.reshape(-1, *size.shape), labels))
