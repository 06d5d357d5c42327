"""Mapping tables in the window: what is on show, what is said and what is exported agree."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from retina_app.gui.kohonen import grid_view, space_view

from helpers.driver import point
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
    app.until(tab.group_bar.warnings.text)
    assert "1 row has too few values" in tab.group_bar.warnings.text()
    assert "Everest" in tab.group_bar.warnings.text()
    assert {"★ Peak", "☆ Everest"} <= set(texts_of(on_show(tab).svg().decode()))
    with app.answering(tmp_path / "placed.retina"):
        app.window.files.save_as()
    app.click(tab.group_bar.place)
    app.until(tab.group_bar.warnings.isHidden)
    app.window.files.may_discard = lambda: True
    app.window.files.open([tmp_path / "placed.retina"])
    app.until(lambda: "Everest" in tab.group_bar.warnings.text())


def test_an_old_map_leads_back_to_its_table_and_columns(app, tab):
    app.unfold(tab.panel.table)
    tab.panel.table.item(3).setCheckState(0, Qt.CheckState.Unchecked)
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
    app.unfold(tab.panel.table)
    assert tab.panel.table.asides.isHidden()
    with app.answering(tmp_path / "r.html"):
        app.menu("Report")
    page = Path("r.html").read_text("utf-8")
    assert ">Digits<" not in page
    assert "Learned: rain, heat, height." in page
    assert "<th>Group 3</th>" in page
    assert app.window.exports.actions()[0].text() == "Figure: Groups…"
    app.train()
    assert app.window.windowTitle().startswith("Digits")


def test_crowded_names_are_skipped_in_the_lattice_and_counted_in_the_cells(app, tab, monkeypatch):
    written = []
    for module, name in (space_view, "write_over"), (grid_view, "write"):
        monkeypatch.setattr(module, name, lambda _, box, text, *__, **___: written.append((box, text)))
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


@pytest.fixture
def shops(app):
    """The tab, on a table with a class, a year, categories, long-tailed amounts and gaps."""
    random = np.random.default_rng(0)
    lines = ["kind,year,area,sales,staff,open"]
    for row in range(120):
        sales = "" if row % 20 == 7 else f"{np.exp(random.normal(5 + row % 2, 1.2)):.1f}"
        staff, hours = 3 + 6 * (row % 2) + random.random(), random.choice(["day", "night"])
        lines.append(f"{'ab'[row % 2]},{2001 + row % 7},{50 + 30 * (row % 2) + row % 9},{sales},{staff:.2f},{hours}")
    Path("shops.csv").write_text("\n".join(lines))
    tab = app.tab("kohonen")
    app.window.files.open([Path("shops.csv")])
    app.unfold(tab.panel.table)
    app.settle()
    return tab


def tick(app, panel, place, part=0):
    tree = panel.columns
    cell = tree.visualRect(tree.model().index(place, part))
    app.click(tree.viewport(), point(cell.left() + 9, cell.center().y()))
    app.settle()


def cells_of(view):
    model = view.model()
    rows = range(model.rowCount())
    return {name: [model.index(row, column).data() for row in rows] for column, name in enumerate(model.header)}


def test_the_panel_says_why_a_column_is_left_out_and_lets_categories_be_learned(app, shops):
    panel = shops.panel.table
    assert [panel.item(place).text(1) for place in (0, 1, 5)] == ["classes", "years", "text"]
    assert "year (years)" in shops.notice.text()
    tick(app, panel, 5)
    assert panel.item(5).text(1) == "categories"
    assert shops.player.scene.samples.names[-2:] == ["open = day", "open = night"]
    tick(app, panel, 0)
    assert panel.label.currentData() is None
    app.choose(panel.label, 5)
    assert app.project.table_source.columns.categories == (0,)


def test_a_log_scale_is_shown_and_can_be_switched_back(app, shops):
    app.train("kohonen")
    assert show(app, shops, "planes").pictures[1].note.endswith("(log)")
    tick(app, shops.panel.table, 3, part=1)
    app.train("kohonen")
    assert not app.project.map.plan.samples.is_on_log_scale(1)
    assert "log" not in show(app, shops, "planes").pictures[1].note


def test_rows_with_a_gap_can_be_left_out(app, shops):
    assert len(shops.player.scene.samples) == 120
    app.click(shops.panel.table.whole_rows, point(8, 8))
    app.settle()
    assert len(shops.player.scene.samples) == 114


@pytest.mark.parametrize("grows", [False, True])
def test_a_supervised_map_is_offered_only_with_classes(app, shops, grows):
    app.document.set(grow=grows)
    form = shops.panel.growth if grows else shops.panel.mapping
    app.click(form.editors["supervised"], point(8, 8))
    app.train("kohonen")
    assert app.project.map.plan.settings.supervised
    for name in shops.bar.titles:
        assert not show(app, shops, name).grab().isNull()
    app.choose(shops.panel.table.label, None)
    app.settle()
    assert not form.editors["supervised"].isVisible()


def test_the_means_on_screen_and_in_the_file_are_those_of_each_groups_rows(app, shops, tmp_path):
    app.train("kohonen")
    means = cells_of(show(app, shops, "means"))
    for action, name in ("Rows with their groups", "rows.csv"), ("Means by group", "means.csv"):
        with app.answering(tmp_path / name):
            app.menu(action)
    sales = [float(row["sales"]) for row in rows_of("rows.csv") if row["group"] == "2" and row["sales"]]
    assert float(means["Group 2"][means[""].index("sales")]) == pytest.approx(np.mean(sales), abs=0.5)
    assert float(rows_of("means.csv")[1]["sales"]) == pytest.approx(np.mean(sales))
    assert means["All"][0] == "120"


def test_the_cells_are_coloured_by_a_column_that_is_not_learned(app, shops, tmp_path):
    app.train("kohonen")
    app.choose(shops.group_bar.colour, 5)
    app.settle()
    with app.answering(tmp_path / "a.svg"):
        app.menu("Figure: Groups")
    assert {"day", "night"} <= set(texts_of(Path("a.svg").read_text("utf-8")))
    assert app.project.map.colour_by == 5


def test_a_column_that_new_rows_lack_is_read_from_the_map(app, shops, tmp_path):
    app.train("kohonen")
    app.settle()
    Path("new.csv").write_text("area,sales\n52,100\n85,500\n")
    with app.answering(tmp_path / "new.csv"):
        app.click(shops.group_bar.place)
    app.settle()
    placed = cells_of(show(app, shops, "new-rows"))
    assert placed["Guess"] == ["a", "b"]
    assert placed["area"] == ["52", "85"]
    assert [float(text.removeprefix("≈ ")) for text in placed["staff"]] == pytest.approx([3.5, 9.5], abs=0.6)


def test_samples_with_no_groups_are_said_to_have_none(app):
    tab = app.train("kohonen")
    show(app, tab, "groups")
    assert tab.group_bar.remark.text() == "no clear groups"


def test_the_planes_follow_the_number_of_groups(app, tab):
    planes = show(app, tab, "planes")
    with_borders = planes.image(zoom=1)
    tab.player.amend(groups=1)
    app.settle()
    assert planes.image(zoom=1) != with_borders
