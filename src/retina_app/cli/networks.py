"""`retina train`, `retina recognise`, `retina noise` and `retina rates`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from ..analysis.holdout import Caveats, caveats
from ..analysis.noise import SHARE_TITLES, NoiseSettings, noise_sweep
from ..analysis.rates import explore_rates
from ..analysis.table_rows import NO_LABEL
from ..data import Data
from ..errors import RetinaError, about_file
from ..language import number, tr, tr_count
from ..learning.own_rule.code import OWN_RECIPE, read_code
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import INPUTS, RECIPES, TrainingSettings
from ..learning.perceptron.rules import RULES
from ..learning.perceptron.training import Training
from ..progress import Cancelled, watched
from ..project.diagnosis import diagnose_project, needs_diagnosis
from ..project.results import distinct_names
from ..project.work import Project
from .console import (
    READING_FLAGS,
    Command,
    files_argument,
    json_flag,
    notice,
    out_flag,
    reading_flags,
    refuse_flags,
    say,
    say_json,
    settings_flags,
    use_flag,
    with_flags,
)
from .inputs import patterns_for, trained
from .network_inputs import patterns_to_test, project_to_train, rows_for, with_test
from .outputs import Outputs, force_flag
from .own_rule import rule_flag, tell_check

if TYPE_CHECKING:
    from ..analysis.separability import Separability  # its solver is slow to import

DIAGNOSIS_SECONDS = 10
SWITCHES = {name for part in (*RULES, *INPUTS) for name in part.switches}
EXPLORER_SETTINGS = {"floor", "max_passes", "seed", "standardise"}
MOST_COMPARED = 200  # of the drawings to recognise, with every one that was learned


@click.command(cls=Command)
@files_argument()
@click.option(
    "--recipe",
    type=click.Choice(list(RECIPES)),
    help="The settings to start from. By default, the project's, or constant.",
)
@settings_flags(TrainingSettings)
@rule_flag
@click.option("--test", metavar="FILE", help="Patterns to test on.")
@click.option("--hold-out", type=float, metavar="SHARE", help="Keep this share of each label to test on.")
@click.option("--diagnose", "patience", default=DIAGNOSIS_SECONDS, metavar="SECONDS", help="Time to explain a failure.")
@use_flag
@reading_flags
@out_flag
@force_flag
@json_flag
def train(
    files: tuple[str, ...],
    recipe: str | None,
    rule: str | None,
    test: str | None,
    hold_out: float | None,
    patience: int,
    out: Path | None,
    force: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Train a perceptron on FILES."""
    (outputs := Outputs(force, [*files, test, rule])).expect(out, ".retina", may_update=True)
    project = project_to_train(files, flags, alone=not test)
    settings = _starting_settings(project, recipe)
    if rule:
        refuse_flags(["recipe", *SWITCHES - {"standardise"}], tr("with {flag}", flag="--rule"))
        settings = settings if settings.code else _starting_settings(project, OWN_RECIPE)
        settings = settings.changed(code=read_code(rule))
    project = replace(project, training=with_flags(settings, flags))
    _refuse_flags_without_effect(project.training)
    if test:
        refuse_flags(["hold_out"], tr("with --test"))
        project = replace(project, held_out=0.0, test=None, test_rows=None)
    elif hold_out is not None:
        project = replace(project, test=None, test_rows=None, held_out=hold_out)
        if not 0 < hold_out < 1 or not project.split[1]:
            raise RetinaError(
                tr("Holding out needs a share between 0 and 1, and several different patterns per label.")
            )
    learned, tested = project.split
    with about_file(files[0]):
        training = Training.on(learned, project.training)
    untrained = training.start().network
    if test:
        tested = patterns_to_test(untrained, project.alphabet, test, flags, alone=False)
        project = with_test(project, tested)
    if tested:
        with about_file(test or files[0]):
            untrained.require_can_read(tested)
            tested.require_labels_among(learned.classes)
    # Naming the file is the user's agreement to run it. Code that a project holds is refused.
    with about_file(rule or files[0]):
        network = (training.allow_code() if rule else training).finish().network
    outputs.write_project(out, project.with_result(network), is_update=len(files) == 1)

    accuracy, test_accuracy = network.accuracy(learned), network.accuracy(tested) if tested else None
    doubts = caveats(learned, tested) if tested else Caveats(0, 0, 0)
    if not as_json:
        say(network.conclusion())
        if network.losses is not None and len(network.losses):
            title = tr(network.settings.rule.loss_title)
            say(tr("{place}: {cause}", place=title, cause=number(float(network.losses[-1]), ".3g")))
        say(tr("Accuracy: {share:.1%}", share=accuracy))
        if test_accuracy is not None:
            say(tr("Test accuracy: {share:.1%}", share=test_accuracy))
    verdict = tell_check(network.check, network.check_in_words(), as_json)
    if str(doubts):
        (notice if as_json else say)(str(doubts))
    found = explain_failure(network, project, patience, to_stderr=as_json)
    if as_json:
        say_json(
            outcome=network.outcome,
            passes=len(network.errors),
            errors=network.errors.tolist(),
            losses=None if network.losses is None else network.losses.tolist(),
            patterns=len(project.data),
            columns=list(learned.columns) or None,
            accuracy=accuracy,
            test_accuracy=test_accuracy,
            test_seen=doubts.seen,
            test_unlearned=doubts.unlearned,
            separable=found.separable if found and (found.identical or not network.has_hidden_layer) else None,
            conflicts=found.conflicts if found else [],
            settings=network.settings.values(),
            **verdict,
        )


