"""The window, in a real X server. Each scenario runs in a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from inputs import SCALES, inputs

HERE = Path(__file__).parent


def run(script, *words, **environment):
    with tempfile.TemporaryDirectory() as home:
        environment |= {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home, "LANGUAGE": "en", "LAUNCHED": str(time.time())}
        return subprocess.check_output(
            [sys.executable, HERE / script, *words], env=os.environ | environment, text=True, timeout=300
        )


def main(data=None):
    bare, ours = zip(
        *([float(run("first_paint.py", which)) for which in ("bare", "retina")] for _ in range(5)), strict=True
    )
    bare, ours = statistics.median(bare), statistics.median(ours)
    print(f"First paint: {ours:.2f} s, a bare window with one plot {bare:.2f} s ({ours / bare:.2f}×)")
    with tempfile.TemporaryDirectory() as folder:
        for scenario in "first_launch", "first_handwriting":
            print(run("scenarios.py", scenario, NUMBA_CACHE_DIR=f"{folder}/{scenario}"), end="")
        if data:
            print(run("scenarios.py", "replay", data), end="")
        for scenario in "writing", "frames", "memory":
            print(run("scenarios.py", scenario), end="", flush=True)
        print(run("scenarios.py", "many_results", folder), end="")
    print(run("scenarios.py", "heavy", inputs(10)), end="")
    for scale in SCALES:
        print(run("window_jobs.py", "jobs", inputs(scale), str(scale)), end="")
