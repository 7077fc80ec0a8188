import copy
import pickle

import numpy as np
import pytest

import gdviz
from gdviz.api import drawing
from gdviz.api.outcome import Descent
from gdviz.export.options import Options
from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES
from gdviz.model.tables import Table
from tests.api.closures import in_child

DATA = {"x": [2000, 2001, 2002, 2003, 2004], "y": [1, 3, 5, 8, 13]}
RESULTS = {
    "run": lambda: gdviz.descend("x^2 + 2y^2", (1, 1), optimizer="newton"),
    "rule": lambda: gdviz.descend("x^2", 1, rule="x = x - lr g"),
    "study": lambda: gdviz.conditioning(matrix=[[1, 2], [3, 4]], b=[1, 0], momentum=True),
    "line": lambda: gdviz.fit(DATA),
    "centred model": lambda: gdviz.fit(DATA, model="exp(a + b x)"),
    "kinked model": lambda: gdviz.fit(DATA, model="a max(x - 2001, 0) + if(x > 2002, |b|, 1)"),
    "batches": lambda: gdviz.fit(DATA, batch=2, max_steps=50),
    "classes": lambda: gdviz.fit(DATA, loss="log", l1=0.1, batch=2, max_steps=50),
    "model in batches": lambda: gdviz.fit(DATA, model="exp(a + b x)", batch=2, max_steps=50),
}


def again(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_comes_back_whole(name):
    result = RESULTS[name]()
    for twin in again(result), copy.deepcopy(result):
        assert str(twin) == str(result)
        np.testing.assert_equal(twin.as_dict(), result.as_dict())
    assert drawing.still(twin._document, twin._result, Options(size=(320, 200), plot="all"))


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_example_evaluates_as_before(lab):
    for example in examples(lab).values():
        result = example.document().solve()
        twin, points = again(Descent(example.document(), result))._result, result.runs[0].path[:3]
        np.testing.assert_equal(twin.objective.evaluate(points), result.objective.evaluate(points))


def test_a_model_is_not_simplified_on_the_way():
    fit = gdviz.fit(DATA, model="a sqrt(x)^2 + exp(ln(b)) + max(x, 1, 2) + if(x > 1, 1, 1/x)")
    typed, unpickled = (each._result.scene.problem.definition for each in (fit, again(fit)))
    assert unpickled.formula.expression == typed.formula.expression


def test_a_table_hashes_in_another_process_like_one_made_there():
    table = Table(DATA)
    hash(table)
    assert in_child(hash, table) == in_child(hash, Table(DATA))


def test_the_other_results_and_errors():
    many = again(gdviz.descend_many("(x - 3)^2", [1, 2]))
    assert many.ends.round(3).tolist() == [[3], [3]]
    assert again(gdviz.descend("x^2", 1, lr=0.25).compare([1, 0.5, 0.25])).matches
    assert again(gdviz.batch_moments([(1, 2), (3, 4)], k=1)).mean.tolist() == [2, 3]
    error = again(gdviz.InputError("wrong", (1, 2)))
    assert (error.message, error.span) == ("wrong", (1, 2))
