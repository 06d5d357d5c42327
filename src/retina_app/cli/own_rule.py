"""`--rule FILE.py`, for `train` and `map`."""

from typing import Any

import click

from ..learning.own_rule.check import RuleCheck, verdict_of
from .console import notice, say

rule_flag = click.option("--rule", metavar="FILE.py", help="Run the function learn of this Python file as the rule.")


def tell_check(check: RuleCheck | None, in_words: str, as_json: bool) -> dict[str, Any]:
    """Say how a student's rule compares with the course's, and return the same for the JSON."""
    if check and check.printed:
        notice(check.printed_in_words())
    if in_words and not as_json:
        say(in_words)
    matches, difference = verdict_of(check, in_words)
    return {"matches": matches, "difference": difference}
