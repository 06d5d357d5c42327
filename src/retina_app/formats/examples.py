"""The alphabets that come with Retina."""

import os
from importlib.resources import files
from pathlib import Path

from ..language import later

Source = str | os.PathLike[str]
EXAMPLES = {
    "digits": later("Digits"),
    "letters": later("Capitals A–Z"),
    "digits-noisy": later("Noisy digits"),
    "letters-noisy": later("Noisy capitals"),
    "handwriting": later("Handwritten digits"),
    "handwriting-letters": later("Handwritten capitals"),
    "and": later("AND"),
    "or": later("OR"),
    "xor": later("XOR"),
    "brackets": later("Brackets and zigzags"),
}


def locate(source: Source) -> Path:
    """The path itself if it exists, or else the bundled alphabet of that name."""
    if str(source) in EXAMPLES and not Path(source).exists():
        return example_path(str(source))
    return Path(source)


def example_path(name: str) -> Path:
    return Path(str(files("retina_app.patterns") / f"{name}.txt"))
