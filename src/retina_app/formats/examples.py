"""The alphabets and tables that come with Retina."""

import os
from importlib.resources import files
from pathlib import Path

from ..language import tr_noop

FileName = str | os.PathLike[str]
EXAMPLES = {
    "digits": tr_noop("Digits"),
    "letters": tr_noop("Capitals A–Z"),
    "digits-noisy": tr_noop("Noisy digits"),
    "letters-noisy": tr_noop("Noisy capitals"),
    "handwriting": tr_noop("Handwritten digits"),
    "handwriting-letters": tr_noop("Handwritten capitals"),
    "and": tr_noop("AND"),
    "or": tr_noop("OR"),
    "xor": tr_noop("XOR"),
    "brackets": tr_noop("Brackets and zigzags"),
}
EXAMPLE_TABLES = "iris", "islands"


def locate(source: FileName) -> Path:
    """The path itself if it exists, or else the bundled alphabet or table of that name."""
    if str(source) in EXAMPLES and not Path(source).exists():
        return example_path(str(source))
    if str(source) in EXAMPLE_TABLES and not Path(source).exists():
        return example_path(str(source)).with_suffix(".csv")
    return Path(source)


def example_path(name: str) -> Path:
    return Path(str(files("retina_app.patterns") / f"{name}.txt"))
