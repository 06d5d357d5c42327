"""Saves an alphabet as one picture. The PNG also stores the alphabet as text, so that it can be opened again."""

import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ...alphabet import Alphabet
from ...errors import RetinaError
from ...language import tr
from ...progress import report
from ..alphabet_text import alphabet_text
from ..disk import replacing
from .decoding import SHEET_KEY

MOST_PATTERNS = 5000
CAPTION, MARGIN = 22, 12


def save_sheet(alphabet: Alphabet, path: str | Path) -> None:
    if len(alphabet) > MOST_PATTERNS:
        raise RetinaError(tr("A sheet holds at most {n} patterns; save as text or CSV.", n=MOST_PATTERNS))
    zoom = max(1, 72 // max(alphabet.size))
    width, height = alphabet.size.width * zoom, alphabet.size.height * zoom
    across = max(1, min(len(alphabet), max(10, math.isqrt(len(alphabet)))))
    step_x, step_y = max(width, 48) + MARGIN, height + CAPTION + MARGIN
    sheet = Image.new("L", (across * step_x + MARGIN, math.ceil(len(alphabet) / across) * step_y + MARGIN), 255)
    pen, font = ImageDraw.Draw(sheet), _caption_font()
    for index, (pattern, label) in enumerate(zip(alphabet.patterns, alphabet.labels, strict=True)):
        report(index / len(alphabet))
        left, top = MARGIN + index % across * step_x, MARGIN + index // across * step_y
        sheet.paste(Image.fromarray(232 - 208 * pattern).resize((width, height), Image.Resampling.NEAREST), (left, top))
        caption = label if len(label) <= 8 else label[:7] + "…"
        pen.text((left + width / 2, top + height + 4), caption, fill=0, font=font, anchor="ma")
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt(SHEET_KEY, "".join(alphabet_text(alphabet)))
    with replacing(path) as file:
        sheet.save(file, "PNG", pnginfo=notes)


def _caption_font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in ("DejaVuSans.ttf", "arial.ttf", "Arial.ttf"):  # Pillow's own font has no accents.
        try:
            return ImageFont.truetype(name, 13)
        except OSError:
            continue
    return ImageFont.load_default(13)
