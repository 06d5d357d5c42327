"""`retina train`, `retina recognise`, `retina noise` and `retina rates`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import numpy as np

from ..alphabet import Alphabet
from ..analysis.holdout import Caveats, caveats
from ..analysis.noise import SHARE_TITLES, NoiseSettings, noise_sweep
from ..analysis.rates import explore_rates
from ..analysis.table_rows import NO_LABEL
from ..data import Data, Dataset
from ..errors import RetinaError, about_file
from ..language import number, tr, tr_count
from ..learning.own_rule.code import OWN_RECIPE, read_code
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import INPUTS, RECIPES, TrainingSettings
from ..learning.perceptron.rules import RULES
from ..learning.perceptron.training import Training
from ..progress import Cancelled, watched
from ..project.results import distinct_names, needs_diagnosis
from ..project.work import Project
from . import flags
from .console import Command, notice, say, say_json
from .inputs import patterns_for, patterns_to_test, project_to_train, rows_for, saved_network
from .outputs import Outputs, tell_check

if TYPE_CHECKING:
    from ..analysis.separability import Separability  # its solver is slow to import

DIAGNOSIS_SECONDS = 10
SWITCHES = {name for part in (*RULES, *INPUTS) for name in part.switches}
EXPLORER_SETTINGS = {"floor", "max_passes", "seed", "standardise"}
MOST_COMPARED = 200  # only this many of the drawings to recognise are compared with all the learned ones


@click.command(cls=Command)
@flags.files()
@click.option(
    "--recipe",
    type=click.Choice(list(RECIPES)),
    help="The settings to start from. By default, the project's, or constant.",
)
@flags.settings(TrainingSettings)
@flags.rule
@click.option("--test", metavar="FILE", help="Patterns to test on.")
@click.option("--hold-out", type=float, metavar="SHARE", help="Keep this share of each label to test on.")
@click.option("--diagnose", "seconds", default=DIAGNOSIS_SECONDS, metavar="SECONDS", help="Time to explain a failure.")
@flags.use
@flags.reading
@flags.out
@flags.force
@flags.as_json
def train(
    files: tuple[str, ...],
    recipe: str | None,
    rule: str | None,
    test: str | None,
    hold_out: float | None,
    seconds: int,
    out: Path | None,
    force: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Train a perceptron on FILES."""
    (outputs := Outputs(force, [*files, test, rule])).expect(out, ".retina", may_update=True)
    if test:
        flags.allow(flags.READING)
    project = project_to_train(files, given)
    settings = _starting_settings(project, recipe)
    if rule:
        flags.refuse(["recipe", *SWITCHES - {"standardise"}], tr("with {flag}", flag="--rule"))
        settings = settings if settings.code else _starting_settings(project, OWN_RECIPE)
        settings = settings.changed(code=read_code(rule))
    project = replace(project, training=flags.applied_to(settings, given))
    _refuse_flags_without_effect(project.training)
    if test:
        flags.refuse(["hold_out"], tr("with --test"))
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
        tested = patterns_to_test(untrained, project.alphabet, test, given)
        if isinstance(tested, Dataset):
            project = replace(project, test_rows=tested)
        elif isinstance(tested, Alphabet):
            project = replace(project, test=tested)
    if tested:
        with about_file(test or files[0]):
            untrained.require_can_read(tested)
            tested.require_labels_among(learned.classes)
    # Naming the file is the user's agreement to run it. Code that a project holds is refused.
    with about_file(rule or files[0]):
        network = (training.allow_code() if rule else training).finish().network
    outputs.write_project(out, project.with_result(network), is_update=len(files) == 1)

    accuracy, test_accuracy = network.accuracy(learned), network.accuracy(tested) if tested else None
    warnings = caveats(learned, tested) if tested else Caveats(0, 0, 0)
    if not as_json:
        say(network.conclusion())
        if network.losses is not None and len(network.losses):
            title = tr(network.settings.rule.loss_title)
            say(tr("{place}: {cause}", place=title, cause=number(float(network.losses[-1]), ".3g")))
        say(tr("Accuracy: {share:.1%}", share=accuracy))
        if test_accuracy is not None:
            say(tr("Test accuracy: {share:.1%}", share=test_accuracy))
    rule_check = tell_check(network, as_json)
    if str(warnings):
        (notice if as_json else say)(str(warnings))
    found = explain_failure(network, project, seconds, to_stderr=as_json)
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
            test_seen=warnings.seen,
            test_unlearned=warnings.unlearned,
            separable=found.separable if found and (found.identical or not network.has_hidden_layer) else None,
            conflicts=found.conflicts if found else [],
            settings=network.settings.values(),
            **rule_check,
        )


def _starting_settings(project: Project, recipe: str | None) -> TrainingSettings:
    """A recipe replaces the project's settings, but a table stays standardised."""
    if not recipe:
        return project.training
    return RECIPES[recipe].changed(standardise=project.training.is_standardised)