def _starting_settings(project: Project, recipe: str | None) -> TrainingSettings:
    """A recipe replaces the project's settings, but a table stays standardised."""
    if not recipe:
        return project.training
    return RECIPES[recipe].changed(standardise=project.training.is_standardised)


def _refuse_flags_without_effect(settings: TrainingSettings) -> None:
    values = settings.saved()
    refuse_flags(settings.specs().keys() - values.keys() - SWITCHES, tr("to the recipe “{name}”", name=settings.recipe))
    if not values.get("temperature"):
        refuse_flags(["cooling", "reheat_every", "reheat"], tr("without {flag}", flag="--temperature"))
    if not values.get("reheat_every"):
        refuse_flags(["reheat"], tr("without {flag}", flag="--reheat-every"))


def explain_failure(
    network: Network, project: Project, seconds: float = DIAGNOSIS_SECONDS, to_stderr: bool = False
) -> "Separability | None":
    if not needs_diagnosis(network) or seconds <= 0:
        return None
    deadline = time.monotonic() + seconds

    def give_up_late(_: float | None) -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    try:
        with watched(give_up_late):
            found = diagnose_project(network, project)
    except Cancelled:
        notice(tr("Whether these patterns can be learned was not decided in {n} s; see --diagnose.", n=seconds))
        return None
    (notice if to_stderr else say)(found.explain(project.data.labels, network.settings.rule))
    return found


