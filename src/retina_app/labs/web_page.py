"""The HTML of reports. Every text goes through `tag` or `row`, which escape it."""

import base64
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from ..language import current_language
from ..project.notebook import png_size

TEXT_WIDTH = 620  # pixels, which fit between the margins of A4 and of Letter


def page(title: str, body: Iterable[str], wide: bool = False) -> str:
    """A page that needs no other file, and uses only the HTML that Qt can print."""
    template = Template((files("retina_app.resources") / "report.html").read_text("utf-8"))
    layout = "wide" if wide else "narrow"
    return template.substitute(language=current_language(), title=escape(title), body="\n".join(body), layout=layout)


def tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>" if text or name in ("td", "th") else ""


def code_block(code: str) -> str:
    return tag("pre", code.rstrip().expandtabs(), "code")


def row(texts: Iterable[str], cell: str = "td") -> str:
    return f"<tr>{''.join(tag(cell, text) for text in texts)}</tr>"


def table(header: Iterable[str], rows: Iterable[str]) -> str:
    return f'<table width="100%" cellspacing="0"><thead>{row(header, "th")}</thead>{"".join(rows)}</table>'


def image(picture: bytes, description: str, zoom: float = 0.5, most: tuple[int, int] = (TEXT_WIDTH, 330)) -> str:
    """An <img> that holds the PNG.

    Figures are drawn at twice their size to stay sharp on paper, so `zoom` halves them.
    """
    size = png_size(picture)
    zoom = min(zoom, most[0] / size[0], most[1] / size[1])
    width, height = (max(round(zoom * side), 1) for side in size)
    data = base64.b64encode(picture).decode()
    return f'<img alt="{escape(description)}" width="{width}" height="{height}" src="data:image/png;base64,{data}">'


def figure(picture: bytes, caption: str) -> str:
    """A picture with its caption. They are one paragraph, so that a page never ends between the two."""
    return f'<p class="figure">{image(picture, caption)}<br>{escape(caption)}</p>'
