"""A small lab with its own alphabet, marked out of 5."""

from pathlib import Path

FILES = {
    "lab.toml": 'title = "Shapes"\npersonal = true\n',
    "shapes.txt": """retina alphabet 1, size 3x3

label: "box"
###
#.#
###

label: "cross"
.#.
###
.#.

label: "slash"
..#
.#.
#..
""",
    "1-learn.md": """+++
title = "Three shapes"
alphabet = "shapes.txt"
+++

Some **text**.

```predict
ask = "How many passes?"
fact = "passes"
```

```goal
ask = "Learn them."
learned = true
points = 2
```

```number
ask = "How many did it take?"
fact = "passes"
```

```choice
ask = "Who learns?"
choices = ["The retina", "The outputs"]
answer = 2
because = "A secret."
```

```text
ask = "Explain."
```

```figure
ask = "Pin the errors."
```
""",
    "2-map.md": """+++
tab = "kohonen"
source.kind = "ring"
mapping = { rows = 3, columns = 3, steps = 500 }
+++

```goal
ask = "Unfold it."
finished = true
```
""",
}


def write_lab(folder, *edits):
    """`edits` are pairs of a text and its replacement."""
    Path(folder).mkdir(exist_ok=True)
    for name, text in FILES.items():
        for old, new in edits:
            text = text.replace(old, new, 1)
        Path(folder, name).write_text(text, "utf-8")
    return Path(folder)
