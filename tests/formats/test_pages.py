"""Photographed pages: every character is found once, in its line, and reads as it would alone."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from retina_app import Alphabet, RetinaError, recipe
from retina_app.data import Size
from retina_app.formats.pictures.characters import Piece
from retina_app.formats.pictures.page import alphabet_of, load_page
from retina_app.formats.pictures.reader import Reader
from retina_app.formats.pictures.strokes import cut_strokes
from retina_app.project.examples import example_network
from retina_app.raster import cropped, framing_for

from helpers.pages import STROKES, Scene, glyph, photograph, written

TEXT = ["5i=07H4", "L15T=i0", "4H7115L"]


@pytest.fixture(scope="module")
def learned():
    """A reader whose alphabet has margins and a heavier pen than the pages'."""
    frame = replace(framing_for(Size(20, 20)), room=Size(14, 14), stretch=1)
    pens = [Image.fromarray(glyph(label, pen) > 0.5) for label in STROKES for pen in (0.08, 0.11, 0.14)]
    drawings = [frame.place(np.asarray(drawing.rotate(angle))) for drawing in pens for angle in (-3, 0, 3)]
    alphabet = Alphabet(np.array(drawings), np.repeat(list(STROKES), 9))
    return Reader(recipe("robust", seed=0).fit(alphabet.patterns, alphabet.labels).network_, alphabet)


def shot(lines, scene, **saving):
    picture, middles = photograph(lines, scene)
    picture.save("page.jpg", quality=75, **saving)
    return middles


def text_of(learned, path="page.jpg"):
    page = load_page(path).upright(learned)
    return page.read(learned).text(marked=False)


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
    page = load_page("page.jpg")
    assert page.read(learned).text(marked=False) == TEXT
    boxes = np.array([character.box for line in page.lines for character in line])
    assert abs((boxes[:, :2] + boxes[:, 2:]) / 2 - middles).max() < scene.height / 8


def test_the_handwriting_recipe_reads_a_page_whatever_its_retina(digits):
    shot(written("0174", "4017"), Scene(light="shadow", paper="seyes", pen="blue"))
    seen = []
    network = recipe("handwriting", seed=0).fit(digits.patterns, digits.labels).network_
    spy = SimpleNamespace(
        size=network.size,
        classes=network.classes,
        reads=network.reads,
        activations=network.activations,
        answers=lambda X: seen.append(X) or network.answers(X),
    )
    page = load_page("page.jpg")
    text = page.read(Reader(spy, digits)).text(marked=False)
    assert seen[0].shape == (4, 32, 32)
    assert text[0][0] == text[1][1] == "0"


def test_a_phone_held_sideways_and_a_large_picture(learned):
    picture, middles = photograph(written(*TEXT), Scene(paper="seyes"))
    exif = Image.Exif()
    exif[274] = 6  # to be turned clockwise
    picture.resize((2700, 2100)).transpose(Image.Transpose.ROTATE_90).save("page.jpg", exif=exif)
    page = load_page("page.jpg")
    assert page.picture.shape == (1050, 1350, 3)
    assert page.read(learned).text(marked=False) == TEXT
    left, top, right, bottom = page.in_full_picture(page.lines[-1][-1].box)
    assert left < 3 * middles[-1, 0] < right
    assert top < 3 * middles[-1, 1] < bottom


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
    bars = [character.ink[:6].any(axis=0).mean() for line in load_page("page.jpg").lines for character in line]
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


@pytest.fixture(scope="module")
def handwriting():
    result = example_network("handwriting")
    return Reader(result.network, result.learned)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_page_is_turned_and_its_boxes_stay_in_the_users_picture(quarters, handwriting):
    picture, middles = photograph(written("4750", "7457"), Scene((600, 400), paper="ruled"))
    picture.rotate(90 * quarters, expand=True).save("page.jpg")
    page = load_page("page.jpg").upright(handwriting)
    reading = page.read(handwriting)
    assert reading.text() == ["4750", "7457"]
    assert page.turn == 4 - quarters
    box = Image.new("1", page.full_size)
    box.paste(1, page.in_full_picture(reading.lines[0][0].box))
    left, top, right, bottom = box.rotate(-90 * quarters, expand=True).getbbox()
    assert [(left + right) / 2, (top + bottom) / 2] == pytest.approx(middles[0], abs=5)


@pytest.mark.parametrize("lines", [["L"], ["HTL=", "=LiT"]])
def test_a_page_that_reads_badly_every_way_is_not_turned(lines, handwriting):
    shot(written(*lines), Scene((600, 400)))
    assert load_page("page.jpg").upright(handwriting).turn == 0


