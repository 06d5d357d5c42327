"""Every line of a file of patterns is a row, a label, or reported."""

import gzip
import struct
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from retina_app import Alphabet, RetinaError, limits, load_alphabet, save_alphabet
from retina_app.data import Size
from retina_app.errors import Ambiguous
from retina_app.formats import load as loading
from retina_app.formats.reading import ReadOptions
from retina_app.project.alphabets import import_sources

from helpers.pattern_files import grid, load, rows, stacked


@pytest.fixture(params=[3, 400])
def some(request, digits):
    return digits.take(np.arange(request.param) * 7 % 10)


def asides(source="f.txt"):
    return [(aside.kind, aside.line) for aside in import_sources([source], ReadOptions()).asides]


def save_folder(names, pattern):
    Path("set").mkdir()
    for name in names:
        Path("set", f"{name}.txt").write_text("\n".join(grid(pattern, ".#")))


@pytest.mark.parametrize("size", ["6 5", "5 6", "5x6"])
def test_a_size_line_is_no_label(some, size):
    found = load(f"{len(some)}\n" + stacked(some, ("-1", "+1"), " ", before=size + "\n"))
    assert found == Alphabet(some.patterns, range(len(some)))
    assert asides()[:3] == [("title", 1), ("size", 2), ("size", 9)]
    assert load(stacked(some, before="{}\n" + size + "\n")) == some


@pytest.mark.parametrize("size", ["6", "6 6"])
def test_a_first_line_gives_the_width_of_stripped_rows(some, size):
    wide = Alphabet(np.pad(some.patterns, [(0, 0), (0, 0), (1, 0)]), some.labels)
    text = f"{size}\n\n" + stacked(wide, " #", before="{}\n")
    assert load("\n".join(line.rstrip() for line in text.split("\n"))) == wide
    assert asides() == [("size", 1)]


@pytest.mark.parametrize("copies", [1, 100])
@pytest.mark.parametrize("marks", [" #", " X", " O", ".X"])
def test_a_label_may_look_like_ink(copies, marks):
    letters = load_alphabet("letters").take([19, 11, 14, 23] * copies)
    assert load("\n".join(line.rstrip() for line in stacked(letters, marks, "", "{}\n", "\n").split("\n"))) == letters


def test_a_class_after_a_wider_gap(some):
    labelled = Alphabet(some.patterns, np.arange(len(some)) % 2)
    text = "".join(f"{' '.join(map(str, cells))}   {row % 2}\n" for row, cells in enumerate(some.flat))
    assert load(text, size="5x6", label="last") == labelled


def test_rows_of_spaces_are_cells(some):
    patterns = some.patterns.copy()
    patterns[1::2, 2:4] = patterns[2::3, 0] = 0
    assert (
        load(stacked(Alphabet(patterns, some.labels), " 1", "", "", "\n"), size="5x6").patterns.tolist()
        == patterns.tolist()
    )
    assert load(stacked(some, " #", after="     \n")).patterns.tolist() == some.patterns.tolist()
    assert load("#####\n     \n#####\n").patterns.sum(axis=2).tolist() == [[5, 0, 5]]


def test_an_empty_label_column_a_counter_and_shuffled_columns(some):
    names, cells = [f"p{index}" for index in range(30)], some.flat.tolist()
    assert load(rows([["label", *names], *(["", *row] for row in cells)])) == Alphabet(some.patterns, range(len(some)))
    assert load(rows([k, *row, f"d{some.labels[k]}"] for k, row in enumerate(cells))).flat.tolist() == cells
    assert asides() == [("counter", None)]
    save_alphabet(some, "own.csv")
    assert load(rows(line.split(",")[::-1] for line in Path("own.csv").read_text("utf-8-sig").split())) == some


def test_labels_that_stay_at_0_and_1_for_a_long_while(digits):
    ordered = digits.take(np.repeat([0, 1, 7], 400))
    assert load(rows(np.column_stack([ordered.flat, ordered.labels]))) == ordered


def test_cells_listed_by_column(some):
    turned = some.patterns.transpose(0, 2, 1)
    text = rows([["label", *(f"p{k}" for k in range(30))], *np.column_stack([some.labels, turned.reshape(-1, 30)])])
    assert load(text, order="columns") == some
    images = gzip.compress(struct.pack(">IIII", 2051, *turned.shape) + turned.tobytes())
    for name, order in ("emnist-images-idx3.gz", None), ("images-idx3.gz", "columns"):
        assert np.array_equal(load(images, name=name, label="none", order=order).patterns, some.patterns)
    with pytest.raises(RetinaError, match="Only a list of cells"):
        load_alphabet("digits", order="columns")
    with pytest.raises(RetinaError, match="rows or columns"):
        load(text, order="sideways")


