"""Single pictures, as people draw, scan and photograph them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFont

from retina_app import load_alphabet
from retina_app.alphabet import Size
from retina_app.errors import Ambiguous
from retina_app.formats.pictures.ink import font_alphabet


@pytest.mark.parametrize(
    ("paper", "ink"), [("white", "navy"), ("black", "yellow"), ((0, 0, 0, 0), "white"), ((0, 0, 0, 0), "black")]
)
def test_pictures_are_cropped_centred_and_reduced(digits, paper, ink):
    picture = Image.new("RGBA", (300, 200), paper)
    picture.paste(ink, (30, 50), Image.fromarray(255 * digits.patterns[2]).resize((100, 120), Image.Resampling.NEAREST))
    picture.save("2.png")
    assert load_alphabet("2.png", size="5x6") == digits.take([2])


def test_masks_specks_and_tiny_pictures(digits):
    scan = np.pad(digits.patterns[2].repeat(20, axis=0).repeat(20, axis=1), 60)
    scan[5:7, 5:7] = 1
    Image.fromarray(scan).save("2.png")
    assert load_alphabet("2.png", size="5x6") == digits.take([2])
    for label, pattern in zip(digits.labels, digits.patterns, strict=True):
        Image.fromarray(255 - 255 * pattern).save(f"{label}.png")
    assert load_alphabet(".") == digits
    Image.fromarray(255 * digits.patterns[1]).save("1.png")
    with pytest.raises(Ambiguous, match="--ink light"):
        load_alphabet("1.png")


def test_a_small_picture_keeps_its_own_cells(digits):
    padded = np.pad(digits.patterns[4], [(1, 3), (4, 1)])
    Path("a.pbm").write_text("P1\n10 10\n" + " ".join(map(str, padded.flat)))
    assert np.array_equal(load_alphabet("a.pbm").patterns[0], padded)


def test_a_font_gives_distinct_letters(tmp_path):
    (tmp_path / "font.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    letters = font_alphabet("font.ttf", "L T O", Size(7, 9))
    assert letters.labels == ["L", "T", "O"] and not letters.twins()
    assert letters.patterns[1, 0].all() and not letters.patterns[2, 4, 3]
