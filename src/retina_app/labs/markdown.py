"""A teacher's Markdown: CommonMark with tables. Comments are dropped, and other HTML stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

ALLOWED_TAGS = {"<sub>", "</sub>", "<sup>", "</sup>", "<br>", "<br/>", "<br />"}
WEB_LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)

# Given a picture's name and its description, returns the HTML that shows it.
PictureWriter = Callable[[str, str], str]

_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
parse = _parser.parse


def inline_tokens(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """The pieces of text, links and pictures of every paragraph, each with its line, counted from 0."""
    for token in tokens:
        line = token.map[0] if token.map else 0
        for child in token.children or ():
            yield line, child
            line += 1 if child.type in ("softbreak", "hardbreak") else child.content.count("\n")


def address(token: Token) -> str:
    """Where a link or a picture points, as the teacher wrote it."""
    return unquote(str(token.attrs.get("src") or token.attrs.get("href") or ""))


def without_comments(markdown: str) -> str:
    """A comment that is only quoted, as in a block of code, stays."""
    tokens = parse(markdown)
    for token in [*tokens, *(token for _, token in inline_tokens(tokens))]:
        if token.type in ("html_block", "html_inline"):
            for comment in COMMENT.findall(token.content):
                # The parser has taken the indentation and any ">" off the comment's lines.
                markdown = re.sub(r"[\s>]+".join(map(re.escape, comment.split())), "", markdown, count=1)
    return markdown


def to_html(markdown: str, write_picture: PictureWriter) -> str:
    """HTML that loads nothing: pictures come from `write_picture`, and links can only point to the web."""
    tokens = parse(markdown)
    for token in tokens:
        if token.type == "html_block":
            text = COMMENT.sub("", token.content).strip()
            token.content = f"<p>{escape(text)}</p>" if text else ""
    for _, token in inline_tokens(tokens):
        if token.type == "html_inline" and token.content.lower() not in ALLOWED_TAGS:
            token.content = escape(COMMENT.sub("", token.content))
        elif token.type == "image":
            token.type, token.content = "html_inline", write_picture(address(token), token.content)
        elif token.type == "link_open" and not WEB_LINK.match(address(token)):
            token.attrs = {}
    return _parser.renderer.render(tokens, _parser.options, {})
