"""Labels patterns by their file, their folder or their position, when the file gives no label."""

import re
from pathlib import Path

from .. import limits
from ..errors import Ambiguous
from ..language import tr
from .reading import Found, composed, spelled_alike

NAMINGS = ("name", "number")  # which part of digit_4 is the label
_COPY_NUMBER = re.compile(r"(.*[^\d\s_(-])[\s_(-]*\d+\D*|(.+?)[\s_(-]+\d+\D*")


def file_labels(paths: list[Path], found: list[Found], naming: str | None) -> list[str]:
    """Each pattern's own label, or else its file's."""
    if len(found) == 1:
        count = len(found[0].patterns)
        return found[0].labels or (_names(paths, None) if count == 1 else by_position(count))
    names = [""] * len(paths) if all(each.labels for each in found) else _names(paths, naming)
    pairs = zip(found, names, strict=True)
    return spelled_alike([label for each, name in pairs for label in each.labels or [name] * len(each.patterns)])


def by_position(count: int) -> list[str]:
    """Label each pattern by its position, as the course does, unless that would make too many classes."""
    return list(map(str, range(count))) if count <= limits.MAX_LABELS else ["?"] * count


def _names(paths: list[Path], naming: str | None) -> list[str]:
    """A label for each file: its folder if there are several, or else its name without the copy number."""
    if len({path.parent for path in paths}) > 1:
        return composed([path.resolve().parent.name for path in paths])
    stems = composed([path.name.removesuffix(".gz").rsplit(".", 1)[0] or path.name for path in paths])
    bases = [(match[1] or match[2]) if (match := _COPY_NUMBER.fullmatch(stem)) else stem for stem in stems]
    numbered = [(stem, base) for stem, base in zip(stems, bases, strict=True) if stem != base]
    families = {base for _, base in numbered}
    if naming == "name" or len(paths) == 1:
        return bases if naming else stems
    if naming == "number":
        return [stem.removeprefix(min(families, default="")).strip(" _-()") or stem for stem in stems]
    if len(families) != 1:
        return bases
    # The same word comes before every number, so the numbers may be the labels.
    if len(set(bases)) == 1:
        return stems  # N0, N1, N2 are three labels, not three copies of N
    stem, base = numbered[0]
    if all(re.match(rf"{re.escape(base)}[\s_-]+\w", each) for each in stems):
        return _names(paths, "number")
    if len(numbered) == 1 or len(base) == 1 or base in stems:
        return bases
    cause = tr("In a name such as “{name}”, the number could be the label or count the copies.", name=stem)
    raise Ambiguous(cause, "label", ["number", "name"])
