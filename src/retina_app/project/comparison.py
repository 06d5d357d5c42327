"""A project's networks and labelled maps, side by side under noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..analysis.holdout import Caveats, caveats
from ..analysis.noise import USUAL_LEVELS, Sweep, noise_sweep
from ..data import Data
from ..language import tr
from .results import MapResult, NetworkResult, distinct_names
from .work import Project

Tested = NetworkResult | MapResult
ROUGH_LEVELS, ROUGH_SAMPLES = (0, 0.05, 0.1, 0.2, 0.3, 0.5), 100


@dataclass(frozen=True, eq=False)
class Comparison:
    results: Sequence[Tested]
    learned: Sweep  # of every result, on the patterns to train on
    tested: Sweep | None  # on the test patterns, of the results that did not learn them
    caveats: dict[Tested, Caveats]

    @staticmethod
    def compared(project: Project) -> list[Tested]:
        return [*project.network_history.plotted(project.testable), *project.map_history.plotted(project.testable_maps)]

    @classmethod
    def refined(cls, project: Project) -> Iterator["Comparison"]:
        """Yield the comparison. If it is slow to compute, a rough one comes first."""
        if any(each.recogniser.is_slow for each in cls.compared(project)):
            yield cls.of(project, ROUGH_LEVELS, ROUGH_SAMPLES)
        yield cls.of(project)

    @classmethod
    def of(cls, project: Project, levels: Sequence[float] = USUAL_LEVELS, samples: int | None = None) -> "Comparison":
        results = cls.compared(project)
        (learned, tested), settings = project.split, {**project.noise.values(), "samples": samples}

        def is_fair(result: Tested) -> bool:
            # A network that was trained before the share was held out has learned the test patterns.
            # A map has too, because it learns the whole alphabet. Their scores would be too high.
            unseen = project.test_data or result.fingerprint == learned.fingerprint
            return bool(unseen and tested and result.recogniser.can_be_tested_on(tested))

        fair = list(filter(is_fair, results))
        on_learned = noise_sweep([each.recogniser for each in results], learned, levels, **settings)
        if not tested or not fair:
            return cls(results, on_learned, None, {})
        on_tested = noise_sweep([each.recogniser for each in fair], tested, levels, limit=False, **settings)
        own: dict[Tested, Data | None] = {each: each.learned for each in fair if isinstance(each, NetworkResult)}
        return cls(results, on_learned, on_tested, {each: caveats(own.get(each) or learned, tested) for each in fair})

    def names(self, project: Project) -> list[str]:
        """The names of the results, for a legend."""
        networks = [each for each in self.results if isinstance(each, NetworkResult)]
        maps = distinct_names(self.results[len(networks) :])
        return [*project.names_of(networks), *(tr("Map: {name}", name=name) for name in maps)]

    def detailed(self, result: Tested) -> tuple[Sweep, int]:
        """The sweep that best describes a result, and the result's row in it. The test's sweep is preferred."""
        sweep = self.tested if self.tested and result in self.caveats else self.learned
        return sweep, sweep.networks.index(result.recogniser)