@click.command(cls=Command)
@click.argument("project")
@files_argument()
@reading_flags
@json_flag
def recognise(project: str, files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Give PROJECT's verdict on each pattern of FILES."""
    _, result = trained(project)
    if result.network.columns:
        return _recognise_rows(result.network, files, flags, as_json)
    network, alphabet = result.network, patterns_for(result.network, result.drawings, files, flags)
    checked = alphabet.patterns[:MOST_COMPARED]
    if far := sum(map(result.is_unlike_learned, checked)):
        notice(
            tr_count(
                "{n} of {total} drawings is unlike all that was learned; --recipe handwriting would do better.",
                "{n} of {total} drawings are unlike all that was learned; --recipe handwriting would do better.",
                far,
                total=len(checked),
            )
        )
    if not as_json:
        return say(verdicts(network, alphabet))
    say_json(classes=network.classes, answers=_answers(network, alphabet), patterns=len(alphabet), columns=None)


def _recognise_rows(network: Network, files: tuple[str, ...], flags: dict[str, Any], as_json: bool) -> None:
    """Each answer has the number of its row, as rows with a missing value are left out."""
    found = rows_for(network, files, flags)
    data, numbers = found.data, (found.rows + 1).tolist()
    if as_json:
        answers = [{"row": n, **answer} for n, answer in zip(numbers, _answers(network, data), strict=True)]
        return say_json(classes=network.classes, answers=answers, patterns=len(data), columns=list(data.columns))
    lines = []
    for n, label, answer in zip(numbers, data.labels, network.answers(data.patterns), strict=True):
        row = tr("row {n}", n=n)
        lines.append(f"{row} → {answer}" if label == NO_LABEL else f"{row} ({label}) → {answer}")
    say("\n".join(lines))


def _answers(network: Network, data: Data) -> list[dict[str, Any]]:
    chances = network.probabilities(data.patterns).tolist()
    return [
        {"label": label, "verdict": answer.verdict, **vars(answer), "probabilities": row}
        for label, answer, row in zip(data.labels, network.answers(data.patterns), chances, strict=True)
    ]


def verdicts(network: Network, alphabet: Data) -> str:
    answers = zip(alphabet.labels, network.answers(alphabet.patterns), strict=True)
    return "\n".join(f"{label} → {answer}" for label, answer in answers)


@click.command(cls=Command)
@click.argument("project")
@click.option("--levels", default="0,0.05,0.1,0.15,0.2,0.3,0.4", show_default=True, help="Noise levels, as fractions.")
@settings_flags(NoiseSettings)
@click.option("--test", metavar="FILE", help="Add the noise to these patterns instead.")
@reading_flags
@json_flag
def noise(project: str, levels: str, test: str | None, as_json: bool, **flags: Any) -> None:
    """Test PROJECT's networks on noisy copies of its alphabet."""
    try:
        fractions = [float(level) for level in levels.split(",")]
    except ValueError:
        raise RetinaError(tr("Noise levels are fractions from 0 to 1, such as 0.1.")) from None
    refuse_flags(() if test else READING_FLAGS, tr("without {flag}", flag="--test"))
    saved, latest = trained(project)
    if test:
        tested = patterns_to_test(latest.network, latest.drawings, test, flags, alone=True)
        saved = replace(saved, **saved.holding(tested, saved.data_title))
    elif latest not in saved.testable:
        saved = saved.about(latest)
    alphabet, results = saved.split[0], saved.testable
    with about_file(test or project):
        latest.network.require_can_read(alphabet)
        alphabet.require_labels_among(latest.network.classes)
    if alphabet.columns:
        refuse_flags(["kind"], tr("to numbers, whose noise is a jitter"))
    if test and latest.learned and (doubts := str(caveats(latest.learned, alphabet))):
        notice(doubts)
    sweep = noise_sweep(
        [each.network for each in results], alphabet, fractions, **with_flags(saved.noise, flags).values()
    )
    limit, place = None if sweep.limit is None else sweep.limit.tolist(), results.index(latest)
    curves = dict(zip(distinct_names(results), sweep.accuracy.tolist(), strict=True))
    shares = {name: values[place].tolist() for name, values in sweep.shares.items()}
    accuracy, (low, high) = sweep.accuracy[place].tolist(), (edge[place].tolist() for edge in sweep.band)
    if as_json:
        return say_json(levels=fractions, accuracy=accuracy, limit=limit, low=low, high=high, **shares, networks=curves)
    rows = [(tr("Noise"), fractions), *curves.items()]
    rows[place + 2 : place + 2] = [(f"  {tr(SHARE_TITLES[name])}", row) for name, row in shares.items()]
    rows += [(tr("Limit"), limit)] if limit else []
    width = max(len(title) for title, _ in rows)
    for title, row in rows:
        say(title.ljust(width) + "".join(number(value, ".1%").rjust(9) for value in row))


@click.command(cls=Command)
@files_argument()
@click.option("--seeds", type=click.IntRange(1, 10_000), help="Runs per cell; 50, or fewer for a large alphabet.")
@click.option(
    "--recipe",
    type=click.Choice([name for name, settings in RECIPES.items() if settings.explores_rates]),
    default="constant",
    help="The recipe whose rule is tried.",
)
@settings_flags(TrainingSettings, without=tuple(TrainingSettings.specs().keys() - EXPLORER_SETTINGS))
@use_flag
@reading_flags
@json_flag
def rates(files: tuple[str, ...], seeds: int | None, recipe: str, as_json: bool, **flags: Any) -> None:
    """Count the passes needed for each rate and multiplier."""
    project = project_to_train(files, flags)
    found = explore_rates(project.data, with_flags(_starting_settings(project, recipe), flags), seeds=seeds)
    passes = [[None if value != value else value for value in row] for row in found.passes.tolist()]
    if as_json:
        return say_json(
            rates=found.rates,
            decays=found.decays,
            seeds=found.seeds,
            passes=passes,
            learned=found.learned.tolist(),
            diverged=found.diverged.tolist(),
        )
    say(tr("Median passes over {n} seeds; * marks settings where some runs do not learn.", n=found.seeds))
    if found.diverged.any():
        say(tr("! marks settings where some runs diverge."))
    say("×  η →" + "".join(number(rate).rjust(7) for rate in found.rates))
    marks = np.where(found.diverged > 0, "!", np.where(found.learned < 1, "*", ""))
    for decay, row, row_marks in zip(found.decays, passes, marks.tolist(), strict=True):
        cells = (mark + ("" if n is None else f"{n:.0f}") for n, mark in zip(row, row_marks, strict=True))
        say(number(decay).ljust(6) + "".join(cell.rjust(7) for cell in cells))
