"""Measures Retina. From the checkout:  python benchmarks [peers] [maps] [window] [features] [labs]
[handwriting=DATA] [pages=DATA] [pad=DATA]

`peers` and `maps` need the extra `peers`; `window` needs an X server, such as xvfb-run's.
DATA is a folder of the public data that docs/handwriting.md lists. `window=DATA` also replays real writing.
"""

import importlib
import os
import platform
import sys

PARTS, WITH_DATA = ["peers", "maps", "window", "features", "labs"], ("handwriting=", "pages=", "pad=", "window=")

if unknown := {part for part in sys.argv[1:] if part not in PARTS and not part.startswith(WITH_DATA)}:
    sys.exit(f"Unknown part: {', '.join(unknown)}\n{__doc__}")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    name, *folder = part.split("=", 1)
    importlib.import_module(name).main(*folder)
