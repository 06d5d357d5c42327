"""Works the Kohonen tab."""

import numpy as np

from retina_app.gui.kohonen.views import VIEWS

from helpers.driver import point


def show(app, tab, view):
    app.click(tab.views, tab.views.tabRect(list(VIEWS).index(view)).center())
    app.until(lambda: tab.player.scene.fit)
    return tab.stack.currentWidget()


def at(tab, x, y):
    return point(*tab.space.on_screen(np.array([[x - 0.5, y - 0.5]]))[0])
