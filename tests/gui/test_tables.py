"""Mapping tables in the window: what is on show, what is said and what is exported agree."""

from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from retina_app.gui.kohonen import grid_view, space_view

from helpers.map_window import on_show, show
from helpers.tables import NEWCOMERS, rows_of, texts_of, write_towns, write_villages


@pytest.fixture
def tab(app):
    write_towns()
    app.tab("kohonen")
    app.window.files.open([Path("towns.csv")])
    tab = app.train("kohonen")
    app.until(lambda: tab.player.scene.grouping)
    return tab


def test_the_figure_and_the_rows_are_of_the_step_on_show(app, tab, tmp_path):
    tab.player.seek(20)
    app.until(lambda: tab.player.step == 20 and tab.player.scene.grouping)
    for action, name in ("Figure: Groups", "a.svg"), ("Rows with", "a.csv"):
        with app.answering(tmp_path / name):
            app.menu(action)
    assert texts_of(Path("a.svg").read_text("utf-8"))[0].endswith("(step 20)")
    assert app.project.map.map.done
    assert [float(row["distance"]) for row in rows_of("a.csv")] == tab.player.scene.fit.distances.tolist()


def test_new_rows_come_with_their_warnings_and_are_saved(app, tab, tmp_path):
    Path("new.csv").write_text(NEWCOMERS)
    with app.answering(tmp_path / "new.csv"):
        app.click(tab.group_bar.place)
    app.until(tab.group_bar.placed.text)
    assert all(part in tab.group_bar.placed.text() for part in ("1 row has a missing", "Everest"))
    assert {"★ Peak", "☆ Everest"} <= set(texts_of(on_show(tab).svg().decode()))
    with app.answering(tmp_path / "placed.retina"):
        app.window.files.save_as()
    app.click(tab.group_bar.place)
    app.until(tab.group_bar.placed.isHidden)
    app.window.files.may_discard = lambda: True
    app.window.files.open([tmp_path / "placed.retina"])
    app.until(lambda: "Everest" in tab.group_bar.placed.text())


def test_an_old_map_leads_back_to_its_table_and_columns(app, tab):
    tab.panel.table.columns.item(1).setCheckState(Qt.CheckState.Unchecked)
    app.train("kohonen")
    first, second = app.project.map_history.results
    assert (first.recipe(), second.recipe()) == ("5×8, analysis", "5×8, without heat, analysis")
    write_villages()
    app.window.files.open([Path("v.csv")])
    for result in second, first:
        app.until(lambda: tab.player.ready)
        tab.player.choose(result.number)
        assert tab.banner.action.text() == "Back to its table and columns"
        app.click(tab.banner.action)
        app.until(lambda: tab.player.ready)
        assert (app.project.table_source.name, app.project.table_source.columns) == (
            "towns",
            result.plan.samples.columns,
        )
        assert app.project.map.number == result.number
        assert tab.banner.isHidden()
        assert app.project.mapping.rows is None
    app.menu("Undo")
    app.menu("Undo")
    assert app.project.table_source.name == "v"


def test_a_project_that_only_maps_a_table_is_about_that_table(app, tab, tmp_path):
    assert app.window.windowTitle().startswith("towns")
    assert tab.panel.table.asides.isHidden()
    with app.answering(tmp_path / "r.html"):
        app.menu("Report")
    page = Path("r.html").read_text("utf-8")
    assert ">Digits<" not in page
    assert "Columns: rain, heat, height" in page
    assert app.window.exports.actions()[0].text() == "Figure: Groups…"
    app.train()
    assert app.window.windowTitle().startswith("Digits")


def test_crowded_names_are_skipped_in_the_lattice_and_counted_in_the_cells(app, tab, monkeypatch):
    written = []
    for module in space_view, grid_view:
        monkeypatch.setattr(module, "write", lambda _, box, text, *__, **___: written.append((box, text)))
    show(app, tab, "lattice").grab()
    boxes = {text: box for box, text in written if text[1:].isdigit()}.values()
    assert len(boxes) > 5
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    app.set(tab.panel.mapping, "rows", "1")
    app.set(tab.panel.mapping, "columns", "1")
    app.train("kohonen")
    grid = show(app, tab, "u-matrix")
    written.clear()
    grid.image()
    assert sum(int(text) if text[0] == "+" else 1 for _, text in written) == 60 > len(written)
