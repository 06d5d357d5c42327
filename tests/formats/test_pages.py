"""Photographed pages: every character is found once, in its line, and reads as it would alone."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from retina_app import Alphabet, RetinaError, recipe
from retina_app.alphabet import Size
from retina_app.formats.pictures.page import read_page
from retina_app.raster import cropped, framing_for

from helpers.pages import STROKES, Scene, glyph, photograph, written

TEXT = ["5i=07H4", "L15T=i0", "4H7115L"]


@pytest.fixture(scope="module")
def learned():
    """A network and its alphabet, which has margins and a heavier pen than the pages'."""
    frame = replace(framing_for(Size(20, 20)), room=Size(14, 14), stretch=1)
    pens = [Image.fromarray(glyph(label, pen) > 0.5) for label in STROKES for pen in (0.08, 0.11, 0.14)]
    drawings = [frame.place(np.asarray(drawing.rotate(angle))) for drawing in pens for angle in (-3, 0, 3)]
    alphabet = Alphabet(np.array(drawings), np.repeat(list(STROKES), 9))
    return recipe("robust", seed=0).fit(alphabet.patterns, alphabet.labels).network_, alphabet


def shot(lines, scene, **saving):
    picture, middles = photograph(lines, scene)
    picture.save("page.jpg", quality=75, **saving)
    return middles


def text_of(learned, path="page.jpg"):
    page = read_page(path)
    return page.text(page.read(*learned))


@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        Scene(light="shadow", angle=5, pen="blue"),
        Scene(light="hard shadow", angle=-4, paper="ruled"),
        Scene(light="gradient", paper="squared", pen="pencil", angle=2),
        Scene(light="shadow", paper="seyes", pen="blue", angle=-3, tilt=0.08, bend=0.008),
        Scene(paper="squared", rules=(110, 110, 110), angle=1, noise=8),
        Scene(table="wood", paper="seyes", pen="red", angle=4, light="gradient"),
        Scene(table="grey", angle=-5, pen="pencil"),
        Scene(table="white", paper="ruled", angle=3, light="shadow"),
        Scene(paper="blackboard", light="shadow", angle=-2),
    ],
    ids=lambda scene: f"{scene.paper}, {scene.pen}, {scene.light}, {scene.table}",
)
def test_every_character_is_boxed_and_read(scene, learned):
    middles = shot(written(*TEXT), scene)
    page = read_page("page.jpg")
    assert page.text(page.read(*learned)) == TEXT
    boxes = np.array([character.box for character in page.characters])
    assert abs((boxes[:, :2] + boxes[:, 2:]) / 2 - middles).max() < scene.height / 8


def test_the_handwriting_recipe_reads_a_page_whatever_its_retina(digits):
    shot(written("0174", "4017"), Scene(light="shadow", paper="seyes", pen="blue"))
    seen = []
    network = recipe("handwriting", seed=0).fit(digits.patterns, digits.labels).network_
    spy = SimpleNamespace(
        size=network.size, reads=network.reads, answers=lambda X: seen.append(X) or network.answers(X)
    )
    page = read_page("page.jpg")
    text = page.text(page.read(spy, digits))
    assert seen[0].shape == (8, 32, 32)
    assert text[0][0] == text[1][1] == "0"


def test_a_phone_held_sideways_and_a_large_picture(learned):
    picture, middles = photograph(written(*TEXT), Scene(paper="seyes"))
    exif = Image.Exif()
    exif[274] = 6  # to be turned clockwise
    picture.resize((2700, 2100)).transpose(Image.Transpose.ROTATE_90).save("page.jpg", exif=exif)
    page = read_page("page.jpg")
    assert page.picture.shape == (1050, 1350, 3)
    assert page.text(page.read(*learned)) == TEXT
    left, top, right, bottom = page.characters[-1].box
    assert left < 1.5 * middles[-1, 0] < right
    assert top < 1.5 * middles[-1, 1] < bottom


@pytest.mark.parametrize("label", "5i=1H")
@pytest.mark.parametrize(("height", "pen"), [(50, 0.08), (400, 0.02), (400, 0.16)])
def test_a_lone_character_is_a_page(label, height, pen, learned):
    shot(written(label, pen=pen), Scene((600, 560), height, light="gradient"))
    assert text_of(learned) == [label]


@pytest.mark.parametrize(
    ("lines", "scene"),
    [
        (["40 7H5 1", "H1111T0"], Scene(pitch=0.95)),
        (["07H 45T", "5 0L44"], Scene(gaps=(0.15, 0.4))),
        (["0H1i7T4L", "1150=HH7"], Scene(gaps=(0.15, 0.75))),
        (["====ii===="], Scene(pitch=0.85)),
        (["0171", "H5"], Scene(pitch=3)),
    ],
)
def test_a_space_is_a_clearly_wider_gap(lines, scene, learned):
    shot(written(*lines), scene)
    assert text_of(learned) == lines


