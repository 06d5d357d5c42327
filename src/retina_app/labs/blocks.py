"""Cuts a step's file into its heading, its prose and its questions, and remembers their line numbers."""

import difflib
import math
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from markdown_it.token import Token

from ..errors import RetinaError
from ..language import tr
from ..project.questions import QUESTIONS
from .markdown import COMMENT, inline_tokens, parse

T = TypeVar("T", bound=msgspec.Struct)
HEADING, PROSE = "+++", "prose"
DEEPEST = 8  # levels of lists and tables; a lab needs three
LARGEST = 1e15
_EXAMPLES = {"int": "2", "float": "2, 0.5", "bool": "true, false", "str": '"A"', "array": '["A", "B"]'}
_NO_BREAK_SPACE = re.compile("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]")
_ASK = re.compile(r"^\s*ask\s*=", re.MULTILINE)
_QUESTION_FENCE = re.compile(rf"^\s*(`{{3,}}|~{{3,}})\s*({'|'.join(QUESTIONS)})\s*$", re.MULTILINE | re.IGNORECASE)
_LATEX_COMMANDS = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi varphi chi "
    "psi omega Gamma Delta Theta Lambda Sigma Phi Omega frac sqrt sum prod times cdot exp tanh nabla partial infty "
    "le leq ge geq neq approx to left right leftarrow rightarrow text mathbf mathrm bar hat vec begin"
)
# A command such as \theta, a formula between $$, or a formula between single dollars that are not prices.
_LATEX = re.compile(
    rf"\\({_LATEX_COMMANDS.replace(' ', '|')})(?![A-Za-z])|\$\$|(?<![\w$])\$[^\s$]([^$]*[^\s$])?\$(?!\d)"
)


@dataclass(frozen=True)
class Block:
    kind: str
    line: int  # the number of its first line in the file
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def fault(self, cause: str, key: str = "") -> RetinaError:
        """An error at the line that sets `key`, or else at the line that opens the block."""
        names = map(re.escape, reversed(key.split(".") if key else []))
        for pattern in (rf"(^|[\s.\[{{,]){name}\s*[=.\]]" for name in names):
            for number, line in enumerate(self.lines, self.line):
                if re.search(pattern, line):
                    return RetinaError(cause, number)
        return RetinaError(cause, max(self.line - 1, 1))

    @contextmanager
    def errors_at(self, key: str) -> Iterator[None]:
        """Any error raised inside gets the number of the line that sets `key`."""
        try:
            yield
        except RetinaError as error:
            raise self.fault(str(error), key) from error

    def values(self) -> dict[str, Any]:
        """The block read as TOML."""
        for number, line in enumerate(self.lines, self.line):
            if not line.lstrip().startswith("#"):
                _refuse_latex(line, number)
        try:
            values = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_fault(error) from error
        except RecursionError as error:
            line = max(self.lines, key=lambda line: sum(map(line.count, "[{.")))
            raise RetinaError(tr("This is nested too deeply."), self.line + self.lines.index(line)) from error
        except ValueError as error:  # Python refuses to read a number of thousands of digits.
            line = max(self.lines, key=lambda line: sum(map(str.isdigit, line)))
            raise RetinaError(tr("This number is too large."), self.line + self.lines.index(line)) from error
        self._check_value(values, [])
        return values

    def convert(self, values: dict[str, Any], kind: type[T]) -> T:
        for name in values:
            self.require_known(name, kind.__struct_fields__)
        for field in msgspec.structs.fields(kind):
            if field.required and field.name not in values:
                raise self.fault(tr("“{name}” is missing.", name=field.name))
        try:
            return msgspec.convert(values, kind, str_keys=True)
        except msgspec.ValidationError as error:
            cause, place = re.sub(r" - at .*", "", str(error)), str(error).partition("`$.")[2]
            name, expected = re.split(r"\W", place)[0], re.match(r"Expected `(\w+).*, got", cause)
            if expected and expected[1] in _EXAMPLES and place == f"{name}`":
                cause = tr("“{name}” takes values such as {example}.", name=name, example=_EXAMPLES[expected[1]])
                raise self.fault(cause, name) from error
            if bound := re.fullmatch(r"Expected `\w+` ([<>]=? .*)", cause):
                raise self.fault(tr("“{name}” must be {bound}.", name=name, bound=bound[1]), name) from error
            raise self.fault(tr("“{name}” cannot have this value ({cause}).", name=name, cause=cause), name) from error

    def require_known(self, name: str, known: Collection[str], key: str = "") -> None:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, 1)
            usual = [each for each in known if not each.startswith("settings.")]  # There are dozens of settings.
            cause = tr("“{name}” is not known here; try {names}.", name=name, names=", ".join(close or usual))
            raise self.fault(cause, key or name)

    def _syntax_fault(self, error: tomllib.TOMLDecodeError) -> RetinaError:
        place = re.search(r"at line (\d+)", str(error))
        index = min(int(place[1]), len(self.lines)) - 1 if place else len(self.lines) - 1
        if re.search(r"=\s*-?\d+,\d", self.lines[index]):
            return RetinaError(tr("Write decimals with a point here, as in 0.5."), self.line + index)
        if _NO_BREAK_SPACE.search(re.sub(r'".*"', "", self.lines[index])):
            return RetinaError(tr("This line has a no-break space. Type an ordinary one instead."), self.line + index)
        detail = str(error).split(" (at")[0]
        cause = tr('Expected name = value, with any text in "straight quotes" ({cause}).', cause=detail)
        return RetinaError(cause, self.line + index)

    def _check_value(self, value: object, path: list[str]) -> None:
        key = ".".join(filter(None, path))
        if len(path) > DEEPEST:
            raise self.fault(tr("This is nested too deeply."), key)
        if isinstance(value, dict):
            for name, each in value.items():
                self._check_value(each, [*path, name])
        elif isinstance(value, list):
            for each in value:
                self._check_value(each, [*path, ""])
        elif isinstance(value, float) and not math.isfinite(value):
            raise self.fault(tr("Write an ordinary number here, not inf or nan."), key)
        elif isinstance(value, int | float) and abs(value) > LARGEST:
            raise self.fault(tr("This number is too large."), key)


