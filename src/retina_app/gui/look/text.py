"""Keeps a user's text from being read as markup."""

import html


def plain_tip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like HTML, and only then wraps it."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""
