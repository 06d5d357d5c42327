"""`retina --help` lists the commands without importing them."""

import subprocess
import sys

import pytest

from retina_app.cli.help import paragraphs
from retina_app.cli.main import COMMANDS, retina


@pytest.mark.parametrize("name", COMMANDS)
def test_the_table_of_commands_agrees_with_each_command(name):
    command = retina.commands[name]
    assert (command.name, paragraphs(command)[0]) == (name, COMMANDS[name].summary)


def test_help_imports_no_command():
    command = [sys.executable, "-X", "importtime", "-m", "retina_app", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "numpy" not in imported
    assert "cli.networks" not in imported
