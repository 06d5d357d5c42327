"""Writes a rule in the window's editor, as a student does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

DELTA = "o = w @ x > 0\nreturn w + rate * np.outer(t - o, x)"
WRONG_SIGN = DELTA.replace("w + rate", "w - rate")
HEBB = "return w + rate * np.outer(t, x)"
KOHONEN = """gap = places - places[((w - x) ** 2).sum(axis=1).argmin()]
near = abs(gap).max(axis=1) <= radius
return w + rate * near[:, None] * (x - w)"""
DISC = KOHONEN.replace("abs(gap).max(axis=1)", "np.hypot(*gap.T)")


def rule_panel(app):
    return app.window.frame.rule_column.currentWidget()


def choose_own_rule(app, tab="perceptron"):
    app.workspace.layout.welcome(False)
    page = app.tab(tab)
    app.choose(page.recipe if tab == "perceptron" else page.panel.recipe, "own")
    return rule_panel(app)


def type_lines(app, text):
    box = rule_panel(app).box
    assert box.isVisible()
    for number, line in enumerate(text.split("\n")):
        if number:
            app.qtbot.keyClick(box, Qt.Key.Key_Return)
        app.qtbot.keyClicks(box, line)


def write_body(app, body):
    """Select all that follows the function's documentation, and type over it."""
    box = rule_panel(app).box
    cursor = box.textCursor()
    cursor.setPosition(box.toPlainText().rindex('"""') + 3)
    cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
    box.setTextCursor(cursor)
    type_lines(app, "\n" + body)
