"""Files as people type and save them. Each must give the clean result, a question or a clear error."""

import gzip
import struct
from pathlib import Path

import numpy as np
import pytest

from retina_app import Alphabet, RetinaError, limits, load_alphabet
from retina_app.data import Size
from retina_app.errors import Ambiguous
from retina_app.raster import resized

from helpers.pattern_files import grid, load, rows, stacked


def abreast(alphabet, marks="01", gap="", between="   "):
    return "\n".join(between.join(grid(row, marks, gap)) for row in alphabet.patterns.transpose(1, 0, 2)) + "\n"


MARKS = ["01", ".#", ".*", ".X", ("-1", "1"), ("-1", "+1"), (" -1", "  1"), "-x"]


@pytest.mark.parametrize(
    ("marks", "gap"), [(m, g) for m in MARKS for g in ("", " ", "\t", ",", ", ") if g or len(m[0]) == 1]
)
def test_any_marks_and_separators(digits, marks, gap):
    assert load(stacked(digits, marks, gap, after="\n")) == digits
    assert load(stacked(digits, marks, gap, before="{}\n")) == digits
    assert load(abreast(digits, marks, gap, gap * 2 if gap.strip(" ") else "    ")) == digits


@pytest.mark.parametrize("name", ["digits", "letters"])
@pytest.mark.parametrize("marks", ["01", ".#", " #"])
@pytest.mark.parametrize("title", ["", "My alphabet, typed by hand\n=======\n\n", "# a comment\n// another\n"])
@pytest.mark.parametrize(
    ("before", "after"), [("{}\n", "\n"), ("", " {}\n\n"), ("label: {}\n", ""), ("# {}\n", "\n"), ("[{}]\n", "")]
)
def test_labels_before_or_after_among_titles(name, marks, title, before, after):
    alphabet = load_alphabet(name)
    assert load(title + stacked(alphabet, marks, before=before, after=after)) == alphabet


def test_labels_above_patterns_side_by_side():
    letters = load_alphabet("letters")
    assert load("Capitals\n\n" + "       ".join(letters.labels) + "\n" + abreast(letters, ".#")) == letters


def test_spaces_as_blank_cells_side_by_side(digits):
    assert load(abreast(digits, " #"), size="5x6") == digits


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_line_ends_and_no_break_spaces(digits, encoding, newline):
    named = Alphabet(digits.patterns[:2], ["zéro", "un été"])
    text = stacked(named, gap="\xa0", before="{}\n", after="\xa0\n").replace("\n", newline)
    assert load(text, encoding) == named


def test_a_block_with_nothing_between_patterns_is_asked_about(digits):
    with pytest.raises(Ambiguous, match="--size 5x6"):
        load(stacked(digits, gap=" "))
    assert load(stacked(digits, gap=" "), size=(5, 6)) == digits
    assert load(abreast(digits, between=""), size="5x6") == digits


def test_doubtful_marks_are_asked_about():
    with pytest.raises(Ambiguous, match=r"line \d.*--ink '#@'"):
        load("#.@\n#o.\n###\n")
    assert load("#.@\n#o.\n###\n", ink="#@").patterns.tolist() == [[[1, 0, 1], [1, 0, 0], [1, 1, 1]]]


def test_a_label_and_its_bits_on_one_line():
    letters = resized(load_alphabet("letters"), Size(5, 7))
    text = "".join(f"{label}:{''.join(grid(p))}\n" for label, p in zip(letters.labels, letters.patterns, strict=True))
    with pytest.raises(Ambiguous, match="--size 5x7 or --size 7x5"):
        load(text)
    assert load(text, size="5x7") == letters


@pytest.mark.parametrize("gap", [",", ";", " ", "\t"])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("levels", [(0, 1), (-1, 1), (3, 250)])
@pytest.mark.parametrize("first", [False, True])
def test_one_pattern_a_row(digits, gap, header, levels, first):
    eight = resized(digits, Size(8, 8))
    table = [[f"p{index}" for index in range(64)]] * header + np.array(levels)[eight.flat].tolist()
    labels = ["y"] * header + eight.labels
    assert load(rows(([a, *b] if first else [*b, a] for a, b in zip(labels, table, strict=True)), gap)) == eight


def test_one_hot_labels_and_no_labels(digits):
    assert load(rows(np.hstack([2 * digits.flat.astype(int) - 1, np.eye(10, dtype=int)]))) == digits
    assert load(rows(digits.flat), size="5x6") == digits


