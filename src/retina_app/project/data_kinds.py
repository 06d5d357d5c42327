"""What a perceptron can learn in a project: its drawings, its points, or the rows of its table."""

from abc import ABC, abstractmethod
from typing import ClassVar, Protocol

from ..alphabet import Alphabet
from ..analysis.clouds import NO_POINTS
from ..analysis.plane import Plane, are_corners, best_separating_columns
from ..analysis.table_rows import labelled_rows, needs_standardising
from ..arrays import Array, Cells, Floats
from ..data import Data, Dataset
from ..errors import RetinaError
from ..language import tr, tr_noop
from ..sources.source import Drawings, Source
from ..sources.table import TableSource

FEWEST_TO_HOLD_OUT, USUAL_HELD_OUT = 40, 0.25  # a table's rows, and the share of them that is kept for a test
FIRST_ROWS = 500  # enough to tell what kind of values a table has
USUAL_PLANE = Plane.square(-1.05, 1.05)


class ProjectData(Drawings, Protocol):
    """The parts of a project that hold data."""

    @property
    def points(self) -> Dataset: ...
    @property
    def points_name(self) -> str: ...
    @property
    def table_source(self) -> TableSource: ...
    @property
    def test(self) -> Alphabet | None: ...
    @property
    def test_rows(self) -> Dataset | None: ...
    @property
    def drawing(self) -> Cells | None: ...
    @property
    def row(self) -> Floats | None: ...


class DataKind(ABC):
    name: ClassVar[str]  # in project files
    title: ClassVar[str]
    uses_retina: ClassVar[bool] = False  # whether its patterns are drawn and tried on the retina
    # Points are placed on the plane itself. The plane then needs tools, and its axes must not move.
    is_edited_on_plane: ClassVar[bool] = False
    is_editable: ClassVar[bool] = True  # whether the user can change a pattern inside Retina
    first_figure: ClassVar[str] = ""  # the figure that a lab's step opens on, if only one shows this data
    usual_figure: ClassVar[str] = "boundary"  # the figure to show when the user turns to this data
    test_field: ClassVar[str] = "test_rows"  # the project's field for the test set that the user gave

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @abstractmethod
    def data(self, project: ProjectData) -> Data:
        """The data to learn. It is empty if there is nothing to learn yet."""

    @abstractmethod
    def data_title(self, project: ProjectData) -> str: ...

    def test_data(self, project: ProjectData) -> Data | None:
        """The test set that the user gave for this data, if any."""
        rows = project.test_rows
        return rows if rows and rows.columns == self.data(project).columns else None

    def pattern(self, project: ProjectData) -> Array | None:
        """The drawing, point or row that is asked about."""
        row = project.row
        return row if row is not None and len(row) == len(self.data(project).columns) else None

    def work_title(self, project: ProjectData) -> str:
        """The name of work that has no file yet. It is empty if the data does not give the work its name."""
        return self.data_title(project)

    def file_types(self) -> dict[str, str]:
        """The endings and titles of the files, other than a project, that Save as offers for this data."""
        return {}

    def learns_from(self, source: Source) -> bool:
        """Whether the perceptron learns the data of this source of a map's samples."""
        return False

    def has_data(self, project: ProjectData) -> bool:
        return len(self.data(project)) > 0

    def notice(self, project: ProjectData) -> str:
        """What the user should know: why there is no data, or what was left out of it."""
        return ""

    def row_numbers(self, project: ProjectData, rows: list[int]) -> list[int]:
        """These rows of the data as the user counts them, from 1."""
        return [row + 1 for row in rows]

    def has_plane(self, data: Data) -> bool:
        """Whether this data is worth showing as points on a plane."""
        return data.size.cells == 2

    def plane(self, data: Data, columns: tuple[int, int] | None) -> Plane:
        """The square that shows two columns of this data. By default, they are those that part the classes best."""
        return Plane.around(data.values, columns or best_separating_columns(data)) if len(data) else USUAL_PLANE

    def needs_standardising(self, data: Data) -> bool:
        """Whether the perceptron standardises this data by default."""
        return False

    def usual_held_out(self, project: ProjectData) -> float:
        """The share of this data that the window keeps for a test, when the data is chosen."""
        return 0.0


class _Drawings(DataKind):
    name, title = "drawings", tr_noop("Drawings")
    uses_retina = True
    usual_figure = "errors"
    test_field = "test"

    def data(self, project: ProjectData) -> Data:
        return project.alphabet

    def data_title(self, project: ProjectData) -> str:
        return project.alphabet_title

    def test_data(self, project: ProjectData) -> Data | None:
        return project.test

    def pattern(self, project: ProjectData) -> Array | None:
        return project.drawing

    def work_title(self, project: ProjectData) -> str:
        return ""

    def file_types(self) -> dict[str, str]:
        return {".txt": tr("Alphabet as text")}


class _Points(DataKind):
    name, title = "points", tr_noop("Points")
    is_edited_on_plane = True
    first_figure = "boundary"

    def data(self, project: ProjectData) -> Data:
        return project.points

    def data_title(self, project: ProjectData) -> str:
        return project.points_name or tr("My points")

    def plane(self, data: Data, columns: tuple[int, int] | None) -> Plane:
        """The square is fixed, so that it does not move as the points are placed."""
        is_usual = USUAL_PLANE.holds(data.values) and not are_corners(data.values)
        return USUAL_PLANE if is_usual else super().plane(data, columns)


class _Table(DataKind):
    """The same table and choice of columns as a map's."""

    name, title = "table", tr_noop("Table")
    is_editable = False

    def data(self, project: ProjectData) -> Data:
        return self._read(project.table_source)[0]

    def data_title(self, project: ProjectData) -> str:
        return project.table_source.name or tr(self.title)

    def learns_from(self, source: Source) -> bool:
        return source.kind.has_columns

    def has_data(self, project: ProjectData) -> bool:
        """A table counts as data even before its class column is chosen."""
        return project.table_source.has_data

    def notice(self, project: ProjectData) -> str:
        return self._read(project.table_source)[1]

    def row_numbers(self, project: ProjectData, rows: list[int]) -> list[int]:
        """The rows that were left out of the data are counted too."""
        source = project.table_source
        if source.table and source.columns:
            rows = labelled_rows(source.table, source.columns).rows[rows].tolist()
        return super().row_numbers(project, rows)

    def has_plane(self, data: Data) -> bool:
        if len(data.columns) > 2 and are_corners(data.values[:FIRST_ROWS]):
            return False  # Any two yes-or-no columns would put all the rows on the same four points.
        return len(data.columns) >= 2 and len(data) > 0

    def needs_standardising(self, data: Data) -> bool:
        return isinstance(data, Dataset) and (not len(data) or needs_standardising(data))

    def usual_held_out(self, project: ProjectData) -> float:
        table = project.table_source.table
        rows = len(self.data(project)) or (len(table.numbers) if table else 0)  # Its class may not be chosen yet.
        return USUAL_HELD_OUT if rows >= FEWEST_TO_HOLD_OUT else 0.0

    @staticmethod
    def _read(source: TableSource) -> tuple[Dataset, str]:
        if not source.table or not source.columns:
            return NO_POINTS, ""
        try:
            rows = labelled_rows(source.table, source.columns)
        except RetinaError as error:
            return NO_POINTS, str(error)
        return rows.data, rows.left_out_notice()


DRAWINGS, POINTS, TABLE = _Drawings(), _Points(), _Table()
DATA_KINDS = {kind.name: kind for kind in (DRAWINGS, POINTS, TABLE)}
