import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import Table

TABLE = Table({"x": [1, 2, 3], "y": [4, 5, 6]})


def test_tables_are_equal_by_names_and_values():
    same = Table({"x": np.arange(1.0, 4.0), "y": (4, 5, 6)})
    assert (same, hash(same)) == (TABLE, hash(TABLE))
    assert Table({"x": [1, 2, 3], "z": [4, 5, 6]}) != TABLE
    assert Table({"x": [1, 2, 3], "y": [4, 5, 7]}) != TABLE


def test_nothing_can_change_a_table():
    values = np.array([1.0, 2.0])
    table = Table({"x": values})
    values[0] = 9
    assert table["x"].tolist() == [1, 2]
    with pytest.raises(ValueError, match="read-only"):
        table["x"][0] = 9


def test_edits_make_copies():
    assert TABLE.with_row_changed(1, {"y": 9}) == Table({"x": [1, 2, 3], "y": [4, 9, 6]})
    assert TABLE.with_row_added({"y": 8, "x": 7}) == Table({"x": [1, 2, 3, 7], "y": [4, 5, 6, 8]})
    assert TABLE.with_row_removed(0) == Table({"x": [2, 3], "y": [5, 6]})
    assert TABLE["y"].tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: Table({}), "at least one named column"),
        (lambda: Table({"x": []}), "at least one row"),
        (lambda: Table({"x": [1, np.nan]}), "no finite number in row 2"),
        (lambda: Table({"x": ["a"]}), "list of numbers"),
        (lambda: Table({"x": [1j]}), "list of numbers"),
        (lambda: Table({"x": [[1], [2, 3]]}), "list of numbers"),
        (lambda: Table({"x": [1], "y": [1, 2]}), "“y” has 2 values"),
        (lambda: TABLE["z"], "no column “z”"),
        (lambda: TABLE.with_row_removed(3), "no row 3"),
        (lambda: TABLE.with_row_added({"x": 1}), "each of: x, y"),
        (lambda: TABLE.with_row_changed(0, {"x": np.inf}), "no finite number"),
    ],
)
def test_bad_input_names_its_cause(action, cause):
    with pytest.raises(InputError, match=cause):
        action()
