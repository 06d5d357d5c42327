"""Chooses the kind of run that some settings ask for."""

from ...arrays import Floats, Indices
from ..own_rule.code import OWN_RECIPE
from .batch_training import BatchTraining
from .kohonen_training import KohonenTraining
from .own_rule import OwnRuleTraining
from .settings import MapSettings


def kohonen_run(samples: Floats, settings: MapSettings, targets: Indices | None = None) -> KohonenTraining:
    """For (n, dimensions) samples. The (n,) `targets` make the run supervised."""
    if settings.recipe == OWN_RECIPE:
        return OwnRuleTraining(samples, settings, targets)
    if settings.batch_passes:
        return BatchTraining(samples, settings, targets)
    return KohonenTraining(samples, settings, targets)
