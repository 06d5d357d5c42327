"""Measures Retina. From the checkout:  python benchmarks [peers] [window] [features] [handwriting=FOLDER]

`peers` needs the extra of that name; `window` needs an X server, such as xvfb-run's;
`handwriting` needs the public data that docs/handwriting.md lists.
"""

import importlib
import os
import platform
import sys

PARTS = ["peers", "window", "features"]

if unknown := {part for part in sys.argv[1:] if part not in PARTS and not part.startswith("handwriting=")}:
    sys.exit(f"Unknown part: {', '.join(unknown)}\n{__doc__}")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    name, *folder = part.split("=", 1)
    importlib.import_module(name).main(*folder)
