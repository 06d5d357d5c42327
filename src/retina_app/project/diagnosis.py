"""Why a project's network failed to learn."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ..learning.perceptron.network import Network
from .work import Project

if TYPE_CHECKING:
    from ..analysis.separability import Separability


def needs_diagnosis(network: Network) -> bool:
    """Behind the handwriting stages, what a plane can do on the retina explains nothing."""
    return network.outcome in ("pass-limit", "frozen") and network.settings.inputs.are_direct


def diagnose_project(network: Network, project: Project) -> "Separability":
    """Only the patterns to train on are examined; the conflicts are rows of the whole alphabet."""
    from ..analysis.separability import diagnose

    found = diagnose(network, project.split[0])
    return replace(found, conflicts=project.in_alphabet(found.conflicts))
