"""What marking gives the teacher: a spreadsheet, and a page that sets the written answers side by side."""

from collections.abc import Iterator
from pathlib import Path

from ..formats.disk import write_csv
from ..language import current_language, number, tr, tr_count
from ..project.notebook import Lab
from ..project.questions import CodeQuestion, Prediction, Question
from .answers import MARKED_BY_HAND, points_of, total_points
from .marking import Copy, Marking
from .markup import code_block, image, page, row, table, tag


def summary_rows(marking: Marking) -> list[list[str]]:
    """The header, then one row for each copy."""
    header = [tr("File"), tr("Name"), tr("Score out of {points:g}", points=total_points(marking.lab)), tr("Problem")]
    rows = ([it.file, it.name, "" if it.score is None else number(it.score), it.problem] for it in marking.copies)
    return [header, *rows]


def save_spreadsheet(marking: Marking, path: Path) -> None:
    """In French it has semicolons and decimal commas, which a French spreadsheet expects."""
    write_csv(path, spreadsheet(marking), decimal_comma=current_language() == "fr")


def spreadsheet(marking: Marking) -> Iterator[list[object]]:
    """A row for each copy: points for what is marked, and the student's words for the rest."""

    def cell(copy: Copy, key: str, question: Question) -> object:
        if copy.points is None:
            return ""
        if isinstance(question, Prediction | MARKED_BY_HAND) and not points_of(question):
            return copy.marks[key].given
        return tr("to mark") if (points := copy.points[key]) is None else _plain(points)

    questions = list(numbered_questions(marking.lab))
    yield [*summary_rows(marking)[0], *(title for title, _, _ in questions)]
    for copy in marking.copies:
        score = "" if copy.score is None else _plain(copy.score)
        yield [copy.file, copy.name, score, copy.problem, *(cell(copy, key, each) for _, key, each in questions)]


def answers_page(marking: Marking) -> str:
    header, *rows = summary_rows(marking)
    marked = [copy for copy in marking.copies if copy.score is not None]
    body = [tag("p", tr_count("{n} copy marked", "{n} copies marked", len(marked)), "muted")]
    body.append(table(header, map(row, rows)))
    for title, key, question in numbered_questions(marking.lab):
        body.append(tag("h3", title))
        if isinstance(question, MARKED_BY_HAND):
            body += _cards(marked, key, isinstance(question, CodeQuestion))
        else:
            body += [_tally(marked, key), *_code_cards(marked, key)]
    return page(marking.lab.title, body, wide=True)


def numbered_questions(lab: Lab) -> Iterator[tuple[str, str, Question]]:
    """Each question's title, its key, and the question itself."""
    for first, step in enumerate(lab.steps, 1):
        for second, (key, question) in enumerate(step.questions.items(), 1):
            yield f"{first}.{second} {' '.join(question.ask.split())}", key, question


def _plain(points: float) -> float:
    """Write whole numbers without a decimal mark, so that any country's spreadsheet reads them."""
    return int(points) if float(points).is_integer() else round(points, 6)


def _cards(copies: list[Copy], key: str, is_code: bool) -> Iterator[str]:
    silent = []
    yield '<div class="cards">'
    for copy in copies:
        words, reply = copy.marks[key].given, copy.replies.get(key)
        picture = image(reply.picture, words) if reply and reply.picture else ""
        if words or picture:
            text = code_block(words) if is_code else tag("p", words, "written")
            yield f"<div>{tag('h4', copy.student)}{picture}{text}</div>"
        else:
            silent.append(copy.student)
    yield "</div>"
    yield tag("p", tr("No answer: {names}", names=", ".join(silent)), "muted") if silent else ""


def _code_cards(copies: list[Copy], key: str) -> list[str]:
    """The code that met a goal. The teacher must read it, since marking does not run it."""
    cards = [f"<div>{tag('h4', it.student)}{code_block(it.code[key])}</div>" for it in copies if key in it.code]
    return ['<div class="cards">', *cards, "</div>"] if cards else []


def _tally(copies: list[Copy], key: str) -> str:
    groups: dict[str, list[str]] = {}
    for copy in copies:
        mark, reply = copy.marks[key], copy.replies.get(key)
        sign = {True: "✓ ", False: "✗ ", None: ""}[mark.right]
        late = f" ({tr('fixed after a run')})" if reply and reply.late else ""
        words = mark.given or tr("No answer")
        if mark.right is False and mark.truth:
            words = tr("{answer}, instead of {truth}", answer=words, truth=mark.truth)
        groups.setdefault(sign + words + late, []).append(copy.student)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    rows = (row([answer, str(len(names)), ", ".join(names)]) for answer, names in ranked)
    return f'<div class="tally">{table([tr("Answer"), tr("Copies"), tr("Students")], rows)}</div>'
