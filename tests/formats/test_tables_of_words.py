"""Tables with no column of numbers, such as a survey."""

import json
from pathlib import Path

import pytest

from retina_app import RetinaError, load_table

HEADER = "outlook,wind,play\n"
ROWS = "sunny,weak,no\nsunny,strong,no\ncloudy,weak,yes\nrain,,yes\nrain,strong,no\ncloudy,very strong,yes\n" * 2


def table_of(text, **options):
    Path("a.csv").write_text(text)
    return load_table("a.csv", **options)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("title", ["", "Tennis\n", "Tennis,,\n"])
def test_the_header_and_every_row_are_read(delimiter, title):
    table = table_of((title + HEADER + ROWS).replace(",", delimiter))
    assert table.header == ["outlook", "wind", "play"]
    assert table.text(1) == ["weak", "strong", "weak", "", "strong", "very strong"] * 2


def test_a_first_row_whose_words_come_back_is_no_header():
    table = table_of(ROWS)
    assert table.header is None
    assert len(table.numbers) == 12


def test_a_doubtful_first_row_is_asked_about():
    text = "foggy,calm,no\n" + ROWS
    with pytest.raises(RetinaError, match="could be the columns' names"):
        table_of(text)
    assert len(table_of(text, header="no").numbers) == 13


def test_a_short_row_is_refused_with_its_line():
    with pytest.raises(RetinaError, match="line 14"):
        table_of(HEADER + ROWS + "rain,no\n" + ROWS)


def test_sentences_are_no_table():
    with pytest.raises(RetinaError, match="no column of numbers"):
        table_of("Dear Ann, hello\nIt rains, alas\nCome soon, please\nBring boots, too\nYours, Bob\n")


def test_the_commands_map_it_and_learn_it(retina):
    Path("a.csv").write_text(HEADER + ROWS)
    assert json.loads(retina("map a.csv --json").stdout)["samples"] == 12
    assert json.loads(retina("train a.csv --json").stdout)["outcome"] == "learned"


@pytest.mark.parametrize("price", ["low", "12.5"])
def test_answers_that_mix_numbers_and_words_keep_the_header_and_the_first_rows(price):
    seats = ["more", "more", "2", "4", "2", "4"] * 3
    table = table_of(
        "price,seats,safe\n" + "".join(f"{price},{each},{'no' if each == '2' else 'yes'}\n" for each in seats)
    )
    assert table.header == ["price", "seats", "safe"]
    assert table.text(1) == seats
