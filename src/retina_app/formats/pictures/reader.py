"""Lets a network settle what shapes alone cannot: which way up a page is, and where to separate characters.

Each alternative is shown to the network, and the one with the lowest cost is kept. A character's cost is the
network's doubt about it, plus a penalty if it is too wide or too short for its line.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from ...alphabet import Alphabet
from ...arrays import Array, Cells, Floats, Indices
from ...learning.recogniser import Answer, Recogniser
from ...progress import report
from ...raster import COARSE_SIDE, HANDWRITING_SIZE, Framing, framing_for, ink_boxes
from .characters import Piece, joined

SAMPLE = 60  # This many drawings are enough to judge an alphabet or a page.
USUAL_ACTIVATION = 6.0  # Activations are scaled so that the learned drawings have this one, whatever the network.
MOST_DOUBT = 6.0
TURN_COST, TURN_FACTOR = 6.0, 1.1  # A turned page must read clearly better, so its doubt is increased by these.
SURELY_UPRIGHT = 1.0  # With less doubt than this for each character, the turns are not even tried.
KNOWN = 2.5  # With more doubt than this for each character, the network does not know them.
TURN_MARGIN = 3.0  # Many digits still fire upside down, but less strongly; so this much activation is required.
CUT_COST, SPLIT_COST, JOIN_COST = 2.5, 2.5, 1.0  # for cutting ink, for separating two marks, and for joining two
GAP_COST = 36.0  # for a gap inside a character, if it is as wide as the line is high
OVERHANG = 0.2  # Neighbours may overlap by this share of the line's height at no cost.
WIDE_COST, SHORT_COST = 12.0, 12.0  # for each line height that a character has too much, or too little
USUAL_WIDTH, WIDER = 0.8, 1.3  # Any character may be this wide, or this much wider than is usual for its label.
WIDEST_WHOLE = 1.2  # A drawing made of separate parts may be this wide, whatever its label.
SHORTEST = 0.7  # of the line's height
NARROWEST_CUT = 0.9  # of the line's height: a piece that is narrower is never cut through its ink
CUT_STEP, CUT_SLANTS = 0.1, (0.0, 0.3)  # Cuts are tried this far apart, and leaning this much.
MOST_CUTS, MOST_PARTS = 14, 6  # the cuts tried in one piece, and the separate parts of one character
LONGEST_RUN = 6  # A piece wider than this many line heights is not a run of characters.


class Reader:
    """A network, and the alphabet that it learned, which shows how to frame a character for it."""

    def __init__(self, recogniser: Recogniser, learned: Alphabet | None = None) -> None:
        self._recogniser = recogniser
        self._learned = learned if learned is not None and len(learned) and recogniser.reads(learned.size) else None
        size = recogniser.size if self._learned is None else self._learned.size
        if max(size) <= COARSE_SIDE and recogniser.reads(HANDWRITING_SIZE):
            size = HANDWRITING_SIZE  # It reads any size, and a coarse retina would only lose detail.
        self._framing = framing_for(size, self._learned)

    def answers(self, inks: Sequence[Array]) -> list[Answer]:
        """Answers each (height, width) ink, whatever its size."""
        return self._recogniser.answers(self._framed(inks))

    def _framed(self, inks: Sequence[Array]) -> Cells:
        patterns = [_framed(self._framing, ink.shape, ink.astype(bool).tobytes()) for ink in inks]
        return np.array(patterns, np.uint8).reshape(-1, *self._framing.size.shape)

    def _doubts(self, inks: Sequence[Array], margin: float = 0) -> tuple[Floats, Indices]:
        """Each ink's doubt and best guess. The doubt is near 0 if exactly one output fires, by more than `margin`."""
        activations = self._recogniser.activations(self._framed(inks)) * self._scale
        ranked = np.sort(activations, axis=1)
        # This is minus the log of the chance that the strongest output fires and that no other does.
        doubts = np.logaddexp(0, margin - ranked[:, -1]) + np.logaddexp(0, ranked[:, :-1]).sum(axis=1)
        return np.minimum(doubts, MOST_DOUBT), activations.argmax(axis=1)

    def best_turn(self, pieces_after: Callable[[int], Sequence[Piece]]) -> int:
        """How many quarter turns make a page read best. `pieces_after` gives its characters after a turn."""

        def doubts(turn: int) -> Floats:
            pieces = pieces_after(turn)
            return self._doubts([piece.ink for piece in pieces[:: 1 + len(pieces) // SAMPLE]], TURN_MARGIN)[0]

        upright = doubts(0)
        costs, price = [upright.mean()], TURN_COST / len(upright)
        if costs[0] > max(price, SURELY_UPRIGHT):
            for turn in 1, 2, 3:
                doubt = doubts(turn).mean()
                # Characters that the network does not know read badly every way up, and are left as they are.
                costs.append(price + TURN_FACTOR * doubt if doubt < KNOWN else np.inf)
        return int(np.argmin(costs))

    def prefers_whole(self, whole: Array, parts: Sequence[Array]) -> bool:
        """Whether this ink reads better as one character than as the characters that it was cut into."""
        if len(parts) > MOST_PARTS:
            return False
        (doubt, *others), guesses = self._doubts([whole, *parts])
        too_wide = max(whole.shape[1] / whole.shape[0] - max(self._widest[guesses[0]], WIDEST_WHOLE), 0)
        return bool(doubt + WIDE_COST * too_wide + JOIN_COST < sum(others))

    def recut(self, line: list[Piece], *, cuts_ink: bool = True) -> list[Piece]:
        """Splits the pieces that read better as several characters, and joins those that read better as one."""
        heights = [piece.height for piece in line]
        # Writing may grow or shrink along a line, so each piece is compared with its neighbours.
        usual = [max(heights[k], float(np.median(heights[max(k - 2, 0) : k + 3]))) for k in range(len(line))]
        costs = self._costs(line, np.array(usual))
        cut: list[tuple[Piece, float]] = []
        for piece, cost, height in zip(line, costs, usual, strict=True):
            parts = self._split(piece, cost, height, cuts_ink)
            if cut and len(parts) == 1 and (whole := self._joined(cut[-1], parts[0], height)):
                cut[-1] = whole
            else:
                cut += parts
        return [piece for piece, _ in cut]

    def _costs(self, pieces: Sequence[Piece], height: Floats | float) -> Floats:
        widths, sizes = np.array([(piece.width, piece.size) for piece in pieces]).T / height
        doubts, guesses = self._doubts([piece.ink for piece in pieces])
        too_wide, too_short = np.maximum(widths - self._widest[guesses], 0), np.maximum(SHORTEST - sizes, 0)
        return doubts + WIDE_COST * too_wide + SHORT_COST * too_short

    def _split(self, piece: Piece, cost: float, height: float, cuts_ink: bool) -> list[tuple[Piece, float]]:
        """The piece, or the characters that it is best cut into, each with its cost."""
        report()
        cuts = [cut for cut in _splits_between_marks(piece, height) if cut[0] < cost]
        if cuts_ink and cost > CUT_COST:
            cuts += [(CUT_COST, *sides) for sides in _cuts(piece, height)]
        if not cuts:
            return [(piece, cost)]
        costs = self._costs([side for _, *sides in cuts for side in sides], height).reshape(-1, 2)
        best = int(np.argmin(costs.sum(axis=1) + [price for price, *_ in cuts]))
        price, *sides = cuts[best]
        parts: list[tuple[Piece, float]] = []
        for side, side_cost in zip(sides, costs[best], strict=True):
            is_run = side.width > height
            parts += self._split(side, side_cost, height, cuts_ink) if is_run else [(side, side_cost)]
        total = price + CUT_COST * (len(parts) - 2) + sum(each for _, each in parts)
        return parts if total < cost else [(piece, cost)]

    def _joined(
        self, before: tuple[Piece, float], after: tuple[Piece, float], height: float
    ) -> tuple[Piece, float] | None:
        """The two pieces as one character, with its cost, if they read better so."""
        apart = before[1] + after[1]
        if apart < JOIN_COST:
            return None
        price = JOIN_COST + GAP_COST * before[0].distance(after[0]) / height
        if apart < price:
            return None
        whole = joined([before[0], after[0]])
        (cost,) = self._costs([whole], max(height, whole.height))
        return (whole, cost) if cost + price < apart else None

    @cached_property
    def _scale(self) -> float:
        if self._learned is None:
            return 1
        examples = self._learned.patterns[:: 1 + len(self._learned) // SAMPLE]
        usual = float(np.median(abs(self._recogniser.activations(examples).max(axis=1))))
        return USUAL_ACTIVATION / usual if usual else 1

    @cached_property
    def _widest(self) -> Floats:
        """(outputs,): the greatest likely width of each label's characters, as a share of their height."""
        usual = np.full(len(self._recogniser.classes), USUAL_WIDTH)
        if self._learned is not None:
            labels = np.array(self._learned.labels)
            for output, label in enumerate(self._recogniser.classes):
                drawings = self._learned.patterns[np.flatnonzero(labels == label)[:SAMPLE]]
                if len(inked := drawings[drawings.any(axis=(1, 2))]):
                    heights, widths = np.diff(ink_boxes(inked))[..., 0].T
                    usual[output] = np.median(widths / heights)
        return np.maximum(WIDER * usual, USUAL_WIDTH)


@lru_cache(maxsize=1024)  # A character is judged up to three times: for the turn, for the cuts, and for its answer.
def _framed(framing: Framing, shape: tuple[int, ...], ink: bytes) -> Cells:
    report()
    return framing.place(np.frombuffer(ink, bool).reshape(shape))


def _splits_between_marks(piece: Piece, height: float) -> Iterator[tuple[float, Piece, Piece]]:
    """Yields each way to share a piece's marks between a left piece and a right piece: (cost, left, right)."""
    parts = sorted(piece.parts, key=lambda part: part.x)
    for count in range(1, min(len(parts), MOST_CUTS)):
        left, right = joined(parts[:count]), joined(parts[count:])
        gap = (right.left - left.right) / height  # It is negative where they overlap.
        yield SPLIT_COST - GAP_COST * (gap if gap > 0 else min(gap + OVERHANG, 0)), left, right


def _cuts(piece: Piece, height: float) -> Iterator[tuple[Piece, Piece]]:
    """Yields the left and right pieces of each straight cut through the ink."""
    if not NARROWEST_CUT * height < piece.width < LONGEST_RUN * height:
        return
    for slant in CUT_SLANTS:
        across = piece.points[:, 1] + slant * piece.points[:, 0]
        places = np.arange(across.min() + 2 * CUT_STEP * height, across.max() - CUT_STEP * height, CUT_STEP * height)
        for place in places[:MOST_CUTS]:
            left = across < place
            yield Piece(piece.pixels[left], piece.angle), Piece(piece.pixels[~left], piece.angle)
