"""Commands lose no work, ignore no flag, and behave on other people's systems."""

import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale

from retina_app import Alphabet, load_alphabet, load_project, save_alphabet
from retina_app.gui.look import preferences

TABLE = "name,a,b\nx,1.5,2\ny,2.5,7\nz,3.5,1\nw,0.5,4\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def work(retina, digits):
    for name, rows in ("a.txt", [0, 1]), ("b.txt", [2, 3]), ("c.txt", [4, 5]):
        save_alphabet(digits.take(rows), name)
    Path("t.csv").write_text(TABLE)
    Path("notes.html").write_text("mine")
    Path("damaged.retina").write_text("perhaps it can be mended")
    assert retina("train a.txt --out lab.retina").exit_code == 0


@pytest.mark.parametrize(
    "line",
    [
        "convert a.txt b.txt c.txt",
        "convert a.txt a.txt --resize 3x3",
        "convert b.txt lab.retina",
        "map t.csv --winners t.csv",
        "map ring --steps 9 --weights t.csv",
        "map ring --steps 9 --out lab.retina",
        "train b.txt --out lab.retina",
        "train b.txt --out damaged.retina",
        "export lab.retina notes.html",
        "export lab.retina t.csv",
    ],
)
def test_a_command_that_would_lose_work_names_force(retina, qapp, work, line):
    before, result = files(), retina(line)
    assert result.exit_code == 2
    assert "--force" in result.stderr
    assert files() == before
    assert retina(f"{line} --force").exit_code == 0
    assert files() != before


def test_a_script_can_be_run_again_even_on_changed_data(retina, qapp, work, digits):
    script = [
        "train b.txt --out s.retina",
        "export s.retina first.csv",
        "train s.retina --recipe decaying --test b.txt --out s.retina",
        "export s.retina second.csv",
        "map t.csv --steps 50 --winners w.csv --out m.retina",
        "convert b.txt c.txt bc.txt",
    ]
    for rows in [2, 3], [2, 3], [2, 3, 7]:
        save_alphabet(digits.take(rows), "b.txt")
        assert [retina(line).exit_code for line in script] == [0] * len(script)
    assert len(load_alphabet("bc.txt")) == 5
    assert len(load_project("s.retina").networks) == 4


def test_a_result_edited_by_hand_is_no_longer_the_scripts_own(retina, work):
    retina(line := "map t.csv --steps 50 --winners w.csv")
    Path("w.csv").write_text(Path("w.csv").read_text("utf-8") + "my remark", "utf-8")
    assert "--force" in retina(line).stderr


def test_the_same_contents_need_no_memory_of_the_command(retina, work):
    save_alphabet(load_alphabet(["a.txt", "b.txt"]), "ab.txt")
    assert retina("convert a.txt ab.txt b.txt ab.txt").exit_code == 0
    assert len(load_alphabet("ab.txt")) == 4


def test_training_into_a_project_of_the_same_alphabet_keeps_its_results(retina, work):
    assert retina("train a.txt --recipe decaying --out lab.retina").exit_code == 0
    assert [each.describe() for each in load_project("lab.retina").networks] == ["Constant rate", "Decaying rate"]


def test_a_folder_is_converted_without_its_own_result(retina, digits):
    Path("f").mkdir()
    for rows in [0, 1], [2, 3]:
        save_alphabet(digits.take(rows), f"f/{rows[0]}.txt")
        assert retina("convert f f/all.txt").exit_code == 0
    assert load_alphabet("f/all.txt") == digits.take(range(4))


@pytest.mark.parametrize(
    "line",
    [
        "map ring --max-neurons 9",
        "map ring --grow --rows 3",
        "map ring --use a",
        "map ring --noise 0.1",
        "map ring --batch-passes 3 --steps 9",
        "map t.csv --samples 9",
        "map digits --no-standardise",
        "map lab.retina --label none",
        "train digits --cooling 0.9",
        "train digits --recipe hidden --temperature 2",
        "train digits-noisy --test digits --hold-out 0.2",
        "train lab.retina --size 5x6",
        "show digits --ink o",
        "noise lab.retina --label last",
        "convert a.txt x.csv --block",
        "export lab.retina r.html --figure errors",
    ],
)
def test_a_flag_that_does_not_apply_is_refused(retina, work, line):
    result = retina(line)
    assert result.exit_code == 2
    assert "does not apply" in result.stderr


def test_what_was_not_read_as_data_is_said(retina):
    Path("t.csv").write_text("Weather\n" + TABLE + "Total,8,14\n")
    result = retina("map t.csv --steps 9 --json")
    assert json.loads(result.stdout)["samples"] == 4
    assert "title “Weather”" in result.stderr
    assert "Total" in result.stderr


def test_labels_match_however_their_accents_are_spelled(retina, digits):
    for form in "NFD", "NFC":
        save_alphabet(
            Alphabet(digits.patterns[:2], [unicodedata.normalize(form, each) for each in "éà"]), f"{form}.txt"
        )
    found = json.loads(retina("train NFD.txt --test NFC.txt --json").stdout)
    assert (found["test_accuracy"], found["test_unlearned"]) == (1, 0)


def test_too_many_noisy_copies_are_refused(retina):
    retina("convert digits large.txt --resize 64x64")
    assert "too many" in retina("map large.txt --samples 200000").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_utf_8_is_exported(retina, qapp):
    name = os.fsdecode(b"caf\xe9.retina")
    assert retina(["train", "digits", "--out", name]).exit_code == retina(["export", name, "r.html"]).exit_code == 0
    assert "<title>caf\ufffd" in Path("r.html").read_text("utf-8")


def test_a_pipe_in_a_windows_code_page_takes_any_character():
    command = [sys.executable, "-m", "retina_app", "train", "--help"]
    assert "η" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode()


def test_on_windows_only_file_names_are_expanded(retina, monkeypatch):
    for name in "a", "b":
        Path(f"{name}.txt").write_text("*o\n**\n")
    monkeypatch.setattr("retina_app.cli.flags.sys.platform", "win32")
    shown = json.loads(retina("show *.txt --ink * --json").stdout)["patterns"]
    assert shown == [{"label": label, "rows": ["10", "11"]} for label in "ab"]


def test_without_lang_the_window_follows_the_desktop(open_window, monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("fr_FR"))
    assert preferences.language() == "fr"


ON_A_MAC = """
from PySide6.QtWidgets import QApplication
from retina_app.gui.app import launch
app = QApplication([])
font = app.font()
font.setPointSize(13)
app.setFont(font)
window = launch(language="fr")
for projector in "off", "on":
    window.prefer("projector", projector)
    for _ in range(3):
        app.processEvents()
    print(app.primaryScreen().logicalDotsPerInch(), window.minimumSizeHint().width())
window.close()
"""


def test_the_window_fits_at_a_macs_density_and_type_size(tmp_path):
    screen = {"name": "Mac", "width": 1280, "height": 800, "logicalDpi": 72, "logicalBaseDpi": 72}
    Path("screen.json").write_text(json.dumps({"screens": [screen]}))
    places = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment = os.environ | places | {"QT_QPA_PLATFORM": "offscreen:configfile=screen.json"}
    lines = subprocess.check_output([sys.executable, "-c", ON_A_MAC], env=environment, text=True).splitlines()
    assert [(float(dpi), int(width) <= 1280) for dpi, width in map(str.split, lines)] == [(72, True)] * 2, lines
