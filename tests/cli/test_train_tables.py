"""`retina train` and its companions on tables and points."""

import json
from itertools import product
from pathlib import Path

import pytest

from retina_app import load_project, load_table

ROWS = "id,size,mass,kind\n" + "".join(
    f"{k + 1},{0.1 * k + 3 * (k % 2):.1f},{'' if k == 4 else 900 + 7 * k},{'big' if k % 2 else 'small'}\n"
    for k in range(20)
)


@pytest.fixture
def trained(retina):
    Path("rows.csv").write_text(ROWS)
    return retina("train rows.csv --hold-out 0.25 --out a.retina --json")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "pass-limit"),
        ("-1,-1,-1\n-1,1,-1\n1,-1,-1\n1,1,1\n", "learned"),
        ("a,b,nand\n0,0,1\n0,1,1\n1,0,1\n1,1,0\n", "learned"),
    ],
)
def test_a_truth_table_is_four_patterns_that_keep_their_values(retina, text, outcome):
    Path("gate.csv").write_text(text)
    found = json.loads(retina("train gate.csv --json").stdout)
    assert (found["patterns"], len(found["columns"]), found["outcome"]) == (4, 2, outcome)
    assert not found["settings"]["standardise"]


def test_a_table_is_standardised_and_its_incomplete_rows_are_counted(trained):
    found = json.loads(trained.stdout)
    assert (found["patterns"], found["columns"], found["test_accuracy"]) == (19, ["size", "mass"], 1)
    assert found["settings"]["standardise"]
    assert "1 row with a missing value is left out." in trained.stderr


def test_a_recipe_keeps_a_table_standardised(retina, trained):
    assert json.loads(retina("train a.retina --recipe adaline --json").stdout)["settings"]["standardise"]


def test_new_rows_are_recognised_by_column_name_and_keep_their_numbers(retina, trained):
    Path("new.csv").write_text("mass,size\n950,0.5\n,1\n950,4.5\n")
    assert retina("recognise a.retina new.csv").stdout == "row 1 → recognised: small\nrow 3 → recognised: big\n"


def test_test_rows_are_kept_in_the_project(retina, trained):
    Path("test.csv").write_text("kind,mass,size\nbig,950,0.5\nbig,950,4.5\n")
    assert json.loads(retina("train rows.csv --test test.csv --out b.retina --json").stdout)["test_accuracy"] == 0.5
    assert load_project("b.retina").split[1].values.tolist() == [[0.5, 950], [4.5, 950]]


