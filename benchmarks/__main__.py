"""Measures Retina. From the checkout:  python benchmarks [peers] [maps] [features] [commands] [window]
[handwriting=DATA] [pages=DATA] [pad=DATA]

It needs the extra `peers`, and `window` needs an X server, such as xvfb-run's.
DATA is a folder of the public data that docs/handwriting.md lists. `peers=DATA` also learns MNIST, and
`window=DATA` also replays real writing.
"""

import compileall
import importlib
import os
import platform
import sys
import time
from pathlib import Path

PARTS = ["peers", "maps", "features", "commands", "window"]
WITH_DATA = ("peers=", "handwriting=", "pages=", "pad=", "window=")

if unknown := {part for part in sys.argv[1:] if part not in PARTS and not part.startswith(WITH_DATA)}:
    sys.exit(f"Unknown part: {', '.join(unknown)}\n{__doc__}")
compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=1)  # as an installation does
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    started, (name, *folder) = time.perf_counter(), part.split("=", 1)
    importlib.import_module(name).main(*folder)
    print(f"({name} took {time.perf_counter() - started:.0f} s)\n", flush=True)
