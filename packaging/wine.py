"""A Wine prefix in which the bundle can run. Real Windows needs none of this."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from build_windows import ROOT, fetch_conda_packages, run, write_empty_library

FOLDER = ROOT / "build" / "wine"
PREFIX = FOLDER / "prefix"
DRIVE = PREFIX / "drive_c"
SYSTEM = DRIVE / "windows" / "system32"
ICU = "78"
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Wine's C runtime is incomplete and it has no WMI. The others would only ask questions or make menus.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;_wmi.pyd=d;mscms=n;mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
    "LC_ALL": "C.UTF-8",
}


def wine(*command: object, check: bool = True, **options: object) -> str:
    """Runs a Windows program, and returns what it printed."""
    line = ["wine", *map(str, command)]
    done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", **options)
    if check and done.returncode:
        raise SystemExit(f"{' '.join(line)} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def wait_for_wine() -> None:
    run("wineserver", "--wait")


def make_prefix(qt: Path) -> None:
    """`qt` is the bundle's PySide6 folder: what it imports decides what Wine must be given."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    os.environ.update(ENVIRONMENT)
    wine("winecfg", "-v", "win10")
    wait_for_wine()
    for link in DRIVE.glob("users/*/*"):  # Wine links Documents and the like to the real home folder
        if link.is_symlink():
            link.unlink()
            link.mkdir()
    for font in Path("/usr/share/fonts/truetype/dejavu").glob("DejaVuSans*.ttf"):
        shutil.copy(font, DRIVE / "windows" / "Fonts")
    conda = fetch_conda_packages(FOLDER / "conda", f"icu={ICU}", "ucrt") / "Library" / "bin"
    for name in "ucrtbase", f"icuuc{ICU}", f"icudt{ICU}":
        shutil.copy(conda / f"{name}.dll", SYSTEM)
    for path in conda.glob("*140*.dll"):
        shutil.copy(path, SYSTEM)
    icu_functions = _imports(qt / "Qt6Core.dll", "icuuc.dll")
    _forward("icuuc", {name: f"icuuc{ICU}.{name}_{ICU}" for name in icu_functions})
    _forward("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    write_empty_library(SYSTEM / "mscms.dll", _imports(qt / "plugins" / "platforms" / "qwindows.dll", "mscms.dll"))


def _imports(program: Path, library: str) -> list[str]:
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
    section = listing.partition(f"DLL Name: {library}")[2].partition("\n\n")[0]
    return re.findall(r"^\t[0-9a-f]+\s+\d+\s+(\w+)", section, re.MULTILINE)


def _forward(library: str, targets: dict[str, str]) -> None:
    source = FOLDER / f"{library}.def"
    source.write_text("\n".join(["EXPORTS", *(f"{name} = {target}" for name, target in targets.items()), ""]))
    run("x86_64-w64-mingw32-gcc", "-shared", source, "-o", SYSTEM / f"{library}.dll")
