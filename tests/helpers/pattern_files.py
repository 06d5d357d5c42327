"""Writes small files of patterns, and reads them back."""

from pathlib import Path

from retina_app import load_alphabet


def load(text, encoding="utf-8", name="f.txt", **options):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    return load_alphabet(name, **options)


def grid(pattern, marks="01", gap=""):
    return [gap.join(marks[cell] for cell in row) for row in pattern]


def stacked(alphabet, marks="01", gap="", before="", after=""):
    drawings = zip(alphabet.labels, alphabet.patterns, strict=True)
    return "".join(
        before.format(label) + "\n".join(grid(pattern, marks, gap)) + "\n" + after.format(label)
        for label, pattern in drawings
    )


def rows(values, gap=","):
    return "".join(gap.join(map(str, row)) + "\n" for row in values)
