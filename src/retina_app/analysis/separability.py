"""Can a perceptron learn these patterns at all? Linear programming decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import highspy
import numpy as np

from ..arrays import Array, Floats
from ..data import Data, Dataset, Scaling, each_label_in_turn
from ..errors import RetinaError
from ..language import first_few_counted, tr
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.rules.rule import Advice, Rule
from ..learning.perceptron.training import Training
from ..progress import blocks, report

ROWS_PER_ROUND = 150
HINT_WORK = 400_000_000  # cells presented


@dataclass(frozen=True)
class Separability:
    conflicts: list[int]  # the positions of patterns that contradict each other
    identical: bool = False  # they are the same patterns, so a hidden layer would not help
    label: str | None = None  # for rows of numbers: the label that no plane separates from the others
    numbers: list[int] | None = None  # the conflicts' numbers as the user sees them; by default, their positions plus 1
    has_two_inputs: bool = False  # the boundary is then called a line, not a plane
    is_editable: bool = True  # False for the rows of a table, which Retina does not change

    @property
    def separable(self) -> bool:
        return not self.conflicts

    def advice(self, labels: Sequence[str], rule: Rule | None = None, culprits: str = "") -> Advice:
        """Why a run of this rule failed, and what to do. `culprits` names the patterns at fault, if not by number."""
        numbers = self.numbers or [index + 1 for index in self.conflicts]
        names = [f"{labels[index]} (#{n})" for index, n in zip(self.conflicts, numbers, strict=False)]
        if self.identical:
            names = [names[place] for place in each_label_in_turn([labels[index] for index in self.conflicts])]
        if self.label is not None:
            culprits = tr("“{label}” from the other labels", label=self.label)
        culprits = culprits or first_few_counted(names, 8)
        if self.identical and not self.is_editable:
            text = tr(
                "These rows cannot be learned: they have the same values but different classes: {culprits}. "
                "Learn from more columns, or correct the file.",
                culprits=culprits,
            )
            return Advice(text, None)
        if self.identical:
            text = tr(
                "These patterns cannot be learned: the same one has different labels: {culprits}. "
                "Change or delete one.",
                culprits=culprits,
            )
            return Advice(text, None)
        return (rule or TrainingSettings().rule).advice(self.separable, self._finding(culprits))

    def explain(self, labels: Sequence[str], rule: Rule | None = None) -> str:
        return self.advice(labels, rule).text

    def _finding(self, culprits: str) -> str:
        if self.separable and self.has_two_inputs:
            return tr("A line separates these patterns")
        if self.separable:
            return tr("A plane separates these patterns")
        if self.has_two_inputs:
            return tr("no line separates {culprits}", culprits=culprits)
        return tr("no plane separates {culprits}", culprits=culprits)


def separability(data: Data) -> Separability:
    """Whether a plane can cut each label's patterns from the others and, if not, which are at fault."""
    return replace(_examined(data), has_two_inputs=data.size.cells == 2)


def _examined(data: Data) -> Separability:
    patterns, targets = data.values, data.targets
    if data.twins():
        return _identical_patterns(data)
    if isinstance(data, Dataset):
        # Standardising changes no answer, and keeps the solver's tolerances the same in any unit.
        data = Dataset(patterns := Scaling.of(patterns).apply(patterns), data.labels)
        doubtful = list(range(len(data.classes)))
    else:  # a plane cuts any one corner off a hypercube, so only labels with several drawings are in doubt
        doubtful = np.flatnonzero(np.bincount(targets[np.unique(data.originals)]) > 1).tolist()
    if not doubtful or len(data.classes) < 2:
        return Separability([])
    # A short training often finds the plane outright, and otherwise shows which patterns are hardest.
    settings = TrainingSettings(max_passes=min(max(HINT_WORK // patterns.size, 1), 300))
    hint = Training(data, settings).finish().network
    signs = np.where(targets == np.array(doubtful)[:, None], np.int8(1), np.int8(-1))
    margins = signs * hint.activations(patterns).T[doubtful]
    for done, label in enumerate(np.argsort(-np.count_nonzero(margins <= 0, axis=1), kind="stable")):
        report(done / len(doubtful))
        if conflicts := _contradiction(patterns, signs[label], margins[label]):
            return Separability(conflicts, label=data.classes[doubtful[label]] if data.columns else None)
    return Separability([])


def diagnose(network: Network, data: Data) -> Separability:
    """Why a run failed. With a hidden layer, only identical patterns with different labels are looked for."""
    return _identical_patterns(data) if network.has_hidden_layer else separability(data)


def _identical_patterns(data: Data) -> Separability:
    twins = sorted(row for group in data.twins() for row in group)
    return Separability(twins, identical=bool(twins))


def _contradiction(patterns: Array, signs: Array, margins: Floats) -> list[int]:
    """Look for weights with sign·(w·x − threshold) ≥ 1 on every pattern; return those that forbid it.

    By Farkas' lemma there are none exactly when a mixture of the label's patterns equals a mixture
    of the others. The program seeks the two closest mixtures, and its dual gives the weights.
    Few patterns matter, so it starts with the hardest and adds those that the weights get wrong.
    """
    cells = patterns.shape[1]
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("simplex_strategy", 4)  # primal: added patterns leave the solution valid
    solver.setOptionValue("presolve", "off")
    # Rows: the mixtures agree on each cell; then each mixture sums to 1.
    wanted = np.concatenate([np.zeros(cells), [1, 1]])
    solver.addRows(cells + 2, wanted, wanted, 0, [], [], [])
    each = np.arange(2 * cells)  # any disagreement, either way, costs 1
    _add_columns(solver, 1, each, each % cells, np.where(each < cells, 1.0, -1.0))

    included = np.empty(0, int)
    while margins.min() <= 0:
        margins = margins.copy()
        margins[included] = np.inf
        order = np.argsort(margins)
        fresh = np.concatenate([order[signs[order] == side][: ROWS_PER_ROUND // 2] for side in (1, -1)])
        fresh = fresh[np.isfinite(margins[fresh])]
        if not len(fresh):
            break
        columns = np.column_stack([patterns[fresh] * signs[fresh, None], signs[fresh] > 0, signs[fresh] < 0])
        owners, rows = np.nonzero(columns)
        _add_columns(solver, 0, np.searchsorted(owners, np.arange(len(fresh))), rows, columns[owners, rows])
        included = np.concatenate([included, fresh])
        _solve(solver)
        solution = solver.getSolution()
        if solver.getObjectiveValue() < 1e-9:
            return sorted(included[np.array(solution.col_value[2 * cells :]) > 1e-9].tolist())
        *weights, own, others = solution.row_dual
        sums = np.concatenate([patterns[block] @ -np.array(weights) for block in blocks(len(patterns), 2000)])
        margins = signs * (sums - (own - others) / 2)
    return []


def _add_columns(solver: highspy.Highs, cost: float, starts: Array, rows: Array, values: Array) -> None:
    """Add unknowns that cannot be negative. Their coefficients are a sparse matrix, given column by column."""
    zeros = np.zeros(len(starts))
    solver.addCols(len(starts), zeros + cost, zeros, zeros + np.inf, len(rows), starts, rows, values.astype(float))


def _solve(solver: highspy.Highs) -> None:
    """Solve in short turns, each resuming the last, with a chance to cancel between them."""
    turn = 0.25
    while True:
        report()
        solver.setOptionValue("time_limit", solver.getRunTime() + turn)
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kTimeLimit:
            break
        turn *= 1.2  # each turn is longer, or resuming could use up the whole turn
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise RetinaError(tr("The linear program could not decide whether these patterns can be learned."))
