"""Why a project's network failed to learn."""

from dataclasses import replace

from ..analysis.separability import Separability, diagnose
from ..learning.perceptron.network import Network
from .work import Project


def diagnose_project(network: Network, project: Project) -> Separability:
    """Only the patterns to train on are examined; the conflicts are rows of the whole alphabet."""
    found = diagnose(network, project.split[0])
    return replace(found, conflicts=project.in_alphabet(found.conflicts))
