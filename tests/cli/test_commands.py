import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from sklearn.svm import LinearSVC

from retina_app import Alphabet, KohonenMap, load_alphabet, load_project, recipe, save_alphabet
from retina_app.cli.course import perceptron
from retina_app.gui.export.figures import figure_names
from retina_app.gui.export.subject import FigureData
from retina_app.gui.look.display import missing_library
from retina_app.gui.perceptron import explorer
from retina_app.sources.shapes import SHAPES


def parsed(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_show_train_and_recognise(retina, digits):
    shown = parsed(retina("show digits --json"))
    assert (shown["width"], shown["height"], shown["patterns"][1]) == (5, 6, {"label": "1", "rows": ["00100"] * 6})
    trained = parsed(retina("train digits --recipe decaying --seed 4 --test digits-noisy --out d.retina --json"))
    net, noisy = recipe("decaying", seed=4).fit(digits.patterns, digits.labels), load_alphabet("digits-noisy")
    assert (trained["outcome"], trained["errors"], trained["accuracy"]) == ("learned", net.errors_, 1)
    assert trained["test_accuracy"] == net.score(noisy.patterns, noisy.labels)
    answers = parsed(retina("recognise d.retina digits --json"))["answers"]
    assert [(each["verdict"], each["candidates"], each["best"]) for each in answers] == [
        ("recognised", [n], n) for n in digits.labels
    ]


def test_noise_and_rates(retina):
    retina("train digits --out d.retina")
    retina("train d.retina --recipe robust --out d.retina")
    swept = parsed(retina("noise d.retina --levels 0,0.1 --trials 2000 --json"))
    assert swept["accuracy"] == pytest.approx(swept["limit"], abs=0.01)
    assert swept["limit"][0] == 1
    assert list(swept["networks"]) == ["Constant rate", "Robust"]
    assert np.shape(parsed(retina("rates digits --seeds 2 --json"))["passes"]) == (12, 12)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train xor", "A hidden layer can"),
        ("train digits --passes 2", "more passes would do"),
        ("train twins.txt", "D (#1), O (#2)"),
    ],
)
def test_a_failed_run_is_explained(retina, digits, line, words):
    save_alphabet(Alphabet(digits.patterns[[0, 0, 1]], list("DOI")), "twins.txt")
    assert words in retina(line).stdout


def test_map_gives_the_librarys_map_and_exports_it(retina):
    found = parsed(retina("map ring --rows 3 --columns 5 --steps 900 --weights w.csv --winners v.csv --json"))
    assert (found["samples"], found["dimensions"], found["neurons"]) == (3000, 2, 15)
    som = KohonenMap(rows=3, columns=5, steps=900).fit(SHAPES["ring"].points(3000))
    assert np.array_equal(np.loadtxt("w.csv", delimiter=",", skiprows=1)[:, 3:], som.weights_.reshape(15, 2))
    assert np.array_equal(
        np.loadtxt("v.csv", delimiter=",", skiprows=1, usecols=(3, 4)), som.predict(SHAPES["ring"].points(3000))
    )
    assert parsed(retina("map clusters --grow --json"))["births"] > 50
    assert parsed(retina("map letters --json"))["dimensions"] == 30


def test_two_families_in_a_table_take_separate_regions(retina):
    random = np.random.default_rng(0)
    traits = np.hstack([np.repeat([[1, 1, 1, 0, 0], [0, 0, 0, 1, 1]], 8, axis=0), random.integers(2, size=(16, 3))])
    Path("zoo.csv").write_text(
        "name,a,b,c,d,e,f,g,h\n" + "".join(f"n{k},{','.join(map(str, row))}\n" for k, row in enumerate(traits))
    )
    retina("map zoo.csv --winners w.csv")
    places = np.loadtxt("w.csv", delimiter=",", skiprows=1, usecols=(3, 4))
    assert LinearSVC(C=1000).fit(places, traits[:, 0]).score(places, traits[:, 0]) == 1  # a line parts them


