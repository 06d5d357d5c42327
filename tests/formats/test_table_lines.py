"""Every line of a table is read or reported, and read alike however many rows follow."""

import gzip
import unicodedata
import warnings
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retina_app import RetinaError, limits, load_table
from retina_app.analysis.columns import Columns
from retina_app.asides import Aside, describe_asides
from retina_app.errors import Ambiguous
from retina_app.formats.disk import write_csv

NAMES = ["bird", "wing span", "mass"]
both_lengths = pytest.mark.parametrize("count", [4, 300])


def birds(count):
    random = np.random.default_rng(count)
    return [[["gull", "tern"][row % 2], int(random.integers(50, 400)) / 4, 7 * row % 90 + 11] for row in range(count)]


def typed(rows, gap=","):
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


def read(text, **options):
    Path("t.txt").write_text(text, "utf-8")
    return load_table("t.txt", **options)


def kinds(table):
    return [(aside.kind, aside.line) for aside in table.asides]


def measured(table):
    return table.numbers[:, Columns.choose(table).measures].tolist()


def values(rows):
    return [row[1:] for row in rows]


def sums(rows):
    return np.sum(values(rows), axis=0).tolist()


@both_lengths
@pytest.mark.parametrize("name", ["Moyenne", "Total Petroleum", "sum", "Mean", "#3", "bird", ""])
def test_no_name_makes_a_row_a_total(count, name):
    for rows in [*birds(count), [name, 12.5, 40]], [*birds(count), [name, 12.5, 40], [name, 3.5, 7]]:
        table = read(typed([NAMES, *rows]))
        assert (measured(table), table.texts[0][-1], kinds(table)) == (values(rows), name, [("header", 1)])


def test_a_class_is_kept_even_if_its_last_row_is_the_mean():
    rows = [["Mean", 1.5, 20], ["High", 4.5, 60], ["Mean", 3, 40]]
    assert measured(read(typed([NAMES, *rows]))) == values(rows)


@both_lengths
@pytest.mark.parametrize("name", ["Total", "Europe", ""])
def test_real_sums_and_means_are_set_aside(count, name):
    rows = birds(count)
    total, mean = [name, *sums(rows)], ["Moyenne", *np.round(np.mean(values(rows), axis=0), 1)]
    for ending in [total], [mean], [["Total", *sums(rows)], mean]:
        table = read(typed([NAMES, *rows, *ending]))
        assert measured(table) == values(rows)
        assert kinds(table)[1:] == [("total", count + 2 + k) for k in range(len(ending))]


@both_lengths
def test_subtotals_and_a_total_on_top(count):
    rows = birds(count)
    part = [*rows, ["Subtotal", *sums(rows)]]
    assert measured(read(typed([NAMES, *part, *part, ["Total", *sums(2 * rows)]]))) == values(2 * rows)
    assert measured(read(typed([NAMES, ["Total", *sums(rows)], *rows]))) == values(rows)


@both_lengths
def test_the_first_row_under_a_header_is_data(count):
    table = read(typed([list("pqrstu"), range(1, 7), *np.random.default_rng(0).integers(0, 9, (count, 6))]))
    assert (table.header, len(table.numbers)) == (list("pqrstu"), count + 1)
    table = read(typed([NAMES, ["auk", "NA", "?"], *birds(count)]))
    assert (table.header, table.texts[0][0], len(table.numbers)) == (NAMES, "auk", count + 1)
    with pytest.raises(RetinaError, match="line 2: “lost”"):
        read(typed([NAMES, ["auk", "lost", 3], *birds(count)]))


@both_lengths
@pytest.mark.parametrize("gap", ["\t", ";", ",", "   "])
@pytest.mark.parametrize("under", [[], [["-", "cm", "g"]], [["d", "c", "c"]], [["-"] * 3]])
def test_spaced_names_and_units(count, gap, under):
    table = read(typed([NAMES, *under, *birds(count)], gap))
    assert (table.header, measured(table)) == (NAMES, values(birds(count)))
    assert kinds(table) == [("header", 1), ("units", 2)][: 1 + len(under)]


@both_lengths
def test_oranges_types_and_roles(count):
    table = read(typed([NAMES, ["discrete", "continuous", "continuous"], ["class", "", ""], *birds(count)], "\t"))
    assert (table.header, len(table.numbers), kinds(table)[1:]) == (NAMES, count, [("units", 2), ("units", 3)])


@both_lengths
@pytest.mark.parametrize("header", [[], [["Obs", "a", "b"]]])
@pytest.mark.parametrize("start", [0, 1])
def test_a_counter_is_no_measure_whatever_its_name(count, header, start):
    table = read(typed(header + [[start + k, *row[1:]] for k, row in enumerate(birds(count))], "\t"))
    assert measured(table) == values(birds(count))
    assert table.asides[-1] == Aside("counter", None, table.names[0])
    assert Columns.choose(table, ["1", "2"]).measures == (0, 1)


