from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import CLASS_SAMPLES, Generator
from gdviz.model.fitting.scores import confusion


def problem_of(name, **settings):
    sample = CLASS_SAMPLES[name]
    return FitProblem(sample.make(sample.generator), loss="log", **settings)


@pytest.mark.parametrize("name", CLASS_SAMPLES)
def test_a_built_in_set_is_seeded_and_grows_by_adding_rows(name):
    sample = CLASS_SAMPLES[name]
    few, many = (sample.make(replace(sample.generator, rows=rows)) for rows in (20, 200))
    assert (few["x2"] == many["x2"][:20]).all()
    assert many != sample.make(replace(sample.generator, seed=1))
    assert fit(problem_of(name)).prepared.separable == (name == "separable")


@pytest.mark.parametrize(("name", "degree"), [("circles", 2), ("xor", 2), ("moons", 3)])
def test_curved_sets_need_a_degree(name, degree):
    straight, curved = (fit(problem_of(name, degree=each, l2=1e-3)) for each in (1, degree))
    assert straight.score().accuracy < 0.92 < curved.score().accuracy


def test_the_confusion_matrix():
    result = fit(problem := problem_of("three-classes", validation=0.3))
    table, held = problem.table, problem.validation_rows
    scores = result.point(-1).reshape(3, 3) @ [table["x1"], table["x2"], np.ones(200)]
    expected = confusion_matrix(table["class"][held], scores.argmax(axis=0)[held])
    assert (confusion(problem, result.point(-1), held) == expected).all()
    assert result.score().validation_accuracy == expected.trace() / 60


@pytest.mark.parametrize("penalty", [{"l2": 1e-5}, {"l1": 1e-5}])
def test_a_valley_too_long_for_plain_descent_gets_a_cure_that_works(penalty):
    problem = FitProblem(Generator(30).table, degree=7, **penalty)
    result = fit(problem, FitOptions(automatic_optimizer=False))
    assert not result.reached
    assert fit(*result.following(result.suggestions[0])).reached


def test_the_search_for_the_optimum_can_be_cancelled():
    calls = []

    def cancel(share):
        calls.append(share)
        if len(calls) > 4:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        fit(problem_of("clouds", l2=0.123), progress=cancel)
    assert fit(problem_of("clouds", l2=0.123)).reached


def test_a_model_that_overflows_has_probabilities_without_a_warning():
    found = problem_of("clouds").classes.probabilities(np.array([-np.inf, 0.0, np.inf]))
    assert found[:2].tolist() == [[1, 0], [0.5, 0.5]]
