"""Single pictures, as people draw, scan and photograph them."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from retina_app import Alphabet, RetinaError, load_alphabet
from retina_app.data import Size
from retina_app.errors import Ambiguous
from retina_app.formats.pictures.decoding import FULL_SIZE, pictures_in
from retina_app.formats.pictures.ink import font_alphabet, ink_of
from retina_app.formats.pictures.morphology import closed, dilated, eroded
from retina_app.formats.reading import ReadOptions
from retina_app.project.alphabets import import_sources
from retina_app.raster import Framing, cropped, framing_for

from helpers.pages import Scene, glyph, photograph, written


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
    assert letters.labels == ["L", "T", "O"]
    assert not letters.twins()
    assert letters.patterns[1, 0].all()
    assert not letters.patterns[2, 4, 3]


def letters_with_margins(side, zoom=1):
    """Four letters that take half of their picture, left of its middle."""
    shapes = np.zeros((4, 8, 8), np.uint8)
    shapes[0, :, [0, -1]] = shapes[0, 4] = 1
    shapes[1, :, 0] = shapes[1, -1] = 1
    shapes[2, :, [0, -1]] = shapes[2, [0, -1]] = 1
    shapes[3, 0] = shapes[3, :, 4] = 1
    return np.pad(shapes, [(0, 0), (5, side - 13), (2, side - 10)]).repeat(zoom, axis=1).repeat(zoom, axis=2)


@pytest.mark.parametrize(("side", "zoom"), [(16, 10), (30, 7), (16, 3)])
def test_a_picture_is_framed_as_the_drawings_that_it_joins(side, zoom):
    like = Alphabet(letters_with_margins(16), list("HLOT"))
    for label, pattern in zip(like.labels, letters_with_margins(side, zoom), strict=True):
        Image.fromarray(255 - 255 * pattern).save(f"{label}.png")
    assert import_sources(["."], ReadOptions(like=like))[0] == like


@pytest.mark.parametrize("pen", [0.01, 0.25])
def test_a_picture_gets_the_usual_pen_size_and_centre_of_mass(pen):
    frame = Framing(Size(28, 28), Size(20, 20), centre=(14, 14), by_mass=True)
    like = Alphabet(np.array([frame.place(glyph(label, 0.12) > 0.5) for label in "0147HLT"]), list("0147HLT"))
    Image.fromarray(glyph("L", pen, 400) < 0.5).save("L.png")
    drawing, usual = import_sources(["L.png"], ReadOptions(like=like))[0].patterns[0], like.patterns[5]
    assert drawing.any(axis=1).sum() == 20
    assert 0.7 < drawing.sum() / usual.sum() < 1.5
    assert np.argwhere(drawing).mean(axis=0) == pytest.approx(np.argwhere(usual).mean(axis=0), abs=1)


@pytest.mark.parametrize("size", [None, Size(16, 16)])
def test_pictures_are_framed_again_as_when_they_were_learned(size):
    for label in "0457HLT1i":
        Image.fromarray(glyph(label, 0.1) < 0.5).save(f"{label}.png")
    learned = import_sources(["."], ReadOptions(size))[0]
    again = import_sources(["."], ReadOptions(like=learned))[0]
    for first, second in zip(learned.patterns, again.patterns, strict=True):
        assert cropped(second).shape == pytest.approx(cropped(first).shape, abs=1)
    assert np.mean(again.patterns == learned.patterns) > 0.97  # an unusually thin pen is made heavier


def test_large_pictures_alone_keep_handwriting_legible():
    Image.fromarray(glyph("4", 0.01, 600) < 0.5).save("4.png")
    drawing = load_alphabet("4.png").patterns[0]
    assert drawing.shape == (32, 32)
    assert ndimage.label(drawing)[1] == 1
    assert cropped(drawing).shape == pytest.approx((28, 19), abs=1)


@pytest.mark.parametrize("size", ["5x6", "8x8", "16x16", "32x32"])
@pytest.mark.parametrize("row", [95, 108, 120])
def test_a_thin_stroke_among_heavy_ones_survives(size, row):
    scan = np.full((240, 240), 255, np.uint8)
    scan[20:220, 40:70] = scan[20:220, 170:200] = scan[row : row + 2, 40:200] = 0
    Image.fromarray(scan).save("H.png")
    drawing = cropped(load_alphabet("H.png", size=size).patterns[0])
    assert drawing[:, [0, -1]][1:-1].all()
    assert drawing.all(axis=1).any()
    assert not drawing[[0, -1]].all(axis=1).any()


@pytest.mark.parametrize("light", ["gradient", "shadow", "hard shadow"])
@pytest.mark.parametrize(("paper", "pen"), [("plain", 0.012), ("plain", 0.14), ("seyes", 0.05), ("blackboard", 0.05)])
def test_uneven_light_is_not_ink(light, paper, pen):
    scene = Scene((500, 480), 340, paper=paper, pen="pencil" if paper == "plain" else "blue", light=light, leading=0.5)
    photograph(written("4", pen=pen), scene)[0].save("4.jpg")
    drawing, clean = load_alphabet("4.jpg").patterns[0], framing_for(Size(32, 32)).place(glyph("4", pen, 400) > 0.5)
    assert (drawing & clean).sum() > 0.7 * (drawing | clean).sum()


def test_a_soft_blot_on_a_flat_ground_is_a_drawing():
    picture = Image.new("L", (28, 28))
    picture.paste(255, (11, 10, 17, 17))
    picture.resize((280, 280), Image.Resampling.BILINEAR).save("a.png")
    assert cropped(load_alphabet("a.png").patterns[0]).mean() > 0.9


@pytest.mark.parametrize("frame", ["white", (0, 0, 0, 0)])
@pytest.mark.parametrize("corner", [(0, 0), (150, 90)])
def test_a_photograph_pasted_on_a_larger_picture_is_read_as_if_it_were_alone(frame, corner):
    alone = photograph(written("4"), Scene((300, 200), light="shadow"))[0].point(lambda level: 0.7 * level)
    alone.save("alone.png")
    canvas = Image.new("RGBA", (600, 400), frame)
    canvas.paste(alone, corner)
    canvas.save("pasted.png")
    assert np.array_equal(load_alphabet("pasted.png").patterns, load_alphabet("alone.png").patterns)


def test_an_object_at_the_border_of_a_photograph_is_not_part_of_the_drawing():
    picture = photograph(written("4"), Scene((600, 500), height=120))[0]
    picture.save("alone.png")
    ImageDraw.Draw(picture).line([(0, 360), (45, 400), (0, 440)], "black", 6)
    picture.save("cable.png")
    alone, with_cable = (load_alphabet(name).patterns for name in ("alone.png", "cable.png"))
    assert np.mean(alone != with_cable) < 0.02


def test_a_straight_shadow_is_not_a_picture_in_a_frame():
    picture = photograph(written("4"), Scene((600, 500), height=120, noise=1))[0]
    picture.save("alone.png")
    picture.paste(picture.crop((0, 0, 135, 500)).point(lambda level: 0.5 * level))
    picture.save("shadow.png")
    alone, in_shadow = (load_alphabet(name).patterns for name in ("alone.png", "shadow.png"))
    assert np.mean(alone != in_shadow) < 0.03


def test_a_solid_bar_is_not_a_picture_in_a_frame():
    picture = Image.new("L", (300, 300), 255)
    picture.paste(0, (100, 20, 180, 280))
    picture.save("bar.jpg", quality=60)
    assert cropped(load_alphabet("bar.jpg").patterns[0]).all()


def test_a_photograph_of_bare_paper_is_refused():
    photograph([], Scene((300, 200), light="shadow"))[0].save("a.jpg")
    with pytest.raises(RetinaError, match="No writing"):
        load_alphabet("a.jpg")


@pytest.mark.parametrize("zoom", [1, 20])
@pytest.mark.parametrize(
    ("paper", "ink", "kind"),
    [
        (4095, 0, "<u2"),
        (3000, 400, ">u2"),
        (200, 1000, "<u2"),
        (65535, 9000, "<u2"),
        (10**6, 0, "i4"),
        (1, 0, "f4"),
        (0.8, 0.1, "f4"),
        (0, 1, "f4"),
        (1, -1, "f4"),
        (255, 30, "f4"),
    ],
)
def test_deep_greys(digits, paper, ink, kind, zoom):
    pattern = np.pad(digits.patterns[2], 2)
    greys = np.where(pattern, ink, paper).astype(kind).repeat(zoom, axis=0).repeat(zoom, axis=1)
    if kind == "f4":
        greys[0, 0] = np.nan
    Image.fromarray(greys).save("2.tif")
    read = load_alphabet("2.tif", size="5x6" if zoom > 1 else None)
    assert np.array_equal(cropped(read.patterns[0]), digits.patterns[2])


@pytest.mark.parametrize("name", ["all.tif", "all.gif"])
@pytest.mark.parametrize("zoom", [1, 20])
def test_every_page_of_a_file_is_a_pattern(digits, name, zoom):
    first, *others = (
        Image.fromarray(255 - 255 * np.kron(each, np.ones((zoom, zoom), "u1"))) for each in digits.patterns
    )
    first.save(name, save_all=True, append_images=others)
    read = load_alphabet(name, size="5x6", ink="dark")
    assert read.labels == digits.labels
    assert np.array_equal(read.patterns[:4], digits.patterns[:4])


def test_a_tiff_that_is_damaged_or_of_another_kind_is_refused():
    Image.new("F", (90, 90)).save("a.tif")
    whole = Path("a.tif").read_bytes()
    bits = b"\x02\x01\x03\0\x01\0\0\0"
    for data, cause in (whole[:900], "damaged"), (whole.replace(bits + b"\x20", bits + b"\x40"), "Save it as PNG"):
        Path("a.tif").write_bytes(data)
        with pytest.raises(RetinaError, match=cause):
            load_alphabet("a.tif")


def overlap(drawing, label):
    """How much of their ink a 32×32 drawing shares with a clean one of this label."""
    clean = framing_for(Size(32, 32)).place(glyph(label, 0.12) > 0.5)
    return (drawing & clean).sum() / (drawing | clean).sum()


@pytest.mark.parametrize("label", "0147HLT")
@pytest.mark.parametrize(("paper", "ink"), [(0, 255), (255, 0), (170, 70)])
@pytest.mark.parametrize("side", [40, 75, 240])
def test_a_picture_cropped_to_its_ink_is_not_taken_for_its_negative(label, paper, ink, side):
    Image.fromarray(np.where(cropped(glyph(label, 0.12, side) > 0.5), ink, paper).astype("u1")).save("a.jpg")
    assert overlap(load_alphabet("a.jpg", size="32x32").patterns[0], label) > 0.55


@pytest.mark.parametrize("colour", ["white", "orangered"])
def test_a_date_stamp_is_not_part_of_the_drawing(colour):
    picture = photograph(written("7", pen=0.12), Scene((700, 560), 220, light="gradient"))[0]
    ImageDraw.Draw(picture).text((520, 510), "2018-5-23 18:07", colour, font_size=22, stroke_width=0.5)
    picture.save("7.jpg")
    assert overlap(load_alphabet("7.jpg").patterns[0], "7") > 0.7


def saved(kind, **options):
    picture, file = photograph(written("4", pen=0.12), Scene((240, 200), 140))[0], io.BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(picture).save(file, enc_params={"preset": "ultrafast"})
    else:
        picture.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["HEIC", "AVIF", "PDF"])
def test_what_phones_and_scanners_give(kind):
    Path("4.file").write_bytes(saved(kind))
    assert overlap(load_alphabet("4.file").patterns[0], "4") > 0.7
    Path("4.file").write_bytes(saved(kind)[:400])
    with pytest.raises(RetinaError, match=r"^4\.file"):
        load_alphabet("4.file")


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_needs_no_end_marker(progressive):
    whole = saved("JPEG", progressive=progressive)
    assert next(pictures_in(whole[:-2], 1024)) == next(pictures_in(whole, 1024))


def test_a_jpeg_that_is_cut_short_is_refused():
    with pytest.raises(RetinaError, match="cut short"):
        next(pictures_in(saved("JPEG")[:-600], 1024))


def test_an_odd_exif_tag_does_not_hide_the_orientation():
    # Two tags: the orientation, then a resolution that is a text where a number should be.
    tags = struct.pack("<HHHII", 2, 274, 3, 1, 6) + struct.pack("<HHI4sI", 282, 2, 4, b"abc", 0)
    picture = next(pictures_in(saved("JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0" + tags), 1024))
    assert picture.size == picture.info[FULL_SIZE] == (200, 240)


def test_a_photograph_of_200_megapixels_is_read():
    data = saved("JPEG")
    sizes = data.index(b"\xff\xc0") + 5  # The decoder fills the rest of the larger picture with grey.
    picture = next(pictures_in(data[:sizes] + struct.pack(">HH", 12240, 16320) + data[sizes + 4 :], 2048))
    assert picture.size == (2040, 1530)
    assert picture.info[FULL_SIZE] == (16320, 12240)


@pytest.mark.parametrize("side", [16_000, 60_000])
def test_a_larger_picture_is_refused_with_the_limit(side):
    data = saved("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(RetinaError, match="more than 250 megapixels"):
        next(pictures_in(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], 2048))


@pytest.mark.parametrize("side", [1, 2, 3, 6, 11, 40])
@pytest.mark.parametrize("levels", [2, 256])
def test_morphology_gives_what_scipy_gives(side, levels):
    picture = np.random.default_rng(side).integers(levels, size=(17, 23)).astype(bool if levels == 2 else np.uint8)
    assert np.array_equal(dilated(picture, side), ndimage.maximum_filter(picture, side))
    assert np.array_equal(eroded(picture, side), ndimage.minimum_filter(picture, side))
    assert np.array_equal(closed(picture, side), ndimage.grey_closing(picture, side))


@pytest.mark.parametrize(("ground", "ink"), [(0, 255), (255, 0)])
def test_a_drawing_pasted_in_a_margin_of_its_own_colour_is_read_as_if_it_were_alone(ground, ink):
    alone = Image.new("L", (280, 280), ground)
    ImageDraw.Draw(alone).line([(70, 60), (210, 60), (120, 230)], ink, 26)
    alone.save("alone.png")
    canvas = Image.new("L", (400, 330), ink)
    canvas.paste(alone, (70, 20))
    canvas.save("pasted.png")
    assert np.array_equal(load_alphabet("pasted.png").patterns, load_alphabet("alone.png").patterns)


@pytest.mark.parametrize("blur", [Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
def test_an_enlarged_square_digit_is_not_a_dark_ground(blur):
    for pattern in load_alphabet("digits").patterns:
        picture = Image.fromarray(255 - 255 * np.pad(pattern, 2)).resize((108, 120), blur)
        assert ink_of(picture, None).shape == (120, 108)


def test_a_straight_stroke_with_soft_edges_is_not_a_picture_in_a_frame():
    picture = Image.new("L", (28, 28), 255)
    picture.paste(110, (12, 4, 16, 24))
    picture.paste(0, (13, 5, 15, 23))
    picture.resize((280, 280), Image.Resampling.BICUBIC).save("one.png")
    height, width = cropped(load_alphabet("one.png").patterns[0]).shape
    assert height > 4 * width
    assert cropped(load_alphabet("one.png").patterns[0]).mean() > 0.8