@pytest.mark.parametrize("angle", [-9, 9])
def test_characters_are_straightened_with_their_lines(angle):
    shot(written("TTTTTT", "TTTTTT"), Scene(angle=angle))
    bars = [character.ink[:6].any(axis=0).mean() for character in read_page("page.jpg").characters]
    assert len(bars) == 12
    assert min(bars) > 0.9


def test_dust_and_the_back_of_the_sheet_are_not_read(learned):
    front = np.asarray(photograph(written(*TEXT), Scene())[0], float)
    back = np.asarray(photograph(written(*TEXT, *TEXT), Scene(seed=1))[0], float)[:, ::-1]
    picture = Image.fromarray((front * (0.82 + 0.18 * back / 255)).astype(np.uint8))
    for place in [(40, 40), (700, 120), (300, 600), (820, 500)]:
        ImageDraw.Draw(picture).circle(place, 2, "black")
    picture.save("page.jpg")
    assert text_of(learned) == TEXT


@pytest.mark.parametrize("shade", [(0.2, 0.2, 0.2), (0.4, 0.5, 0.68)])
def test_a_deep_or_blue_shadow_is_not_the_table(shade, learned):
    pixels = np.asarray(photograph(written(*TEXT), Scene())[0], float)
    pixels[:, :290] *= shade
    Image.fromarray(pixels.astype(np.uint8)).save("page.jpg")
    assert text_of(learned) == TEXT


def test_a_line_in_a_smaller_hand_is_kept(learned):
    large = photograph(written("4H05"), Scene(height=130))[0]
    small = photograph(written("", "", "", "", "7TL40H"), Scene(height=45))[0]
    ImageChops.darker(large, small).save("page.jpg")
    assert text_of(learned) == ["4H05", "7TL40H"]


@pytest.mark.parametrize("mode", ["1", "LA", "P"])
def test_a_clean_drawing_may_be_cropped_to_its_strokes(mode, learned):
    Image.fromarray(~cropped(glyph("H") > 0.5)).convert(mode).save("page.png")
    assert text_of(learned, "page.png") == ["H"]


def test_an_alphabet_takes_one_label_a_line():
    shot(written("TTTT", "111", "====="), Scene(paper="ruled", angle=3))
    page = read_page("page.jpg")
    alphabet = page.alphabet(["T", "one", "="])
    assert alphabet.size == (32, 32)
    assert alphabet.labels == 4 * ["T"] + 3 * ["one"] + 5 * ["="]
    alone = [framing_for(alphabet.size).place(glyph(label) > 0.5) for label in "T1="]
    nearest = (alphabet.patterns[:, None] != alone).sum(axis=(2, 3)).argmin(axis=1)
    assert nearest.tolist() == 4 * [0] + 3 * [1] + 5 * [2]
    with pytest.raises(RetinaError, match=r"Labels: 2\. Lines: 3 \(characters in each: 4, 3, 5\)"):
        page.alphabet(["T", "1"])


@pytest.mark.parametrize(
    "scene",
    [
        Scene(noise=0),
        Scene(light="shadow", noise=8),
        Scene(paper="ruled", light="hard shadow", angle=3),
        Scene(paper="seyes", light="gradient", angle=-4, table="wood"),
        Scene(paper="squared", table="white", angle=2),
        Scene(paper="blackboard"),
    ],
)
def test_a_blank_page_has_no_writing(scene):
    shot([], scene)
    with pytest.raises(RetinaError, match=r"^page\.jpg: No writing"):
        read_page("page.jpg")


@pytest.mark.parametrize("blur", [0, 2, 8])
def test_a_photograph_of_something_else_has_no_writing(blur):
    random, pebbles = np.random.default_rng(blur), Image.new("L", (600, 450), 170)
    for x, y, radius, grey in random.integers([0, 0, 3, 20], [600, 450, 30, 250], (700, 4)).tolist():
        ImageDraw.Draw(pebbles).circle((x, y), radius, grey)
    pebbles.filter(ImageFilter.GaussianBlur(blur)).save("page.jpg")
    with pytest.raises(RetinaError, match="No writing"):
        read_page("page.jpg")


def test_what_is_not_one_picture_is_refused():
    Path("notes.txt").write_text("0110\n1001\n")
    Image.new("L", (99, 99)).save("two.tif", save_all=True, append_images=[Image.new("L", (99, 99))])
    Image.new("L", (1, 1)).save("dot.png")
    Image.new("L", (3000, 2)).save("thread.png")
    causes = {"notes.txt": "not a picture", "two.tif": "several pages", "none.png": "no such file"}
    for name, cause in (causes | {"dot.png": "No writing", "thread.png": "No writing"}).items():
        with pytest.raises(RetinaError, match=f"^{name}: .*{cause}"):
            read_page(name)
    with pytest.raises(RetinaError, match="dark or light"):
        read_page("dot.png", ink="#")
