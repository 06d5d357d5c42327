"""Why a project's network failed to learn."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ..learning.perceptron.network import Network
from .work import Project

if TYPE_CHECKING:
    from ..analysis.separability import Separability


def needs_diagnosis(network: Network) -> bool:
    """Whether the run failed. Handwriting is left out, because its inputs are not the retina's cells."""
    return network.outcome in ("pass-limit", "frozen") and network.has_readable_weights


def diagnose_project(network: Network, project: Project) -> "Separability":
    """Examine the patterns to train on. The conflicts are given as rows of the whole data."""
    from ..analysis.separability import diagnose

    found = diagnose(network, project.split[0])
    conflicts = project.rows_in_data(found.conflicts)
    return replace(found, conflicts=conflicts, numbers=project.data_kind.row_numbers(project, conflicts))