def test_snns_and_markdown_are_refused_by_name(some):
    with pytest.raises(RetinaError, match="SNNS"):
        load("SNNS pattern definition file V4.2\n\n# Input pattern 1:\n" + stacked(some, gap=" "))
    with pytest.raises(RetinaError, match="Markdown"):
        load("# How to draw\n\n```\n" + stacked(some, after="\n") + "```\n", name="notes.md")
    with pytest.raises(RetinaError, match="No pattern found"):
        load("# Notes\n\nSome words.\n\n***\n\n" * len(some))


def test_a_folders_notes_are_reported(digits):
    save_folder("ab", digits.patterns[0])
    Path("set/notes.md").write_text("# Notes\n\n---\n")
    assert (load_alphabet("set").labels, asides("set")) == (["a", "b"], [("file", None)])


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("digit_2 digit_5 digit_test", "2 5 test"),
        (" ".join(f"sign-{k}" for k in range(40)) + " sign-x", " ".join(map(str, range(40))) + " x"),
        ("cat_1 cat_2 dog_1", "cat cat dog"),
        ("A1 A2 B", "A A B"),
        ("N0 N1", "N0 N1"),
    ],
)
def test_the_label_is_the_part_of_a_name_that_differs(digits, names, labels):
    save_folder(names.split(), digits.patterns[0])
    assert load_alphabet("set").labels == labels.split()


def test_a_number_that_may_count_copies_is_asked_about(digits):
    save_folder(["digit_2", "digit_5", "test"], digits.patterns[0])
    with pytest.raises(Ambiguous, match="--label number or --label name"):
        load_alphabet("set")
    assert load_alphabet("set", label="number").labels == ["2", "5", "test"]
    assert load_alphabet("set", label="name").labels == ["digit", "digit", "test"]


def test_labels_are_compared_in_nfc(digits):
    mixed = Alphabet(digits.patterns[:2], ["\xe9", "e\u0301"])
    save_folder(["e\u0301_1", "e\u0301_2", "z_1"], digits.patterns[0])
    save_alphabet(mixed, "own.txt")
    save_alphabet(mixed, "own.retina")
    assert load_alphabet("set").classes == ["z", "\xe9"]
    assert load_alphabet("own.txt").classes == load(stacked(mixed, before="{}\n")).classes == ["\xe9"]
    assert load_alphabet("own.retina") == mixed  # its networks have an output for each


def test_running_out_of_memory_is_a_plain_refusal(monkeypatch):
    def exhausted(_):
        raise MemoryError

    monkeypatch.setattr(loading, "read_sheet", exhausted)
    with pytest.raises(RetinaError, match=r"^f\.txt: There is not enough memory"):
        load("01\n10\n")
    with pytest.raises(RetinaError, match="200000 patterns are too many; the limit is 61035"):
        limits.check_made(200_000, Size(64, 64).cells)


WORDS = [
    "sum",
    "Total",
    "moyenne",
    "label",
    "r1c1",
    "#",
    "% x",
    "//",
    "---",
    "0",
    "NA",
    "#N/A",
    "\ufeffa",
    "e\u0301",
    "3 4",
]
labels = st.sampled_from(WORDS) | st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp", "Cn"]), min_size=1)


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@given(arrays(bool, st.tuples(st.integers(1, 8), st.integers(1, 3), st.integers(1, 3))), st.data())
def test_what_retina_writes_comes_back_with_any_labels(name, patterns, data):
    pool = data.draw(st.lists(labels, min_size=1, unique_by=lambda label: unicodedata.normalize("NFC", label)))
    alphabet = Alphabet(patterns, [data.draw(st.sampled_from(pool)) for _ in patterns])
    save_alphabet(alphabet, name)
    assert load_alphabet(name) == alphabet


@given(
    st.lists(st.integers(0, 9), min_size=1, max_size=5),
    st.sampled_from(["01", ".#", " #"]),
    st.lists(st.sampled_from(["My digits, typed today", "# a remark on them", "==========", "5 6", ""]), max_size=4),
    st.sampled_from(["", "// the last of them\n"]),
)
def test_lines_in_are_rows_labels_and_lines_reported(digits, chosen, marks, above, below):
    alphabet = digits.take([0, *chosen])
    top = "".join(line + "\n" for line in above)
    text = top + stacked(alphabet, marks, before="{}\n", after="\n") + below
    assert load(text) == alphabet
    others = [number for number, line in enumerate(above, 1) if line] + ([text.count("\n")] if below else [])
    assert [line for _, line in asides()] == others
