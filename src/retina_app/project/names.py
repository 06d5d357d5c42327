"""What data is called, after the files that it came from."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..formats.examples import EXAMPLES, FileName
from ..language import tr


def file_title(path: FileName) -> str:
    """A file's name without its ending, as valid text. On Linux a name may hold any bytes."""
    return os.fsencode(Path(path).resolve().stem).decode(errors="replace")


def title_of(sources: Sequence[FileName]) -> str:
    """The name of the data in these files. Several files are named after their folder."""
    first = str(sources[0])
    if first in EXAMPLES and not Path(first).exists():
        return " + ".join(tr(EXAMPLES[str(each)]) if str(each) in EXAMPLES else file_title(each) for each in sources)
    return file_title(first if len(sources) == 1 else Path(first).absolute().parent)
