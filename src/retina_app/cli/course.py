"""The course's own program: perceptron P [v] [n=2000] [e=0.9] [c=0.6]."""

import sys
from pathlib import Path
from typing import Any

import click

from ..alphabet import Alphabet
from ..errors import RetinaError, about_file
from ..language import tr
from ..learning.perceptron.network import Network
from ..learning.perceptron.recipes import TrainingSettings
from ..learning.perceptron.training import Training
from ..project.work import Project
from . import flags
from .alphabets import side_by_side
from .console import Command, notice, say
from .inputs import alphabet_from, patterns_for, reading_options
from .networks import explain_failure, verdicts

SETTINGS = {"n": ("max_passes", int), "e": ("rate", float), "c": ("decay", float)}


@click.command(cls=Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("patterns", metavar="P")
@click.argument("words", nargs=-1, metavar="[v] [n=1000] [e=0.1] [c=1]")
@flags.reading
def perceptron(patterns: str, words: tuple[str, ...], **given: Any) -> None:
    """Learn the patterns of P, then judge those of each file whose name is typed.

    v prints the patterns and each pass; n is the pass limit, e the rate and c its multiplier.
    """
    settings, verbose = _settings([word for word in words if word != "v"]), "v" in words
    flags.allow(flags.READING)
    alphabet = alphabet_from([patterns], reading_options(given))
    with about_file(patterns):
        network = Training.on(alphabet, settings).finish().network
    if verbose:
        say(side_by_side(alphabet) + "\n")
        for count, errors in enumerate(network.errors.tolist(), 1):
            say(tr("pass {n}, errors: {errors}", n=count, errors=errors))
    say(network.conclusion())
    explain_failure(network, Project(alphabet))
    _judge_files(network, alphabet, verbose, given)


def _settings(words: list[str]) -> TrainingSettings:
    values: dict[str, Any] = {}
    for word in words:
        letter, _, text = word.partition("=")
        try:
            name, kind = SETTINGS[letter]
            values[name] = kind(text.replace(",", "."))
        except (KeyError, ValueError):
            raise RetinaError(
                tr("“{word}” is not understood; expected v, n=2000, e=0.9 or c=0.6.", word=word)
            ) from None
    return TrainingSettings(**values)


def _judge_files(network: Network, learned: Alphabet, verbose: bool, given: dict[str, Any]) -> None:
    end = "Ctrl-Z" if sys.platform == "win32" else "Ctrl-D"
    while True:
        if sys.stdin.isatty():
            click.echo(tr("File to recognise ({keys} ends): ", keys=end), nl=False, err=True)
        if not (line := sys.stdin.readline()):
            return
        # A file dropped on a terminal arrives in quotes.
        if name := line.strip().strip("'\""):
            try:
                path = str(Path(name).expanduser()) if name[:2] == "~/" else name
                alphabet = patterns_for(network, learned, [path], given)
            except RetinaError as error:
                notice(str(error))
                continue
            if verbose:
                say(side_by_side(alphabet) + "\n")
            say(verdicts(network, alphabet))
