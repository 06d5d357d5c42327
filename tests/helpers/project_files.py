"""Opens a project's zip and changes what it holds."""

import json
import zipfile

import numpy as np


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(parts, document=None, **arrays):
    with zipfile.ZipFile("x.retina", "w") as copy:
        for name, data in parts.items():
            with copy.open(name, "w") as member:
                if name in arrays:
                    np.save(member, arrays[name])
                else:
                    member.write(json.dumps(document).encode() if document and name == "project.json" else data)
    return "x.retina"


def dictionaries(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from dictionaries(inner)
