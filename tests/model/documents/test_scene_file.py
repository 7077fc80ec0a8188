import base64
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdviz import InputError
from gdviz.model.base.settings import Record, fields_of
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples, opening_document
from gdviz.model.documents.scene_file import (
    document_from,
    dumps,
    for_sharing,
    load,
    loads,
    values_of,
)
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.labs import LAB_TITLES, lab_named
from gdviz.model.labs.function import FunctionScene
from gdviz.model.optimize import OPTIMIZERS, SCHEDULES, Limits, Method
from gdviz.model.tables import Table

FORMAT_1 = Path(__file__).parents[2] / "cases" / "format-1"
HEAD = 'format = 1\nlab = "surface"\n'
numbers = st.floats(allow_nan=False, allow_infinity=False)
methods = st.builds(
    Method,
    st.sampled_from([name for name, each in OPTIMIZERS.items() if each.uses_rate]),
    st.floats(1e-300, 1e300),
    schedule=st.sampled_from(list(SCHEDULES)),
)


def fitting(table, **problem):
    return Document.of("regression", lab_named("regression").scene(FitProblem(table, **problem)))


def leaves(record, prefix):
    for name, (kind, declared) in fields_of(type(record)).items():
        if isinstance(value := getattr(record, name), Record):
            yield from leaves(value, f"{prefix}.{name}")
        elif declared and declared.choices:
            yield f"{prefix}.{name}", st.sampled_from(list(declared.choices))
        elif kind in (bool, int, float, int | None, float | None):
            plain = st.booleans() if kind is bool else st.integers(0, 50) | st.floats(0, 1)
            yield f"{prefix}.{name}", plain | st.none()


@given(
    st.tuples(numbers, numbers),
    numbers,
    st.lists(methods, min_size=1, max_size=8),
    st.builds(Limits, st.floats(0, 1e9), st.integers(0, 10**7)),
    st.none() | st.tuples(*[numbers] * 4),
    st.text(),
)
def test_save_then_open_gives_an_equal_function_scene(start, a, runners, limits, box, note):
    scene = FunctionScene("α x² + \\frac{y}{2}", {"alpha": a}, start, False, limits, runners)
    document = Document.of("surface", scene).changed({"view.box": box, "note": note})
    assert loads(dumps(document)) == document


@pytest.mark.parametrize("lab", LAB_TITLES)
@settings(max_examples=25)
@given(data=st.data())
def test_save_then_open_keeps_any_setting_of_any_lab(lab, data):
    document = data.draw(st.sampled_from(list(examples(lab).values()))).document()
    choices = dict([*leaves(document.scene, "scene"), *leaves(document.view, "view")])
    for path in data.draw(st.lists(st.sampled_from(list(choices)), max_size=8)):
        try:
            document = document.changed({path: data.draw(choices[path])})
        except InputError:
            continue
    assert loads(dumps(document)) == document
    assert document_from(values_of(document)) == document


@settings(max_examples=50)
@given(st.dictionaries(st.text(min_size=1), st.tuples(*[numbers] * 9), min_size=2, max_size=4))
def test_save_then_open_gives_an_equal_table(columns):
    document = fitting(Table(columns))
    assert loads(dumps(document)) == document


@pytest.mark.parametrize("rows", [10_000, 10_001])
def test_columns_are_packed_above_ten_thousand_rows(rows):
    x = np.random.default_rng(0).normal(size=rows)
    document = fitting(Table({"x": x, "y": 2 * x}))
    text = dumps(document)
    saved = tomllib.loads(text)["scene"]["problem"]["table"]["x"]
    if rows > 10_000:
        saved = np.frombuffer(base64.b64decode(saved["packed"]), "<f8").tolist()
    assert saved == x.tolist()
    assert loads(text) == document


