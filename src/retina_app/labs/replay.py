"""Trains a copy's networks again from their settings, to catch a record that was edited by hand."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from ..data import Data
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.training import Training
from ..progress import report
from ..project.experiment import Experiment
from ..project.results import NetworkResult
from ..project.work import Project

E = TypeVar("E", bound=Experiment)
MOST_WORK = 200_000_000  # presentations × weights for one run, which take about a tenth of a second
MOST_RUNS = 200  # only this many of a copy's newest networks are trained again


def with_runs_replayed(project: Project) -> tuple[Project, bool]:
    """The project with each edited network replaced by its replay, and whether there was any."""
    replies = {
        key: replace(reply, evidence=_replayed(reply.evidence)) if reply.evidence else reply
        for key, reply in project.notebook.replies.items()
    }
    checked = _replayed(project)
    is_edited = checked is not project
    is_edited |= any(reply.evidence is not project.notebook.reply(key).evidence for key, reply in replies.items())
    return replace(checked, notebook=replace(project.notebook, replies=replies)), is_edited


def _replayed(experiment: E) -> E:
    """The experiment with its edited networks replaced. If there are none, this is the very same object."""
    history = experiment.network_history
    mended = [replace(it, network=replay) for it in history.results[-MOST_RUNS:] if (replay := _if_different(it))]
    return replace(experiment, network_history=history.restoring(mended)) if mended else experiment


def _if_different(result: NetworkResult) -> Network | None:
    """The replay, if it did not go as recorded. Weights are not compared, as computers round them differently."""
    report()
    network, learned = result.network, result.learned
    if not learned or network.is_slow or network.settings.code:  # Marking never runs a student's code.
        return None
    if result.start:
        replay = _replay(Training.on(learned, network.settings, result.start), network.step)
    else:
        replay = _replay_from_seed(learned, network.settings, network.step)

    def summary(each: Network) -> tuple[int, bool, bool]:
        return each.step, each.outcome is None, not len(each.wrong_outputs(learned.patterns, learned.targets))

    return replay if replay and summary(replay) != summary(network) else None


@lru_cache(maxsize=32)
def _replay_from_seed(learned: Data, settings: TrainingSettings, presentations: int) -> Network | None:
    """Cached, because a copy holds most runs twice, and a class without personal seeds shares its runs."""
    return _replay(Training.on(learned, settings), presentations)


def _replay(run: Training, presentations: int) -> Network | None:
    """The network after this many presentations, or None if getting there would take too long."""
    snapshot, last = run.start(), min(presentations, MOST_WORK // run.work_per_step)
    while snapshot.step < last and not snapshot.done:
        snapshot = run.advance(snapshot, last - snapshot.step)
    return snapshot.network if snapshot.done or snapshot.step == presentations else None
