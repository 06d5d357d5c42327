"""The editor of a student's rule, with what the last run found underneath."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, QTimer
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QScrollArea

from ...errors import RetinaError
from ...language import tr
from ...project.own_rules import code_of, model_of
from ..controls.code_box import CodeBox
from ..controls.widgets import ElidedLabel, button, column, complain, holder, label, row, scrolling, tool
from ..look import theme
from ..state.rule_draft import RuleDraft
from .files import choose_rule_file, offer_text, save_rule_file, start_again, starter_of


class RulePanel(QFrame):
    def __init__(self, draft: RuleDraft, close: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.draft, self._shown = draft, ""
        self.box, self.file_name = CodeBox(tr("Code")), ElidedLabel("muted")
        self.open = tool(
            "open",
            tr("Open a file"),
            partial(choose_rule_file, self, draft),
            tr("Use a file from your own editor. It is read again each time that you save it."),
        )
        self.save = tool(
            "save",
            tr("Save as a file"),
            partial(save_rule_file, self, draft),
            tr("Save this code as a file, to go on in your own editor."),
        )
        self.restart = tool("clear", tr("Start again from the empty function"), partial(start_again, self, draft))
        self.close_button = tool("close", tr("Hide the code"), close)
        self.verdict, self.details = label(role="heading", wrap=True), label(wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.earlier = button(tr("Bring back the code of this run"), "", self._bring_back)
        self.earlier.setObjectName("link")
        self.findings: QScrollArea = scrolling(
            holder(column(self.verdict, self.details, row(self.earlier, None), None, margin=2, gap=4))
        )
        self.findings.setFixedHeight(theme.em(9))
        tools = self.open, self.save, self.restart, self.close_button
        header = row(label(tr("My rule"), "heading"), (self.file_name, 1), row(*tools, gap=0))
        self.setLayout(column(header, (self.box, 1), self.findings, margin=10, gap=6))

        self._load()
        self.box.textChanged.connect(self._take_typing)
        draft.replaced.connect(self._load)
        draft.changed.connect(self._refresh)
        draft.player.moved.connect(self._refresh)

    def _load(self) -> None:
        """In a new text, the cursor goes after the last comment, which is where a starter asks for the rule."""
        box = self.box
        if box.toPlainText() != self.draft.text:
            box.blockSignals(True)
            box.setPlainText(self.draft.text)
            box.blockSignals(False)
            box.marked_line = None
            box.moveCursor(QTextCursor.MoveOperation.End)
            if box.find(QRegularExpression(r"^\s+#.*$"), QTextDocument.FindFlag.FindBackward):
                box.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
        box.document().clearUndoRedoStacks()
        self._shown = box.toPlainText()
        self._refresh()

    def _take_typing(self) -> None:
        if (text := self.box.toPlainText()) != self._shown:  # Colouring the text counts as a change too.
            try:
                self.draft.type(text)
                self._shown = text
            except RetinaError as error:  # Something huge was pasted.
                QTimer.singleShot(0, self, self._load)
                complain(self, error)

    def _bring_back(self) -> None:
        offer_text(self, self.draft, code_of(self.draft.player.history.current))

    def _refresh(self) -> None:
        draft, colours = self.draft, theme.colours
        result = draft.kind.result(draft.player.document.project)
        code, fault = code_of(result), draft.fault
        self.file_name.setText(draft.file.name if draft.file else "")
        self.box.mark_line(fault.line if fault and draft.player.code_of_run == draft.text else None)
        self.earlier.setVisible(bool(code) and code != draft.text and not fault)
        if fault:
            self._tell(tr("Your code stopped."), colours.bad, str(fault))
        elif draft.player.is_running_code and not self._sentence():
            self._tell(tr("Your code is running…"), colours.muted)
        elif not result or not code or not (check := model_of(result).check) or not self._sentence():
            self._tell("", "", self._invitation())
        elif code != draft.text:
            self._tell(tr("The code has changed since this run. Press Train (F5)."), colours.muted, self._sentence())
        elif check.matches:
            so_far = tr("So far, that is: the run is not over.") if result.progress() else ""
            self._tell("✓ " + self._sentence(), colours.good, f"{so_far}\n{check.printed_in_words()}".strip())
        else:
            details = "\n\n".join(filter(None, [self._sentence(), check.printed_in_words()]))
            self._tell(tr("Your rule differs from the course's."), colours.warning, details)

    def _sentence(self) -> str:
        result = self.draft.kind.result(self.draft.player.document.project)
        return model_of(result).check_in_words() if result else ""

    def _invitation(self) -> str:
        if self.draft.text == starter_of(self.draft):
            return tr("Write the body of the function, then press Train (F5).")
        return tr("Press Train (F5) to run this code.")

    def _tell(self, verdict: str, colour: str, details: str = "") -> None:
        if (style := f"color: {colour}" if colour else "") != self.verdict.styleSheet():
            self.verdict.setStyleSheet(style)
        for each, text in (self.verdict, verdict), (self.details, details):
            each.setText(text)
            each.setVisible(bool(text))
