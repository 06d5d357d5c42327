"""The texts of code that the user allows to run. The list lasts as long as the window, and is never saved."""

import hashlib
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal


class Consent(QObject):
    wanted = Signal(str, object)  # with the code to show to the user, and what to call if they agree
    given = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._trusted = {_digest("")}  # The built-in rules have no code.

    def covers(self, code: str) -> bool:
        return _digest(code) in self._trusted

    def trust(self, code: str) -> None:
        """Allow a text that the user wrote in this window."""
        self._trusted.add(_digest(code))

    def agree(self, code: str) -> None:
        """Allow a text that the user has read and agreed to run."""
        self.trust(code)
        self.given.emit(code)

    def check(self, code: str, retry: Callable[[], object]) -> bool:
        """Whether the code may run now. If not, the user is asked, and `retry` is called once they agree."""
        if self.covers(code):
            return True
        self.wanted.emit(code, retry)
        return False


def _digest(code: str) -> bytes:
    return hashlib.sha256(code.encode(errors="surrogatepass")).digest()
