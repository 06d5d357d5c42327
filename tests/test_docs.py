import doctest
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from retina_app import load_alphabet
from retina_app.cli.course import perceptron
from retina_app.learning.maps.settings import GrowthSettings, MapSettings
from retina_app.learning.perceptron.recipes import TrainingSettings

from helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_library_examples_give_what_they_show():
    results = doctest.testfile(str(ROOT / "docs/commands.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 10
    assert not results.failed


def test_the_example_of_ones_own_rule_gives_what_it_shows():
    results = doctest.testfile(str(ROOT / "docs/my-rule.md"), module_relative=False, encoding="utf-8")
    assert (results.attempted, results.failed) == (6, 0)


def test_the_maps_example_gives_what_it_shows():
    Path("islands.csv").write_bytes((ROOT / "patterns/islands.csv").read_bytes())
    results = doctest.testfile(str(ROOT / "docs/maps.md"), module_relative=False, encoding="utf-8")
    assert results.attempted == 10
    assert not results.failed


@pytest.mark.parametrize("page", ["docs/commands.md", "docs/maps.md"])
def test_the_command_examples_run(retina, qapp, page):
    for line in block(page, "sh").splitlines():
        program, words = line.split(" ", 1)
        result = retina(words) if program == "retina" else CliRunner().invoke(perceptron, words)
        assert result.exit_code == 0, line


def test_the_file_examples_open():
    Path("a.txt").write_text(block("docs/formats.md", "text"), "utf-8")
    assert load_alphabet("a.txt").labels == ["é #1"]


@pytest.mark.parametrize("settings", [TrainingSettings, MapSettings, GrowthSettings])
def test_every_setting_is_listed(settings):
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in settings.specs() if f"`{name}`" not in page] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link or picture that is not on the web."""
    text = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [anchor for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


def test_every_picture_is_shown():
    shown = {path for page in PAGES for path, _ in links(page)}
    assert set((ROOT / "docs/images").resolve().iterdir()) - shown == set()


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if line.endswith("pytest"))
    assert command in (ROOT / ".ci/run").read_text("utf-8")
