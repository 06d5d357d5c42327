"""Composes photographs of written pages, for the tests and for benchmarks/pages.py."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

PENS = {"black": (35, 33, 38), "blue": (35, 55, 150), "red": (200, 45, 50), "pencil": (150, 150, 155)}
TABLES = {"wood": (150, 100, 60), "dark": (45, 42, 44), "grey": (135, 135, 138), "white": (250, 250, 250)}

# Strokes in a box one unit high; x comes first.
STROKES = {
    "0": [[(0.3 + 0.3 * np.sin(turn), 0.5 - 0.5 * np.cos(turn)) for turn in np.linspace(0, 2 * np.pi, 24)]],
    "1": [[(0, 0.3), (0.28, 0), (0.24, 1)]],
    "4": [[(0.3, 0), (0, 0.65), (0.65, 0.65)], [(0.45, 0.35), (0.45, 1)]],
    "5": [[(0.1, 0.05), (0.05, 0.45), (0.4, 0.42), (0.55, 0.7), (0.35, 1), (0, 0.92)], [(0.3, 0.02), (0.75, 0)]],
    "7": [[(0, 0), (0.6, 0), (0.2, 1)], [(0.15, 0.5), (0.6, 0.5)]],
    "H": [[(0, 0), (0, 1)], [(0.65, 0), (0.65, 1)], [(0, 0.5), (0.65, 0.5)]],
    "L": [[(0, 0), (0, 1), (0.6, 1)]],
    "T": [[(0, 0), (0.7, 0)], [(0.35, 0), (0.35, 1)]],
    "i": [[(0.02, 0.5), (0, 1)], [(0.05, 0.1), (0.06, 0.16)]],
    "=": [[(0, 0.35), (0.7, 0.35)], [(0, 0.68), (0.7, 0.68)]],
}


def glyph(character, pen=0.08, side=200):
    """One of `STROKES`, as the ink's cover from 0 to 1."""
    picture = Image.new("L", (round(1.2 * side), round(1.2 * side)))
    for stroke in STROKES[character]:
        points = [((x + 0.1) * side, (y + 0.1) * side) for x, y in stroke]
        ImageDraw.Draw(picture).line(points, 255, round(pen * side), "curve")
    return np.asarray(picture) / 255


def written(*lines, pen=0.08):
    """Lines of text as lines of drawings. None stands for a space."""
    return [[None if character == " " else glyph(character, pen) for character in line] for line in lines]


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int] = (900, 700)
    height: int = 60  # of a drawing with its margins, in pixels
    gaps: tuple[float, float] = (0.3, 0.6)  # between drawings, in heights
    pitch: float | None = None  # instead of gaps: from one drawing's middle to the next
    leading: float = 1.6
    rise: float = 0  # how far the last line climbs for each step to the right
    growth: float = 1  # how much larger each drawing is than the one before
    boxes: str | None = None  # printed round the drawings: grid, dotted or separate; this needs a pitch
    paper: str = "plain"  # ruled, squared, seyes or blackboard
    rules: tuple[int, int, int] = (165, 175, 225)
    pen: str = "black"
    light: str = "even"  # gradient, shadow or hard shadow
    angle: float = 0  # degrees
    tilt: float = 0  # how much narrower the top of the sheet looks
    bend: float = 0  # how far the middle of the sheet sags, as a share of its height
    table: str | None = None
    noise: float = 3
    seed: int = 0


def photograph(lines, scene):
    """The picture, and the middle (x, y) of each drawing in it, in reading order."""
    random = np.random.default_rng(scene.seed)
    cover, middles = _write(lines, scene, random)
    if scene.pen == "pencil":
        cover *= np.clip(1 + 0.2 * _clouds(scene.size, 2, random), 0, 1.3)
    cover = (cover * np.clip(0.92 + 0.08 * _clouds(scene.size, scene.height / 2, random), 0, 1))[..., None]
    if scene.paper == "blackboard":
        board = np.float32([45, 68, 58]) + 5 * _clouds(scene.size, 90, random)[..., None]
        sheet = board + cover * (225 - board)
    else:
        sheet = _paper(scene) * (1 - cover * (1 - np.float32(PENS[scene.pen]) / 255))
    picture, middles = _lay_down(Image.fromarray(sheet.clip(0, 255).astype(np.uint8)), middles, scene, random)
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(max(scene.size) / 3000)), np.float32)
    pixels *= _light(scene, random)
    pixels += scene.noise * random.standard_normal(pixels.shape[:2], np.float32)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), middles


