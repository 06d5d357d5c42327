"""Remembers which commands wrote a file, so that a script run again may replace its own results.

Each file has a note in the user's application folder: its size and date, then a hash of each command.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import click


def is_untouched(path: Path) -> bool:
    """Whether the file is as a command left it."""
    return bool(_commands(path))


def is_repeat(path: Path) -> bool:
    """Whether this same command wrote the file, and nothing but commands changed it since."""
    return _this_command() in _commands(path)


def note(path: Path, with_earlier: bool) -> None:
    """Call once the file is written. `with_earlier` keeps the commands that wrote it before."""
    with suppress(OSError):  # without a note, a file is only replaced by the same contents
        earlier = _note_of(path).read_text().split()[1:] if with_earlier else []
        _note_of(path).parent.mkdir(parents=True, exist_ok=True)
        _note_of(path).write_text("\n".join([_stamp(path), *dict.fromkeys([*earlier, _this_command()])]))


def _commands(path: Path) -> list[str]:
    with suppress(OSError, ValueError):
        stamp, *commands = _note_of(path).read_text().split()
        if stamp == _stamp(path):
            return commands
    return []


def _note_of(path: Path) -> Path:
    return Path(click.get_app_dir("Retina"), "written", _digest(os.path.realpath(path)))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}"


def _this_command() -> str:
    context = click.get_current_context()
    words = sorted((name, value) for name, value in context.params.items() if name not in ("force", "as_json"))
    return _digest(f"{Path.cwd()} {context.command.name} {words}")


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:32]
