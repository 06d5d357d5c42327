"""`retina lab` and `retina mark`."""

from pathlib import Path

import click

from ..formats.disk import write_text
from ..labs.folder import COURSE, read_lab
from ..labs.handout import project_of, without_answers
from ..labs.marking import load_lab, mark_copies
from ..labs.sheets import answers_page, save_spreadsheet, summary_rows
from ..labs.starter import copy_course, start_lab
from ..labs.teacher_points import TeacherPoints
from ..language import tr, tr_count
from ..project.file import load_project, save_project
from . import flags
from .console import Command, notice, say, say_json
from .outputs import Outputs


@click.command(cls=Command)
@click.argument("folder", type=flags.PATH)
@click.option("--new", is_flag=True, help="Write an example lab in FOLDER, to edit.")
@click.option("--from", "origin", metavar="X.retina", help="With --new, start from this project, or from: course.")
@click.option("--out", type=flags.PATH, metavar="LAB.retina", help="Pack the lab into one file, answers included.")
@click.option(
    "--handout", type=flags.PATH, metavar="X.retina", help="Pack a copy without the answers, for the students."
)
@flags.as_json
@flags.force
def lab(
    folder: Path, new: bool, origin: str | None, out: Path | None, handout: Path | None, as_json: bool, force: bool
) -> None:
    """Start, check or pack a lab.

    FOLDER holds its steps, in Markdown. Faults are listed by file and line.
    """
    outputs = Outputs(force)
    for path in out, handout:
        outputs.expect(path, ".retina")
    if not new:
        flags.refuse(["origin"], tr("without {flag}", flag="--new"))
    elif origin == COURSE and not Path(origin).is_file():
        copy_course(folder)
    else:
        start_lab(folder, load_project(origin) if origin else None)
    found = read_lab(folder)
    for_students = without_answers(found) if handout else found
    outputs.write(out, lambda path: save_project(project_of(found), path))
    outputs.write(handout, lambda path: save_project(project_of(for_students), path))
    if as_json:
        return say_json(title=found.title, steps=[step.title for step in found.steps], points=found.total_points)
    steps = tr_count("{n} step", "{n} steps", len(found.steps))
    say(tr("{title}: {steps}, marked out of {points:g}.", title=found.title, steps=steps, points=found.total_points))
    if new and not out:
        notice(tr("Edit the files in {folder}, then pack them with --out LAB.retina.", folder=folder))


@click.command(cls=Command)
@click.argument("source", metavar="LAB", type=flags.PATH)
@click.argument("copies", type=flags.PATH)
@click.option(
    "--out", type=flags.PATH, metavar="X.csv", help="Write the marks, and beside them X.html with the answers."
)
@flags.as_json
@flags.force
def mark(source: Path, copies: Path, out: Path | None, as_json: bool, force: bool) -> None:
    """Mark the students' copies.

    LAB is your own lab, as a file or a folder, or the word course. COPIES is a folder or a zip.
    """
    outputs, page = Outputs(force, [source]), out.with_suffix(".html") if out and out.name else None
    outputs.expect(out, ".csv")
    outputs.expect(page)
    marking = mark_copies(load_lab(source), copies, TeacherPoints.beside(source), [*filter(None, [source, out, page])])
    outputs.write(out, lambda path: save_spreadsheet(marking, path))
    outputs.write(page, lambda path: write_text(path, [answers_page(marking)]))
    if waiting := marking.waiting:
        missing = tr_count("{n} answer has no points yet.", "{n} answers have no points yet.", waiting)
        notice(f"{missing} {tr('Give them in the window, under File ▸ Labs.')}")
    if as_json:
        found = [
            {"file": it.file, "name": it.name, "score": it.score, "problem": it.problem or None}
            for it in marking.copies
        ]
        return say_json(out_of=marking.lab.total_points, to_mark=marking.waiting, copies=found)
    # Control characters in a student's name must not reach the terminal.
    rows = [["".join(filter(str.isprintable, " ".join(cell.split()))) for cell in row] for row in summary_rows(marking)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
