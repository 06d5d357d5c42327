"""Works the Kohonen tab."""

import numpy as np
from PySide6.QtWidgets import QScrollArea

from helpers.driver import point


def on_show(tab):
    page = tab.stack.currentWidget()
    return page.widget() if isinstance(page, QScrollArea) else page


def show(app, tab, name):
    """Click the name of a figure, and return its view."""
    tabs = tab.bar.tabs
    app.qtbot.wait(1)
    app.click(tabs, tabs.tabRect(list(tab.bar.titles).index(name)).center())
    app.settle()
    assert tab.current == name
    return on_show(tab)


def unfold_curves(app, tab):
    app.click(tab.plots_button)
    return tab.details.curves


def at(tab, x, y):
    return point(*tab.space.on_screen(np.array([[x - 0.5, y - 0.5]]))[0])
