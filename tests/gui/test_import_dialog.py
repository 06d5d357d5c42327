"""The preview that asks whether rows are drawings or a table."""

from pathlib import Path

import numpy as np


def test_bits_that_could_be_one_drawing_can_be_opened_as_a_table(app, digits):
    np.savetxt("bits.csv", digits.patterns[2], "%d", ",")

    def choose_the_table(dialog):
        app.until(dialog.ok.isEnabled)
        assert dialog.outcome.text() == "Read as 1 drawing of 5×6."
        app.choose(dialog.choices["size"], "none")
        app.until(dialog.rows.isVisible)
        assert (dialog.rows.model().rowCount(), dialog.rows.model().columnCount()) == (6, 5)
        assert not dialog.choices["ink"].isVisible()
        app.click(dialog.ok)

    with app.answering(choose_the_table):
        app.window.files.open([Path("bits.csv")])
    assert app.project.table_source.table.numbers.tolist() == digits.patterns[2].tolist()
