"""Choosing what the perceptron learns: drawings, points or a table."""

import csv
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from retina_app import load_project, load_table
from retina_app.formats.examples import example_path
from retina_app.gui.controls.banner import NetworkBanner
from retina_app.gui.export.menu import ExportMenu
from retina_app.gui.state.workspace import Tab
from retina_app.project.choosing import with_table
from retina_app.project.data_kinds import DRAWINGS, POINTS, TABLE
from retina_app.project.work import Project

from helpers.driver import leaves

IRIS = example_path("iris").with_suffix(".csv")


def pick(app, button, text):
    assert button.isVisible()
    button.menu().aboutToShow.emit()
    next(each for each in leaves(button.menu()) if each.text() == text).trigger()
    app.qtbot.wait(1)


def test_points_take_the_whole_tab_and_the_digits_come_back_with_their_network(app):
    tab = app.train()
    digits_network = app.project.network
    pick(app, app.editor.title, "Two clouds")
    assert app.project.data_kind is POINTS
    assert not app.editor.isVisible()
    assert tab.figures.current == "boundary"
    assert tab.recipe.findData("handwriting") < 0
    assert app.train().player.network.outcome == "learned"

    pick(app, tab.points, "Digits")
    assert app.editor.isVisible()
    assert app.project.network is digits_network
    app.menu("Undo")
    assert app.project.data_kind is POINTS


def test_an_earlier_network_leads_back_to_its_data(app):
    app.train()
    app.menu("Two clouds")
    tab, clouds = app.train(), app.project.points
    app.menu("A ring")
    for number, data in (2, clouds), (1, app.project.alphabet):
        tab.player.choose(number)
        app.until(tab.banner.action.isVisible)
        app.click(tab.banner.action)
        assert app.project.data == data
        assert not tab.player.learned_other_patterns


@pytest.mark.parametrize("way", ["menu", "banner"])
def test_a_table_comes_back_whole_with_its_held_out_share_and_its_network(app, way):
    app.menu("Iris")
    app.document.set(held_out=0.4, training=app.project.training.changed(max_passes=3))
    tab = app.train()
    before = app.project
    app.menu("Two clouds")
    if way == "menu":
        pick(app, tab.points, "Iris flowers")
    else:
        tab.player.choose(1)
        app.until(tab.banner.action.isVisible)
        app.click(tab.banner.action)
    assert (app.project.held_out, app.project.split) == (0.4, before.split)
    assert app.project.network is before.network


def test_going_back_to_a_network_of_other_columns_keeps_the_table(app):
    app.menu("Iris")
    app.document.set(training=app.project.training.changed(max_passes=3))
    tab, source = app.train(), app.project.table_source
    app.document.set(**app.project.changes_for(source.changed(columns=source.columns.learning(source.table, [0, 1]))))
    app.menu("Two clouds")
    tab.player.choose(1)
    app.until(tab.banner.action.isVisible)
    app.click(tab.banner.action)
    assert app.project.data_kind is TABLE
    assert app.project.table_source.table is source.table


def test_only_points_that_were_changed_need_saving(app):
    app.menu("Two spirals")
    assert not app.document.unsaved
    app.document.edit("", points=app.project.points.take(range(399)))
    assert app.document.unsaved


def test_the_keys_of_the_retina_rest_while_it_is_out_of_sight(app, digits):
    app.pick(3)
    app.menu("A ring")
    app.shortcut("Del")
    assert app.document.alphabet == digits


def test_iris_is_opened_learned_scored_and_reopened(app, tmp_path):
    app.window.files.open([IRIS])
    column = app.window.frame.table_column
    assert column.isVisible()
    assert app.project.training.is_standardised
    app.train()
    app.settle()
    learned, tested = app.project.split
    assert (len(learned), len(tested)) == (114, 36)
    guesses = [answer.best for answer in app.project.network.answers(tested.patterns)]
    share = sum(map(str.__eq__, guesses, tested.labels)) / 36
    assert share > 0.8
    assert column.headline.text() == f"{100 * share:.1f}\xa0% right"
    with app.answering(tmp_path / "iris"):
        app.menu("Save")
    assert load_project("iris.retina").data_kind is TABLE


