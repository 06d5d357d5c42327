"""Settings are declared once, with their range and help. Forms, flags and project files follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, cast

from .errors import RetinaError
from .language import later, tr


@dataclass(frozen=True)
class Spec:
    """What a setting is called, what it means and which values it takes."""

    kind: type
    title: str
    help: str
    low: float = 0
    high: float = 1
    choices: Mapping[str, str] | None = None  # value → title
    automatic: bool = False  # None is allowed, and lets Retina choose
    basic: bool = False  # shown before the form is unfolded
    flag: str | None = None  # where the command-line flag differs from the name

    def check(self, value: Any) -> Any:
        """Return `value` as a plain Python value, or refuse it."""
        if value is None and self.automatic:
            return None
        if self.choices is not None:
            allowed, fits = ", ".join(self.choices), value in self.choices
        elif self.kind is bool:
            allowed, fits = "True, False", value in (True, False)
        else:
            whole = self.kind is int
            words = later("a whole number from {low} to {high}") if whole else later("from {low:g} to {high:g}")
            allowed = tr(words, low=self.low, high=self.high)
            fits = isinstance(value, Integral if whole else Real) and self.low <= cast(float, value) <= self.high
        if not fits:
            raise RetinaError(
                tr("{name} must be {allowed}, not {value}.", name=tr(self.title), allowed=allowed, value=value)
            )
        return self.kind(value)


def setting(default: Any, title: str, help: str, **details: Any) -> Any:
    """Declare a field of a `Settings` class; `details` are those of `Spec`."""
    return field(default=default, metadata={"spec": Spec(details.pop("kind", type(default)), title, help, **details)})


def seed_setting() -> Any:
    return setting(
        0, later("Seed"), later("Fixes every random choice: the same seed gives the same run."), high=2**32 - 1
    )


@dataclass(frozen=True, kw_only=True)
class Settings:
    """An immutable group of settings that cannot hold a wrong value."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            object.__setattr__(self, name, spec.check(getattr(self, name)))

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in fields(cls)}

    def changes(self, base: "Settings | None" = None) -> dict[str, Any]:
        """The values that differ from `base`, or from the defaults."""
        base = base or type(self)()
        return {name: getattr(self, name) for name in self.specs() if getattr(self, name) != getattr(base, name)}

    def as_arguments(self) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
