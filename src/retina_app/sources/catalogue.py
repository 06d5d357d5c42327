"""Every source, by name. A new one is a new file and a line here."""

from .alphabet import AlphabetSource
from .cities import Cities
from .drawing import DrawingSource
from .painting import Painting
from .picture import PictureSource
from .shapes import SHAPES
from .source import Source
from .table import TableSource

_ALL = [*SHAPES.values(), Painting(), DrawingSource(), AlphabetSource(), TableSource(), Cities(), PictureSource()]
SOURCES: dict[str, Source] = {source.kind.name: source for source in _ALL}  # each is empty, with default settings
FIRST_SOURCE = next(iter(SOURCES))
SOURCE_SPECS = {name: spec for source in _ALL for name, spec in source.specs().items()}