def test_points_are_trained_by_name_saved_and_jittered(retina):
    retina("train ring --recipe hidden --passes 200 --out ring.retina")
    clean, shaken = json.loads(retina("noise ring.retina --levels 0,0.5 --json").stdout)["accuracy"]
    assert len(load_project("ring.retina").points) == 200
    assert clean == 1 > shaken


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train measures.csv", "No column looks like a class"),
        ("train rows.csv --recipe handwriting", "not columns of numbers"),
        ("train digits --use 1", "does not apply"),
        ("train digits --recipe adaline --temperature 1", "does not apply"),
        ("recognise a.retina measures.csv", "no column “size”"),
        ("noise a.retina --kind shifts", "does not apply"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(retina, trained, line, cause):
    Path("measures.csv").write_text("a,b\n0.5,1.5\n2.5,3.1\n1.5,0.2\n")
    done = retina(line)
    assert done.exit_code == 2
    assert cause in done.stderr


def test_contradicting_rows_are_numbered_as_in_their_table(retina):
    Path("twins.csv").write_text("a,b,kind\n0.5,,x\n1.5,2,x\n3.5,1,y\n1.5,2,y\n7.5,1,y\n")
    assert "x (#2), y (#4)." in retina("train twins.csv").stdout


def test_a_class_that_no_plane_separates_is_named(retina):
    Path("line.csv").write_text("a,kind\n0.5,x\n0.6,x\n1.5,y\n1.6,y\n2.5,z\n2.6,z\n")
    assert "no plane separates “y” from the other labels" in retina("train line.csv").stdout


@pytest.mark.parametrize(("more", "boundary"), [("", "line"), (",0.5", "plane")])
def test_the_boundary_between_two_columns_is_called_a_line(retina, more, boundary):
    rows = ["0.5,0.5{},x", "0.5,1.5{},y", "1.5,0.5{},y", "1.5,1.5{},x"]
    Path("xor.csv").write_text("\n".join(row.format(more) for row in ["a,b,c,kind" if more else "a,b,kind", *rows]))
    assert f"no {boundary} separates" in retina("train xor.csv").stdout


SURVEY = "diet,age,smoker,health\n" + "".join(
    f"{diet},{20 + 7 * k % 11},{smoker},{'good' if diet != 'meat' and smoker == 'FALSE' else 'poor'}\n"
    for k, (diet, smoker) in enumerate(list(product(["fish", "meat", "vegan"], ["TRUE", "FALSE"])) * 4)
)


def test_a_survey_is_learned_with_one_input_for_each_answer(retina):
    Path("survey.csv").write_text(SURVEY)
    done = retina("train survey.csv --json")
    found = json.loads(done.stdout)
    assert found["columns"] == ["diet = fish", "diet = meat", "diet = vegan", "age", "smoker = FALSE", "smoker = TRUE"]
    assert found["outcome"] == "learned"
    assert "diet, smoker (categories)" in done.stderr


@pytest.mark.parametrize(
    ("learned", "new"),
    [
        (SURVEY, "Smoker,age,diet\nFalse,25,fish\nTRUE,25,fish\nFALSE,25,meat\n"),
        (SURVEY, "fish,25,FALSE\nfish,25,TRUE\nmeat,25,FALSE\n"),
        (SURVEY.partition("\n")[2], "fish,25,FALSE\nfish,25,TRUE\nmeat,25,FALSE\n"),
        (SURVEY.replace("diet", "a = b"), "a = b,age,smoker\nfish,25,FALSE\nfish,25,TRUE\nmeat,25,FALSE\n"),
    ],
    ids=["by name", "by place", "never named", "a sign in a name"],
)
def test_new_rows_are_recognised_by_their_categories(retina, learned, new):
    Path("survey.csv").write_text(learned)
    Path("new.csv").write_text(new)
    retina("train survey.csv --out a.retina")
    answers = json.loads(retina("recognise a.retina new.csv --json").stdout)["answers"]
    assert [answer["best"] for answer in answers] == ["good", "poor", "poor"]


def test_a_category_that_was_never_learned_is_named(retina):
    Path("survey.csv").write_text(SURVEY)
    Path("new.csv").write_text("diet,age,smoker\nfish,25,FALSE\ninsects,25,FALSE\n")
    retina("train survey.csv --out a.retina")
    done = retina("recognise a.retina new.csv")
    assert done.stdout == "row 1 → recognised: good\n"
    assert "“insects” in the column “diet”" in done.stderr


def test_rows_that_contradict_each_other_are_held_out_like_any_others(retina):
    """Only the two rare answers are sure of their class. Holding out nothing else would give 100 %."""
    rows = [f"{answer},{'yes' if k % 2 else 'no'}" for answer in "ab" for k in range(40)] + ["c,yes", "d,yes"] * 4
    Path("poll.csv").write_text("answer,class\n" + "\n".join(rows))
    found = json.loads(retina("train poll.csv --hold-out 0.25 --out a.retina --diagnose 0 --json").stdout)
    assert len(load_project("a.retina").split[1]) == 22
    assert found["test_accuracy"] < 0.8
    assert found["test_seen"] == 0


@pytest.mark.parametrize("name", ["target", "price"])
def test_a_column_of_amounts_is_no_class(retina, name):
    Path("a.csv").write_text(f"size,{name}\n" + "".join(f"{k % 7}.5,{min(k, 30) ** 2}\n" for k in range(90)))
    assert "No column looks like a class" in retina("train a.csv").stderr
    assert json.loads(retina("map a.csv --json").stdout)["dimension_names"] == ["size", name]


def test_the_bundled_iris_table_is_known_by_its_name(retina):
    assert json.loads(retina("train iris --passes 5 --diagnose 0 --json").stdout)["patterns"] == 150
    assert json.loads(retina("map iris --json").stdout)["samples"] == 150


def test_the_last_column_of_text_is_the_class_and_na_is_not_one_of_its_values(retina):
    rows = ["F,3.5,1,ill", "M,4.5,2,ill", "F,0.5,2,well", "M,1.5,1,well", "F,2.5,3,NA", "M,2.6,3,?"] * 2
    Path("a.csv").write_text("sex,fever,days,diagnosis\n" + "\n".join(rows))
    assert "4 rows with a missing value" in retina("train a.csv --out a.retina").stderr
    assert load_project("a.retina").network.classes == ["ill", "well"]


def test_a_comma_in_doubt_is_settled_by_the_flag_that_the_message_names(retina):
    Path("rows.tsv").write_text("mass\tkind\n1,250\tsmall\n1,375\tsmall\n8,125\tbig\n9,500\tbig\n")
    assert "--decimal comma" in retina("train rows.tsv").stderr
    assert retina("train rows.tsv --decimal comma --out a.retina").exit_code == 0
    assert load_project("a.retina").data.values.max() == 9.5
    assert retina("recognise a.retina rows.tsv --decimal comma").stdout.count("recognised: big") == 2


@pytest.mark.parametrize(
    ("text", "patterns"), [("NULL", 18), ("#REF!", 18), ("#VALEUR!", 18), ("<NA>", 18), ("none", 19), ("-", 19)]
)
def test_a_missing_value_written_by_a_program_is_not_a_class(retina, text, patterns):
    Path("rows.csv").write_text(ROWS.replace("900,small", f"900,{text}"))
    assert json.loads(retina("train rows.csv --passes 1 --diagnose 0 --json").stdout)["patterns"] == patterns


def test_recognised_rows_keep_their_names(retina):
    Path("t.csv").write_text("pupil,maths,art,class\nAda,18,7,A\nBob,6,15,B\nCy,17,9,A\nDi,4,16,B\n")
    retina("train t.csv --out t.retina")
    assert retina("recognise t.retina t.csv").stdout.splitlines()[1].startswith("row 2, Bob (B)")


def test_a_project_that_learned_a_table_maps_that_table(retina):
    retina("train iris --passes 2 --diagnose 0 --out t.retina")
    assert json.loads(retina("map t.retina --steps 100 --json").stdout)["samples"] == 150


PUPILS = "name;height;mark\nAda;150;12\nBob;162,5;7\nCy;171;15,5\nDi;158;9\n"


@pytest.mark.parametrize(
    ("below", "count"),
    [
        ("Moyenne;160,4;10,9\nÉcart-type;8,77;3,71\nMin;150;7\nMax;171;15,5\nMédiane;160,25;10,5\n", 4),
        ("Minimum;150;7\nMaximum;171;15,5\nMean;160,4;10,9\n", 4),
        ("Max;171;15,5\n", 5),
        ("Min;155;8\nMax;160;11\n", 6),
    ],
)
def test_statistics_under_a_table_are_not_rows_but_pupils_of_those_names_are(below, count):
    Path("t.csv").write_text(PUPILS + below, "utf-8")
    assert len(load_table("t.csv").numbers) == count
