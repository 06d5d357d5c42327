"""One function decides whether a file of rows is a table or drawings."""

import json
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from retina_app import RetinaError, load_alphabet, load_table, save_alphabet
from retina_app.asides import describe_asides
from retina_app.data import Size
from retina_app.errors import Ambiguous
from retina_app.formats.load import read_data
from retina_app.formats.reading import ReadOptions, describe_data
from retina_app.language import set_language
from retina_app.raster import resized

from helpers.pattern_files import grid, load, rows, stacked


def read(text, size=None, **options):
    Path("f.csv").write_text(text, "utf-8")
    return read_data(["f.csv"], ReadOptions(**options).sized(size))


def numbered(stem, count):
    return [f"{stem}{k}" for k in range(1, count + 1)]


def grey_digits(digits):
    """Ten rows of 144 greys, each followed by its label."""
    ink = resized(digits, Size(12, 12)).flat
    return np.column_stack([ink * np.random.default_rng(0).integers(150, 251, ink.shape), [0, 1] * 5])


@pytest.mark.parametrize("inputs", [2, 3, 4])
@pytest.mark.parametrize("levels", [(0, 1), (-1, 1)])
@pytest.mark.parametrize("gap", [",", " "])
@pytest.mark.parametrize("has_header", [False, True])
def test_a_truth_table_is_a_table_with_its_own_values(inputs, levels, gap, has_header):
    values = [[*bits, levels[bits.count(1) % 2]] for bits in product(levels, repeat=inputs)]
    header = [[*"abcd"[:inputs], "out"]] if has_header else []
    assert read(rows(header + values, gap)).numbers.tolist() == values


@pytest.mark.parametrize(
    "text", ["0,0,0\n\n0,1,0\n,,\n1,0,0\n1,1,1\n", '"0","0","0"\n"0","1","0"\n"1","0","0"\n"1","1","1"']
)
def test_a_truth_table_with_blank_rows_or_quotes(text):
    assert read(text).numbers[:, 2].tolist() == [0, 0, 0, 1]


def test_bits_that_could_be_one_drawing_are_asked_about(digits):
    text = "\n".join(grid(digits.patterns[2], gap=","))
    with pytest.raises(Ambiguous, match="--size 5x6 or --size none"):
        read(text)
    assert read(text, "none").numbers.tolist() == digits.patterns[2].tolist()
    assert describe_data(read(text, "5x6")) == "Read as 1 drawing of 5×6."


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_grids_stay_drawings(gap):
    letters = load_alphabet("letters")
    bands = letters.patterns.transpose(1, 0, 2)
    side_by_side = "\n".join("    ".join(grid(band, gap=gap.replace(",", " "))) for band in bands)
    for text in side_by_side, "My letters, typed\n" + stacked(letters, gap=gap, after="\n"):
        assert np.array_equal(read(text).alphabet.patterns, letters.patterns)


@pytest.mark.parametrize("columns", [2, 30, 64, 100])
@pytest.mark.parametrize("kind", ["fractions", "counts", "spectra"])
def test_measures_are_a_table_however_many_they_are(columns, kind):
    random = np.random.default_rng(0)
    values = {
        "fractions": random.random((20, columns)).round(2),
        "counts": random.poisson(1, (20, columns)),
        "spectra": random.normal(size=(20, columns)).cumsum(axis=1).clip(0).round(2),
    }[kind]
    assert read(rows([numbered("p", columns), *values])).numbers.tolist() == values.tolist()
    assert read(rows(values)).numbers.tolist() == values.tolist()


@pytest.mark.parametrize(
    "text", ["a b c\n0 1 1\n1 0 1\n1 1 0\n", "0,1,0\n2,0,0\n0,0,1\n", "n\n0\n1\n1\n", "a,b\n0,0\n10,1\n4,100\n"]
)
def test_small_counts_are_a_table(text):
    assert describe_data(read(text)) == "Read as a table of 3 rows."


def test_a_truth_table_under_titles():
    assert read("# Made: 2020-01-01\n# Source: me\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n").numbers.shape == (4, 3)


def test_greys_are_drawings_and_their_threshold_is_told(digits):
    data = read(rows(grey_digits(digits)))
    assert np.array_equal(data.alphabet.patterns, resized(digits, Size(12, 12)).patterns)
    assert describe_data(data) == "Read as 10 drawings of 12×12. The values were cut to 0 and 1 at 125."
    assert read(rows(grey_digits(digits)), "none").numbers.shape == (10, 145)


def test_the_header_says_what_bits_are():
    bits = np.random.default_rng(0).integers(2, size=(20, 16)).tolist()
    assert describe_data(read(rows([numbered("p", 16), *bits]))) == "Read as 20 drawings of 4×4."
    assert describe_data(read(rows(["abcdefghijklmnop", *bits]))) == "Read as a table of 20 rows."
    with pytest.raises(Ambiguous, match="--size 4x4 or --size none"):
        read(rows([numbered("q", 16), *bits]))


