"""A map for a report: cells coloured by class, borders between the groups, and each group described."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...analysis.groups import Grouping
from ...analysis.map_analysis import MapAnalysis
from ...analysis.map_fit import MapFit, Shares, label_shares
from ...analysis.projection import project
from ...analysis.samples import MOST_NAMED, Samples
from ...arrays import Floats
from ...language import tr
from ...learning.maps.map import Map
from ...sketch import Box, Sketch, Svg, channels, mixed
from .cells import CellLayout
from .legend import BADGE, LINE, draw_badge, draw_groups, draw_key, fitting_lines, key_lines

REPORT_SIZE = 960, 560
MOST_OUTLINED = 1200  # cells; beyond, each is a pixel that blends its classes
MOST_DIGITS = 700  # in all the cells' counts
MOST_TOLD_BY_COLOUR = 8  # classes; beyond, the cells spell theirs out
STARS = "★", "☆"
TINT, GROUP_TINT, EMPTY_TINT = 0.55, 0.35, 0.12


@dataclass(frozen=True, eq=False)
class MapChart:
    title: str
    samples: Samples
    map: Map
    fit: MapFit
    shares: Shares  # empty if the samples have no classes
    grouping: Grouping | None = None  # None while the map is still moving
    places: Floats | None = None  # a growing map's neurons, projected
    new_rows: Sequence[tuple[int, str, bool]] = ()  # rows placed afterwards: winner, name, whether far
    class_inks: Sequence[str] = ()  # by default, the colours in order

    @classmethod
    def of(cls, analysis: MapAnalysis, title: str) -> "MapChart":
        places = None if analysis.map.lattice else project(analysis.samples)(analysis.map.weights)
        shares = label_shares(analysis.fit, analysis.samples.targets) if analysis.samples.has_classes else {}
        return cls(title, analysis.samples, analysis.map, analysis.fit, shares, analysis.grouping, places)

    def svg(self) -> str:
        svg = Svg(*REPORT_SIZE, self.title)
        self.draw(svg, Box(10, 6, svg.box.width - 20, svg.box.height - 12))
        return str(svg)

    def draw(self, sketch: Sketch, box: Box) -> CellLayout:
        em, colours = sketch.em, sketch.colours
        classes = self.samples.classes if self.samples.has_classes else []
        inks = [mixed(colours.card, ink, TINT) for ink in self.class_inks or map(colours.nth, range(len(classes)))]
        aside = min(0.36 * box.width, 21 * em)
        key = key_lines(sketch, box.width, self._key(classes, inks))
        body = Box(box.left, box.top + 1.8 * em, box.width, box.height - (3.5 + LINE * len(key)) * em)
        cells = self._cells(body._replace(width=body.width - aside - em), em)

        sketch.text(box._replace(height=1.5 * em), self.title, colours.text, 1.1, bold=True)
        if not self.map.lattice:
            sketch.lines(cells.centres[self.map.edges], colours.faint)
        (self._blend if len(cells.centres) > MOST_OUTLINED and self.map.lattice else self._fill)(sketch, cells, inks)
        if grouping := self.grouping:
            if self.map.lattice:
                sketch.lines(cells.borders(grouping.of_neuron), colours.text, 3 if cells.width > em else 2)
            badges = [colours.text if classes else colours.nth(group.number - 1) for group in grouping.groups]
            self._number_groups(sketch, cells, grouping, badges)
            draw_groups(sketch, body._replace(left=box.left + box.width - aside, width=aside), grouping.groups, badges)
        self._write(sketch, cells)
        below = body._replace(top=body.top + body.height + 0.4 * em, height=LINE * em)
        draw_key(sketch, below, key)
        sketch.text(below._replace(top=below.top + LINE * em * len(key)), self._caption(), colours.muted, 0.9)
        return cells

    @property
    def _names(self) -> list[str] | None:
        return self.samples.row_names if len(self.samples) <= MOST_NAMED else None

    @property
    def _shows_counts(self) -> bool:
        spelled = self.samples.has_classes and len(self.samples.classes) > MOST_TOLD_BY_COLOUR
        is_crowded = len(self.fit.hits) * len(str(self.fit.hits.max())) > MOST_DIGITS
        return not (self._names or spelled or is_crowded) and len(self.fit.rows) == len(self.samples)

    def _key(self, classes: list[str], inks: list[str]) -> list[tuple[str, str]]:
        table, columns = self.samples.table, self.samples.columns
        name = table.header[columns.label] if table and table.header and columns and columns.label is not None else ""
        return [(name or tr("Class"), ""), *zip(classes, inks, strict=True)] if classes else []

    def _caption(self) -> str:
        parts = [f"{self.samples.summary()}.", self.fit.summary()]
        parts += [tr("Each cell counts its samples.")] * self._shows_counts
        parts += [tr("★ marks the new rows.")] * bool(self.new_rows)
        return " ".join(parts + [tr("☆ is far from the map.")] * any(far for *_, far in self.new_rows))

    def _cells(self, box: Box, em: float) -> CellLayout:
        if not (lattice := self.map.lattice):
            assert self.places is not None
            return CellLayout.scattered(self.places[:, :2], box, (4.5 if self._names else 2.2) * em)
        return CellLayout.roomy(lattice, box) if self._names or self.new_rows else CellLayout.of(lattice, box)

    def _ground(self, sketch: Sketch) -> list[str]:
        """Each cell's colour before any class is laid on it."""
        colours, count = sketch.colours, len(self.map.weights)
        if self.samples.has_classes or not self.grouping:
            return [colours.paper] * count
        tints = [
            [mixed(colours.card, colours.nth(index), share) for share in (EMPTY_TINT, GROUP_TINT)]
            for index in range(len(self.grouping.groups))
        ]
        hits = self.fit.hits.tolist()
        return [tints[group - 1][won > 0] for group, won in zip(self.grouping.of_neuron.tolist(), hits, strict=True)]

    def _fill(self, sketch: Sketch, cells: CellLayout, inks: list[str]) -> None:
        for neuron, ground in enumerate(self._ground(sketch)):
            shares, start = self.shares.get(neuron, []), 0.0
            sketch.polygon(cells.corners(neuron), inks[shares[0][0]] if shares else ground, sketch.colours.card)
            for target, share in shares[1:]:
                sketch.polygon(cells.wedge(neuron, start, start + share), inks[target])
                start += share

    def _blend(self, sketch: Sketch, cells: CellLayout, inks: list[str]) -> None:
        grounds, kinds = np.unique(self._ground(sketch), return_inverse=True)
        pixels = np.array(list(map(channels, grounds)))[kinds]
        if self.shares:
            flat = [(neuron, *each) for neuron, own in self.shares.items() for each in own]
            neurons, targets, shares = map(np.array, zip(*flat, strict=True))
            pixels[neurons] = 0
            np.add.at(pixels, neurons, shares[:, None] * np.array(list(map(channels, inks)))[targets])
        for line, strip in cells.lines():
            sketch.picture(strip, pixels[None, line])

    def _number_groups(self, sketch: Sketch, cells: CellLayout, grouping: Grouping, inks: list[str]) -> None:
        """Near the middle of each group: on a corner that is off its border, where the number hides no text."""
        side, sides = BADGE * sketch.em, len(cells.outline)
        for group, ink in zip(grouping.groups, inks, strict=True):
            centres = cells.centres[grouping.of_neuron == group.number]
            spots = np.add(centres, [0, (cells.height + side) / 2 - 2])
            if self.map.lattice:
                corners = (centres[:, None] + cells.outline * [cells.width, cells.height]).reshape(-1, 2)
                _, firsts, sharing = np.unique(
                    (corners - corners[0]).round(), axis=0, return_index=True, return_counts=True
                )
                inner = corners[firsts[sharing == (4 if sides == 4 else 3)]]
                spots = inner if len(inner) else centres - [0, max(cells.height - side, 0) / 2]
            x, y = spots[np.linalg.norm(spots - centres.mean(axis=0), axis=1).argmin()]
            draw_badge(sketch, x, y, group.number, ink, side)

    def _write(self, sketch: Sketch, cells: CellLayout) -> None:
        em, texts = sketch.em, defaultdict(list)
        is_legible = min(cells.width, cells.height) > 0.8 * em
        for neuron, name, is_far in self.new_rows:
            texts[neuron].append(("☆" if is_far else "★") + f" {name}" * bool(cells.width > 2.5 * em))
        if is_legible and (names := self._names):
            for index in np.argsort(self.fit.distances).tolist():
                texts[int(self.fit.winners[index])].append(names[self.fit.rows[index]])
        elif is_legible and self._shows_counts:
            for neuron in np.flatnonzero(self.fit.hits).tolist():
                texts[neuron].append(str(self.fit.hits[neuron]))
        elif is_legible and len(self.samples.classes) > MOST_TOLD_BY_COLOUR:
            for neuron, shares in self.shares.items():
                texts[neuron].append(self.samples.classes[shares[0][0]])
        size = min(0.85, max(cells.height / (1.4 * em), 0.6))
        line = 1.05 * size * em
        taken: list[Box] = []
        for neuron, lines in texts.items():
            shown = fitting_lines(lines, int((cells.height - 2) / line))
            left, top = cells.centres[neuron] - [cells.width / 2 - 2, line * len(shown) / 2]
            if not self.map.lattice and self._names:  # a growing map's discs overlap
                width = min(size * max(map(sketch.width_of, shown)), cells.width - 4)
                box = Box(cells.centres[neuron, 0] - width / 2, top, width, line * len(shown))
                if any(_overlap(box, other) for other in taken) and not shown[0].startswith(STARS):
                    continue
                taken.append(box)
            for index, text in enumerate(shown):
                slot = Box(left, top + index * line, cells.width - 4, line)
                sketch.text(slot, text, sketch.colours.text, size, bold=text.startswith(STARS))


def _overlap(a: Box, b: Box) -> bool:
    return -a.width < a.left - b.left < b.width and -a.height < a.top - b.top < b.height
