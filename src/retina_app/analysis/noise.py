"""How recognition holds up under noise, and how well it possibly could."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import limits
from ..alphabet import Alphabet
from ..arrays import Array, Cells, Floats, Indices, product
from ..data import Data, positions
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..learning.recogniser import Recogniser
from ..progress import blocks
from ..settings import Settings, seed_setting, setting
from .noise_kinds import DRAWING_NOISES, FLIPS, JITTER, Noise

USUAL_LEVELS = tuple(step / 40 for step in range(21))
SHARE_TITLES = {  # in the order of `Verdicts.tally`
    "right": tr_noop("right"),
    "wrong": tr_noop("wrong"),
    "unknown": tr_noop("unknown"),
    "ambiguous": tr_noop("ambiguous"),
}
USUAL_SAMPLES, FEWER_SAMPLES = 20_000, 1000  # at each level; fewer for slow recognisers
LIMIT_PAIRS = 10_000_000  # of a sample and a drawing, per level; past it, the limit uses part of the samples


@dataclass(frozen=True, kw_only=True)
class NoiseSettings(Settings):
    kind: str = setting(
        "flips",
        tr_noop("Noise"),
        tr_noop("What befalls each cell: inverted, erased or inked. Shifts move the whole drawing by one cell."),
        choices={
            "flips": tr_noop("Flips"),
            "erasures": tr_noop("Erasures"),
            "ink": tr_noop("Added ink"),
            "shifts": tr_noop("Shifts"),
        },
        basic=True,
    )
    trials: int | None = setting(
        None,
        tr_noop("Trials"),
        tr_noop(
            "Noisy copies of each drawing at each level. Automatic makes about 20,000 in all; 1000 for handwriting."
        ),
        kind=int,
        low=1,
        high=1_000_000,
        automatic=True,
        basic=True,
    )
    seed: int = seed_setting()

    def noise_for(self, data: Data) -> Noise:
        return JITTER if data.columns else DRAWING_NOISES[self.kind]

    def names_for(self, data: Data) -> list[str]:
        """The settings that apply to this data. Numbers have only one kind of noise."""
        return [name for name in self.specs() if name != "kind" or self.noise_for(data) is not JITTER]


def noisy_copies(alphabet: Alphabet, copies: int, level: float, seed: int = 0) -> Alphabet:
    limits.check_made(len(alphabet) * copies, alphabet.size.cells)
    patterns, random = alphabet.patterns.repeat(copies, axis=0), np.random.default_rng(seed)
    for rows in blocks(len(patterns), 1_000_000 // alphabet.size.cells):
        patterns[rows] = FLIPS.add(patterns[rows], level, FLIPS.draws(random, patterns[rows], alphabet))
    labels = [label for label in alphabet.labels for _ in range(copies)]
    return Alphabet(patterns, labels)


def fragile_cells(network: Recogniser, pattern: Cells) -> Array:
    """(height, width): where flipping one cell changes the verdict's candidates or the best guess."""
    variants = pattern.ravel() ^ np.eye(pattern.size + 1, pattern.size, -1, np.uint8)
    verdicts = network.verdicts(variants.reshape(-1, *pattern.shape))
    fired, best = verdicts.fired, verdicts.best
    return ((fired[1:] != fired[0]).any(axis=1) | (best[1:] != best[0])).reshape(pattern.shape)


