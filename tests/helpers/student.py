"""Works the lab panel as a student does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from helpers.driver import point


class Student:
    def __init__(self, app):
        self.app = app
        if app.window.lessons.isHidden():
            app.window.toggle_lessons()
        app.until(lambda: self.book.page)

    @property
    def book(self):
        return self.app.window.lessons.book

    def card(self, number):
        return self.book.page.cards[number - 1]

    def sign(self, name):
        self.book.page.name.selectAll()
        self.book.page.name.insert(name)  # key events cannot carry an accent

    def go(self, number):
        self.app.choose(self.book.chooser, self.book.chooser.itemData(number))

    def answer(self, number, reply):
        """A choice by its number, or any text."""
        card = self.card(number)
        if isinstance(reply, int):
            self.app.click(card.field.group.button(reply), point(7, 7))
        else:
            self.app.type(box := getattr(card.field, "box", card.field), reply)
            if isinstance(box, QLineEdit):
                self.app.qtbot.keyClick(box, Qt.Key.Key_Return)
        if hasattr(card, "fix") and card.fix.isVisible():
            self.app.click(card.fix)
        return card.feedback.text()

    def check(self, number):
        self.app.click(self.card(number).check)
        self.app.until(lambda: not self.book.session.checking.busy and not self.book.session.examining.busy)
        return self.card(number).feedback.text()

    def pin(self, number, title, caption):
        menu = self.card(number).menu
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(title)).trigger()
        self.card(number).field.insert(caption)
