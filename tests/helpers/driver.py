"""Works the real window as a user does: with clicks, keys and dialogs."""

from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from retina_app.gui.jobs.worker import Task, Worker

LEFT = Qt.MouseButton.LeftButton
PATIENCE_MS = 60_000  # the first use of a kernel compiles it


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.workspace, self.document = window.workspace, window.workspace.document

    @property
    def editor(self):
        return self.window.frame.editor

    @property
    def project(self):
        return self.document.project

    def tab(self, name):
        bar = self.window.frame.tabs
        if self.window.frame.current_tab != name:
            self.click(bar, bar.tabRect(["perceptron", "noise", "kohonen"].index(name)).center())
        QApplication.processEvents()
        return self.window.frame.tab(name)

    def figure(self, name):
        """Click the name of one of the Perceptron tab's figures, and return its panel."""
        figures = self.tab("perceptron").figures
        bar = figures.bar.tabs
        self.click(bar, bar.tabRect(list(figures.bar.titles).index(name)).center())
        QApplication.processEvents()
        return figures.panel(name)

    def until(self, condition):
        """Most work ends within a few milliseconds, so the condition is first tried more often than qtbot would."""
        for _ in range(6):
            if condition():
                return
            self.qtbot.wait(2)
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def unfold(self, widget):
        """Press Settings if this widget is folded away with them."""
        frame = self.window.frame
        if frame.tab(frame.current_tab).side.isAncestorOf(widget) and not self.workspace.layout.are_settings_open:
            self.click(frame.step_settings_button if self.workspace.layout.views else frame.settings_button)
            QApplication.processEvents()

    def click(self, widget, point=None):
        self.unfold(widget)
        assert widget.isVisible()
        assert widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT, pos=point or widget.rect().center())

    def drag(self, widget, *points, button=LEFT):
        self.qtbot.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            self.qtbot.mouseMove(widget, point)
        self.qtbot.mouseRelease(widget, button, pos=points[-1])

    def stroke(self, *cells, **options):
        self.drag(self.editor.retina, *(self.editor.retina.cell(*cell).center().toPoint() for cell in cells), **options)

    def type(self, field, text):
        self.unfold(field)
        field.selectAll()
        self.qtbot.keyClicks(field, text)

    def set(self, form, name, text):
        self.type(form.editors[name], text)
        self.qtbot.keyClick(form.editors[name], Qt.Key.Key_Return)

    def choose(self, box, data):
        self.unfold(box)
        assert box.isVisible()
        assert box.findData(data) >= 0
        chosen, note = [], lambda place: chosen.append(box.itemData(place))
        box.activated.connect(note)
        box.showPopup()
        index = box.model().index(box.findData(data), 0)
        box.view().setCurrentIndex(index)
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        box.activated.disconnect(note)
        assert chosen == [data]
        assert not box.view().isVisible()

    def pick(self, row):
        gallery = self.editor.gallery
        if self.workspace.layout.is_lab_open and self.workspace.layout.are_settings_open:
            self.window.frame.toggle_settings()
        QApplication.processEvents()
        self.click(gallery.viewport(), gallery.visualRect(gallery.model().index(row, 0)).center())

    def menu(self, text):
        self.window.exports.fill()
        actions = list(leaves(self.window.menuBar()))
        action = next(each for each in actions if each.text().replace("&", "").startswith(text))
        assert action.isEnabled()
        action.trigger()

    def train(self, name="perceptron"):
        """Press Train at full speed, and wait for the end."""
        tab = self.tab(name)
        self.until(lambda: tab.player.ready)
        tab.run_controls.speed.setValue(tab.run_controls.speed.maximum())
        self.click(tab.run_controls.play)
        self.until(lambda: tab.player.over and not tab.player.task.busy)
        return tab

    def step(self, tab, button=None):
        self.click(button or tab.run_controls.step)
        self.until(lambda: not tab.player.task.busy)

    def activate(self):
        """With no window manager, nothing does this after a dialog or a popup."""
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        QApplication.processEvents()

    def shortcut(self, keys):
        """Press keys wherever the focus is."""
        self.activate()
        self.qtbot.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def settle(self):
        """Wait for all background work, and for the work that it sets off."""
        self.until(lambda: not Worker.alive and not any(task.busy for task in self.window.findChildren(Task)))

    def complaint(self):
        """The text of the message on screen, which is then dismissed."""
        (box,) = (each for each in self.window.findChildren(QMessageBox) if each.isVisible())
        assert box.textFormat() == Qt.TextFormat.PlainText
        text = box.text()
        box.accept()
        return text

    @contextmanager
    def answering(self, *answers):
        """Answer the dialogs that open: with a path, a button's text, or a function that returns when done."""
        waiting, timer = list(answers), QTimer(interval=5)

        def answer():
            dialog = QApplication.activeModalWidget()
            if not waiting or not isinstance(dialog, QDialog) or dialog.inherits("QProgressDialog"):
                return
            reply = waiting.pop(0)
            if callable(reply):
                reply(dialog)
            elif isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(reply))
                dialog.accept()
            else:
                buttons = {each.text().replace("&", ""): each for each in dialog.findChildren(QAbstractButton)}
                next(button for text, button in buttons.items() if reply in text).click()

        timer.timeout.connect(answer)
        timer.start()
        yield
        self.until(lambda: not waiting)
        timer.stop()


def leaves(menu):
    for action in menu.actions():
        yield from leaves(action.menu()) if action.menu() else [action]


def point(x, y):
    return QPoint(*np.round([x, y]).astype(int).tolist())
