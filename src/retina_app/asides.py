"""What a file held besides its data, such as titles and totals. A reader reports every line that it leaves out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .language import tr, tr_noop

KINDS = {
    "title": tr_noop("title"),
    "size": tr_noop("size"),
    "header": tr_noop("header"),
    "units": tr_noop("units"),
    "rule": tr_noop("rule"),
    "note": tr_noop("note"),
    "total": tr_noop("total"),
    "counter": tr_noop("row counter"),
    "column": tr_noop("column"),
    "sheet": tr_noop("other sheet"),
    "file": tr_noop("other file"),
}
LONGEST_TEXT = 60
QUOTED_LENGTH = 30


@dataclass(frozen=True)
class Aside:
    kind: str  # one of KINDS
    line: int | None  # None for a column, a sheet or a file
    text: str

    @classmethod
    def of(cls, kind: str, line: int | None, text: str) -> "Aside":
        """An aside that keeps only the start of a long text."""
        return cls(kind, line, _shortened(" ".join(text.strip(" \t,;").split()), LONGEST_TEXT))


def in_order(asides: Iterable[Aside]) -> tuple[Aside, ...]:
    """Sorted by line. Those with no line come last."""
    return tuple(sorted(asides, key=lambda aside: (aside.line is None, aside.line or 0)))


def describe_asides(asides: Sequence[Aside]) -> str:
    """One sentence that quotes the first aside of each kind. It is empty if there is nothing to say."""
    if [aside.kind for aside in asides if aside.line] == ["header"]:  # an ordinary header needs no notice
        asides = [aside for aside in asides if aside.kind != "header"]
    parts = []
    for kind in dict.fromkeys(aside.kind for aside in asides):
        first, *others = (aside for aside in asides if aside.kind == kind)
        part = tr("{kind} “{text}”", kind=tr(KINDS.get(kind, kind)), text=_shortened(first.text, QUOTED_LENGTH))
        remarks = [tr("line {line}", line=first.line)] if first.line else []
        remarks += [tr("and {n} more", n=len(others))] if others else []
        parts.append(f"{part} ({', '.join(remarks)})" if remarks else part)
    return tr("Not read as data: {list}.", list=", ".join(parts)) if parts else ""


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
