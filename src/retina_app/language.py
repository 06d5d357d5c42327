"""English and French, for the window and the commands alike. `resources/fr.po` holds the French."""

import gettext
import io
import locale
import os
import string
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "fr": "Français"}
_current = "en"


def current_language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    _current = code


def system_language(desktop: str = "") -> str:
    """The language that the environment's variables ask for, or else that of the `desktop`."""
    asked = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, asked), None) or desktop or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


def tr(text: str, /, **values: object) -> str:
    """Translate `text` and fill in its {fields}."""
    return _NumberFormatter().format(_catalogue(_current).gettext(text), **values)


def tr_count(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits the field {n}."""
    return _NumberFormatter().format(_catalogue(_current).ngettext(singular, plural, n), n=n, **values)


def tr_noop(text: str) -> str:
    """Mark a text that is declared now and goes through `tr` when it is shown."""
    return text


def number(value: float, spec: str = "g") -> str:
    """A number with the decimal mark of the current language."""
    text = format(value, spec)
    if spec.endswith("g") and "e+" in text and abs(value) < 1e9:  # 1460 rather than 1.46e+03
        text = format(float(text), "+.0f" if "+" in spec else ".0f")
    text = text if text.strip("+-0.%") else text.lstrip("+-")  # zero has no sign
    text = text.replace("%", "\N{NO-BREAK SPACE}%")
    return text.replace(".", ",") if _current == "fr" else text


def first_few(names: Sequence[str], most: int) -> str:
    """A list for a message, such as "a, b, c…". It has at most `most` names."""
    return ", ".join(names[:most]) + ("…" if len(names) > most else "")


def first_few_counted(names: Sequence[str], most: int, separator: str = " ") -> str:
    """Like `first_few`, but it counts the names that are left out: "a, b, c and 4 more"."""
    text = ", ".join(names[:most])
    return text + separator + tr("and {n} more", n=len(names) - most) if len(names) > most else text


class _NumberFormatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return number(value, format_spec) if format_spec else str(value)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    source = (files("retina_app.resources") / f"{code}.po").read_text("utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))
