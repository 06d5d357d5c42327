"""The weights as pictures."""

import numpy as np

from ...language import tr
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.pixels import Scale
from ..views.sheet import Picture, PictureSheet


class WeightSheet(PictureSheet):
    def __init__(self) -> None:
        super().__init__(tr("Weights"))

    def show_network(self, network: Network) -> None:
        """One picture per label or, with a hidden layer, per hidden cell."""
        weights = network.layers[0][:-1]
        # Never so narrow that the small starting weights look like something learned.
        scale = Scale.diverging(max(float(np.nan_to_num(np.abs(weights).max(), posinf=0)), 0.2))
        images = weights.T.reshape(-1, *network.size.shape)
        if network.settings.hidden:
            pictures = [Picture(f"h{index + 1}", image, scale) for index, image in enumerate(images)]
            self.show_pictures(pictures, (scale, tr("ink quiets the hidden cell"), tr("ink excites it")))
        else:
            pictures = [
                Picture(label, image, scale, theme.label_colour(label))
                for label, image in zip(network.classes, images, strict=True)
            ]
            self.show_pictures(pictures, (scale, tr("ink here counts against"), tr("counts for the label")))
