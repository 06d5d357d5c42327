"""A photographed page, in the window and on the command line."""

import json
from functools import cache

import pytest
from PIL import Image

from retina_app import load_alphabet

from helpers.pages import Scene, photograph, written

SHADED = Scene(paper="ruled", light="shadow", angle=3, pen="blue")


@cache
def picture_of(scene, *lines):
    return photograph(written(*lines), scene)[0]


@pytest.fixture
def photos(tmp_path):
    picture_of(SHADED, "4750", "1057").save("digits.jpg")
    picture_of(SHADED, "HHHH", "LLL", "TTTT").save("lines.jpg")
    picture_of(Scene(seed=1, height=90), "TLH").save("word.png")
    Image.new("L", (900, 700), 230).save("blank.png")
    return tmp_path


def test_the_commands_learn_from_one_page_and_read_another(retina, photos):
    assert retina("convert lines.jpg mine.txt --page H,L,T").exit_code == 0
    assert load_alphabet("mine.txt").labels == list("HHHHLLLTTTT")
    assert retina("train mine.txt --recipe handwriting --out mine.retina").exit_code == 0
    assert retina("read mine.retina word.png").stdout == "TLH\n"
    found = json.loads(retina("read mine.retina lines.jpg --json").stdout)
    assert found["lines"] == ["HHHH", "LLL", "TTTT"]
    assert found["characters"][1][0]["verdict"] == "recognised"
    for line, cause in ("read mine.retina blank.png", "No writing"), ("convert lines.jpg x.txt --page H,L", "Lines: 3"):
        result = retina(line)
        assert result.exit_code == 2
        assert cause in result.stderr


def test_the_commands_turn_a_page_and_read_every_page_of_a_pdf(retina, photos):
    lines = Image.open("lines.jpg")
    lines.rotate(90, expand=True).save("sideways.jpg")
    lines.rotate(180).save("scan.pdf", save_all=True, append_images=[Image.open("blank.png"), Image.open("word.png")])
    assert "on its side" in retina("convert sideways.jpg mine.txt --page H,L,T").stderr
    retina("train mine.txt --recipe handwriting --out mine.retina")
    result = retina("read mine.retina scan.pdf")
    assert result.stdout == "HHHH\nLLL\nTTTT\n\nTLH\n"
    assert "Page 1: The page was upside down" in result.stderr
    assert "Page 2: No writing was found" in result.stderr
    found = json.loads(retina("read mine.retina scan.pdf --json").stdout)
    assert found["turns"] == [180, 0, 0]
    assert found["characters"][-1][0]["page"] == 3
    result = retina("recognise mine.retina word.png")
    assert result.exit_code == 2
    assert "retina read" in result.stderr


def test_a_network_of_points_reads_no_page(retina, photos):
    (photos / "points.csv").write_text("x,y,class\n0.1,0.2,a\n0.3,0.1,a\n0.8,0.9,b\n0.7,0.6,b\n")
    retina("train points.csv --out points.retina")
    assert "cannot read a picture" in retina("read points.retina word.png").stderr


def test_a_page_is_turned_by_the_network_and_then_by_the_user(app, tmp_path):
    def look(dialog):
        for _ in range(2):
            app.until(lambda: not dialog.task.busy)
            seen.append((dialog.text.toPlainText(), len(dialog.labels), dialog.turn_note.text()))
            app.click(dialog.turn)
        dialog.reject()

    seen = []
    photograph(written("4750", "1057"), SHADED)[0].rotate(90, expand=True).save("sideways.jpg")
    with app.answering(tmp_path / "sideways.jpg", look):
        app.menu("Open")
    assert seen[0] == ("4750\n1057", 2, "The page was on its side, and has been turned.")
    assert seen[1][1:] == (4, "")


def test_an_opened_page_is_read_and_the_work_is_left_alone(app, photos, digits):
    def look(dialog):
        app.until(lambda: not dialog.task.busy)
        seen.append(dialog.text.toPlainText())
        assert dialog.grab()
        dialog.reject()

    seen = []
    with app.answering(photos / "digits.jpg", look):
        app.menu("Open")
    assert seen == ["4750\n1057"]
    assert app.document.alphabet == digits
    with app.answering(photos / "blank.png"):
        app.menu("Read a photographed")
    assert "No writing" in app.complaint()


def test_a_page_becomes_an_alphabet_of_the_lines_that_were_named(app, photos):
    def name_lines(dialog):
        dialog.modes.setCurrentIndex(1)
        assert not dialog.create_new.isEnabled()
        app.type(dialog.labels[0], "H")
        app.type(dialog.labels[2], "<b>")
        app.click(dialog.create_new)

    with app.answering(photos / "lines.jpg", name_lines):
        app.menu("Read a photographed")
    assert app.document.alphabet.labels == ["H"] * 4 + ["<b>"] * 4
    assert app.project.training.recipe == "handwriting"
    app.train()
    assert app.project.network.accuracy(app.document.alphabet) == 1
