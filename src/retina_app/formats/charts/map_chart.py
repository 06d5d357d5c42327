"""A map for a report: cells coloured by class or by a column, borders between the groups, and each group described."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...analysis.colouring import Colouring, class_palette
from ...analysis.groups import Grouping
from ...analysis.map_analysis import MapAnalysis
from ...analysis.map_fit import MapFit
from ...analysis.projection import project
from ...analysis.samples import MOST_NAMED, Samples
from ...arrays import Floats
from ...language import tr
from ...learning.maps.map import Map
from ...sketch import MOST_SHRINKING, Box, Sketch, Svg, channels, mixed, shaded
from . import legend
from .cells import CellLayout
from .legend import BADGE, LINE, wrapped

REPORT_SIZE = 960, 640
MOST_OUTLINED = 1200  # cells; on a larger map, each is a pixel that blends its classes
MOST_DIGITS = 700  # in all the cells' counts
MOST_TOLD_BY_COLOUR = 8  # classes; with more, each cell also shows the name of its class
STARS = "★", "☆"
TINT, GROUP_TINT, EMPTY_TINT = 0.55, 0.35, 0.12
CAPTION = 0.85  # the size of its text
PLOT_HEIGHT, LEAST_HEIGHT_WITH_PLOT = 5.2, 22  # in ems


@dataclass(frozen=True, eq=False)
class MapChart:
    title: str
    samples: Samples
    map: Map
    fit: MapFit
    colouring: Colouring
    grouping: Grouping | None = None  # None while the map is still moving
    places: Floats | None = None  # a growing map's neurons, projected
    new_rows: Sequence[tuple[int, str, bool]] = ()  # rows placed afterwards: winner, name, whether far
    class_inks: Sequence[str] = ()  # by default, the colours in order

    @classmethod
    def of(cls, analysis: MapAnalysis, title: str, colour_by: int | None = None) -> "MapChart":
        """`colour_by` is a column of the samples' table. By default the class colours the cells."""
        places = None if analysis.map.lattice else project(analysis.samples)(analysis.map.weights)
        colouring = Colouring.of(analysis.samples, analysis.fit, colour_by)
        return cls(title, analysis.samples, analysis.map, analysis.fit, colouring, analysis.grouping, places)

    def svg(self) -> str:
        svg = Svg(*REPORT_SIZE, self.title)
        self.draw(svg, Box(10, 6, svg.box.width - 20, svg.box.height - 12))
        return str(svg)

    def draw(self, sketch: Sketch, box: Box) -> CellLayout:
        em, colours = sketch.em, sketch.colours
        palette = self.class_inks or class_palette(self.colouring.classes, colours)
        inks = [mixed(colours.card, ink, TINT) for ink in palette]
        sketch.text(box._replace(height=1.5 * em), self.title, colours.text, 1.1, bold=True)
        footer = self._draw_footer(sketch, box, inks)
        body = Box(box.left, box.top + 1.8 * em, box.width, box.height - footer - 2.2 * em)
        side_width = min(0.36 * box.width, 21 * em)
        cells = self._cells(body._replace(width=body.width - side_width - em), em)

        if not self.map.lattice:
            sketch.lines(cells.centres[self.map.edges], colours.faint)
        if self.map.lattice and len(cells.centres) > MOST_OUTLINED:
            self._blend(sketch, cells, inks)
        else:
            self._fill(sketch, cells, inks)
        if grouping := self.grouping:
            if self.map.lattice and len(borders := cells.borders(grouping.of_neuron)):
                sketch.lines(borders, colours.text, 3 if cells.width > em else 2)
            badges = [colours.text if self.colouring.title else colours.nth(k) for k in range(len(grouping.groups))]
            if len(grouping.groups) > 1:
                self._number_groups(sketch, cells, grouping, badges)
            side_panel = body._replace(left=box.left + box.width - side_width, width=side_width)
            _draw_side_panel(sketch, side_panel, grouping, badges)
        self._write_in_cells(sketch, cells)
        return cells

    def _draw_footer(self, sketch: Sketch, box: Box, inks: list[str]) -> float:
        """Draw the key and the caption at the bottom of the box, and return their height."""
        colouring, line = self.colouring, LINE * sketch.em
        entries = [(colouring.title, ""), *zip(colouring.classes, inks, strict=True)] if colouring.classes else []
        key = legend.key_lines(sketch, box.width, entries)
        key_height = line * (len(key) if colouring.means is None else 1) + 0.2 * sketch.em
        caption = [text for part in self._caption() for text in wrapped(sketch, part, box.width, CAPTION, most=3)]
        height = key_height + line * CAPTION * len(caption)
        footer = box._replace(top=box.top + box.height - height)
        if colouring.means is None:
            legend.draw_key(sketch, footer, key)
        else:
            legend.draw_scale(sketch, footer, colouring)
        legend.draw_lines(sketch, footer._replace(top=footer.top + key_height), caption, sketch.colours.muted, CAPTION)
        return height

    @property
    def _names(self) -> list[str] | None:
        return self.samples.row_names if len(self.samples) <= MOST_NAMED else None

    @property
    def _shows_counts(self) -> bool:
        shows_classes = len(self.colouring.classes) > MOST_TOLD_BY_COLOUR
        is_crowded = len(self.fit.hits) * len(str(self.fit.hits.max())) > MOST_DIGITS
        return not (self._names or shows_classes or is_crowded) and len(self.fit.rows) == len(self.samples)

    def _caption(self) -> list[str]:
        """Its paragraphs."""
        parts = [f"{self.samples.summary()}.", self.fit.summary()]
        if self._shows_counts:
            parts.append(tr("Each cell counts its samples."))
        if self.new_rows:
            parts.append(tr("★ marks the new rows."))
        if any(is_far for *_, is_far in self.new_rows):
            parts.append(tr("☆ is far from the map."))
        return list(filter(None, [" ".join(parts), " ".join(self.samples.describe_columns())]))

    def _cells(self, box: Box, em: float) -> CellLayout:
        if not (lattice := self.map.lattice):
            assert self.places is not None
            return CellLayout.scattered(self.places[:, :2], box, (4.5 if self._names else 2.2) * em)
        return CellLayout.roomy(lattice, box) if self._names or self.new_rows else CellLayout.of(lattice, box)

    def _backgrounds(self, sketch: Sketch) -> list[str]:
        """The colour of each cell, before any class is drawn over it."""
        colours, count = sketch.colours, len(self.map.weights)
        if self.colouring.means is not None:
            levels = self.colouring.levels()
            pixels = shaded(np.nan_to_num(levels), legend.scale_stops(sketch)).astype(np.uint8)
            return [
                colours.paper if np.isnan(level) else f"#{pixel.tobytes().hex()}"
                for level, pixel in zip(levels, pixels, strict=True)
            ]
        if self.colouring.classes or not self.grouping:
            return [colours.paper] * count
        tints = [
            [mixed(colours.card, colours.nth(index), share) for share in (EMPTY_TINT, GROUP_TINT)]
            for index in range(len(self.grouping.groups))
        ]
        hits = self.fit.hits.tolist()
        return [tints[group - 1][won > 0] for group, won in zip(self.grouping.of_neuron.tolist(), hits, strict=True)]

    def _fill(self, sketch: Sketch, cells: CellLayout, inks: list[str]) -> None:
        for neuron, background in enumerate(self._backgrounds(sketch)):
            shares, start = self.colouring.shares.get(neuron, []), 0.0
            sketch.polygon(cells.corners(neuron), inks[shares[0][0]] if shares else background, sketch.colours.card)
            for target, share in shares[1:]:
                sketch.polygon(cells.wedge(neuron, start, start + share), inks[target])
                start += share

    def _blend(self, sketch: Sketch, cells: CellLayout, inks: list[str]) -> None:
        backgrounds, kinds = np.unique(self._backgrounds(sketch), return_inverse=True)
        pixels = np.array(list(map(channels, backgrounds)))[kinds]
        if self.colouring.shares:
            flat = [(neuron, *each) for neuron, own in self.colouring.shares.items() for each in own]
            neurons, targets, shares = map(np.array, zip(*flat, strict=True))
            pixels[neurons] = 0
            np.add.at(pixels, neurons, shares[:, None] * np.array(list(map(channels, inks)))[targets])
        for line, strip in cells.lines():
            sketch.picture(strip, pixels[None, line])

    def _number_groups(self, sketch: Sketch, cells: CellLayout, grouping: Grouping, inks: list[str]) -> None:
        """Put each number near the middle of its group, on a corner between cells, where it hides no text."""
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
            legend.draw_badge(sketch, x, y, group.number, ink, side)

    def _write_in_cells(self, sketch: Sketch, cells: CellLayout) -> None:
        em, texts = sketch.em, defaultdict(list)
        is_legible = min(cells.width, cells.height) > 0.8 * em
        for neuron, name, is_far in self.new_rows:
            star = "☆" if is_far else "★"
            texts[neuron].append(f"{star} {name}" if cells.width > 2.5 * em else star)
        size = min(0.85, max(cells.height / (1.4 * em), 0.6))
        line = 1.05 * size * em
        room = int((cells.height - 2) / line)
        if is_legible and (names := self._names):
            for index in np.argsort(self.fit.distances).tolist():
                texts[int(self.fit.winners[index])].append(names[self.fit.rows[index]])
        elif is_legible and self._shows_counts:
            for neuron in np.flatnonzero(self.fit.hits).tolist():
                texts[neuron].append(str(self.fit.hits[neuron]))
        elif is_legible and len(self.colouring.classes) > MOST_TOLD_BY_COLOUR:
            for neuron, shares in self.colouring.shares.items():
                name = self.colouring.classes[shares[0][0]]
                lines = wrapped(sketch, name, cells.width, size / MOST_SHRINKING, max(room, 1))
                texts[neuron] += lines if " " in name else [name]
        taken: list[Box] = []
        for neuron, lines in texts.items():
            shown = legend.fitting_lines(lines, room)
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


def _draw_side_panel(sketch: Sketch, box: Box, grouping: Grouping, badges: list[str]) -> None:
    """The groups in words and, under them, the evidence for their number."""
    em, evidence, bottom = sketch.em, grouping.evidence, box.top + box.height
    if evidence:
        verdict = wrapped(sketch, grouping.verdict(), box.width, CAPTION)
        bottom -= LINE * CAPTION * em * len(verdict)
        legend.draw_lines(sketch, box._replace(top=bottom), verdict, sketch.colours.text, CAPTION, left=True)
        if evidence.counts and box.height >= LEAST_HEIGHT_WITH_PLOT * em:
            bottom -= PLOT_HEIGHT * em
            plot = box._replace(top=bottom, height=(PLOT_HEIGHT - 0.2) * em)
            legend.draw_evidence(sketch, plot, evidence, len(grouping.groups))
    legend.draw_groups(sketch, box._replace(height=max(bottom - box.top, em)), grouping.groups, badges)


def _overlap(a: Box, b: Box) -> bool:
    return -a.width < a.left - b.left < b.width and -a.height < a.top - b.top < b.height