def test_the_class_is_listed_even_when_the_map_learns_something_else(app):
    app.workspace.learn("", with_table(app.project, load_table(IRIS), "iris"))
    assert app.window.frame.table_column.panel.label.currentText() == "species"


def test_a_guessed_class_is_announced_and_can_be_changed_above_the_columns(app):
    answers = "".join(f"{row % 3},{row % 4},{row % 5}\n" for row in range(30))
    Path("survey.csv").write_text("Q1,Q2,Q3\n" + answers)
    app.window.files.open([Path("survey.csv")])
    app.settle()
    panel = app.window.frame.table_column.panel
    assert "The class to predict is “Q3”" in app.window.frame.status.text()
    assert panel.label.y() < panel.columns.y()
    app.choose(panel.label, 0)
    assert app.project.data.classes == ["0", "1", "2"]


def test_new_rows_are_recognised_by_column_name(app, tmp_path):
    app.menu("Iris")
    app.train()
    Path("new.csv").write_text(
        "pot,petal width,petal length,sepal width,sepal length\nA,0.2,1.4,3.5,5.1\nB,2.3,,3.0,7.7\nC,2.3,6.9,2.6,7.7\n"
    )

    def save(dialog):
        assert dialog.summary.text() == "2 rows were read. 1 row with a missing value is left out."
        with app.answering(tmp_path / "answers.csv"):
            dialog.save.click()
        dialog.reject()

    with app.answering(tmp_path / "new.csv", save):
        app.click(app.window.frame.table_column.recognise)
    rows = csv.DictReader(Path("answers.csv").read_text("utf-8-sig").splitlines())
    answers = [(row["Row"], row["Name"], row["Best guess"]) for row in rows]
    assert answers == [("1", "A", "setosa"), ("3", "C", "virginica")]


