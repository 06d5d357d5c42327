"""Measures Retina. From the checkout:  python benchmarks [peers] [window] [features]

`peers` needs the extra of that name; `window` needs an X server, such as xvfb-run's.
"""

import importlib
import os
import platform
import sys

PARTS = ["peers", "window", "features"]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part: {', '.join(unknown)}\n{__doc__}")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(part).main()
