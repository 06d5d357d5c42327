"""Cuts a step's Markdown into its heading, its prose and its questions, remembering their lines."""

import difflib
import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ..errors import RetinaError
from ..language import tr

T = TypeVar("T", bound=msgspec.Struct)
HEADING, PROSE = "+++", "prose"
KINDS = "predict", "choice", "number", "text", "figure", "goal"
_EXAMPLES = {"int": "2", "float": "2, 0.5", "bool": "true, false", "str": '"A"', "array": '["A", "B"]'}
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*(\S*)\s*")


@dataclass(frozen=True)
class Block:
    kind: str
    line: int  # of the first of `lines`
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def fault(self, cause: str, key: str = "") -> RetinaError:
        """At the line that sets `key`, or else at the block's opening."""
        names = map(re.escape, reversed(key.split(".") if key else []))
        for pattern in (rf"(^|[\s.\[{{,]){name}\s*[=.\]]" for name in names):
            for number, line in enumerate(self.lines, self.line):
                if re.search(pattern, line):
                    return RetinaError(cause, number)
        return RetinaError(cause, max(self.line - 1, 1))

    def values(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            line = self.line + (int(place[1]) if place else len(self.lines)) - 1
            cause = tr(
                'Expected name = value, with any text in "straight quotes" ({cause}).',
                cause=str(error).split(" (at")[0],
            )
            if re.search(r"=\s*-?\d+,\d", self.lines[min(line - self.line, len(self.lines) - 1)]):
                cause = tr("Write decimals with a point here, as in 0.5.")
            raise RetinaError(cause, line) from error

    def convert(self, values: dict[str, Any], kind: type[T]) -> T:
        for name in values:
            self.require_known(name, kind.__struct_fields__)
        for field in msgspec.structs.fields(kind):
            if field.required and field.name not in values:
                raise self.fault(tr("“{name}” is missing.", name=field.name))
        try:
            return msgspec.convert(values, kind)
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$.")
            name, expected = re.split(r"\W", place)[0], re.match(r"Expected `(\w+).*, got", cause)
            if expected and expected[1] in _EXAMPLES and place == f"{name}`":
                cause = tr("“{name}” takes values such as {example}.", name=name, example=_EXAMPLES[expected[1]])
                raise self.fault(cause, name) from error
            raise self.fault(tr("“{name}” cannot have this value ({cause}).", name=name, cause=cause), name) from error

    def require_known(self, name: str, known: Collection[str], key: str = "") -> None:
        if name not in known:
            close = difflib.get_close_matches(name, known, 1)
            cause = tr("“{name}” is not known here; try {names}.", name=name, names=", ".join(close or known))
            raise self.fault(cause, key or name)


def blocks_of(lines: list[str]) -> Iterator[Block]:
    """Fenced code of any other kind is part of the prose."""
    start = place = next(index for index, line in enumerate(lines) if line.strip())
    if lines[start].strip() == HEADING:
        end = _closing(lines, start, HEADING)
        yield Block(HEADING, start + 2, lines[start + 1 : end])
        start = place = end + 1
    while place < len(lines):
        if fence := _FENCE.fullmatch(lines[place]):
            kind, end = fence[2].lower(), _closing(lines, place, fence[1])
            block = Block(kind, place + 2, lines[place + 1 : end])
            # `text` is also what Markdown calls plain code.
            is_question = any(re.match(r"\s*ask\s*=", line) for line in block.lines)
            if is_question or (kind in KINDS and kind != "text"):
                block.require_known(kind, KINDS, "```")
                yield Block(PROSE, start + 1, lines[start:place])
                yield block
                start = end + 1
            place = end
        place += 1
    yield Block(PROSE, start + 1, lines[start:])


def _closing(lines: list[str], opening: int, mark: str) -> int:
    for place in range(opening + 1, len(lines)):
        if lines[place].strip() == mark:
            return place
        if lines[place].strip().removeprefix(mark) in KINDS and lines[place].strip().startswith(mark):
            break
    raise RetinaError(tr("This block is never closed with {mark}.", mark=mark), opening + 1)
