"""The text of a student's rule."""

import inspect
import textwrap
import tokenize
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...errors import RetinaError, about_file
from ...language import tr

OWN_RECIPE = "own"
LONGEST_CODE = 100_000  # characters


class Function(str):
    """A function that a script gave as a rule. It reads as its source, which is what a project keeps."""

    learn: Callable[..., Any]

    @classmethod
    def of(cls, learn: Callable[..., Any]) -> "Function":
        try:
            source = textwrap.dedent(inspect.getsource(learn))
        except (OSError, TypeError):  # it was typed at the prompt, or is not written in Python
            source = f"# {getattr(learn, '__name__', 'learn')}\n"
        function = cls(source[:LONGEST_CODE])
        function.learn = learn
        return function


def read_code(path: str | Path) -> str:
    """A Python file as text. This does not run it."""
    with about_file(path):
        try:
            with tokenize.open(path) as file:
                return checked_code(file.read(LONGEST_CODE + 1))
        except (SyntaxError, UnicodeDecodeError) as error:
            raise RetinaError(tr("A rule must be a Python file saved as UTF-8.")) from error


def checked_code(code: object) -> str:
    if not isinstance(code, str) or len(code) > LONGEST_CODE or "\0" in code:
        raise RetinaError(tr("A rule must be text of at most {n} characters.", n=LONGEST_CODE))
    return code
