"""Retina: draw patterns, train a perceptron, and watch a Kohonen map unfold."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .alphabet import Alphabet as Alphabet
    from .analysis.noise import noise_sweep as noise_sweep
    from .analysis.rates import explore_rates as explore_rates
    from .analysis.separability import separability as separability
    from .errors import RetinaError as RetinaError
    from .formats.load import load_alphabet as load_alphabet
    from .formats.project_file import load_project as load_project
    from .formats.save import save_alphabet as save_alphabet
    from .formats.tables import load_table as load_table
    from .learning.growing import GrowingMap as GrowingMap
    from .learning.kohonen import KohonenMap as KohonenMap
    from .learning.perceptron import Perceptron as Perceptron
    from .learning.perceptron import recipe as recipe

# Each name is imported on first use, so that `retina --help` does not wait for NumPy.
_HOMES = {
    "Alphabet": "alphabet",
    "GrowingMap": "learning.growing",
    "KohonenMap": "learning.kohonen",
    "Perceptron": "learning.perceptron",
    "RetinaError": "errors",
    "explore_rates": "analysis.rates",
    "load_alphabet": "formats.load",
    "load_project": "formats.project_file",
    "load_table": "formats.tables",
    "noise_sweep": "analysis.noise",
    "recipe": "learning.perceptron",
    "save_alphabet": "formats.save",
    "separability": "analysis.separability",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
