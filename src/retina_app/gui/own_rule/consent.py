"""Shows code that came from a file, and asks whether it may run."""

import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from ...language import tr, tr_count
from ..controls.widgets import Dialog, label
from ..look import theme
from ..state.workspace import Workspace

HIDDEN_CATEGORIES = "Cc", "Cf", "Cs", "Zl", "Zp"  # Unicode's controls, direction marks and unusual line ends


def made_visible(code: str) -> str:
    """Spell out the characters that could make the code look different from what Python reads."""
    return "".join(
        f"‹U+{ord(mark):04X}›" if mark not in "\n\t" and unicodedata.category(mark) in HIDDEN_CATEGORIES else mark
        for mark in code.replace("\r\n", "\n").replace("\r", "\n")
    )


class ConsentDialog(Dialog):
    def __init__(self, parent: QWidget, code: str, file_name: str = "") -> None:
        from ..controls.code_box import CodeBox  # It imports Pygments, which would slow the start.

        shown, self.box = made_visible(code).rstrip(), CodeBox(tr("Code"), read_only=True)
        self.box.setPlainText(shown)
        warning = tr(
            "It came from a file. Once it runs, it can do anything that you can do on this computer. "
            "Run it only if you have read it or trust its author."
        )
        length = tr_count("It has {n} line.", "It has {n} lines.", shown.count("\n") + 1)
        self.own_file = QCheckBox(tr("I am writing this file myself: do not ask again when it changes"))
        title = tr("Run the code of “{name}”?", name=file_name) if file_name else tr("Run this code?")
        texts = label(title, "heading", wrap=True), label(warning, wrap=True)
        super().__init__(parent, tr("My rule"), *texts, (self.box, 1), label(length, "muted"), self.own_file)
        self.own_file.setVisible(bool(file_name))
        self.ok.setText(tr("Run this code"))
        self.ok.setAutoDefault(False)
        cancel = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        cancel.setDefault(True)  # An Enter that was meant for the editor must not agree.
        cancel.setFocus()
        self.resize(theme.em(50), theme.em(36))


class ConsentAsker(QObject):
    """Opens the dialog when a run needs code that the user has not agreed to.

    The dialog does not block, because it may open in the middle of a drag on the timeline.
    """

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._is_asking = False
        workspace.consent.wanted.connect(self._ask)

    def _ask(self, code: str, retry: Callable[[], object]) -> None:

        if self._is_asking:
            return
        draft = next((each for each in self._workspace.drafts.values() if each.file and each.text == code), None)
        dialog = ConsentDialog(self._window, code, draft.file.name if draft and draft.file else "")

        def finish(accepted: int) -> None:
            self._is_asking = False
            if accepted:
                if draft:
                    draft.trusts_file = dialog.own_file.isChecked()
                self._workspace.consent.agree(code)
                retry()

        self._is_asking = True
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(finish)
        dialog.open()
