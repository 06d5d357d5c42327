"""Works the lab panel as a student does."""

from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from helpers.driver import point


@contextmanager
def unpainted(window):
    """The window is painted once at the end, since painting each frame of a run takes longer than the run."""
    window.setUpdatesEnabled(False)
    yield
    window.setUpdatesEnabled(True)


class Student:
    def __init__(self, app):
        self.app = app
        if app.window.frame.lab_panel.isHidden():
            app.window.frame.toggle_course()
        app.until(lambda: self.pages.page)

    @property
    def pages(self):
        return self.app.window.frame.lab_panel.pages

    @property
    def session(self):
        return self.pages.session

    @property
    def card(self):
        """That of the task on screen."""
        return self.pages.page.card

    def sign(self, name):
        self.pages.page.name.selectAll()
        self.pages.page.name.insert(name)  # key events cannot carry an accent

    def go(self, number):
        self.app.choose(self.pages.chooser, self.pages.chooser.itemData(number))

    def task(self, number):
        if self.session.place != number - 1:
            self.app.click(self.pages.task_bar.segments[number - 1])
        return self.card

    def answer(self, number, reply):
        """A choice by its number, or any text."""
        card = self.task(number)
        if isinstance(reply, int):
            self.app.click(card.field.group.button(reply), point(7, 7))
        else:
            self.app.type(box := getattr(card.field, "box", card.field), reply)
            if isinstance(box, QLineEdit):
                self.app.qtbot.keyClick(box, Qt.Key.Key_Return)
        if hasattr(card, "fix") and card is self.card and card.fix.isVisible():
            self.app.click(card.fix)
        return card.feedback.text()

    def feedback(self, number=None):
        """What the card says once everything that the student did has been judged."""
        self.app.until(lambda: not self.session.watcher.busy)
        return (self.task(number) if number else self.card).feedback.text()

    def set(self, name, text):
        """Type in a setting that the task holds."""
        self.app.set(self.pages.page.controls[name], name, text)

    def press(self, name="train"):
        """Press a button that the task holds, and wait for the run at full speed."""
        workspace = self.app.workspace
        player = workspace.kohonen if self.session.step.is_about_maps else workspace.perceptron
        self.app.until(lambda: player.ready)
        player.speed = float("inf")
        with unpainted(self.app.window):
            self.app.click(self.pages.page.controls[name])
            self.app.until(lambda: not player.task.busy)
        return self.feedback()

    def pin(self, number, caption):
        card = self.task(number)
        self.app.click(card.pin)
        if card.menu.isVisible():
            card.menu.actions()[0].trigger()
            card.menu.close()
        card.field.insert(caption)
