"""Prepares for Qt, and checks that a window can open before Qt would abort with a misleading message."""

import builtins
import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from ...errors import RetinaError
from ...language import tr

# Debian's package is the library's name followed by its version, except for these.
_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def require_display() -> None:
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise RetinaError(
            tr(
                "There is no display (DISPLAY is not set). Run Retina from a desktop or through ssh -X; "
                "the commands in retina --help need none."
            )
        )
    _require_libraries(platform)
    if platform == "xcb":
        _require_x_server()


def work_offscreen() -> None:
    """Prepare to draw figures with no display."""
    if sys.platform.startswith("linux"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _require_libraries("offscreen")
    elif sys.platform == "win32":  # the offscreen platform has no fonts of its own
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")))
    import_qt()


def import_qt() -> None:
    """Call this before importing the window.

    PySide replaces Python's `import` with one that reads the source of every module, for a feature that Retina does not
    use. Undoing that makes later imports a third quicker, and saves 35 MB.
    """
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def missing_library(error: OSError) -> RetinaError:
    match = re.match(r"(lib[\w.+-]+)\.so\.(\d+): cannot open", str(error))
    if not match:
        return RetinaError(tr("Qt cannot start: {cause}", cause=error))
    library, stem = f"{match[1]}.so.{match[2]}", match[1].lower()
    separator = "-" if stem[-1].isdigit() else ""
    package = _PACKAGES.get(library, f"{stem}{separator}{match[2]}")
    return RetinaError(
        tr(
            "The system library {library} is missing. On Debian or Ubuntu: sudo apt install {package}",
            library=library,
            package=package,
        )
    )


def _require_libraries(platform: str) -> None:
    spec = find_spec("PySide6")
    plugin = Path(spec.origin or "").parent / f"Qt/plugins/platforms/libq{platform}.so" if spec else None
    if plugin and plugin.exists():
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            raise missing_library(error) from error


def _require_x_server() -> None:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open, because a bare X server restarts when its last client leaves.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise RetinaError(
            tr(
                "The display {name} does not answer. Check DISPLAY, or run Retina from a desktop.",
                name=os.environ["DISPLAY"],
            )
        )
