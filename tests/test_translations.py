import ast
import re
from pathlib import Path

import polib
import pytest

import retina_app
from retina_app import Perceptron, RetinaError
from retina_app.cli.course import perceptron
from retina_app.cli.help import paragraphs
from retina_app.cli.main import retina as retina_command
from retina_app.gui.look.theme import RESOURCES
from retina_app.language import number, set_language, system_language, tr_count

CATALOGUE = polib.pofile(str(RESOURCES / "fr.po"))


def texts_in_source():
    """Each literal given to tr, later or tr_count, as (singular, plural or ""), and all that --help says."""
    for command in retina_command, perceptron, *retina_command.commands.values():
        helps = (getattr(option, "help", None) for option in command.params)
        yield from ((text, "") for text in (*paragraphs(command), *helps) if text)
    for path in sorted(Path(retina_app.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", None)
            if name in ("tr", "tr_noop", "tr_count") and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, node.args[1].value if name == "tr_count" else ""


def test_no_translation_is_missing_or_stale():
    wanted = set(texts_in_source())
    translated = {(entry.msgid, entry.msgid_plural) for entry in CATALOGUE.translated_entries()}
    assert wanted - translated == set(), "missing from resources/fr.po"
    assert translated - wanted == set(), "no longer used"


def test_translations_keep_their_fields():
    def fields(text):
        return set(re.findall(r"{[^}]*}", text))

    for entry in CATALOGUE:
        assert fields(entry.msgstr or entry.msgstr_plural[1]) == fields(entry.msgid_plural or entry.msgid)


def test_french_has_its_own_plurals_decimals_and_errors():
    set_language("fr")
    assert [tr_count("{n} pattern", "{n} patterns", n) for n in (0, 2)] == ["0 motif", "2 motifs"]
    assert number(0.25) == "0,25"
    with pytest.raises(RetinaError, match="Constante d’apprentissage"):
        Perceptron(rate=-1).fit([[0], [1]], [0, 1])


def test_the_language_follows_the_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA")
    assert system_language() == "fr"
    monkeypatch.setenv("LANGUAGE", "de_DE")
    assert system_language() == "en"


@pytest.mark.parametrize("line", ["--lang fr mark --help", "mark --help --lang fr", "--help --lang fr"])
def test_help_is_in_the_language_asked_for(retina, line):
    shown = retina(line).stdout
    assert shown.startswith("Utilisation")
    assert "Corrige les copies" in shown
    assert "Affiche cette aide" in shown
    assert retina("mark --help").stdout.startswith("Usage: retina mark [OPTIONS] LAB COPIES")
