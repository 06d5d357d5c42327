"""The points that a teacher gives to written answers and figures. They are kept in a file beside the lab."""

import hashlib
from pathlib import Path

import msgspec

from ..errors import RetinaError, about_file
from ..formats.disk import read_bytes, write_text
from ..language import tr
from ..project.notebook import Reply
from ..project.questions import Points
from .identity import plain_name


class TeacherPoints:
    """Points are stored by answer. So they survive the renaming of a file, but not a change of the answer."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._points = self._read()

    @classmethod
    def beside(cls, lab: Path) -> "TeacherPoints":
        """The same file serves for the folder `tp1` and for `tp1.retina`."""
        lab = lab.resolve()
        return cls(lab.with_name(f"{lab.name.removesuffix('.retina')}.points.json"))

    def get(self, student: str, key: str, reply: Reply) -> float | None:
        return self._points.get(_entry(student, key, reply))

    def give(self, student: str, key: str, reply: Reply, points: float | None) -> None:
        """Save these points at once. None takes them back."""
        # The file is read again, in case a colleague has marked other answers in the meantime.
        given, entry = self._read() if self.path else self._points, _entry(student, key, reply)
        given.pop(entry, None)
        if points is not None:
            given[entry] = points
        if self.path:
            write_text(self.path, [msgspec.json.format(msgspec.json.encode(given).decode())])
        self._points = given

    def _read(self) -> dict[str, float]:
        if not self.path or not self.path.exists():
            return {}
        with about_file(self.path):
            try:
                return msgspec.json.decode(read_bytes(self.path), type=dict[str, Points])
            except (msgspec.DecodeError, UnicodeError) as error:
                raise RetinaError(tr("This file of points is damaged. Mend it, or move it away.")) from error


def _entry(student: str, key: str, reply: Reply) -> str:
    answer = str(reply.value or "").strip().encode(errors="replace") + (reply.picture or b"")
    return f"{plain_name(student)} | {key} | {hashlib.sha256(answer).hexdigest()[:16]}"
