"""`--help`, in the user's language. The commands' docstrings and their flags' help are in `resources/fr.po`."""

import inspect

import click

from ..language import LANGUAGES, set_language, system_language, tr, tr_noop

HELP_ON_HELP = tr_noop("Show this message and exit.")


def paragraphs(command: click.Command) -> list[str]:
    return [" ".join(text.split()) for text in inspect.cleandoc(command.help or "").split("\n\n")]


class Helpful(click.Command):
    """A command whose help is translated."""

    def command_summaries(self) -> dict[str, str]:
        """For a group: the name of each of its commands, and the line that describes it."""
        return {}

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help, option.is_eager = HELP_ON_HELP, False  # so that --lang, which is eager, is read first
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        asked = ctx.params.get("lang"), ctx.meta.get("lang"), system_language()
        set_language(next(code for code in asked if code and code in LANGUAGES))
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), tr("Usage:") + " ")
        with formatter.indentation():
            for text in paragraphs(self):
                formatter.write_paragraph()
                formatter.write_text(tr(text))
        options = [(each.get_help_record(ctx), each) for each in self.get_params(ctx) if isinstance(each, click.Option)]
        commands = sorted(self.command_summaries().items())
        for heading, rows in [
            (tr("Options:"), [(record[0], tr(each.help) if each.help else "") for record, each in options if record]),
            (tr("Commands:"), [(name, tr(summary)) for name, summary in commands]),
        ]:
            if rows:
                formatter.write(f"\n{heading}\n")
                with formatter.indentation():
                    formatter.write_dl(rows)