def test_convert_merges_and_resizes(retina):
    assert retina("convert digits letters all.csv --resize 10x12").exit_code == 0
    merged = load_alphabet("all.csv")
    assert merged.patterns.shape == (36, 12, 10)
    assert np.array_equal(merged.patterns[8, ::2, ::2], load_alphabet("digits").patterns[8])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show nowhere.txt", "nowhere.txt: no such file"),
        ("nowhere.txt", "nowhere.txt: no such file"),
        ("train digits --rate -1", "Learning rate must be"),
        ("train digits --rate nan", "not nan"),
        ("train digits --test xor", "xor: These patterns are 2×1, but the retina is 5×6"),
        ("train digits --test letters", "None of these labels"),
        ("train digits --out no/where.retina", "no such file or folder"),
        ("train digits --out mine.txt", ".retina"),
        ("convert mine.txt mine.txt", "being read"),
        ("recognise mine.txt digits", "not a Retina project"),
        ("map square --rows 101", "from 1 to 100"),
        ("--lang fr show nowhere", "introuvable"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(retina, digits, line, words):
    save_alphabet(digits, "mine.txt")
    result = retina(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
    assert load_alphabet("mine.txt") == digits


def test_the_courses_program_survives_wrong_files(digits):
    save_alphabet(digits, "P", "block")
    result = CliRunner().invoke(perceptron, "P v n=2000 e=0.9 c=0,6", input="nowhere\nxor\n\nP\n")
    assert result.exit_code == 0
    assert "pass 1, errors: 10" in result.stdout
    assert result.stdout.count("recognised") == 10
    assert "nowhere: no such file" in result.stderr
    assert "2×1" in result.stderr
    assert CliRunner().invoke(perceptron, "P q=3").exit_code == 2
    assert "motifs sont appris" in CliRunner().invoke(perceptron, "P --lang fr").stdout


@pytest.mark.parametrize(
    ("command", "figures"),
    [("train digits", ["schedule", "temperature"]), ("map cities", ["groups", "u-matrix", "hits", "planes"])],
)
def test_a_figure_that_the_window_leaves_out_can_be_asked_for_by_name(retina, qapp, command, figures):
    retina(f"{command} --out a.retina")
    assert not set(figures) & set(figure_names(FigureData(load_project("a.retina"))))
    for name in figures:
        assert retina(f"export a.retina {name}.csv --figure {name}").exit_code == 0
        assert len(Path(f"{name}.csv").read_text("utf-8").splitlines()) > 2


def test_every_figure_the_film_and_the_report_are_exported(retina, qapp, digits, monkeypatch):
    monkeypatch.setattr(explorer, "explore_rates", cache(explorer.explore_rates))  # once, for the three kinds of file
    save_alphabet(Alphabet(digits.patterns[:3], ["=1+1", "<b>", "../x"]), "a.txt")
    retina("train a.txt --recipe annealed --out a.retina")
    retina("map a.txt --out m.retina --rows 3 --columns 4 --steps 500")
    for project in "a.retina", "m.retina":
        for name in set(figure_names(FigureData(load_project(project)))) - (
            {"successes"} if project[0] == "a" else {"rates", "successes"}
        ):
            for ending in "png", "svg", "csv":
                assert retina(f"export {project} f.{ending} --figure {name} --force").exit_code == 0
            assert len(Image.open("f.png").getcolors(10**6)) > 10, name
            assert len(list(ElementTree.parse("f.svg").iter())) > 10, name
            assert "\n=" not in Path("f.csv").read_text("utf-8")
            assert len(Path("f.csv").read_text("utf-8").splitlines()) > 2
    retina("export m.retina m.gif")
    assert Image.open("m.gif").n_frames > 20
    retina("export a.retina a.html")
    page = Path("a.html").read_text("utf-8")
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert "Seed" in page
    assert page.count('class="figure"') == 6
    assert "errors, schedule" in retina("export a.retina g.png --figure nothing").stderr


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="X11")
def test_no_display_gets_a_message_not_an_abort():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    result = subprocess.run([sys.executable, "-m", "retina_app"], env=bare, capture_output=True, text=True)
    assert result.returncode == 2
    assert "DISPLAY is not set" in result.stderr


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libEGL.so.1", "libegl1"),
    ],
)
def test_a_missing_library_is_named_with_its_package(library, package):
    assert str(missing_library(OSError(f"{library}: cannot open shared object file"))).endswith(
        f"apt install {package}"
    )


def test_a_project_of_numbers_is_not_converted_to_an_empty_alphabet(retina):
    Path("a.csv").write_text("size,mass,kind\n1.5,9000,big\n1.6,9100,big\n0.2,20,small\n0.1,30,small\n")
    retina("train a.csv --out a.retina")
    result = retina("convert a.retina a.txt")
    assert result.exit_code == 2
    assert "a.retina: This project holds numbers, and no drawings.".lower() in result.stderr.lower()
    assert not Path("a.txt").exists()
