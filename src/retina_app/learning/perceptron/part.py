"""What rules and inputs have in common: each brings its own settings and recipes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ...settings import Settings


class Recipe(NamedTuple):
    """A named set of settings to start from."""

    title: str
    note: str  # one sentence, shown under the title
    values: Mapping[str, Any]  # those that differ from the defaults


@dataclass(frozen=True, kw_only=True)
class Part(Settings):
    name: ClassVar[str]  # in project files
    recipes: ClassVar[Mapping[str, Recipe]] = {}
    switches: ClassVar[tuple[str, ...]] = ()  # settings that choose this part when one of them is not zero
