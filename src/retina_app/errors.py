"""Errors that are shown to the user. Any other exception is a bug."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .language import tr, tr_noop

_SYSTEM_CAUSES = {
    errno.ENOENT: tr_noop("no such file or folder"),
    errno.EACCES: tr_noop("permission denied"),
    errno.ENOSPC: tr_noop("the disk is full"),
    errno.EROFS: tr_noop("the disk is read-only"),
    errno.EISDIR: tr_noop("this is a folder, not a file"),
    errno.ENOMEM: tr_noop("There is not enough memory for this."),
}


class RetinaError(ValueError):
    """Bad input. The message names the file and the line where they are known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file: str | None = None

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line:
            place.append(tr("line {line}", line=self.line))
        return tr("{place}: {cause}", place=", ".join(place), cause=self.cause) if place else self.cause


class Ambiguous(RetinaError):
    """A file that can be read in several ways. `option` settles it; `choices` are likely values."""

    def __init__(self, cause: str, option: str, choices: Sequence[str], line: int | None = None) -> None:
        super().__init__(cause, line)
        self.option = option
        self.choices = list(choices)

    def __str__(self) -> str:
        quoted = [choice if choice.isalnum() else f"'{choice}'" for choice in self.choices[:4]]
        flags = tr(" or ").join(f"--{self.option} {choice}" for choice in quoted)
        return tr("{problem} Settle it with {flags}.", problem=super().__str__(), flags=flags)


def require_choice(option: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        known = tr(" or ").join(choices)
        raise RetinaError(tr("“{option}” can be {choices}, not “{value}”.", option=option, choices=known, value=value))


@contextmanager
def about_file(path: object) -> Iterator[None]:
    """Add the file's name to any error raised inside. The system's errors become `RetinaError`s."""
    try:
        yield
    except RetinaError as error:
        error.file = error.file or str(path)
        raise
    except (OSError, MemoryError) as error:
        number = error.errno if isinstance(error, OSError) else errno.ENOMEM
        known = _SYSTEM_CAUSES.get(number or 0)
        refusal = RetinaError(tr(known) if known else getattr(error, "strerror", None) or str(error))
        refusal.file = str(path)
        raise refusal from error
