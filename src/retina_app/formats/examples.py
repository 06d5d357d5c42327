"""The alphabets and tables that come with Retina."""

import os
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from ..language import tr, tr_noop
from ..table import Table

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
_TABLE_WORDS = {  # the words of those tables that are translated
    tr_noop("sepal length"), tr_noop("sepal width"), tr_noop("petal length"), tr_noop("petal width"),
    tr_noop("species"), tr_noop("island"), tr_noop("height (m)"), tr_noop("temperature (°C)"), tr_noop("rain (mm)"),
    tr_noop("forest (%)"), tr_noop("people per km²"), tr_noop("volcano"), tr_noop("skerry"),
}  # fmt: skip


def locate(source: FileName) -> Path:
    """The path itself if it exists, or else the bundled alphabet or table of that name."""
    if str(source) in EXAMPLES and not Path(source).exists():
        return example_path(str(source))
    if str(source) in EXAMPLE_TABLES and not Path(source).exists():
        return example_path(str(source)).with_suffix(".csv")
    return Path(source)


def example_path(name: str) -> Path:
    return Path(str(files("retina_app.patterns") / f"{name}.txt"))


def example_table(name: str) -> Table:
    """One of `EXAMPLE_TABLES`, in the current language."""
    from .tables.read import load_table

    def translated(texts: list[str]) -> list[str]:
        return [tr(text) if text in _TABLE_WORDS else text for text in texts]

    table = load_table(example_path(name).with_suffix(".csv"))
    texts = {column: translated(cells) for column, cells in table.texts.items()}
    return replace(table, header=translated(table.names), texts=texts)
