"""Exchanges a rule's text with a file, for students who prefer their own editor."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...formats.disk import write_text
from ...language import tr
from ...learning.own_rule.code import read_code
from ..controls.opening import ask_destination
from ..controls.waiting import reporting
from ..controls.widgets import confirm
from ..look import preferences
from ..state.rule_draft import RuleDraft


def choose_rule_file(parent: QWidget, draft: RuleDraft) -> None:
    kinds = f"{tr('Python code')} (*.py);;{tr('All files')} (*)"
    if name := QFileDialog.getOpenFileName(parent, tr("Open a file"), preferences.text("folder"), kinds)[0]:
        open_rule_file(parent, draft, Path(name))


def open_rule_file(parent: QWidget, draft: RuleDraft, path: Path) -> None:
    """Show the file in the editor. It is not run."""
    with reporting(parent):
        text = read_code(path)
        if may_replace(parent, draft, text):
            draft.choose_recipe()
            draft.follow_file(path, text)


def save_rule_file(parent: QWidget, draft: RuleDraft) -> None:
    if path := ask_destination(parent, tr("Save as"), tr("my_rule"), {".py": tr("Python code")}):
        with reporting(parent):
            write_text(path, [draft.text])
            draft.follow_file(path, draft.text)


def may_replace(parent: QWidget, draft: RuleDraft, text: str) -> bool:
    """The user is asked only if something that they typed would be lost."""
    if draft.file or draft.text in ("", text, draft.starter):
        return True
    return confirm(parent, tr("Replace the code that is in the editor?"), tr("Replace it"))