@both_lengths
def test_numbers_as_names(count):
    assert read(typed([["bird", 2019, 2020], *birds(count)])).header == ["bird", "2019", "2020"]
    text = typed([range(1, 6), *np.random.default_rng(0).integers(0, 9, (count, 5))])
    with pytest.raises(Ambiguous, match=r"line 1.*--header yes or --header no"):
        read(text)
    assert [len(read(text, header=answer).numbers) for answer in ("yes", "no")] == [count, count + 1]


@both_lengths
def test_one_column_with_decimal_commas(count):
    spans = [row[1] for row in birds(count)]
    text = "span\n" + typed([span] for span in spans).replace(".", ",")
    with pytest.raises(Ambiguous, match="--decimal comma"):
        read(text)
    assert read(text, decimal="comma").numbers.tolist() == [[span] for span in spans]
    assert read("a,b\n1,5\n7,2\n", decimal="comma").numbers.tolist() == [[1, 5], [7, 2]]


@both_lengths
@pytest.mark.parametrize("error", ["#VALEUR!", "#NOM?", "#WERT!", "#¡DIV/0!", "#N/A", "Err:502"])
def test_a_spreadsheets_error_is_a_missing_value(count, error):
    table = read(typed([["a", "b"], *values(birds(count)), [error, 2]], ";").replace(".", ","))
    assert np.isnan(table.numbers).sum(axis=0).tolist() == [1, 0]


@both_lengths
def test_words_among_measures_never_make_them_labels(count):
    with pytest.raises(RetinaError, match=f"line {count + 2}: “<0.5”"):
        read(typed([NAMES, *birds(count), ["auk", "<0.5", 3], ["auk", "<0.1", 4]]))


@both_lengths
def test_remarks_are_not_the_label(count):
    rows = [["seen", "" if k else "twice", *row] for k, row in enumerate(birds(count))]
    assert Columns.choose(read(typed([["status", "remark", *NAMES], *rows]))).label == 2


def test_what_comes_late_still_counts():
    table = read(typed([["a", "b"], *[[2, row % 2] for row in range(3000)], ["2,5", "X"], [3, "X"]], ";"))
    assert (table.numbers[-2, 0], set(table.texts[1])) == (2.5, {"0", "1", "X"})


@pytest.mark.parametrize(
    ("text", "names", "lines"),
    [
        ("Year;2020;\nCount;2;\n\nn;x;y\na;1;2\nb;4;9\n", "nxy", [1, 2, 4]),
        ("| x | y |\n|---|---|\n| 1 | 2 |\n| 4 | 9 |\n", "xy", [1, 2]),
        ("@relation r\n@attribute c {a,b}\n@data\n1,2,a\n4,9,b\n", "", [1, 2, 3]),
        ("# made today\n# x y\n1 2\n# 3 3\n4 9\n", "xy", [1, 2, 4]),
        ("n,t,x,y\nAl,01 23 45,1,2\nBo,01 23 46,4,9\n", "ntxy", [1]),
        ("n x y\ncm cm\na 1 2\nb 4 9\n(2 rows)\n", "nxy", [1, 2, 5]),
        ("x,y,,\n1,2,,check this\n4,9,,\n", "xy", [1, 2]),
    ],
)
def test_other_programs_layouts(text, names, lines):
    table = read(text)
    assert measured(table) == [[1, 2], [4, 9]]
    assert ("".join(table.header or ""), [aside.line for aside in table.asides]) == (names, lines)


def test_a_header_that_does_not_fit_is_not_taken_for_a_title():
    with pytest.raises(Ambiguous, match="line 1: This header has 2 names, but the rows have 4 values"):
        read("x,y\n1,5,2,5\n3,5,4,5\n")


@both_lengths
def test_labels_are_compared_in_nfc(count):
    rows = [[unicodedata.normalize(["NFC", "NFD"][k % 2], "Héron"), *row[1:]] for k, row in enumerate(birds(count))]
    assert set(read(typed([NAMES, *rows])).texts[0]) == set(read(typed([NAMES, *rows[1::2]])).texts[0]) == {"H\xe9ron"}


