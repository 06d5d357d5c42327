"""A table as a French spreadsheet saves it, from its map to what goes back to the spreadsheet."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from retina_app import GrowingMap, RetinaError, load_model, load_table, map_recipe
from retina_app.analysis.columns import Columns
from retina_app.analysis.groups import Trait
from retina_app.formats.charts.cells import CellLayout
from retina_app.formats.charts.legend import fitting_lines
from retina_app.language import number
from retina_app.project.choosing import with_source
from retina_app.project.work import Project
from retina_app.sources.alphabet import AlphabetSource
from retina_app.sources.catalogue import SOURCES
from retina_app.sources.table import TableSource

from helpers.tables import NEWCOMERS, texts_of, write_towns, write_villages


def test_rows_go_back_as_they_were_written_even_from_a_saved_project():
    rows = write_villages()
    map_recipe("analysis").fit(load_table("v.csv")).save("v.retina")
    load_model("v.retina").save_rows("rows.csv")
    lines = Path("rows.csv").read_text("utf-8-sig").splitlines()
    assert [line.rsplit(";", 5)[0] for line in lines[1:]] == rows
    assert rows[-1].endswith(";01000")
    assert "." not in "".join(lines)
    assert lines[0].endswith(";neuron;row;column;group;distance")


@pytest.mark.parametrize(
    ("text", "has_commas"),
    [("a;b\n1;2\n5;3", True), ("a;b\n1.5;2\n5;3", False), ("a\tb\n1,5\t2\n5\t3", True), ("a,b\n1,2\n5,3", False)],
)
def test_semicolons_mean_decimal_commas_unless_there_are_points(text, has_commas):
    Path("t.csv").write_text(text)
    notation = load_table("t.csv").notation
    assert notation.decimal_comma == has_commas
    assert not notation.digits


@pytest.mark.parametrize("som", [map_recipe("analysis"), GrowingMap(steps=500)])
def test_the_columns_of_an_earlier_map_are_not_learned(som):
    write_villages()
    table = load_table("v.csv")
    for _ in range(2):
        som.fit(table).save_rows("rows.csv")
        table = load_table("rows.csv")
        assert Columns.choose(table).measures == (1, 2)
    Path("own.csv").write_text("group,distance,neuron\n1,7,3\n4,2,9\n2,2,1\n")
    assert Columns.choose(load_table("own.csv")).measures == (0, 1, 2)


def test_a_far_row_and_an_incomplete_one_are_told(retina):
    write_towns()
    Path("new.csv").write_text(NEWCOMERS)
    retina("map towns.csv --out m.retina")
    said = retina("place m.retina new.csv --out placed.csv")
    assert "1 row has too few values" in said.stderr
    assert "means little: Everest." in said.stderr
    assert [line.endswith("far from the map") for line in said.stdout.splitlines()[-2:]] == [False, True]
    assert [row["far"] for row in csv.DictReader(Path("placed.csv").read_text().splitlines())] == ["0", "", "1"]
    assert not any(json.loads(retina("place m.retina towns.csv --json").stdout)["far"])


def test_a_row_between_those_of_a_tiny_table_is_not_far(retina):
    Path("t.csv").write_text("a,b\n0,0\n10,1\n4,10\n")
    Path("new.csv").write_text("a,b\n5,4\n90,4\n")
    retina("map t.csv --out m.retina")
    assert json.loads(retina("place m.retina new.csv --json").stdout)["far"] == [False, True]


def test_a_middle_group_is_neither_high_nor_low_and_numbers_are_plain():
    values = np.repeat([-1000.1, -100.2, 1100.3], 20) + np.tile([-0.1, 0.1], 30)
    traits = sorted((each.traits[0] for each in map_recipe("analysis").fit(values[:, None]).groups(3)), key=str)
    assert list(map(str, traits)) == [
        "x1: -100 (all: 0)",
        "x1: high, 1100 (all: 0)",
        "x1: low, -1000 (all: 0)",
    ]
    assert str(Trait("a", 1, 2)) == "a: low, 1 (all: 2)"
    assert [number(1456, ".3g"), number(1456, "+.2g"), number(2e30, ".3g")] == ["1460", "+1500", "2e+30"]


def test_names_that_do_not_fit_are_counted():
    names = list("abcd")
    assert [fitting_lines(names, room) for room in (0, 1, 3, 4)] == [["a +3"], ["a +3"], ["a", "b", "+2"], names]


def test_names_do_not_overprint_on_a_growing_map(monkeypatch):
    som, names = GrowingMap(steps=2000).fit(write_towns()), []
    for spread in 1, 0:
        original = CellLayout.scattered
        with monkeypatch.context() as patch:
            patch.setattr(
                CellLayout,
                "scattered",
                lambda *given, k=spread, f=original: replace(it := f(*given), centres=k * it.centres),
            )
            names.append([text for text in texts_of(som._repr_svg_()) if text[0] == "t"])
    assert len(names[0]) > 8
    assert 1 <= len(names[1]) <= 4


def test_another_table_starts_with_an_automatic_size():
    project = Project(**with_source(Project(), TableSource(name="first")))
    project = replace(project, mapping=project.mapping.changed(rows=4, seed=7))
    assert "mapping" not in with_source(project, TableSource(name="first"))
    for changes in with_source(project, TableSource(name="second")), with_source(project, AlphabetSource()):
        assert changes["mapping"] == replace(project.mapping, rows=None)


def test_incomplete_rows_can_be_left_out_of_a_classification():
    write_towns()
    Path("towns.csv").write_text(Path("towns.csv").read_text() + "gap,wet,,,\n")
    som = map_recipe("analysis").fit(table := load_table("towns.csv"))
    with pytest.raises(RetinaError, match=r"Row 61 .* complete_rows\(table\)"):
        som.classify(table)
    whole = som.complete_rows(table)
    assert som.classify(whole).tolist() == whole.text(1) == table.text(1)[:60]


def test_a_new_source_is_mapped_by_its_name(retina, monkeypatch):
    square = SOURCES["square"]
    monkeypatch.setitem(SOURCES, "tile", replace(square, kind=replace(square.kind, name="tile")))
    assert json.loads(retina("map tile --samples 50 --steps 100 --json").stdout)["samples"] == 50


@pytest.mark.parametrize(("name", "status"), [("sepal_length", 2), ("sepal lenght", 2), ("stem height", 0)])
def test_a_misspelt_column_is_not_replaced_by_the_maps_guess(retina, name, status):
    retina("map iris --steps 100 --out a.retina")
    Path("new.csv").write_text(f"{name},sepal width,petal length,petal width\n5.1,3.5,1.4,0.2\n6,3,5,2\n")
    result = retina("place a.retina new.csv")
    assert result.exit_code == status
    assert "sepal length" in result.stderr


def test_the_islands_are_described_in_the_current_language(retina):
    shown = retina("--lang fr map islands --clusters 3").stdout
    assert "altitude (m), température (°C), pluie (mm)" in shown
    assert "îlot rocheux" in shown