def test_a_truth_table_keeps_its_four_rows_and_its_numbers(app):
    Path("xor.csv").write_text("a,b,y\n-1,-1,-1\n-1,1,1\n1,-1,1\n1,1,-1\n")
    app.window.files.open([Path("xor.csv")])
    assert app.project.split[0].values.tolist() == [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    assert not app.project.training.is_standardised


@pytest.mark.parametrize(
    ("tab", "text"), [("kohonen", IRIS.read_text()), ("perceptron", "a,b\n0.5,1.5\n2.5,3.25\n1.5,0.75\n")], ids="AB"
)
def test_a_table_is_only_mapped_on_the_kohonen_tab_or_with_no_class(app, tab, text):
    Path("rows.csv").write_text(text)
    app.tab(tab)
    app.window.files.open([Path("rows.csv")])
    assert app.window.frame.current_tab == "kohonen"
    assert app.project.data_kind is DRAWINGS


def test_a_ticked_column_of_categories_is_learned(app):
    Path("a.csv").write_text(
        "size,soil,class\n" + "".join(f"{k % 3}.5,{'ab'[k % 2]},{'xy'[k % 2]}\n" for k in range(12))
    )
    app.window.files.open([Path("a.csv")])
    item = app.window.frame.table_column.panel.item(1)
    assert not item.isDisabled()
    item.setCheckState(0, Qt.CheckState.Checked)
    network = app.train().player.network
    assert network.columns == ("size", "soil = a", "soil = b")
    assert network.outcome == "learned"


def test_a_table_of_words_opens_with_no_plane(app):
    Path("a.csv").write_text("sky,wind,play\n" + "sun,weak,yes\nrain,weak,no\nsun,strong,no\n" * 3)
    app.window.files.open([Path("a.csv")])
    tab = app.train()
    assert tab.player.network.outcome == "learned"
    assert "boundary" not in tab.figures.bar.titles


def test_the_alphabet_is_offered_for_export_only_while_it_is_in_use(app):
    def offers_alphabet():
        (menu := app.window.findChild(ExportMenu)).fill()
        return any("Alphabet" in action.text() for action in menu.actions())

    assert offers_alphabet()
    app.menu("Iris")
    assert not offers_alphabet()


def test_the_exported_weights_of_a_table_are_named_and_have_their_thresholds(retina):
    retina("train iris --passes 2 --diagnose 0 --out t.retina")
    retina("export t.retina w.csv --figure weights")
    header, first, *_ = csv.reader(Path("w.csv").read_text("utf-8-sig").splitlines())
    network = load_project("t.retina").network
    assert header == ["cell", *network.columns, "θ"]
    assert list(map(float, first[1:])) == pytest.approx([*network.layers[0][:-1, 0], -network.layers[0][-1, 0]])


def test_a_table_with_no_class_yet_starts_with_a_quarter_held_out(app):
    Path("t.csv").write_text("a,b\n" + "".join(f"{row * 1.5},{row * 7 % 11 + 0.5}\n" for row in range(40)))
    app.window.files.take_table(load_table("t.csv"), "t", Tab.PERCEPTRON)
    assert (len(app.project.data), app.project.held_out) == (0, 0.25)


def test_a_table_shows_its_columns_even_if_the_settings_were_open(app):
    app.window.resize(1280, 720)
    app.workspace.layout.open_settings(True)
    app.menu("Iris")
    assert app.window.frame.table_column.isVisible()


def test_the_reason_for_a_failure_is_not_applied_to_the_next_project(app, retina):
    retina("train and --out and.retina")
    retina("train iris --passes 20 --diagnose 0 --out iris.retina")
    app.window.files.open([Path("iris.retina")])
    banner = app.window.findChild(NetworkBanner)
    app.until(lambda: app.workspace.diagnoser.value)
    app.window.files.open([Path("and.retina")])
    assert not banner.isVisible()


def test_a_correction_is_not_carried_into_a_project_that_has_no_network(app):
    app.until(lambda: app.workspace.perceptron.ready)
    app.shortcut("F6")
    app.until(lambda: app.workspace.figure == "correction")
    app.document.open(Project(), "empty")
    assert app.tab("perceptron").figures.current == "errors"


@pytest.mark.parametrize("has_map", [False, True])
@pytest.mark.parametrize("tab", ["perceptron", "kohonen"])
def test_the_map_does_not_wipe_what_is_said_about_a_table(app, tab, has_map):
    app.tab("kohonen")
    if has_map:
        app.train("kohonen")
        app.settle()
    app.tab(tab)
    rows = "".join(f"{row * 1.5},{row * row % 17 / 4}\n" for row in range(30))
    Path("sizes.csv").write_text("Sizes in 2020\n\nwidth,height\n" + rows)
    with app.answering(Path("sizes.csv").resolve()):
        app.menu("Open a table")
    app.settle()
    said = app.window.frame.status.text()
    assert "title “Sizes in 2020”" in said
    assert ("No column looks like a class" in said) == (tab == "perceptron")
    app.train("kohonen")
    app.until(lambda: app.window.frame.status.text().startswith("Quantisation error"))


def test_a_map_says_nothing_under_the_perceptron(app):
    app.tab("kohonen")
    app.window.files.open([IRIS])
    app.train("kohonen")
    app.tab("perceptron")
    app.window.files.open([IRIS])
    app.settle()
    assert "The class to predict is “species”" in app.window.frame.status.text()


def test_identical_rows_are_not_to_be_edited_in_the_window(app):
    Path("twins.csv").write_text("a,b,kind\n0.5,3,x\n1.5,2,x\n3.5,1,y\n1.5,2,y\n7.5,1,y\n")
    app.window.files.open([Path("twins.csv")])
    banner = app.train().banner
    app.until(lambda: "cannot be learned" in banner.text.text())
    assert banner.text.text().endswith("x (#2), y (#4). Learn from more columns, or correct the file.")