@pytest.mark.parametrize(
    "scene",
    [
        Scene(boxes="grid", pitch=1.3, leading=1.3, angle=3, light="shadow"),
        Scene(boxes="grid", pitch=1.0, leading=0.95),
        Scene(boxes="dotted", pitch=1.3, leading=1.3, angle=-2),
        Scene(boxes="separate", pitch=1.5, leading=1.6, tilt=0.05),
    ],
    ids=["grid", "touched grid", "dotted", "separate"],
)
def test_printed_boxes_are_not_characters(scene, handwriting):
    shot(written("47510", "10457", "5 4 7"), scene)
    assert [line.replace(" ", "") for line in text_of(handwriting)] == ["47510", "10457", "547"]


def test_squares_drawn_by_hand_are_characters():
    picture = Image.new("L", (600, 300), 230)
    for left in 100, 250, 400:
        ImageDraw.Draw(picture).rectangle((left, 100, left + 80, 180), outline=30, width=4)
        ImageDraw.Draw(picture).circle((left + 40, 140), 5, 30)
    picture.save("page.jpg")
    assert [character.ink.shape[0] > 78 for character in load_page("page.jpg").lines[0]] == [True] * 3


def test_touching_characters_are_parted(handwriting):
    shot(written("40", "507", "04"), Scene((500, 500), gaps=(-0.06, -0.04)))
    assert sum(map(len, load_page("page.jpg").lines)) < 6
    assert text_of(handwriting) == ["40", "507", "04"]


def test_a_character_broken_in_two_is_joined(handwriting):
    pixels = np.argwhere(glyph("4") > 0.5)
    halves = [Piece(pixels[pixels[:, 1] < 55], 0), Piece(pixels[pixels[:, 1] > 65], 0)]
    (whole,) = handwriting.recut(halves)
    assert handwriting.answers([whole.ink])[0].best == "4"


@pytest.mark.parametrize("scene", [Scene(rise=0.35), Scene(height=24, growth=1.3, leading=3.5)], ids=["rise", "growth"])
def test_a_line_may_rise_or_grow(scene, handwriting):
    shot(written("", "4750", "", "", "", "4075140"), scene)
    assert [line.replace(" ", "") for line in text_of(handwriting)] == ["4750", "4075140"]


def test_a_character_that_is_not_recognised_is_marked(handwriting):
    shot(written("45=70"), Scene((600, 300)))
    reading = load_page("page.jpg").read(handwriting)
    assert reading.text() == [f"45{reading.answers[0][2].best}?70"]


POINTS = st.builds(complex, st.integers(0, 32), st.integers(0, 32))


@settings(max_examples=60)
@given(strokes=st.lists(st.lists(POINTS, min_size=1, max_size=4).map(np.array), min_size=1, max_size=6))
def test_any_strokes_make_characters_that_have_ink(strokes, handwriting):
    inks = [each.character.ink for line in cut_strokes(strokes, handwriting) for each in line]
    assert inks
    assert all(ink.any() for ink in inks)


def test_an_alphabet_takes_one_label_a_line():
    shot(written("TTTT", "111", "====="), Scene(paper="ruled", angle=3))
    page = load_page("page.jpg")
    alphabet = alphabet_of(page.lines, ["T", "one", "="])
    assert alphabet.size == (32, 32)
    assert alphabet.labels == 4 * ["T"] + 3 * ["one"] + 5 * ["="]
    alone = [framing_for(alphabet.size).place(glyph(label) > 0.5) for label in "T1="]
    nearest = (alphabet.patterns[:, None] != alone).sum(axis=(2, 3)).argmin(axis=1)
    assert nearest.tolist() == 4 * [0] + 3 * [1] + 5 * [2]
    with pytest.raises(RetinaError, match=r"Labels: 2\. Lines: 3 \(characters in each: 4, 3, 5\)"):
        alphabet_of(page.lines, ["T", "1"])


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
        load_page("page.jpg")


@pytest.mark.parametrize("blur", [0, 2, 8])
def test_a_photograph_of_something_else_has_no_writing(blur):
    random, pebbles = np.random.default_rng(blur), Image.new("L", (600, 450), 170)
    for x, y, radius, grey in random.integers([0, 0, 3, 20], [600, 450, 30, 250], (700, 4)).tolist():
        ImageDraw.Draw(pebbles).circle((x, y), radius, grey)
    pebbles.filter(ImageFilter.GaussianBlur(blur)).save("page.jpg")
    with pytest.raises(RetinaError, match="No writing"):
        load_page("page.jpg")


def test_what_is_not_one_picture_is_refused():
    Path("notes.txt").write_text("0110\n1001\n")
    written_page = photograph(written("4H"), Scene((300, 200)))[0]
    written_page.save("two.tif", save_all=True, append_images=[written_page])
    Image.new("L", (1, 1)).save("dot.png")
    Image.new("L", (3000, 2)).save("thread.png")
    causes = {"notes.txt": "not a picture", "two.tif": "several pages", "none.png": "no such file"}
    for name, cause in (causes | {"dot.png": "No writing", "thread.png": "No writing"}).items():
        with pytest.raises(RetinaError, match=f"^{name}: .*{cause}"):
            load_page(name)
    with pytest.raises(RetinaError, match="dark or light"):
        load_page("dot.png", ink="#")