def test_a_label_column_that_could_be_either_is_asked_about(digits):
    text = rows(np.column_stack([resized(digits, Size(9, 9)).flat, np.arange(10) % 2]))
    with pytest.raises(Ambiguous, match="--label first or --label last"):
        load(text)
    assert load(text, label="last").labels == list("01" * 5)


@pytest.mark.parametrize(
    "text", ["5.1,3.5,1.4,0.2,a\n4.9,3.0,1.5,0.3,b\n4.7,3.2,1.3,0.4,b\n", "x,y\n1,2\n3,5\n4,9\n", "kg\n1.5\n2.5\n7\n"]
)
def test_measurements_are_not_taken_for_drawings(text):
    with pytest.raises(RetinaError, match="This is a table"):
        load(text)


def test_an_infinite_cell_is_refused_without_a_warning():
    with pytest.raises(RetinaError):
        load("0,+0,2,1e310\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01110\n0100\n01110\n", "line 2: This row has 4 cells instead of 5"),
        ("01110\n01z10\n01110\n", "line 2: Stray mark “z”"),
        ("01110\n01210\n01110\n", "line 2: Stray mark “2”"),
        ("01110\n01110\n01x10\n", "line 3: Stray or doubtful mark “x”"),
        ("111 010\n101 01\n111 010\n", "line 2"),
        ("111\n101\n111\n\n010\n010\n\n111\n001\n001\n", "line 5: This drawing has 2 rows instead of 3"),
        ("a\n111\n101\n\n010\n010\n\nc\n111\n001\n", "line 8: “c”"),
        ("retina alphabet 1, size 2x2\nlabel: a\n#.\n#\n", "line 4: This row has 1 cells"),
        ("retina alphabet 2, size 2x2\n", "newer Retina"),
        ("retina alphabet 1, size 65x2\n", "1 to 64 cells"),
        (" \n\n", "empty"),
        (bytes(range(256)), "binary"),
        (gzip.compress(b"0101\n" * 99)[:-9], "damaged"),
        ("Dear diary,\nnothing here.\n", "No pattern found"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(text, message):
    with pytest.raises(RetinaError, match=f"^f.txt.*{message}"):
        load(text)


def test_idx_files_find_their_labels(digits):
    Path("t-labels-idx1-ubyte").write_bytes(struct.pack(">II", 2049, 10) + bytes(range(10)))
    images = struct.pack(">IIII", 2051, 10, 6, 5) + (digits.patterns * 200 + 9).tobytes()
    assert load(gzip.compress(images), name="t-images-idx3-ubyte.gz") == digits
    assert load_alphabet(".") == digits
    with pytest.raises(RetinaError, match="cut short"):
        load(images[:-1], name="t-images-idx3-ubyte")


@pytest.mark.parametrize(
    "naming", ["{label}{copy}.txt", "{label}_{copy}.txt", "{label}/{copy}.txt", "{label} ({copy}).txt"]
)
def test_a_folder_is_labelled_by_name_or_subfolder(naming):
    letters = load_alphabet("letters").take([0, 0, 1, 1])
    for copy, (label, pattern) in enumerate(zip(letters.labels, letters.patterns, strict=True)):
        path = Path("set", naming.format(label=label, copy=copy))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(grid(pattern, ".#")))
    Path("set/.DS_Store").write_bytes(b"\0")
    assert load_alphabet("set") == letters


def test_bits_spelled_as_floats_or_truth_values(digits):
    for marks in ("0.0", "1.0"), ("0.000e+00", "1.000e+00"), ("FAUX", "VRAI"):
        assert load(stacked(digits, marks, ";", after="\n")) == digits


def test_limits_are_refused(monkeypatch, digits):
    with pytest.raises(RetinaError, match="1001 different labels"):
        Alphabet(np.zeros((1001, 1, 1)), list(range(1001)))
    with pytest.raises(RetinaError, match="200000 patterns"):
        load(struct.pack(">IIII", 2051, 2**31, 28, 28))
    monkeypatch.setattr(limits, "MAX_BYTES", 5000)
    with pytest.raises(RetinaError, match="1 GB"):
        load(gzip.compress(b"0" * 10**6))


def test_very_long_lines_are_refused_or_read_in_one_sweep():
    with pytest.raises(RetinaError, match="2 million characters"):
        load("01" * 1_500_000)
    assert len(load(" " * 500_000 + "#\n")) == 1
