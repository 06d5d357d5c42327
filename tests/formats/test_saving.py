import errno
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from retina_app import Alphabet, RetinaError, load_alphabet, load_project, load_table, save_alphabet
from retina_app.formats import disk
from retina_app.formats.load import read_data
from retina_app.formats.reading import ReadOptions

from helpers import SAMPLES

AWKWARD = [
    "=1+1",
    "<b>",
    "../x",
    "0",
    "#",
    "007",
    " é ",
    "'",
    "'=",
    '"',
    "a,b;c",
    "label: x",
    "NA",
    "-1",
    "\xa0",
    "1,234",
]
labels = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp", "Cn"]), min_size=1
)


@st.composite
def alphabets(draw):
    shape = draw(st.tuples(st.integers(1, 5), st.integers(1, 9), st.integers(1, 9)))
    return Alphabet(draw(arrays(bool, shape)), [draw(labels) for _ in range(shape[0])])


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.png", "a.retina"])
@given(alphabet=alphabets())
def test_any_alphabet_survives_a_round_trip(name, alphabet):
    save_alphabet(alphabet, name)
    assert load_alphabet(name) == alphabet


pieces = st.sampled_from(
    [*'01#.*Xo@ \t,;:\n\n\n"-é', "-1", "\n\n", "1.5", "1,5", "label", "r1c1", "1e999", "0101", "A", "P1 "]
)


@settings(max_examples=600)
@given(st.binary(max_size=60) | st.lists(pieces, max_size=60).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_a_result_or_a_clear_error(data):
    Path("f").write_bytes(data)
    for read, kind in (load_alphabet, "Alphabet"), (load_table, "Table"), (load_project, "Project"):
        try:
            assert type(read("f")).__name__ == kind
        except RetinaError as error:
            assert str(error).startswith("f")


@pytest.mark.parametrize("text", [";;", "\t,,,,", ",\n\n"])
def test_a_file_of_separators_is_refused(text):
    Path("f").write_text(text)
    with pytest.raises(RetinaError, match="No pattern found"):
        read_data(["f"], ReadOptions())


@given(st.data())
def test_any_edit_can_be_undone_by_a_splice(digits, data):
    removed = sorted(data.draw(st.sets(st.integers(0, 9))))
    added = digits.take(data.draw(st.lists(st.integers(0, 9), max_size=4)))
    total = 10 - len(removed) + len(added)
    places = sorted(data.draw(st.permutations(range(total)))[: len(added)])
    edited = digits.spliced(removed, added, places)
    assert edited.take(places) == added
    assert edited.spliced(places, digits.take(removed), removed) == digits


def test_the_courses_block_is_written_and_read(digits):
    save_alphabet(digits, "block.txt", "block")
    assert Path("block.txt").read_text().startswith("   11111   00100   11111")
    assert load_alphabet("block.txt") == digits


def test_a_spreadsheet_sees_no_formula(digits):
    save_alphabet(Alphabet(digits.patterns[:3], ["=1+1", "@x", " -2"]), "a.csv")
    assert [line[0] for line in Path("a.csv").read_text("utf-8-sig").splitlines()] == ["l", "'", "'", "'"]


@pytest.mark.parametrize("name", ["a.txt", "a.retina"])
def test_a_full_disk_leaves_the_earlier_file_whole(digits, name, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    save_alphabet(digits, name)
    monkeypatch.setattr(disk.os, "fsync", full)
    with pytest.raises(RetinaError, match=f"{name}: the disk is full"):
        save_alphabet(digits.take([1]), name)
    assert load_alphabet(name) == digits
    assert [path.name for path in Path().iterdir()] == [name]


def test_the_first_alphabet_format_still_opens():
    alphabet = load_alphabet(SAMPLES / "version-1.txt")
    assert (alphabet.labels, alphabet.flat.tolist()) == (["0", 'é "#"'], [[1, 0, 0, 1], [0, 1, 1, 1]])
