"""A photographed page, in the window and on the command line."""

import json

import pytest
from PIL import Image

from retina_app import load_alphabet

from helpers.pages import Scene, photograph, written

SHADED = Scene(paper="ruled", light="shadow", angle=3, pen="blue")


@pytest.fixture
def photos(tmp_path):
    photograph(written("4750", "1057"), SHADED)[0].save("digits.jpg")
    photograph(written("HHHH", "LLL", "TTTT"), SHADED)[0].save("lines.jpg")
    photograph(written("TLH"), Scene(seed=1, height=90))[0].save("word.png")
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
    assert app.project.training.handwriting
    app.train()
    assert app.project.network.accuracy(app.document.alphabet) == 1
