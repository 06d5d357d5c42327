"""Asks the user whenever a run needs code that they have not agreed to."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from ..state.workspace import Workspace


class ConsentAsker(QObject):
    """The dialog does not block, because it may open in the middle of a drag on the timeline."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._is_asking = False
        workspace.consent.wanted.connect(self._ask)

    def _ask(self, code: str, retry: Callable[[], object]) -> None:
        from .consent_dialog import ConsentDialog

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