def test_the_numbers_in_the_header_place_the_cells(digits):
    table = np.column_stack([digits.flat, digits.labels])
    order = np.random.default_rng(0).permutation(31)
    assert load(rows(np.vstack([[*numbered("p", 30), "label"], table])[:, order])) == digits


def test_all_the_patterns_on_one_line(digits):
    assert load(rows([2 * digits.flat.ravel().astype(int) - 1]), size="5x6", label="none") == digits


def test_the_commands_say_what_they_read(retina, digits):
    Path("greys.csv").write_text(rows(grey_digits(digits)))
    assert "cut to 0 and 1 at 125" in retina("show greys.csv").stderr
    assert "10 drawings of 12×12" in retina("map greys.csv").stderr
    said = retina("map greys.csv --size none --label last --json")
    assert "a table of 10 rows" in said.stderr
    assert len(json.loads(said.stdout)["columns"]) > 100


def test_rows_may_end_in_a_semicolon():
    table = read("0.5, 0.25;\n0.75, 1.5;\n2.5, 0.125\n")
    assert table.numbers.tolist() == [[0.5, 0.25], [0.75, 1.5], [2.5, 0.125]]
    assert read("12,5;\n3,25;\n7,5;\n").numbers.tolist() == [[12.5], [3.25], [7.5]]


def test_a_column_of_codes_may_have_letters():
    codes = [f"{k:02}" for k in range(1, 20)] + ["2A"]
    assert read(rows([["dep", "rain"], *((code, 7.5) for code in codes)])).texts == {0: codes}
    text = rows([["room", "area"], *((k * k, 7.5) for k in range(20)), ("12b", 3)])
    with pytest.raises(RetinaError, match="“12b” in column 1"):
        read(text)
    assert read(text, name="room").texts[0][-1] == "12b"
    assert load_table("f.csv", name="room").texts[0][-1] == "12b"


@pytest.mark.parametrize(("mark", "answer"), [(",", "point"), (".", "comma")])
def test_a_mark_that_may_separate_thousands_is_asked_about(mark, answer):
    text = f"town;rain\na;518\nb;1{mark}036\nc;875\n"
    with pytest.raises(Ambiguous, match=f"with --decimal {answer}"):
        read(text)
    assert read(text, decimal=answer).numbers[:, 1].tolist() == [518, 1036, 875]


def test_control_characters_become_spaces():
    table = read("kind,a\x0bb\nk\x1b1,2.5\nk\x1b2,3.5\n")
    assert (table.names, table.texts) == (["kind", "a b"], {0: ["k 1", "k 2"]})


def test_only_an_unusual_header_is_reported():
    assert not describe_asides(read("a,b\n2.5,3\n4,7\n").asides)
    assert "header “a,b”" in describe_asides(read("My data\n\na,b\n2.5,3\n4,7\n").asides)


def ods_row(*values, first=""):
    cells = (f'<table:table-cell office:value-type="float" office:value="{value}"/>' for value in values)
    return f"<table:table-row>{first}{''.join(cells)}</table:table-row>"


def ods_table(*sheets):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    tables = "".join(f'<table:table table:name="sheet {k}">{rows}</table:table>' for k, rows in enumerate(sheets))
    with zipfile.ZipFile("t.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        book.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return load_table("t.ods")


def test_a_libreoffice_workbook():
    assert ods_table(ods_row(1.5, 2) + ods_row(7, 4.5)).numbers.tolist() == [[1.5, 2], [7, 4.5]]


def test_a_class_merged_down_a_libreoffice_sheet_counts_in_each_row():
    margin = '<table:table-cell table:number-columns-repeated="2"/>'

    def merged(name, count):
        value = f'office:value-type="string" office:string-value="{name}"'
        top = f'<table:table-cell {value} table:number-rows-spanned="{count}"/>'
        cells = [top, *["<table:covered-table-cell/>"] * (count - 1)]
        return "".join(ods_row(k + 0.5, 7 * count, first=margin + cell) for k, cell in enumerate(cells))

    empty_rows = '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
    table = ods_table(merged("other", 2), empty_rows + merged("oak", 3) + merged("ash", 2))
    assert table.text(0) == ["oak", "oak", "oak", "ash", "ash"]


def test_archives_are_refused_by_their_real_name():
    np.savez("a.npz", x=np.eye(3))
    np.save("a.npy", np.eye(3))
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.txt", "01\n10\n")
    for name, cause in ("a.npz", "NumPy"), ("a.npy", "NumPy"), ("a.zip", "zip archive"):
        with pytest.raises(RetinaError, match=cause):
            load_alphabet(name)


def test_an_alphabet_saved_in_french_has_semicolons(digits):
    set_language("fr")
    save_alphabet(digits, "a.csv")
    assert "," not in Path("a.csv").read_text("utf-8")
    assert load_alphabet("a.csv") == digits
