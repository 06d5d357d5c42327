"""Retina: draw patterns, train a perceptron, and watch a Kohonen map unfold."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .alphabet import Alphabet as Alphabet
    from .analysis.rates import explore_rates as explore_rates
    from .errors import RetinaError as RetinaError
    from .formats.tables.read import load_table as load_table
    from .library.functions import load_model as load_model
    from .library.functions import noise_sweep as noise_sweep
    from .library.functions import separability as separability
    from .library.maps import GrowingMap as GrowingMap
    from .library.maps import KohonenMap as KohonenMap
    from .library.maps import map_recipe as map_recipe
    from .library.perceptron import Perceptron as Perceptron
    from .library.perceptron import recipe as recipe
    from .project.alphabets import load_alphabet as load_alphabet
    from .project.alphabets import save_alphabet as save_alphabet
    from .project.file import load_project as load_project

# Each name is imported on first use, so that `retina --help` does not wait for NumPy.
_HOMES = {
    "Alphabet": "alphabet",
    "GrowingMap": "library.maps",
    "KohonenMap": "library.maps",
    "Perceptron": "library.perceptron",
    "RetinaError": "errors",
    "explore_rates": "analysis.rates",
    "load_alphabet": "project.alphabets",
    "load_model": "library.functions",
    "load_project": "project.file",
    "load_table": "formats.tables.read",
    "map_recipe": "library.maps",
    "noise_sweep": "library.functions",
    "recipe": "library.perceptron",
    "save_alphabet": "project.alphabets",
    "separability": "library.functions",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
