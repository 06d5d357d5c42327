"""`retina desktop`: a menu entry and an icon on Linux. On Windows the installer makes them."""

import os
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from ..errors import RetinaError, about_file
from ..formats.disk import write_text
from ..language import tr
from .console import Command, say

# Each resource, and its place in the user's data folder.
PLACES = {
    "retina.desktop": "applications/retina.desktop",
    "icon.svg": "icons/hicolor/scalable/apps/retina.svg",
    "file-type.xml": "mime/packages/retina.xml",
}


@click.command(cls=Command)
@click.option("--remove", is_flag=True, help="Take it out of the menu again.")
def desktop(remove: bool) -> None:
    """Add Retina to the applications menu, on Linux."""
    if not sys.platform.startswith("linux"):
        raise RetinaError(tr("This command is for Linux. On Windows, use the installer."))
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    for resource, place in PLACES.items():
        with about_file(path := folder / place):
            if remove:
                path.unlink(missing_ok=True)
            else:
                text = Template((files("retina_app.resources") / resource).read_text("utf-8"))
                path.parent.mkdir(parents=True, exist_ok=True)
                write_text(path, [text.substitute(python=_quoted(sys.executable))])
    for program, subfolder in ("update-mime-database", "mime"), ("update-desktop-database", "applications"):
        if shutil.which(program):
            subprocess.run([program, folder / subfolder], capture_output=True, check=False)
    say(tr("Retina is no longer in the applications menu.") if remove else tr("Retina is in the applications menu."))


def _quoted(path: str) -> str:
    """A desktop entry escapes an argument twice: once as in a shell, then as one of its own strings."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", path)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
