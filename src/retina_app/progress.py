"""Lets a long job report its progress and be cancelled, without knowing who is watching it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float | None], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """Raised by a watcher to end the job. Like KeyboardInterrupt, it is not caught by `except Exception`."""


def report(share_done: float | None = None) -> None:
    """Tell the watcher how far the job is. With no share, only give it the chance to cancel."""
    if watcher := _watcher.get():
        watcher(share_done)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def uncounted() -> Iterator[None]:
    """Run a part of a job that can be cancelled, but whose progress is not shown."""
    outer = _watcher.get()
    with watched(lambda _: outer(None) if outer else None):
        yield


def blocks(count: int, size: int, *, counted: bool = False) -> Iterator[slice]:
    """Cut `count` items into slices, with a chance to cancel before each. `counted` shows progress."""
    size = max(size, 1)
    for start in range(0, count, size):
        report(start / count if counted else None)
        yield slice(start, min(start + size, count))
