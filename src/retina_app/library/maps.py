"""Maps for scripts, in the manner of scikit-learn."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ..arrays import Indices
from ..learning.maps.growth import Growth
from ..learning.maps.lattice import Lattice
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import as_samples, nearest_in_data
from ..learning.maps.unfolding import Unfolding


class KohonenMap:
    """A lattice of neurons that unfolds over the samples. The keywords are those of `MapSettings`.

    After `fit`, `weights_` is (rows, columns, dimensions) and `map_` is the whole `Map`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = MapSettings(**settings)

    def __repr__(self) -> str:
        return f"KohonenMap({self.settings.as_arguments()})"

    def fit(self, samples: ArrayLike) -> Self:
        """Learn from (n, dimensions) samples, taken as they are: standardise them first if need be."""
        run = Unfolding(as_samples(samples), self.settings)
        self.map_ = run.map(run.finish())
        self.weights_ = self.map_.weights.reshape(run.lattice.rows, run.lattice.columns, -1)
        return self

    def predict(self, samples: ArrayLike) -> Indices:
        """(n, 2): the row and the column of each sample's winner."""
        weights = self.weights_.reshape(-1, self.weights_.shape[-1])
        winners = nearest_in_data(as_samples(samples, weights.shape[1]), weights)[:, 0]
        return Lattice.of(self.settings).addresses(winners)


class GrowingMap:
    """A network that grows to fit the samples. The keywords are those of `GrowthSettings`.

    After `fit`: `weights_` (neurons, dimensions), `edges_` (e, 2), `births_`, `deaths_` and `map_`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = GrowthSettings(**settings)

    def __repr__(self) -> str:
        return f"GrowingMap({self.settings.as_arguments()})"

    def fit(self, samples: ArrayLike) -> Self:
        run = Growth(as_samples(samples), self.settings)
        self.map_ = run.map(run.finish())
        self.weights_, self.edges_ = self.map_.weights, self.map_.edges
        self.births_, self.deaths_ = self.map_.births, self.map_.deaths
        return self

    def predict(self, samples: ArrayLike) -> Indices:
        """(n,): each sample's winner, as a row of `weights_`."""
        return nearest_in_data(as_samples(samples, self.weights_.shape[1]), self.weights_)[:, 0]
