"""Builds the Windows installer and the portable zip into dist/, on Linux. See docs/windows.md.

The bundle is a real Python with the wheels beside it. The source then runs unchanged, and can start a
second process to compile its kernels or to run a student's rule.
"""

import json
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build" / "windows"
BUNDLE = BUILD / "Retina"
PYTHON = BUNDLE / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
INSTALLER = ROOT / "dist" / f"Retina-{VERSION}-setup.exe"
PORTABLE = ROOT / "dist" / f"Retina-{VERSION}-portable.zip"

PYTHON_FILES = "python.exe pythonw.exe python3.dll python312.dll zlib.dll vcruntime140*.dll msvcp140*.dll"
PYTHON_LIBRARIES = "ffi*.dll libbz2.dll liblzma.dll libexpat.dll zlib.dll"
UNUSED_PYTHON = "test idlelib tkinter turtledemo ensurepip lib2to3 venv pydoc_data site-packages __pycache__"
UNUSED_PACKAGES = """
    bin **/tests **/*.pyi **/*.lib **/*.pxd **/*.pyx **/*.h pyqtgraph/examples scipy/datasets
    scipy/stats scipy/optimize scipy/interpolate scipy/integrate scipy/signal scipy/fft scipy/io scipy/odr
"""
QT_MODULES = "Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets"
QT_FILES = """
    *.py pyside6.abi3.dll msvcp140*.dll vcruntime140*.dll concrt140.dll support/*.py translations/qtbase_fr.qm
    plugins/platforms/qwindows.dll plugins/platforms/qoffscreen.dll plugins/styles/*.dll
    plugins/iconengines/qsvgicon.dll plugins/imageformats/qsvg.dll
"""
# The program's name in the bundle, the Python that it starts, and its entry point.
LAUNCHERS = [
    ("Retina.exe", "python/pythonw.exe", "from retina_app.cli.main import window; window()"),
    ("bin/retina.exe", "../python/python.exe", "import retina_app.__main__"),
    (
        "bin/perceptron.exe",
        "../python/python.exe",
        "from retina_app.cli.course import perceptron; perceptron(prog_name='perceptron')",
    ),
]


def run(*command: object, **options: object) -> None:
    subprocess.run(list(map(str, command)), check=True, **options)


def matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def fetch_conda_packages(folder: Path, *packages: object) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    options = "--yes", "--quiet", "--always-copy", "--no-pyc", "--platform", "win-64", "-c", "conda-forge"
    run("micromamba", "create", *options, "--prefix", folder, *packages, env=os.environ | {"CONDA_SUBDIR": "win-64"})
    return folder


def install_wheels(folder: Path, *requirements: object) -> None:
    platform = "--python-platform", "windows", "--python-version", "3.12", "--only-binary", ":all:"
    run("uv", "pip", "install", "--quiet", "--link-mode", "copy", *platform, "--target", folder, *requirements)


def add_python() -> None:
    conda = fetch_conda_packages(BUILD / "conda", "--file", HERE / "python.txt")
    shutil.copytree(conda / "Lib", PYTHON / "Lib", ignore=shutil.ignore_patterns(*UNUSED_PYTHON.split()))
    shutil.copytree(
        conda / "DLLs", PYTHON / "DLLs", ignore=shutil.ignore_patterns("_test*", "_tk*", "_ssl*", "_hashlib*", "_sql*")
    )
    for path in *matching(conda, PYTHON_FILES), *matching(conda / "Library" / "bin", PYTHON_LIBRARIES):
        shutil.copy(path, PYTHON)
    shutil.copy(HERE / "user_path.py", PYTHON)
    # With this file, Python ignores the user's own Python and its variables.
    (PYTHON / "python312._pth").write_text(".\nDLLs\nLib\nLib/site-packages\n")
    for record in (conda / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        is_bundled = any((PYTHON / Path(name).name).exists() for name in package["files"] if name.endswith(".dll"))
        if is_bundled:
            licences = Path(package["extracted_package_dir"], "info", "licenses")
            shutil.copytree(licences, BUNDLE / "licences" / f"{package['name']}-{package['version']}")


def add_packages() -> None:
    run("uv", "build", "--quiet", "--out-dir", BUILD / "wheel", ROOT)
    wheel = next((BUILD / "wheel").glob("*.whl"))
    install_wheels(PACKAGES, "--constraint", HERE / "requirements.txt", wheel)
    for path in matching(PACKAGES, UNUSED_PACKAGES):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    (PACKAGES / "PySide6").rename(BUILD / "PySide6")
    copy_qt(PACKAGES, QT_FILES, *QT_MODULES)
    for record in PACKAGES.glob("*/direct_url.json"):  # it holds a path of the machine that built it
        record.unlink()


def copy_qt(packages: Path, files: str, *modules: str) -> None:
    whole = BUILD / "PySide6"
    for path in matching(whole, " ".join([files, *(f"Qt{name}.pyd Qt6{name}.dll" for name in modules)])):
        target = packages / "PySide6" / path.relative_to(whole)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)


