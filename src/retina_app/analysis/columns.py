"""Which columns of a table are learned, and why the others are not."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import RetinaError
from ..language import current_language, first_few_counted, tr, tr_noop
from ..limits import MAX_LABELS
from ..table import SHEET_ERROR, Table

COMPARED_ROWS, MEASURED_ROWS = 1000, 20_000
MOST_CATEGORIES, MOST_USUAL_CATEGORIES = 200, 30  # in a column that is learned on request, or by default
LONG_TAIL = 2  # the skewness above which amounts are learned on a log scale
FEWEST_AMOUNTS = 6  # different values; a column with fewer holds grades or flags
MOST_LISTED = 15  # columns in a sentence
# These mean "missing" in a column of text, where "none" and "-" may be real answers.
UNKNOWN = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "<NA>", "\\N"}
EXPORTED = re.compile(r"^neuron\n(row\ncolumn\n)?group\ndistance$(\nguess$)?(\nfar$)?", re.MULTILINE)

CODE, YEAR, DATE = tr_noop("codes"), tr_noop("years"), tr_noop("dates")
IDENTIFIER = tr_noop("identifiers")
# Words in a column's name, in English and French, that show that its whole numbers measure nothing.
NAME_WORDS = {
    CODE: "code zip zipcode postcode postal insee fips",
    IDENTIFIER: "id ident identifier identifiant uid uuid matricule siren siret isbn ean sku",
    YEAR: "year yr annee millesime",
    DATE: "date datetime timestamp",
}
CODED_THINGS = {"region", "channel", "canal", "departement", "department", "dept", "type", "phone", "telephone"}
NUMBERED_THINGS = {"customer", "client", "account", "order", "invoice", "serial", "student", "patient", "phone", "id"}
NUMBERED_THINGS |= {"ticket", "sample", "specimen", "subject", "participant", "respondent", "case", "record"}
# These words show that a column holds amounts, as in "lines of code", "sales per year" or "code size".
RELATION_WORDS = {"of", "de", "du", "in", "en", "by", "to", "last", "this"}
AMOUNT_WORDS = {"per", "par", "since", "depuis", "count", "nb", "nombre", "total", "size", "length"}


@dataclass(frozen=True)
class Columns:
    """The role of each column of a table, by its position."""

    measures: tuple[int, ...]  # learned as numbers
    label: int | None  # the class of each row or, if it has none, its name
    name: int | None = None  # of a row that has a class too
    categories: tuple[int, ...] = ()  # learned as categories
    logs: tuple[int, ...] = ()  # on a log scale whenever they are learned and standardised
    whole_rows: bool = False  # leave out every row that has a gap

    @classmethod
    def choose(
        cls,
        table: Table,
        learned: Sequence[str] = (),
        label: str | None = None,
        name: str | None = None,
        logs: Sequence[str] | None = None,
    ) -> "Columns":
        """The columns asked for, by name or number, with a default for whatever is not asked.

        By default the measures are learned. Categories are too when they outnumber the measures, as in a survey.
        `label` and `name` may be "none".
        """
        asked = list(map(table.find, learned))
        if label is None:
            label_column = _likeliest_label(table, asked)
        else:
            label_column = None if label == "none" else table.find(label)
        if name is not None:
            naming = None if name == "none" else table.find(name)
        else:
            naming = None if label == "none" else name_column(table, label_column, asked)
        if not asked:
            asked = _usual_columns(table, {label_column, naming})
            learns_categories = any(index in table.texts for index in asked)
            label_is_a_guess = label is None and table.named_label() is None
            if learns_categories and label_is_a_guess and label_column in category_columns(table):
                asked, label_column = sorted([*asked, label_column]), None  # it is one more question of the survey
        on_log_scale = _long_tailed(table) if logs is None else tuple(map(table.find, logs))
        require_numbers(table, on_log_scale)
        return cls((), label_column, naming, logs=on_log_scale).learning(table, asked)

    @property
    def learned(self) -> tuple[int, ...]:
        return self.measures + self.categories

    def learning(self, table: Table, columns: Iterable[int]) -> "Columns":
        """With these columns learned: those of text as categories, and the others as measures."""
        columns = list(columns)
        categories = tuple(index for index in columns if index in table.texts)
        for index in categories:
            if len(set(table.texts[index])) > MOST_CATEGORIES:
                cause = tr(
                    "The column “{name}” has over {most} different texts, too many to learn as categories.",
                    name=table.names[index],
                    most=MOST_CATEGORIES,
                )
                raise RetinaError(cause)
        return replace(self, measures=tuple(j for j in columns if j not in table.texts), categories=categories)

    def with_log_scale(self, column: int, wanted: bool) -> "Columns":
        logs = {*self.logs, column} if wanted else set(self.logs) - {column}
        return replace(self, logs=tuple(sorted(logs)))


def require_numbers(table: Table, columns: Iterable[int]) -> None:
    if texts := [table.names[index] for index in columns if index in table.texts]:
        raise RetinaError(tr("The column “{name}” holds text, not numbers.", name=texts[0]))


def describe_columns(table: Table, columns: Columns, standardised: bool = True) -> list[str]:
    """A sentence on the columns that are learned and, if there are others, one that says why they are not."""
    names, learned = table.names, defaultdict(list)
    for index in columns.measures:
        learned[tr("log scale") if standardised and index in columns.logs else ""].append(names[index])
    for index in columns.categories:
        learned[tr("categories")].append(names[index])
    left_out = defaultdict(list)
    for index, reason in reasons_not_learned(table, columns).items():
        left_out[reason].append(names[index])
    sentences = [tr("Learned: {columns}.", columns=_listed(learned))]
    if left_out:
        sentences.append(tr("Not learned: {columns}.", columns=_listed(left_out)))
    return sentences


def _listed(names_by_remark: dict[str, list[str]]) -> str:
    parts = []
    for remark, names in names_by_remark.items():
        text = first_few_counted(names, MOST_LISTED)
        parts.append(f"{text} ({remark})" if remark else text)
    return ("\N{NO-BREAK SPACE}; " if current_language() == "fr" else "; ").join(parts)


def reasons_not_learned(table: Table, columns: Columns) -> dict[int, str]:
    """A word or two for each column that is not learned."""
    learned = set(columns.learned)
    others = [index for index in range(len(table.names)) if index not in learned]
    reasons = dict.fromkeys(others, tr("empty"))
    reasons |= dict.fromkeys(table.numeric(), tr("not chosen"))
    reasons |= dict.fromkeys(table.texts, tr("text"))
    reasons |= {index: tr(reason) for index, reason in _not_measures(table).items()}
    if columns.name is not None:
        reasons[columns.name] = tr("names")
    if columns.label is not None:
        reasons[columns.label] = tr("names") if are_names(table.text(columns.label)) else tr("classes")
    return {index: reasons[index] for index in others}


def known_texts(texts: list[str]) -> set[str]:
    """The different texts of a column, without those that mean "missing"."""
    known = {text for text in set(texts) - UNKNOWN if not SHEET_ERROR.fullmatch(text)}
    if "NA" in texts and known and all(len(text) == 2 and text.isupper() for text in known):
        known.add("NA")  # among EU, AF and AS, it is North America
    return known


def class_texts(table: Table, column: int) -> list[str]:
    """The class of each row, or "" where it is missing."""
    texts = table.text(column)
    missing = set(texts) - known_texts(texts)
    return ["" if text in missing else text for text in texts] if missing else texts


def name_column(table: Table, label: int | None, learned: Sequence[int] = ()) -> int | None:
    """The first column of text in which most rows differ, besides the label and the `learned` ones."""
    if label is not None and are_names(table.text(label)):
        return None
    fit = (j for j, texts in sorted(table.texts.items()) if are_names(texts) and not _are_remarks(texts))
    return next((index for index in fit if index != label and index not in learned), None)


def are_names(texts: list[str]) -> bool:
    """Whether most rows have a text of their own. Classes are shared by several rows."""
    return len(set(texts)) > min(len(texts) / 2, MAX_LABELS)


def _usual_columns(table: Table, taken: set[int | None]) -> list[int]:
    not_measures = _not_measures(table)
    measures = [index for index in table.numeric() if index not in taken and index not in not_measures]
    categories = [index for index in category_columns(table) if index not in taken]
    if len(categories) > len(measures):
        return sorted(measures + categories)
    # If there is nothing else, codes and dates are learned.
    return measures or [index for index in table.measures() if index not in taken]


def category_columns(table: Table) -> list[int]:
    """The columns of text that have a few values, each shared by several rows."""
    exported = _exported_columns(table)
    return [
        index
        for index, texts in table.texts.items()
        if 1 < len(known_texts(texts)) <= MOST_USUAL_CATEGORIES
        and not (are_names(texts) or _are_remarks(texts) or index in exported)
    ]


def _not_measures(table: Table) -> dict[int, str]:
    """The numeric columns that measure nothing, each with the reason, not yet translated."""
    reasons = dict.fromkeys(table.notation.digits, CODE)
    for index, name in enumerate(table.header or []):
        if index not in table.texts and (reason := _named_as(name)):
            values = table.numbers[:MEASURED_ROWS, index]
            if reason == DATE or not (np.nan_to_num(values, posinf=0, neginf=0) % 1).any():  # a date may have its hour
                reasons[index] = reason
    for index in table.counters():
        reasons.setdefault(index, tr_noop("row counter"))
    return reasons | dict.fromkeys(_exported_columns(table), tr_noop("from an earlier map"))


def _named_as(name: str) -> str | None:
    """Whether this is the name of a code, an identifier, a year or a date."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    words = re.findall(r"[a-z]+", unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode().lower())
    if not words or AMOUNT_WORDS.intersection(words):
        return None
    if len(words) == 1 and words[0] in CODED_THINGS:
        return CODE
    if len(words) > 1 and (words[0] == "numero" or (words[0] in NUMBERED_THINGS and words[-1] in ("no", "number"))):
        return IDENTIFIER
    # What a name is about comes first in "year of birth", and first or last in "code postal" and "zip code".
    subjects = {words[0]} if RELATION_WORDS.intersection(words) else {words[0], words[-1]}
    return next((reason for reason, known in NAME_WORDS.items() if subjects.intersection(known.split())), None)


