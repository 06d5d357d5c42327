"""Tries what build_windows.py made under Wine, as a student would use it. See docs/windows.md.

With --tests, it then runs the test suite on the bundle's own Python and pruned packages.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from build_windows import BUILD, HERE, INSTALLER, PACKAGES, PORTABLE, ROOT, copy_qt, install_wheels, run
from wine import DRIVE, FOLDER, make_prefix, wait_for_wine, wine

WORK = DRIVE / "Élève à l’école"
PROJECT = "mes chiffres été.retina"
NO_CONSOLE = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)  # as after a double click
RULE = """
import numpy as np

def learn(w, x, t, rate):
    return w + rate * np.outer(t - (w @ x > 0), x)
"""
HOLD_AND_SAVE = """
import retina_app

with open("held.csv", "w"):  # as Excel does, this keeps others from replacing the file
    try:
        retina_app.save_alphabet(retina_app.load_alphabet("digits"), "held.csv")
    except retina_app.RetinaError as error:
        print(ascii(str(error).lower()))
"""


def require(holds: object, claim: str) -> None:
    print("ok  " if holds else "FAIL", claim, flush=True)
    if not holds:
        raise SystemExit(1)


def eventually(condition: Callable[[], object], seconds: float = 90) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.5)
    return bool(condition())


@contextmanager
def screen() -> Iterator[None]:
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"], stdout=subprocess.PIPE)
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)
        manager.terminate()
        server.terminate()


def user_folder(*parts: str) -> Path:
    return next(DRIVE.glob("users/*/AppData")).joinpath(*parts)


def installed(*parts: str) -> Path:
    return user_folder("Local", "Programs", "Retina", *parts)


def retina(*arguments: object) -> str:
    """By its name alone, so that it must be on the PATH."""
    return wine("cmd", "/c", "retina", *arguments, cwd=WORK)


def registry(key: str) -> str:
    return wine("reg", "query", f"HKCU\\{key}", check=False, errors="replace")


def install() -> None:
    wine(INSTALLER, "/S")
    leftover = installed("python", "Lib", "site-packages", "from_an_older_version.py")
    leftover.touch()
    installed("notes.txt").write_text("A file of the user's.")
    wine(INSTALLER, "/S")
    wait_for_wine()
    require(not leftover.exists(), "installing again replaces the earlier version")
    require(any(user_folder("Roaming").rglob("Retina.lnk")), "there is a Start-menu entry")
    require("Retina.exe" in registry(r"Software\Classes\Retina.Project\shell\open\command"), ".retina is associated")
    require(registry("Environment").count(r"Retina\bin") == 1, "the command is on the PATH, once")
    require(any(installed("licences").glob("numpy*")), "the licences are there")


def use_the_commands() -> None:
    WORK.mkdir()
    retina("convert", "digits", PROJECT)
    require((WORK / PROJECT).exists(), "it saves under an accented path")
    retina("train", "handwriting", "--recipe", "handwriting", "--out", "reader.retina")
    run("convert", "-size", "500x200", "xc:white", "-font", "DejaVu-Sans", "-pointsize", 110, "-kerning", 25,
        "-annotate", "+50+140", "2027", WORK / "page.png")  # fmt: skip
    for name in "page.png", "page.heic", "page.avif":
        run("convert", WORK / "page.png", WORK / name)
        require(json.loads(retina("read", "reader.retina", name, "--json"))["lines"] == ["2027"], f"it reads {name}")
    (WORK / "règle.py").write_text(RULE)
    require(json.loads(retina("train", "digits", "--rule", "règle.py", "--json"))["matches"], "it runs a rule")
    (WORK / "hold.py").write_text(HOLD_AND_SAVE)
    printed = wine(installed("python", "python.exe"), "hold.py", cwd=WORK)
    require("close" in printed, "it asks to close a program that holds the file")
    retina("map", "islands", "--figure", "îles.png")
    require((WORK / "îles.png").stat().st_size > 10_000, "it draws a table's map")


def saved_project() -> dict:
    with zipfile.ZipFile(WORK / PROJECT) as archive:
        return json.loads(archive.read("project.json"))


def use_the_window() -> None:
    def xdotool(words: str) -> None:
        run("xdotool", *words.split(), "sleep", 0.5)

    def is_open() -> bool:
        return not subprocess.run(["xdotool", "search", "--name", "mes chiffres"], capture_output=True).returncode

    def has_learned() -> bool:
        xdotool("key ctrl+s sleep 2")
        return [network["outcome"] for network in saved_project()["networks"]] == ["learned"]

    window = subprocess.Popen(["wine", installed("Retina.exe"), PROJECT], cwd=WORK, **NO_CONSOLE)
    require(eventually(is_open), "the window opens on a project")
    xdotool("sleep 3 key ctrl+l")
    xdotool("mousemove 190 250 mousedown 1 sleep 0.1 mousemove 190 350 sleep 0.1 mousemove 190 450 mouseup 1")
    xdotool("key F5")
    require(eventually(has_learned), "it trains, and saves")
    run("import", "-window", "root", FOLDER / "window.png")
    xdotool("key ctrl+q")
    require(eventually(lambda: window.poll() == 0), "it closes")
    code = f"import retina_app; print(retina_app.load_project({PROJECT!a}).drawing.sum(axis=0).astype(bool).sum())"
    inked_columns = int(wine(installed("python", "python.exe"), "-c", code, cwd=WORK))
    require(inked_columns == 1, "the stroke drawn with the mouse was saved")
    retina("export", PROJECT, "rapport é.pdf")
    require((WORK / "rapport é.pdf").read_bytes().startswith(b"%PDF"), "it exports a PDF")


def uninstall() -> None:
    wine(installed("Uninstall.exe"), "/S")
    wait_for_wine()
    require([path.name for path in installed().iterdir()] == ["notes.txt"], "uninstalling leaves the user's file alone")
    require("Retina" not in registry("Environment") + registry(r"Software\Classes\.retina"), "the registry is clean")


def use_the_zip() -> Path:
    shutil.unpack_archive(PORTABLE, WORK)
    printed = wine(WORK / "Retina" / "bin" / "retina.exe", "train", "digits", "--json")
    require(json.loads(printed)["outcome"] == "learned", "the portable zip trains, from an accented folder")
    return WORK / "Retina" / "python"


def run_the_tests(python: Path) -> None:
    """Some tests compare Retina with scikit-learn or the pruned parts of SciPy. They run last, on a whole SciPy."""

    def pytest(files: list[Path]) -> int:
        names = [path.relative_to(ROOT) for path in files]
        command = ["wine", python / "python.exe", "-X", "utf8", "-m", "pytest", "-q", "-p", "no:cacheprovider", *names]
        # Python under Wine cannot write straight to a Linux file, so the output goes through a pipe.
        tests = subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        run("tee", "--append", FOLDER / "tests.log", stdin=tests.stdout)
        return tests.wait()

    tools = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]["test"]
    install_wheels(python / "tools", "--constraint", HERE / "requirements.txt", "--no-binary", "minisom", *tools)
    with (python / "python312._pth").open("a") as paths:
        paths.write("tools\n")
    copy_qt(python / "Lib" / "site-packages", "", "Test")
    shutil.copy(next(BUILD.glob("libx265*.dll")), python / "Lib" / "site-packages")  # a test writes a HEIC file
    files = sorted((ROOT / "tests").rglob("test_*.py"))
    late = [path for path in files if re.search(r"sklearn|scipy\.stats", path.read_text("utf-8"))]
    failed = pytest([path for path in files if path not in late])
    shutil.rmtree(python / "Lib" / "site-packages" / "scipy")
    failed |= pytest(late)
    require(not failed, f"the tests pass (see {(FOLDER / 'tests.log').relative_to(ROOT)})")


def main() -> None:
    with screen():
        make_prefix(PACKAGES / "PySide6")
        install()
        use_the_commands()
        use_the_window()
        uninstall()
        python = use_the_zip()
        if "--tests" in sys.argv:
            run_the_tests(python)


if __name__ == "__main__":
    main()