def blocks_of(lines: list[str]) -> Iterator[Block]:
    """The heading if there is one, then prose and questions in turn. Other fenced code is part of the prose."""
    lines, start = list(lines), 0
    if heading := _heading(lines):
        yield heading
        start = heading.line + len(heading.lines)
    # The heading is replaced by blank lines, so that the parser's line numbers are those of the file.
    tokens = parse("\n" * start + "\n".join(lines[start:]))
    for line, token in inline_tokens(tokens):
        if token.type == "text":
            _refuse_latex(token.content, line + 1)
    for token in tokens:
        first, end = token.map or (0, 0)
        if token.type in ("html_block", "code_block"):
            _refuse_hidden_question(token.content, first + 1)
        elif token.type == "fence" and (question := _question(token, first, end)):
            yield Block(PROSE, start + 1, lines[start:first])
            yield question
            start = end
    yield Block(PROSE, start + 1, lines[start:])


def _heading(lines: list[str]) -> Block | None:
    texts = [line.strip() for line in lines]
    first = next((index for index, text in enumerate(texts) if text), 0)
    if texts[first] == "---" and any(re.match(r"[\w.-]+\s*[:=]", line) for line in texts[first + 1 : first + 2]):
        raise RetinaError(tr("A step's heading is not YAML: write name = value between two lines of +++."), first + 1)
    if texts[first] != HEADING:
        return None
    if HEADING not in texts[first + 1 :]:
        raise RetinaError(tr("This block is never closed with {mark}.", mark=HEADING), first + 1)
    return Block(HEADING, first + 2, lines[first + 1 : texts.index(HEADING, first + 1)])


def _question(fence: Token, first: int, end: int) -> Block | None:
    """The question in a fenced block that covers these lines, or None if it is ordinary code."""
    kind, lines = fence.info.strip().lower(), fence.content.splitlines()
    inner = _QUESTION_FENCE.search(fence.content)
    # CommonMark ends an open fence at the end of the file, or at the end of the next question.
    if end - first < len(lines) + 2 or (inner and inner[1].startswith(fence.markup)):
        raise RetinaError(tr("This block is never closed with {mark}.", mark=fence.markup), first + 1)
    # Markdown also uses `text` and `code` for plain code. A longer fence around a question only quotes it.
    is_named_as_question = kind in QUESTIONS and kind not in ("text", "code")
    if not is_named_as_question and (inner or not _ASK.search(fence.content)):
        return None
    block = Block(kind, first + 2, lines)
    block.require_known(kind, QUESTIONS, "```")
    return block


def _refuse_hidden_question(text: str, line: int) -> None:
    """Markdown reads a fence as plain text when it is indented, or when it follows a line of HTML."""
    if text.lstrip().startswith("<!--") and "-->" not in text:
        raise RetinaError(tr("This block is never closed with {mark}.", mark="-->"), line)
    visible = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if found := _QUESTION_FENCE.search(visible):
        cause = tr("This question would be shown as text. Put a blank line before it, and do not indent it.")
        raise RetinaError(cause, line + visible.count("\n", 0, found.start(1)))


def _refuse_latex(text: str, line: int) -> None:
    if found := _LATEX.search(text):
        cause = tr(
            "LaTeX such as {text} is not displayed. Type the symbols themselves, such as θ or w₁.", text=found[0]
        )
        raise RetinaError(cause, line)
