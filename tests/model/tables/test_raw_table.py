import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import read_text

SHEET = read_text("id,Name,a,b,c\n1,p,1,NA,5\n2,q,2,4,?\n3,,3,9,7\n4,s,5,1,8\n")


@pytest.mark.parametrize(
    ("given", "target", "features", "dropped"),
    [
        ({}, "c", ("a", "b"), 2),
        ({"target": "a"}, "a", ("b", "c"), 2),
        ({"target": 3, "features": [2]}, "b", ("a",), 1),
        ({"target": "3", "features": "A"}, "b", ("a",), 1),
        ({"features": ["c", "id"]}, "b", ("c", "id"), 2),
        ({"target": "a", "features": ()}, "a", (), 0),
    ],
)
def test_choosing_columns(given, target, features, dropped):
    selection = SHEET.select(**given)
    assert (selection.target, selection.features) == (target, features)
    assert selection.table.names == (*features, target)
    assert (selection.dropped, selection.table.rows) == (dropped, 4 - dropped)


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("No.,a,y\n1,5,2\n2,3,4\n", ("a",)),
        ("a,y,id\n5,2,1\n3,4,2\n", ("a",)),
        ("id,y\n1,2\n2,4\n", ("id",)),
        ("day,a,y\n1,5,2\n2,3,4\n", ("day", "a")),
        ("date,a,y\n45306,5,2\n45309,3,4\n", ("a",)),
        ("date,y\n45306,2\n45309,4\n", ("date",)),
        ("index,a,y\n100,5,2\n104,3,4\n", ("index", "a")),
    ],
)
def test_a_counter_is_left_out_only_if_index_like_and_another_feature_remains(text, features):
    assert read_text(text).choose() == ("y", features)


def test_a_stray_word_matters_only_in_a_column_in_use():
    sheet = read_text("a,b,y\n1,oops,2\n3,4,5\n6,7,8\n")
    assert sheet.usable_names == ("a", "b", "y")
    assert sheet.select(features=["a"]).table["a"].tolist() == [1, 3, 6]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"target": "nam"}, "no column “nam”"),
        ({"target": 5}, "from 0 to 4"),
        ({"target": 1.5}, "no column “1.5”"),
        ({"target": "a", "features": ["a"]}, "both the target and a feature"),
        ({"features": ["id", "a", "b", "c"]}, "left to be the target"),
    ],
)
def test_bad_choices(given, cause):
    with pytest.raises(InputError, match=cause):
        SHEET.select(**given)