def replace_heic_encoder() -> None:
    """Retina only reads HEIC. The encoder, x265, is 22 MB and under the GPL, so an empty library takes its place."""
    (encoder,), (user,) = PACKAGES.glob("libx265*.dll"), PACKAGES.glob("libheif*.dll")
    encoder.rename(BUILD / encoder.name)
    functions = set(re.findall(rb"(x265_(?:api_get_\d+|cleanup))\0", user.read_bytes()))
    write_empty_library(encoder, [name.decode() for name in sorted(functions)])


def write_empty_library(path: Path, functions: list[str]) -> None:
    source = "".join(f"long long {name}(void) {{ return 0; }}\n" for name in functions)
    run("x86_64-w64-mingw32-gcc", "-shared", "-s", "-x", "c", "-", "-o", path, input=source.encode())


def add_licences() -> None:
    for info in PACKAGES.glob("*.dist-info"):
        if not info.name.startswith("retina_app"):
            folder = BUNDLE / "licences" / info.stem
            shutil.copytree(info, folder, ignore=shutil.ignore_patterns("RECORD", "WHEEL", "INSTALLER", "REQUESTED"))
    for name in "LGPL-3", "GPL-3":  # Qt's wheels name their licence without holding its text
        shutil.copy(Path("/usr/share/common-licenses", name), BUNDLE / "licences" / f"Qt-{name}.txt")


def make_icon() -> Path:
    picture, icon = BUILD / "icon.png", BUILD / "retina.ico"
    run("rsvg-convert", "--width", 256, "--output", picture, ROOT / "resources" / "icon.svg")
    run("convert", picture, "-define", "icon:auto-resize=256,64,48,32,24,16", icon)
    return icon


def add_launchers(icon: Path) -> None:
    (BUNDLE / "bin").mkdir()
    resources = BUILD / "icon.o"
    run("x86_64-w64-mingw32-windres", "-O", "coff", "-o", resources, input=f'1 ICON "{icon}"'.encode())
    for name, python, code in LAUNCHERS:
        defines = f'-DPYTHON=L"{python}"', "-DENTRY=L" + json.dumps(f'-c "{code}"')
        subsystem = "-mwindows" if python.endswith("w.exe") else "-mconsole"
        sources = HERE / "launcher.c", resources, "-lshlwapi"
        run("x86_64-w64-mingw32-gcc", "-Os", "-s", subsystem, *defines, *sources, "-o", BUNDLE / name)


def build_bundle() -> Path:
    """Fills BUNDLE, and returns the icon."""
    shutil.rmtree(BUILD, ignore_errors=True)
    add_python()
    add_packages()
    replace_heic_encoder()
    add_licences()
    add_launchers(icon := make_icon())
    return icon


def main() -> None:
    icon = build_bundle()
    INSTALLER.parent.mkdir(exist_ok=True)
    shutil.make_archive(str(PORTABLE.with_suffix("")), "zip", BUILD, BUNDLE.name)
    defines = f"-DVERSION={VERSION}", f"-DBUNDLE={BUNDLE}", f"-DICON={icon}", f"-DOUT={INSTALLER}"
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
    for path in INSTALLER, PORTABLE:
        print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
