"""Where a report's lines and pages end."""

from pathlib import Path

from PySide6.QtGui import QTextCursor

from retina_app.gui.export.pdf import header_above, lay_out, page_spans, save_pdf, table_headers
from retina_app.labs.web_page import page, row, table

WIDTH, HEIGHT = 653, 982


def blocks_of(document):
    return [document.findBlockByNumber(k) for k in range(document.blockCount())]


def pages_under(document, block, pages):
    box = document.documentLayout().blockBoundingRect(block)
    return {k for k, (top, bottom) in enumerate(pages) if box.top() < bottom - 0.5 and box.bottom() > top + 0.5}


def test_no_page_of_a_long_report_ends_on_a_question(qapp):
    step = '<h2>Step</h2><p class="ask">Question</p><p>{}</p><table><tr><td>a</td></tr></table>'
    html = page("Title", [step.format("word " * 7 * k) for k in range(1, 60)])
    document = lay_out(html, WIDTH)
    blocks, pages = blocks_of(document), page_spans(document, HEIGHT)
    for k in (k for k, each in enumerate(blocks) if each.text() == "Step"):
        assert len({min(pages_under(document, each, pages)) for each in blocks[k : k + 3]}) == 1
        assert max(pages_under(document, blocks[k + 2], pages)) == min(pages_under(document, blocks[k + 3], pages))
    save_pdf(html, Path("a.pdf"))
    assert Path("a.pdf").read_bytes().count(b"/Type /Page\n") == len(pages) > 5


def test_a_table_splits_neither_a_row_nor_a_word(qapp):
    rows = [row(["rétro-propagation", "apprentissage " * (1 + k % 7), *["température"] * 5]) for k in range(90)]
    document = lay_out(page("Title", [table(["Constante d'apprentissage"] * 7, rows)]), WIDTH)
    pages, pages_of_row = page_spans(document, HEIGHT), {}
    for block in blocks_of(document):
        if found := QTextCursor(block).currentTable():
            number = found.cellAt(block.position()).row()
            pages_of_row.setdefault(number, set()).update(pages_under(document, block, pages))
            starts = [block.layout().lineAt(k).textStart() for k in range(1, block.layout().lineCount())]
            assert {block.text()[start - 1] for start in starts} <= {" ", "-"}
    assert len(pages) > 3
    assert {len(each) for each in pages_of_row.values()} == {1}


def test_an_endless_word_stays_on_the_page(qapp):
    assert lay_out(page("Title", [f"<p>{'w' * 500}</p>"]), WIDTH).size().width() == WIDTH


def test_a_table_repeats_its_header_on_each_of_its_pages(qapp):
    body = [table(["Recipe"], [row([f"run {k}"]) for k in range(120)]), *["<p>After</p>"] * 100]
    document = lay_out(page("Title", body), WIDTH)
    pages, headers = page_spans(document, HEIGHT), table_headers(document)
    rows = [each for each in blocks_of(document) if each.text().startswith("run")]
    with_rows = set().union(*(pages_under(document, each, pages) for each in rows))
    repeated = {k: header for k, (top, _) in enumerate(pages) if (header := header_above(top, headers))}
    assert set(repeated) == with_rows - {0} != set()
    title = next(each for each in blocks_of(document) if each.text() == "Recipe")
    for k, header in repeated.items():
        assert pages_under(document, title, [header]) == {0}
        assert pages_under(document, rows[0], [header]) == set()
        assert pages[k][1] - pages[k][0] + header[1] - header[0] <= HEIGHT
