"""What every source of samples has: its settings, the user's data, and a way to make samples from them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self

from ..alphabet import Alphabet
from ..analysis.samples import SampleKind, Samples
from ..arrays import Cells, Floats
from ..language import tr, tr_noop
from ..settings import Settings, setting

ANY = -1  # any length, in an array's shape


class Drawings(Protocol):
    """The parts of a project that a source may read."""

    @property
    def alphabet(self) -> Alphabet: ...

    @property
    def alphabet_title(self) -> str: ...

    @property
    def drawing(self) -> Cells | None: ...


def user_data(*shape: int, dtype: type = float) -> Any:
    """Declare a field that holds the user's own data, and so is saved. For an array, give its shape."""
    return field(default=None, metadata={"shape": shape, "dtype": dtype})


def count_setting() -> Any:
    help = tr_noop("How many samples are drawn from a shape, or made from an alphabet.")
    return setting(3000, tr_noop("Sample count"), help, low=1, high=200_000, flag="samples")


@dataclass(frozen=True, kw_only=True, eq=False)
class Source(Settings, ABC):
    is_read_from_a_file: ClassVar[bool] = False

    kind: SampleKind
    name: str = ""  # of the file that its data came from

    @abstractmethod
    def samples(self, drawings: Drawings) -> Samples:
        """What the map is to learn. There may be none yet."""

    def inputs(self, drawings: Drawings) -> tuple[object, ...]:
        """All that `samples` depends on. The samples are made again when this changes."""
        return (self,)

    def title(self, drawings: Drawings) -> str:
        return self.name or tr(self.kind.title)

    def is_ready_made(self, drawings: Drawings) -> bool:
        """Whether there are samples before the user has drawn or opened anything."""
        return self.has_data

    def is_edit_of(self, kind: SampleKind, title: str, drawings: Drawings) -> bool:
        """Whether these are the samples of that kind and title, perhaps changed since."""
        return kind is self.kind and title == self.title(drawings)

    def with_file(self, path: Path) -> Self:
        """With the data of this file. Only for a source that `is_read_from_a_file`."""
        raise NotImplementedError

    def toggled(self, place: Floats) -> Self:
        """The source after a click at this (2,) place of the unit square. Most sources do not change."""
        return self

    def data(self) -> dict[str, Any]:
        """The fields declared with `user_data`, by name."""
        return {each.name: getattr(self, each.name) for each in fields(self) if "shape" in each.metadata}

    @property
    def has_data(self) -> bool:
        return any(value is not None for value in self.data().values())

    def without_data(self) -> Self:
        return self.changed(name="", **dict.fromkeys(self.data()))

    def __eq__(self, other: object) -> bool:
        """Data can be large and never changes in place, so it is compared by identity."""
        return isinstance(other, Source) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.kind, self.name, *self.values().values(), *map(id, self.data().values())
