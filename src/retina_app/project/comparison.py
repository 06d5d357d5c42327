"""A project's networks, side by side under noise."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from ..analysis.holdout import Caveats, caveats
from ..analysis.noise import Sweep, noise_sweep
from .results import NetworkResult
from .work import Project


@dataclass(frozen=True, eq=False)
class Comparison:
    results: Sequence[NetworkResult]
    learned: Sweep  # of every result, on the patterns to train on
    tested: Sweep | None  # of those that it is fair to, on the test patterns
    caveats: dict[NetworkResult, Caveats]

    @classmethod
    def of(cls, project: Project) -> "Comparison":
        results = project.kept_networks.plotted(project.testable)
        (learned, tested), settings = project.split, asdict(project.noise)

        def is_fair(result: NetworkResult) -> bool:
            # A network from before the share was held out has seen those patterns: they would flatter it.
            unseen = project.test or result.fingerprint == learned.fingerprint
            return bool(unseen and tested and result.network.can_be_tested_on(tested))

        fair = list(filter(is_fair, results))
        on_learned = noise_sweep([each.network for each in results], learned, **settings)
        if not tested or not fair:
            return cls(results, on_learned, None, {})
        on_tested = noise_sweep([each.network for each in fair], tested, limit=False, **settings)
        return cls(results, on_learned, on_tested, {each: caveats(each.learned or learned, tested) for each in fair})

    def detailed(self, result: NetworkResult) -> tuple[Sweep, int]:
        """The sweep that best describes a result, the test's if it took part, and its row there."""
        sweep = self.tested if self.tested and result in self.caveats else self.learned
        return sweep, sweep.networks.index(result.network)