def _exported_columns(table: Table) -> list[int]:
    """The columns that Retina adds to exported rows. They describe an earlier map, not the rows."""
    header = "\n".join(re.sub(r"^(map )+|\n", "", name) for name in table.header or [])
    spans = ((header.count("\n", 0, end) for end in found.span()) for found in EXPORTED.finditer(header))
    return [index for first, last in spans for index in range(first, last + 1)]


def _long_tailed(table: Table) -> tuple[int, ...]:
    """The columns of amounts in which a few rows are far above the others."""
    width = table.numbers.shape[1]
    rows = table.numbers[:: 1 + len(table.numbers) // min(MEASURED_ROWS, 1 + 2_000_000 // width)]
    columns = []
    for index in np.flatnonzero(np.fmin.reduce(rows, axis=0) >= 0).tolist():
        values = rows[np.isfinite(rows[:, index]), index]
        if values.any():
            centred = (values - values.mean()) / values.max()
            squares = centred * centred
            is_skewed = np.mean(squares * centred) > LONG_TAIL * np.mean(squares) ** 1.5
            if is_skewed and len(np.unique(values)) >= FEWEST_AMOUNTS:
                columns.append(index)
    return tuple(columns)


def _likeliest_label(table: Table, learned: Sequence[int]) -> int | None:
    if (named := table.named_label()) is not None:
        return None if named in learned else named
    if texts := [index for index in table.texts if index not in learned]:
        return min(texts, key=lambda j: (_are_remarks(table.texts[j]), are_names(table.texts[j]), j))
    measures = table.measures()
    if table.header or table.texts or len(measures) < 3:
        return None
    # Without a header, only a first or last column that is unlike its neighbour is taken for the class.
    for end, neighbour in (measures[-1], measures[-2]), (measures[0], measures[1]):
        repeated = 2 * len(np.unique(table.numbers[:, end])) <= len(table.numbers)
        unlike = not np.isin(table.numbers[:COMPARED_ROWS, measures[1:-1]], table.numbers[:, end]).all()
        if repeated and table.looks_like_classes(end) and not table.looks_like_classes(neighbour) and unlike:
            return None if end in learned else end
    return None


def _are_remarks(texts: list[str]) -> bool:
    """Whether they are mostly empty or all the same, and so tell no rows apart."""
    return 2 * texts.count("") > len(texts) or len(set(texts)) == 1