def _refuse_flags_without_effect(settings: TrainingSettings) -> None:
    values = settings.saved()
    flags.refuse(settings.specs().keys() - values.keys() - SWITCHES, tr("to the recipe “{name}”", name=settings.recipe))
    if not values.get("temperature"):
        flags.refuse(["cooling", "reheat_every", "reheat"], tr("without {flag}", flag="--temperature"))
    if not values.get("reheat_every"):
        flags.refuse(["reheat"], tr("without {flag}", flag="--reheat-every"))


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
            found = project.diagnose(network)
    except Cancelled:
        notice(tr("Whether these patterns can be learned was not decided in {n} s; see --diagnose.", n=seconds))
        return None
    (notice if to_stderr else say)(found.explain(project.data.labels, network.settings.rule))
    return found


@click.command(cls=Command)
@click.argument("project")
@flags.files()
@flags.reading
@flags.as_json
def recognise(project: str, files: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Give PROJECT's verdict on each pattern of FILES."""
    _, result = saved_network(project)
    if result.network.columns:
        return _recognise_rows(result.network, files, given, as_json)
    network, alphabet = result.network, patterns_for(result.network, result.drawings, files, given)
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


def _recognise_rows(network: Network, files: tuple[str, ...], given: dict[str, Any], as_json: bool) -> None:
    """Each answer has the number of its row, as rows with a missing value are left out."""
    found = rows_for(network, files, given)
    data, numbers = found.data, (found.rows + 1).tolist()
    if as_json:
        answers = [{"row": n, **answer} for n, answer in zip(numbers, _answers(network, data), strict=True)]
        return say_json(classes=network.classes, answers=answers, patterns=len(data), columns=list(data.columns))
    titles = [tr("row {n}", n=n) for n in numbers]
    if found.names:
        titles = [f"{title}, {name}" for title, name in zip(titles, found.names, strict=True)]
    rows = zip(titles, data.labels, strict=True)
    say(verdicts(network, data, [row if label == NO_LABEL else f"{row} ({label})" for row, label in rows]))


def _answers(network: Network, data: Data) -> list[dict[str, Any]]:
    chances = network.probabilities(data.patterns).tolist()
    return [
        {"label": label, "verdict": answer.verdict, **vars(answer), "probabilities": row}
        for label, answer, row in zip(data.labels, network.answers(data.patterns), chances, strict=True)
    ]


def verdicts(network: Network, data: Data, names: list[str] | None = None) -> str:
    """A line for each pattern: its name, which by default is its label, and the network's answer."""
    answers = zip(names or data.labels, network.answers(data.patterns), strict=True)
    return "\n".join(f"{name} → {answer}" for name, answer in answers)


@click.command(cls=Command)
@click.argument("project")
@click.option("--levels", default="0,0.05,0.1,0.15,0.2,0.3,0.4", show_default=True, help="Noise levels, as fractions.")
@flags.settings(NoiseSettings)
@click.option("--test", metavar="FILE", help="Add the noise to these patterns instead.")
@flags.reading
@flags.as_json
def noise(project: str, levels: str, test: str | None, as_json: bool, **given: Any) -> None:
    """Test PROJECT's networks on noisy copies of its alphabet."""
    try:
        fractions = [float(level) for level in levels.split(",")]
    except ValueError:
        raise RetinaError(tr("Noise levels are fractions from 0 to 1, such as 0.1.")) from None
    flags.refuse(() if test else flags.READING, tr("without {flag}", flag="--test"))
    saved, latest = saved_network(project)
    if test:
        tested = patterns_to_test(latest.network, latest.drawings, test, given)
        saved = replace(saved, **saved.holding(tested, saved.data_title))
    elif latest not in saved.testable:
        saved = saved.about(latest)
    alphabet, results = saved.split[0], saved.testable
    with about_file(test or project):
        latest.network.require_can_read(alphabet)
        alphabet.require_labels_among(latest.network.classes)
    if alphabet.columns:
        flags.refuse(["kind"], tr("to numbers, whose noise is a jitter"))
    if test and latest.learned and (warnings := str(caveats(latest.learned, alphabet))):
        notice(warnings)
    sweep = noise_sweep(
        [each.network for each in results], alphabet, fractions, **flags.applied_to(saved.noise, given).values()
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
@flags.files()
@click.option("--seeds", type=click.IntRange(1, 10_000), help="Runs per cell; 50, or fewer for a large alphabet.")
@click.option(
    "--recipe",
    type=click.Choice([name for name, settings in RECIPES.items() if settings.explores_rates]),
    default="constant",
    help="The recipe whose rule is tried.",
)
@flags.settings(TrainingSettings, without=tuple(TrainingSettings.specs().keys() - EXPLORER_SETTINGS))
@flags.use
@flags.reading
@flags.as_json
def rates(files: tuple[str, ...], seeds: int | None, recipe: str, as_json: bool, **given: Any) -> None:
    """Count the passes needed for each rate and multiplier."""
    project = project_to_train(files, given)
    found = explore_rates(project.data, flags.applied_to(_starting_settings(project, recipe), given), seeds=seeds)
    passes = [[None if np.isnan(value) else value for value in row] for row in found.passes.tolist()]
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
    signs = np.where(found.diverged > 0, "!", np.where(found.learned < 1, "*", ""))
    for decay, row, row_signs in zip(found.decays, passes, signs.tolist(), strict=True):
        cells = (sign + ("" if n is None else f"{n:.0f}") for n, sign in zip(row, row_signs, strict=True))
        say(number(decay).ljust(6) + "".join(cell.rjust(7) for cell in cells))