class Trials:
    """The noisy samples of a sweep. They are never stored: the seed gives them again, block by block."""

    def __init__(self, data: Data, settings: NoiseSettings, usual: int = USUAL_SAMPLES) -> None:
        if not len(data):
            raise RetinaError(tr("There is no pattern to test."))
        self.data, self.settings = data, settings
        self.noise = settings.noise_for(data)
        self.count = len(data) * (settings.trials or usual // len(data)) or usual

    def blocks(self) -> Iterable[tuple[Indices, Array, Floats]]:
        """For each block: which drawings, their cells, and the random draws for `Noise.add`."""
        random, n = np.random.default_rng(self.settings.seed), len(self.data)
        order = random.permutation(n)  # so that any first part is a fair sample
        for block in blocks(self.count, min(16_384, max(400_000 // self.data.size.cells, 1)), counted=True):
            rows = order[np.arange(block.start, block.stop) % n]
            clean = self.data.patterns[rows]
            yield rows, clean, self.noise.draws(random, clean, self.data)

    def confusion(self, network: Recogniser, level: float) -> Indices:
        """(labels, the network's classes): how often each label gets each best guess."""
        counts = np.zeros((len(self.data.classes), len(network.classes)), int)
        for rows, clean, draws in self.blocks():
            best = network.verdicts(self.noise.add(clean, level, draws)).best
            np.add.at(counts, (self.data.targets[rows], best), 1)
        return counts

    def examples(self, network: Recogniser, level: float, label: int, guess: int, at_most: int = 60) -> Array:
        """The noisy drawings behind one cell of `confusion`."""
        found = self.data.patterns[:0]
        for rows, clean, draws in self.blocks():
            noisy = self.noise.add(clean, level, draws)[self.data.targets[rows] == label]
            found = np.concatenate([found, noisy[network.verdicts(noisy).best == guess]])
            if len(found) >= at_most:
                break
        return found[:at_most]


class BestRecogniser:
    """Bayes' rule for flips at a known rate: the label whose drawings most likely gave the sample."""

    def __init__(self, alphabet: Alphabet) -> None:
        # Hamming distance = sample · (1 − 2·drawing) + the drawing's ink.
        self._signs = 1 - 2 * alphabet.flat.astype(np.float32)
        self._ink = alphabet.flat.sum(axis=1, dtype=np.float32)[:, None]
        self._members = (alphabet.targets == np.arange(len(alphabet.classes))[:, None]).astype(np.float32)
        self._single = np.argsort(alphabet.targets) if len(alphabet) == len(alphabet.classes) else None

    def right_answers(self, samples: Cells, targets: Indices, level: float) -> float:
        """How many of the (n, height, width) samples it gets right. A tie between k labels counts for 1/k."""
        level = min(max(level, 1e-12), 1 - 1e-12)
        evidence = product(self._signs, samples.reshape(len(samples), -1).astype(np.float32))
        evidence += self._ink
        evidence *= np.float32(np.log(level / (1 - level)))
        if self._single is not None:
            evidence = evidence[self._single]
        else:  # several drawings per label: their likelihoods add up
            evidence -= evidence.max(axis=0)
            evidence = product(self._members, np.exp(np.maximum(evidence, -60, out=evidence), out=evidence).T)
        leading = evidence == evidence.max(axis=0)
        return float((leading[targets, np.arange(len(targets))] / leading.sum(axis=0, dtype=np.int16)).sum())


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays are [network, level], as fractions."""

    levels: list[float]
    accuracy: Floats
    shares: dict[str, Floats]  # of each kind of verdict in `SHARE_TITLES`
    limit: Floats | None  # [level]; known for flips only
    networks: Sequence[Recogniser] = field(repr=False)
    trials: Trials = field(repr=False)

    @property
    def band(self) -> tuple[Floats, Floats]:
        """The 95 % confidence interval of the accuracy (Wilson's)."""
        n, z, p = self.trials.count, 1.96, self.accuracy
        half = z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
        return (p + z**2 / (2 * n) - half) / (1 + z**2 / n), (p + z**2 / (2 * n) + half) / (1 + z**2 / n)


def noise_sweep(
    networks: Sequence[Recogniser],
    data: Data,
    levels: Sequence[float] = USUAL_LEVELS,
    *,
    limit: bool = True,
    samples: int | None = None,
    **settings: Any,
) -> Sweep:
    """Test every network on the same noisy copies. `settings` are those of `NoiseSettings`.

    `samples` limits the number of noisy copies at each level, for a quick estimate.
    """
    if not all(0 <= level <= 1 for level in levels):
        raise RetinaError(tr("Noise levels are fractions from 0 to 1, such as 0.1."))
    usual = FEWER_SAMPLES if any(network.is_slow for network in networks) else USUAL_SAMPLES
    trials = Trials(data, NoiseSettings(**settings), usual)
    trials.count = min(trials.count, samples or trials.count)
    for network in networks:
        network.require_can_read(data)
        data.require_labels_among(network.classes)
    ideal = BestRecogniser(data) if limit and trials.noise is FLIPS and isinstance(data, Alphabet) else None
    outputs = [positions(data.classes, network.classes) for network in networks]
    counts = np.zeros((len(networks), len(levels), 1 + len(SHARE_TITLES)))
    ideal_right, ideal_tried = np.zeros(len(levels)), 0
    for rows, clean, draws in trials.blocks():
        targets = data.targets[rows]
        for_ideal = min(len(rows), max(0, max(LIMIT_PAIRS // len(data), 200) - ideal_tried))
        for column, level in enumerate(levels):
            noisy = trials.noise.add(clean, level, draws)
            for row, network in enumerate(networks):
                counts[row, column] += network.verdicts(noisy).tally(outputs[row][targets])
            if ideal:
                for part in blocks(for_ideal, max(500_000 // len(data), 64)):
                    ideal_right[column] += ideal.right_answers(noisy[part], targets[part], level)
        ideal_tried += for_ideal
    accuracy, *shares = np.moveaxis(counts / trials.count, -1, 0)
    best_possible = ideal_right / ideal_tried if ideal else None
    return Sweep(list(levels), accuracy, dict(zip(SHARE_TITLES, shares, strict=True)), best_possible, networks, trials)
