from pathlib import Path

import numpy as np
import openpyxl
import pytest

from retina_app import RetinaError, load_table
from retina_app.analysis.columns import Columns
from retina_app.errors import Ambiguous
from retina_app.sources.table import from_table

CLEAN = "town,rain,heat\nSète,1.5,-20\nLyon,2.25,30\nMetz,4,1200.5\n"
VALUES = [[1.5, -20], [2.25, 30], [4, 1200.5]]
FRENCH = CLEAN.replace(",", ";").replace(".", ",")


def samples(text=None, encoding="utf-8", name="t.csv", standardise=False, decimal=None):
    if text is not None:
        Path(name).write_bytes(text.encode(encoding))
    table = load_table(name, decimal)
    return from_table(table, Columns.choose(table), standardise)


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        FRENCH,
        CLEAN.replace("heat\n", "heat\n-,mm,°C\n"),
        "town rain heat\n1 Sète 1.5 -20\n2 Lyon 2.25 30\n3 Metz 4 1200.5\nSource: me\n",
        CLEAN + "Total,7.75,1210.5\n",
        CLEAN.replace("Lyon", '"Lyon\n"'),
        FRENCH.replace("1200", "1\xa0200"),
        FRENCH.replace("\n", ";;\r\n") + ";;;;\n",
        "Weather in 2020;;\n;;\n" + FRENCH + "\nSource: the sky;;\n",
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "    "),
        CLEAN.replace(",", ", "),
        "Weather, by town\n\n" + CLEAN.replace("\nL", "\n\nL"),
        '"town","rain","heat"\n"Sète","1,5","-20"\n"Lyon","2,25","30"\n"Metz","4","1200,5"\n',
        ",town,rain,heat\n0,Sète,1.5,-20\n1,Lyon,2.25,30\n2,Metz,4,1200.5\n",
        "2\n#n rain heat\n1.5 -20 Sète\n2.25 30 Lyon\n4 1200.5 Metz\n",
        "rain heat\nSète 1.5 -20\nLyon 2.25 30\nMetz 4 1200.5\n",
    ],
)
def test_every_spelling_gives_the_same_table(text, encoding):
    found = samples(text, encoding)
    assert (found.names, found.labels, found.values.tolist()) == (["rain", "heat"], ["Sète", "Lyon", "Metz"], VALUES)


def test_a_workbook_with_a_title():
    book = openpyxl.Workbook()
    for row in [
        ["Weather"],
        [],
        ["town", "rain", "heat"],
        *([town, *row] for town, row in zip("abc", VALUES, strict=True)),
    ]:
        book.active.append(row)
    book.save("t.xlsx")
    assert samples(name="t.xlsx").values.tolist() == VALUES


def test_doubled_tabs_and_a_numeric_class():
    found = samples("".join(f"{row}.5\t{'' if row % 5 else chr(9)}{row * 3}.1\t{row // 4 + 1}\n" for row in range(12)))
    assert (found.dimensions, found.classes) == (2, ["1", "2", "3"])


def test_rows_with_too_few_values_are_left_out_and_counted():
    found = samples(CLEAN + "Pau,,\nDax,NA,?\nGap,5,?\nAgen,6,7\n")
    assert (found.left_out, found.numbers.tolist()) == (2, [1, 2, 3, 6, 7])
    assert "1 missing value skipped, 2 rows left out" in found.summary()


def test_standardising_leaves_a_constant_column_at_zero():
    found = samples("a,b\n0.1,1\n0.1,2\n0.1,6\n", standardise=True)
    assert found.values.std(axis=0).tolist() == pytest.approx([0, 1])
    np.testing.assert_allclose(found.in_own_units(found.values), [[0.1, 1], [0.1, 2], [0.1, 6]])


def test_a_comma_that_could_mark_thousands_is_asked_about():
    text = 'a,b\n"1,234",1\n"2,500",2\n'
    with pytest.raises(Ambiguous, match=r"line 2.*--decimal comma"):
        samples(text)
    assert [samples(text, decimal=mark).values[0, 0] for mark in ("comma", "point")] == [1.234, 1234]


@pytest.mark.parametrize(
    ("row", "message"), [("Pau,3", "2 values instead of 3"), ("Pau,3,4,5", "4 values"), ("Pau,3x,4", "“3x”")]
)
def test_a_faulty_row_is_named(row, message):
    with pytest.raises(RetinaError, match=f"line 5.*{message}"):
        samples(CLEAN + row + "\nGap,1,2\n")
