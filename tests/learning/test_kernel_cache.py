"""Each launch is a real process, on a copy of the sources with one tiny kernel added in a new folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from retina_app import learning
from retina_app.learning.kernel_cache import FOLDER_PREFIX, VERSIONS_KEPT

PART = "from ..compiling import kernel_part\n@kernel_part\ndef rule(x): return x + {}"
KERNEL = "from ..compiling import kernel\nfrom .rule import rule\n@kernel\ndef run(x): return rule(x)"
LAUNCH = """
from copied.added.run import run
print(run(1), run(0.5), "compiled" if run.compiled.stats.cache_misses else "loaded")
"""
COMPILED, LOADED = "2 1.5 compiled", "2 1.5 loaded"


@pytest.fixture(autouse=True)
def _sources():
    Path("copied/added").mkdir(parents=True)
    for name in "compiling.py", "kernel_cache.py":
        shutil.copy(Path(learning.__file__).with_name(name), "copied")
    Path("copied/added/rule.py").write_text(PART.format(1))
    Path("copied/added/run.py").write_text(KERNEL)


def launch(before="", **environment):
    environment = os.environ | {"NUMBA_CACHE_DIR": "cache"} | environment
    # Without SciPy, which Numba only uses for linear algebra, a launch takes half the time.
    # The Windows bundle's Python does not look in the current folder by itself.
    script = f"import sys; sys.modules['scipy'] = None; sys.path.insert(0, '')\n{before}{LAUNCH}"
    done = subprocess.run([sys.executable, "-Bc", script], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def cached_files():
    return sorted(Path("cache").glob("*/*"))


def test_damaged_files_are_rebuilt():
    launch()
    emptied, altered = cached_files()
    emptied.write_bytes(b"")
    content = bytearray(altered.read_bytes())
    content[len(content) // 2] ^= 1
    altered.write_bytes(content)
    assert [launch(), launch()] == [COMPILED, LOADED]
    assert altered.read_bytes() != content


@pytest.mark.skipif(sys.platform == "win32", reason="the quota is a POSIX limit")
def test_a_full_quota_is_harmless_and_leaves_nothing():
    assert launch("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))") == COMPILED
    assert cached_files() == []


def test_a_folder_that_refuses_files_is_harmless_and_not_retried():
    refuse = """
import os
refusals = []
def refuse(event, details):
    if event == "open" and details[2] & os.O_CREAT and "cache" in os.path.relpath(details[0]):
        refusals.append(details[0])
        assert len(refusals) <= 2, "one try for each signature"
        raise PermissionError
sys.addaudithook(refuse)
"""
    assert launch(refuse) == COMPILED
    assert cached_files() == []


def test_a_folder_that_cannot_be_made_is_harmless():
    Path("cache").write_text("in the way")
    assert launch() == COMPILED


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take the folder from the environment")
def test_the_cache_is_the_users_own(tmp_path):
    home = tmp_path / "home"
    launch(NUMBA_CACHE_DIR="", HOME=str(home), XDG_CACHE_HOME=str(home / ".cache"))
    assert len(list(home.glob(f"**/retina/{FOLDER_PREFIX}*/run-*"))) == 2
    assert {path.suffix for path in Path("copied").rglob("*")} == {"", ".py"}


def test_a_change_to_a_module_beside_the_kernels_is_noticed():
    Path("arrays.py").write_text("LANES = 16")
    launch()
    Path("arrays.py").write_text("LANES = 8")
    assert launch() == COMPILED


def test_a_change_to_what_a_kernel_calls_is_noticed_and_only_the_versions_used_last_are_kept():
    launch()
    (in_use,) = Path("cache").iterdir()
    others = [Path("cache", f"{FOLDER_PREFIX}{age}") for age in range(VERSIONS_KEPT + 3)]
    foreign = Path("cache/another-program")
    for age, folder in enumerate([*others, foreign, in_use]):
        folder.mkdir(exist_ok=True)
        (folder / "kernel").touch()
        os.utime(folder, (1e9 - 10 * age,) * 2)
    assert launch() == LOADED
    Path("copied/added/rule.py").write_text(PART.format(2))
    assert launch() == "3 2.5 compiled"
    left = set(Path("cache").iterdir())
    assert left >= {in_use, foreign, *others[: VERSIONS_KEPT - 2]}
    assert len(left) == VERSIONS_KEPT + 1