def _write(lines, scene, random):
    page, middles = Image.new("L", scene.size), []
    for row, line in enumerate(lines):
        x = 0.13 * scene.size[0] + (0 if scene.boxes else random.uniform(0, 0.3) * scene.height)
        start, height = x, scene.height
        for drawing in line:
            if drawing is None:
                x += (scene.pitch or 1.5) * height
                continue
            zoom = height / len(drawing) * random.uniform(0.92, 1.08)
            ink = Image.fromarray((255.0 * drawing).astype(np.uint8))
            ink = ink.resize((round(ink.width * zoom), round(ink.height * zoom)), Image.Resampling.BICUBIC)
            left, top, right, bottom = ink.point(lambda level: level > 100).getbbox()
            y = 0.12 * scene.size[1] + (row * scene.leading + 1 + random.normal(0, 0.04)) * scene.height - height
            if row == len(lines) - 1:
                y -= scene.rise * (x - start)
            middle = x if scene.pitch else x + (right - left) / 2
            page.paste(255, (round(middle - (left + right) / 2), round(y)), ink)
            middles.append((middle, y + (top + bottom) / 2))
            x += scene.pitch * height if scene.pitch else right - left + random.uniform(*scene.gaps) * height
            height *= scene.growth
        if scene.boxes:
            _print_boxes(page, start, 0.12 * scene.size[1] + (row * scene.leading + 0.5) * height, len(line), scene)
    return np.asarray(page, np.float32) / 255, np.reshape(middles, (-1, 2))


def _print_boxes(page, x, y, count, scene):
    """A row of boxes, the first of which has its middle at x and y."""
    step, share = scene.pitch * scene.height, 0.42 if scene.boxes == "separate" else 0.5
    across, down, lines = share * step, share * scene.leading * scene.height, Image.new("L", page.size)
    for middle in x + step * np.arange(count):
        corners = middle - across - 1, y - down - 1, middle + across + 1, y + down + 1
        ImageDraw.Draw(lines).rectangle(corners, outline=255, width=max(2, scene.height // 25))
    if scene.boxes == "dotted":
        lines = Image.fromarray(np.asarray(lines) * (np.indices(page.size[::-1]).sum(axis=0) % 8 < 5))
    page.paste(255, lines)


def _paper(scene):
    width, height = scene.size
    step, thickness = scene.leading * scene.height / 2, max(1.2, max(scene.size) / 1100)

    def ruling(length, step, start, strength=1.0):
        offset = abs((np.arange(length, dtype=np.float32) - start + step / 2) % step - step / 2)
        return 1 - strength * np.clip(thickness / 2 + 0.5 - offset, 0, 1)[:, None] * (1 - np.float32(scene.rules) / 255)

    base = 0.12 * height + 0.88 * scene.height  # the characters sit on a rule
    rows, columns = np.ones((height, 3), np.float32), np.ones((width, 3), np.float32)
    if scene.paper != "plain":
        rows = ruling(height, 2 * step if scene.paper == "ruled" else step, base)
        if scene.paper == "seyes":
            rows = np.minimum(rows, ruling(height, step / 4, base, 0.55))
        if scene.paper != "ruled":
            columns = ruling(width, step, 0.11 * width)
        columns[round(0.11 * width) : round(0.11 * width + 1.5 * thickness)] = 0.92, 0.4, 0.45
    return np.float32([240, 238, 230]) * rows[:, None] * columns


def _lay_down(sheet, middles, scene, random):
    """Put the sheet on its table, as the camera sees it."""
    from scipy.ndimage import map_coordinates

    (width, height), turn = scene.size, np.radians(scene.angle)
    if not (scene.angle or scene.tilt or scene.bend or scene.table):
        return sheet, middles

    def on_sheet(x, y):
        x, y = x - width / 2, y - height / 2
        x, y = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
        zoom = (1.25 if scene.table else 0.93) / (1 + scene.tilt * y / height)
        return x * zoom + width / 2, y * zoom + height / 2 - scene.bend * height * np.cos(np.pi * x / width)

    x, y = on_sheet(*np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    bands = [map_coordinates(np.asarray(band), [y, x], order=1, mode="mirror") for band in sheet.split()]
    pixels = np.dstack(bands).astype(np.float32)
    if scene.table:
        beyond = np.maximum(np.maximum(-x, x - width), np.maximum(-y, y - height))
        streaks = np.asarray(Image.fromarray(_clouds((width // 20, height), 3, random)).resize(scene.size))
        grain = 1 + {"wood": 0.12, "white": 0.01}.get(scene.table, 0.05) * streaks
        shade = 1 - 0.35 * np.exp(-abs(beyond) / (0.003 * width))
        pixels = np.where(beyond[..., None] > 0, np.float32(TABLES[scene.table]) * (grain * shade)[..., None], pixels)
    seen = middles.copy()
    for _ in range(20):
        seen -= 0.7 * (np.column_stack(on_sheet(*seen.T)) - middles)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), seen


def _light(scene, random):
    if scene.light == "even":
        return 1
    (width, height), turn = scene.size, random.uniform(0, 2 * np.pi)
    x, y = np.linspace(-1, 1, width, dtype=np.float32), np.linspace(-1, 1, height, dtype=np.float32)[:, None]
    along = x * float(np.cos(turn)) + y * float(np.sin(turn))
    if scene.light == "gradient":
        return (0.65 + 0.25 * along)[..., None]
    softness = 0.006 if scene.light == "hard shadow" else 0.08
    shade = (1 + np.tanh((along + 0.15 * _clouds(scene.size, width / 4, random) - 0.1) / softness)) / 2
    return (0.92 + 0.08 * x)[..., None] * (1 - shade[..., None] * np.float32([0.6, 0.58, 0.53]))


def _clouds(size, scale, random):
    """Smooth noise, of spread about 1 and of this scale in pixels."""
    coarse = random.standard_normal((round(size[1] / scale) + 2, round(size[0] / scale) + 2), np.float32)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BICUBIC))