def save_book(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@both_lengths
def test_hidden_sheets_and_notes_never_win(count):
    rows = birds(count)
    book = save_book({"notes": [["Read me"]], "work": birds(3 * count), "data": [NAMES, *rows]})
    book["work"].sheet_state, book["notes"]["Z900"], book["data"]["F3"] = "hidden", 2024, "weighed twice"
    book["data"].merge_cells(f"A3:A{count + 1}")
    book.save("t.xlsx")
    table = load_table("t.xlsx")
    assert (table.header, measured(table), table.texts) == (NAMES, values(rows), {0: ["gull"] + ["tern"] * (count - 1)})
    assert [aside.text for aside in table.asides[1:]] == ["weighed twice", "notes", "work"]


@both_lengths
def test_a_workbook_with_each_row_in_one_cell(count):
    save_book({"s": [[line] for line in typed([NAMES, *birds(count)]).splitlines()]}).save("t.xlsx")
    assert measured(load_table("t.xlsx")) == values(birds(count))


def test_fractions_survive_a_numpy_that_cuts_them_to_whole_numbers(monkeypatch):
    def as_before_2_3(lines, kind, *others, real=np.loadtxt, **keywords):
        with warnings.catch_warnings(action="ignore"):
            return real(lines, float, *others, **keywords).astype(kind)

    monkeypatch.setattr(np, "loadtxt", as_before_2_3)
    for cell in "5.1", "51e-1", "1" + "0" * 20, "inf":
        assert read(f"a,b\n{cell},2\n3,7\n").numbers[0, 0] == float(cell)
    assert read("a;b\n5,1;2\n3;7\n").numbers[0, 0] == 5.1


def test_too_many_lines_are_refused_before_they_are_read(monkeypatch):
    Path("t.gz").write_bytes(gzip.compress(b"0\n" * (limits.MAX_LINES + 1), 1))
    with pytest.raises(RetinaError, match=f"more than {limits.MAX_LINES} lines"):
        load_table("t.gz")
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    with pytest.raises(RetinaError, match="more than 100 lines"):
        read(typed(birds(101)))


def test_asides_are_worded_briefly():
    table = read("Birds\nof the coast\n\n" + typed([NAMES, *birds(4)]))
    expected = "Not read as data: title “Birds” (line 1, and 1 more), header “bird,wing span,mass” (line 4)."
    assert (describe_asides(table.asides), describe_asides(())) == (expected, "")


LABELS = ["a", "Le Mans", "Total", "Moyenne", "sum", "#2", "NA", "mass", "class", "é"]
numbers = st.integers(-9, 30) | st.integers(1, 4000).map(lambda quarters: quarters / 4)
some_rows = st.lists(st.tuples(st.sampled_from(LABELS), numbers, numbers), min_size=1, max_size=8)
EXTRAS = [
    "",
    "# remark",
    "-----",
    "Source: us",
    "Birds seen",
    "a{0}NA{0}NA",
    "-{0}cm{0}g",
    "Total{0}1{0}2",
    "x{0}y{0}z",
]


@given(some_rows, st.sampled_from(",;\t"), st.lists(st.tuples(st.integers(0, 9), st.sampled_from(EXTRAS)), max_size=3))
def test_rows_in_are_rows_read_and_rows_reported(rows, gap, extras):
    lines = typed([NAMES, ("auk", 1, 2), *rows], gap).splitlines()
    for place, extra in extras:
        lines.insert(place, extra.format(gap))
    try:
        table = read("\n".join(lines))
    except RetinaError as error:
        assert extras
        assert error.line or "no column" in error.cause
        return
    reported = [aside.line for aside in table.asides if aside.line]
    kept = [line for number, line in enumerate(lines, 1) if line and number not in reported]
    assert len(set(reported)) == len(reported)
    assert [line.split(gap)[0] for line in kept] == table.text(0)


@given(
    some_rows, st.sampled_from([",", ";", "\t", "   "]), st.sampled_from(["", "Birds seen\n\n"]), st.integers(1, 400)
)
def test_a_table_is_read_alike_however_many_rows_follow(rows, gap, title, more):
    start = title + typed([NAMES, ("auk", 1000.5, -77), *rows], gap)
    short, long = read(start), read(start + typed(birds(more), gap))
    assert short.header == long.header == NAMES
    assert short.numbers[:, 1:].tolist() == [[1000.5, -77]] + [list(row[1:]) for row in rows]
    assert np.array_equal(short.numbers, long.numbers[: len(rows) + 1], equal_nan=True)


any_label = st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1) | st.sampled_from(
    [*LABELS, "=1", "1,5"]
)


@given(st.lists(st.tuples(any_label, st.integers(0, 3), st.floats(0, 1e6)), min_size=1, max_size=6))
def test_a_table_of_winners_comes_back_as_it_was_written(rows):
    write_csv("w.csv", [["sample", "label", "neuron", "distance"], *([k, *row] for k, row in enumerate(rows, 1))])
    table = load_table("w.csv")
    assert list(zip(table.texts[1], *table.numbers[:, 2:].T.tolist(), strict=True)) == rows


@both_lengths
@pytest.mark.parametrize(("unit", "gap"), [(" cm", ","), ("°C", ";"), ("\N{NO-BREAK SPACE}km/h", "\t")])
def test_a_unit_in_every_cell_does_not_cost_the_column(count, unit, gap):
    rows = birds(count)
    spelled = [[name, f"{span}{unit}".replace(".", "," if gap == ";" else "."), mass] for name, span, mass in rows]
    table = read(typed([NAMES, *spelled], gap))
    assert table.numbers[:, table.measures()].tolist() == [row[1:] for row in rows]
    assert table.asides[-1] == Aside("units", None, unit.strip())


def test_classes_that_begin_with_a_number_stay_text():
    assert list(read("a,b,x\n6 A,3e,1.5\n6 B,4e,2.5\n5 A,3e,4\n").texts) == [0, 1]
