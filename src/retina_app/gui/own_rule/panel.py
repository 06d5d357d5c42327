"""The editor of a student's rule, with what the last run found underneath."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame

from ...errors import RetinaError
from ...language import tr
from ...project.own_rules import code_of, model_of
from ..controls.code_box import CodeBox
from ..controls.widgets import ElidedLabel, button, column, complain, holder, label, row, scrolling, show_text, tool
from ..look import theme
from ..state.rule_draft import RuleDraft
from .files import choose_rule_file, may_replace, save_rule_file


class RulePanel(QFrame):
    def __init__(self, draft: RuleDraft, close: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.draft, self._shown = draft, ""
        self.box, self.file_name = CodeBox(tr("Code")), ElidedLabel("muted")
        open_help = tr("Use a file from your own editor. It is read again each time that you save it.")
        self.open = tool("open", tr("Open a file"), partial(choose_rule_file, self, draft), open_help)
        save_help = tr("Save this code as a file, to go on in your own editor.")
        self.save = tool("save", tr("Save as a file"), partial(save_rule_file, self, draft), save_help)
        self.restart = tool("clear", tr("Start again from the empty function"), lambda: self._offer(draft.starter))
        self.close_button = tool("close", tr("Hide the code"), close)
        self.verdict, self.details = label(role="heading", wrap=True), label(wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.earlier = button(tr("Bring back the code of this run"), "", self._bring_back)
        self.earlier.setObjectName("link")
        self.findings = scrolling(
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
            with QSignalBlocker(box):
                box.setPlainText(self.draft.text)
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
        self._offer(code_of(self.draft.player.history.current))

    def _offer(self, text: str) -> None:
        if may_replace(self, self.draft, text):
            self.draft.replace(text)

    def _refresh(self) -> None:
        draft, colours = self.draft, theme.colours
        result = draft.kind.result(draft.player.document.project)
        code, fault = code_of(result), draft.fault
        sentence = model_of(result).check_in_words() if result else ""
        self.file_name.setText(draft.file.name if draft.file else "")
        self.box.mark_line(fault.line if fault and draft.player.code_of_run == draft.text else None)
        self.earlier.setVisible(bool(code) and code != draft.text and not fault)
        if fault:
            self._show_findings(tr("Your code stopped."), colours.bad, str(fault))
        elif draft.player.is_running_code and not sentence:
            self._show_findings(tr("Your code is running…"), colours.muted)
        elif not result or not code or not (check := model_of(result).check) or not sentence:
            if draft.text == draft.starter:
                self._show_findings("", "", tr("Write the body of the function, then press Train (F5)."))
            else:
                self._show_findings("", "", tr("Press Train (F5) to run this code."))
        elif code != draft.text:
            self._show_findings(tr("The code has changed since this run. Press Train (F5)."), colours.muted, sentence)
        elif check.matches:
            so_far = tr("So far, that is: the run is not over.") if result.progress() else ""
            self._show_findings("✓ " + sentence, colours.good, f"{so_far}\n{check.printed_in_words()}".strip())
        else:
            details = "\n\n".join(filter(None, [sentence, check.printed_in_words()]))
            self._show_findings(tr("Your rule differs from the course's."), colours.warning, details)

    def _show_findings(self, verdict: str, colour: str, details: str = "") -> None:
        if (style := f"color: {colour}" if colour else "") != self.verdict.styleSheet():
            self.verdict.setStyleSheet(style)
        show_text(self.verdict, verdict)
        show_text(self.details, details)
