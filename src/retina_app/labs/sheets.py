"""What marking gives the teacher: a spreadsheet, and a page that sets the written answers side by side."""

from collections.abc import Iterator
from pathlib import Path

from ..formats.disk import write_csv
from ..language import current_language, number, tr, tr_count
from ..project.notebook import Lab
from ..project.questions import OpenQuestion, Question
from .marking import Copy, Marking
from .web_page import code_block, image, page, row, table, tag


def summary_rows(marking: Marking) -> list[list[str]]:
    """The header, then one row for each copy."""
    header = [tr("File"), tr("Name"), tr("Score out of {points:g}", points=marking.lab.total_points), tr("Problem")]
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
        if not _is_marked(question):
            return copy.checked[key].given
        return tr("to mark") if (points := copy.points[key]) is None else _plain(points)

    questions = list(numbered_questions(marking.lab))
    # A prediction of 20 must not look like 20 points.
    titles = [title if _is_marked(each) else f"{title} ({tr('not marked')})" for title, _, each in questions]
    yield [*summary_rows(marking)[0], *titles]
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
        if isinstance(question, OpenQuestion):
            body += _written_answers(marked, key, question.takes_code)
        else:
            body.append(_tally(marked, key))
            # The teacher must read the code that met a goal, since marking does not run it.
            if code := [(copy, code_block(copy.code[key])) for copy in marked if key in copy.code]:
                body += _cards(code)
    return page(marking.lab.title, body, wide=True)


def numbered_questions(lab: Lab) -> Iterator[tuple[str, str, Question]]:
    """Each question's title, its key, and the question itself."""
    for first, step in enumerate(lab.steps, 1):
        for second, (key, question) in enumerate(step.questions.items(), 1):
            yield f"{first}.{second} {' '.join(question.ask.split())}", key, question


def _is_marked(question: Question) -> bool:
    return question.is_scored or bool(question.points)


def _plain(points: float) -> float:
    """Write whole numbers without a decimal mark, so that any country's spreadsheet reads them."""
    return int(points) if float(points).is_integer() else round(points, 6)


def _written_answers(copies: list[Copy], key: str, is_code: bool) -> Iterator[str]:
    answers, silent = [], []
    for copy in copies:
        if copy.has_answered(key):
            words, picture = copy.checked[key].given, copy.replies[key].picture
            text = code_block(words) if is_code else tag("p", words, "written")
            answers.append((copy, image(picture, words) + text if picture else text))
        else:
            silent.append(copy.student)
    yield from _cards(answers)
    yield tag("p", tr("No answer: {names}", names=", ".join(silent)), "muted") if silent else ""


def _cards(answers: list[tuple[Copy, str]]) -> list[str]:
    """Each copy's HTML, under the student's name."""
    return ['<div class="cards">', *(f"<div>{tag('h4', copy.student)}{html}</div>" for copy, html in answers), "</div>"]


def _tally(copies: list[Copy], key: str) -> str:
    """A table of the different answers, with the students who gave each."""
    groups: dict[str, list[str]] = {}
    for copy in copies:
        checked, reply = copy.checked[key], copy.replies.get(key)
        sign = {True: "✓ ", False: "✗ ", None: ""}[checked.right]
        late = f" ({tr('fixed after a run')})" if reply and reply.late else ""
        words = checked.given or tr("No answer")
        if checked.right is False and checked.truth:
            words = tr("{answer}, instead of {truth}", answer=words, truth=checked.truth)
        groups.setdefault(sign + words + late, []).append(copy.student)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    rows = (row([answer, str(len(names)), ", ".join(names)]) for answer, names in ranked)
    return f'<div class="tally">{table([tr("Answer"), tr("Copies"), tr("Students")], rows)}</div>'