@pytest.mark.parametrize("problem", [{"features": ["a"]}, {"model": "k a^2"}, {"features": ["b"]}])
def test_a_shared_scene_holds_only_the_columns_in_use(problem):
    document = fitting(Table({"a": [1, 2, 4], "b": [5, 1, 2], "y": [1, 3, 9]}), **problem)
    assert for_sharing(document) == document  # as it came from a scene file
    document = document.changed({"scene.source.private": ("a", "b", "y")})
    shared = loads(dumps(for_sharing(document)))
    assert shared.scene.problem.table.names == (problem.get("features", "a")[0], "y")
    assert shared == for_sharing(document) == loads(dumps(for_sharing(shared)))
    assert shared.solve().runs[0].path.tolist() == document.solve().runs[0].path.tolist()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "format = 2"),
        (HEAD + "[scene\n", "line 3"),
        ("a = " + "[" * 9000, "not a scene file"),
        ("format = " + "9" * 5000, "not a scene file"),
        ('format = 99\nlab = "new"\nother = 1', "format = 99, from a newer gdviz"),
        ('format = "1"', "format must be a number"),
        ('format = 1\nlab = "os"', "In lab: There is no lab"),
        ('format = 1\nlab = "curve"', "lab must be “surface”"),
        (HEAD + "veiw = {}", "no key “veiw”. Did you mean view"),
        (HEAD + "scene = 3", "scene must be a set of named values"),
        (HEAD + "scene.limits.esp = 1", "no key “scene.limits.esp”. Did you mean eps"),
        (HEAD + "scene.runners = [{}, {lr = -1}]", "scene.runners.1.lr must be above 0"),
        (HEAD + "scene.runners = [{settings.rho = 0.5}]", "scene.runners.0.settings"),
        (HEAD + "scene = {formula = 'x^2 + (y', start = [1, 2]}", "In scene.formula:"),
        (HEAD + "scene.formula = '__import__(\"os\").getcwd()'", "In scene.formula:"),
        (HEAD + "scene.start = [1, 2, 3]", "In scene.start:"),
        (HEAD + "scene.start = [1, nan]", "scene.start.1 must be a finite number"),
        (HEAD + "view.box = [1, 2]", "view.box must be a list of 4"),
        (HEAD + "view.step = 1979-05-27", "view.step must be a number"),
        ("scene.problem.table = 'cars.csv'", "scene.problem.table must be"),
        ("scene.problem.table = {x = [1, 2], y = [1]}", "In scene.problem.table: Column “y”"),
        ("scene.problem.table = {x = [1, true], y = [1, 2]}", "scene.problem.table.x must be"),
        ("scene.problem.table.x.packed = 'AAA?'", "scene.problem.table.x are damaged"),
    ],
)
def test_a_mistake_is_named_by_its_key_or_line(text, complaint):
    if text.startswith("scene.problem"):
        text = HEAD.replace("surface", "regression") + text
    with pytest.raises(InputError, match=complaint):
        loads(text)


def test_files_as_editors_leave_them(tmp_path):
    path, document = tmp_path / "a.gdviz", opening_document("curve")
    path.write_text(dumps(document), encoding="utf-8-sig", newline="\r\n")
    assert load(path) == document
    path.write_bytes(b"format = 1\n\xff")
    with pytest.raises(InputError, match=r"a\.gdviz.*line 2 is not UTF-8"):
        load(path)
    with pytest.raises(InputError, match="There is no file"):
        load(tmp_path / "missing.gdviz")


def textbook_path(gradient, start, rate, steps):
    path = [np.array(start, dtype=float)]
    for step in range(steps):
        path.append(path[-1] - rate * gradient(path[-1], step))
    return path


X, Y = np.array([[1, 1, 1], [1, 2, 1], [2, 2, 1], [2, 3, 1]]), np.array([6, 8, 9, 11])
# The rows that seed 7 drew when format 1 was fixed. A scene's seed must go on meaning these.
BATCHES = [[0, 3], [2, 3], [1, 3], [0, 2], [0, 2]]


@pytest.mark.parametrize(
    ("lab", "gradient", "start", "rate"),
    [
        ("curve", lambda x, _: 2 * x + 2, [0.9], 0.01),
        ("surface", lambda x, _: x * (6, 4), [1.029, 1.6], 0.01),
        ("conditioning", lambda x, _: x * (144, 1), [1, 3], 2 / 145),
        ("regression", lambda x, _: X.T @ (X @ x - Y), [10.1, 15.1, -6.5], 0.01),
        (
            "minibatch",
            lambda x, t: 4 / 2 * X[BATCHES[t]].T @ (X @ x - Y)[BATCHES[t]],
            [0, 0, 0],
            0.005,
        ),
    ],
)
def test_format_1_files_keep_their_meaning(lab, gradient, start, rate):
    """These files are never to be edited: they stand for those that users have saved."""
    document = load(FORMAT_1 / f"{lab}.gdviz")
    assert (document.lab, document.view.step) == (lab, 3)
    path = document.solve().runs[0].path[:6]
    np.testing.assert_allclose(path, textbook_path(gradient, start, rate, 5), atol=1e-12)
