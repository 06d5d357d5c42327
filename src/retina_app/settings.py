"""Settings are declared once, with their range and help. Forms, flags and project files are made from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from numbers import Integral, Real
from typing import Any, Self

from .errors import RetinaError
from .language import number, tr, tr_noop


class UnknownSetting(RetinaError):
    """A setting, a rule or a recipe that this version of Retina does not have."""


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
        if not self._accepts(value):
            name, allowed = tr(self.title), self._allowed()
            raise RetinaError(tr("{name} must be {allowed}, not {value}.", name=name, allowed=allowed, value=value))
        return self.kind(value)

    def show(self, value: Any) -> str:
        """`value` as people read it."""
        if self.choices:
            return tr(self.choices[value])
        if value is None:
            return tr("automatic")
        if isinstance(value, bool):
            return tr("yes") if value else tr("no")
        return number(value, "d" if isinstance(value, int) else "g")

    def _accepts(self, value: Any) -> bool:
        if self.choices or self.kind is bool:
            return value in tuple(self.choices or (True, False))
        is_number = type(value) is self.kind or isinstance(value, Integral if self.kind is int else Real)
        return is_number and self.low <= value <= self.high

    def _allowed(self) -> str:
        if self.choices or self.kind is bool:
            return ", ".join(self.choices or ("True", "False"))
        if self.kind is int:
            return tr("a whole number from {low} to {high}", low=self.low, high=self.high)
        return tr("from {low:g} to {high:g}", low=self.low, high=self.high)


def setting(default: Any, title: str, help: str, **details: Any) -> Any:
    """Declare a field of a `Settings` class; `details` are those of `Spec`."""
    return field(default=default, metadata={"spec": Spec(details.pop("kind", type(default)), title, help, **details)})


def seed_setting() -> Any:
    return setting(
        0, tr_noop("Seed"), tr_noop("Fixes every random choice: the same seed gives the same run."), high=2**32 - 1
    )


@dataclass(frozen=True, kw_only=True)
class Settings:
    """An immutable group of settings that cannot hold a wrong value."""

    def __post_init__(self) -> None:
        for name, spec in self.own_specs().items():
            object.__setattr__(self, name, spec.check(getattr(self, name)))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From names and values that were read somewhere."""
        if unknown := values.keys() - {each.name for each in fields(cls)}:
            raise UnknownSetting(tr("There is no setting “{name}”.", name=min(unknown)))
        return cls(**values)

    @classmethod
    @cache
    def own_specs(cls) -> dict[str, Spec]:
        """The fields that were declared with `setting`."""
        return {each.name: each.metadata["spec"] for each in fields(cls) if "spec" in each.metadata}

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        """Every setting, by name."""
        return cls.own_specs()

    def values(self) -> dict[str, Any]:
        """Every setting, by name."""
        return {name: getattr(self, name) for name in self.specs()}

    def saved(self) -> dict[str, Any]:
        """What a project's file keeps. `of` reads it back."""
        return self.values()

    def changed(self, **values: Any) -> Self:
        """With these values, and whatever others must follow them."""
        return replace(self, **values)

    def changes(self, base: "Settings | None" = None) -> dict[str, Any]:
        """The values that differ from `base`, or from the defaults."""
        base = base or type(self)()
        return {name: getattr(self, name) for name in self.specs() if getattr(self, name) != getattr(base, name)}

    def differences(self, base: "Settings") -> list[str]:
        """`changes`, in words."""
        specs = self.specs()
        words = []
        for name, value in self.changes(base).items():
            title = tr(specs[name].title)
            if isinstance(value, bool):
                words.append(title if value else tr("without {setting}", setting=title))
            else:
                words.append(f"{title} {specs[name].show(value)}")
        return [each.lower() for each in words]
