import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.corpus.tabbed import Lines


@given(st.text("ab\t\t\n é語\ufeff", max_size=60), st.integers(0, 4), st.integers(1, 3))
def test_cells_are_those_that_split_gives(text, column, step):
    rows = [line.strip(" \t\ufeff").split("\t") for line in text.split("\n")]
    lines = Lines.of(text).only(np.arange(len(rows)) % step == 0)
    assert lines.widths.tolist() == [len(row) for row in rows[::step]]
    expected = ["".join(row[column : column + 1]) for row in rows[::step]]
    assert lines.column(column).to_pylist() == expected
