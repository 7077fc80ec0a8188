import json
import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz import InputError
from gdviz.cli import main
from gdviz.model.analysis.conditioning.plane import SingularPlane
from gdviz.model.analysis.conditioning.problem import typed_problem, valley
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.documents.document import Document
from gdviz.model.labs.conditioning import ConditioningScene
from gdviz.model.optimize import SCHEDULES, rate_factors


@pytest.mark.parametrize(
    ("kappa", "eta", "rho", "left"),
    [(1, 1, 0, 0), (3, 0.2, 0.8, 1.42725e-5), (12, 0.0137931, 0.986207, 0.499346)],
)
def test_the_reference_table(kappa, eta, rho, left):
    study = gdviz.conditioning(kappa=kappa, steps=50)
    path = study.run.path
    assert (study.kappa, study.kappa_squared) == (kappa, kappa**2)
    assert (study.eta, study.rho) == pytest.approx((eta, rho), rel=5e-6, abs=0)
    ratios = np.linalg.norm(path[-1]) / np.linalg.norm(path[0]), study.measured, study.predicted
    assert ratios == pytest.approx((left,) * 3, rel=5e-6, abs=0)
    assert study.run.steps == (1 if kappa == 1 else 50)


def test_the_steep_coordinate_flips_and_the_shallow_one_creeps():
    path = gdviz.conditioning(kappa=3, steps=3, start=(1, 1)).run.path
    assert path == pytest.approx(np.array([[1, 1], [-0.8, 0.8], [0.64, 0.64], [-0.512, 0.512]]))


@given(
    seed=st.integers(0, 2**32),
    shape=st.tuples(st.integers(1, 7), st.integers(1, 5), st.integers(1, 5)),
    share=st.floats(0.01, 1.15),
    scale=st.sampled_from([1e-8, 1, 1e8]),
    schedule=st.sampled_from(list(SCHEDULES)),
)
def test_the_engine_follows_the_closed_form(seed, shape, share, scale, schedule):
    (rows, columns, inner), steps, random = shape, 30, np.random.default_rng(seed)
    matrix = scale * random.normal(size=(rows, inner)) @ random.normal(size=(inner, columns))
    b, start = scale * random.normal(size=rows), random.normal(size=columns)
    eta = share * 2 / np.linalg.norm(matrix, 2) ** 2
    study = gdviz.conditioning(
        matrix=matrix, b=b, start=start, eta=eta, steps=steps, schedule=schedule
    )

    solution = start + np.linalg.pinv(matrix, 1e-12) @ (b - matrix @ start)
    errors = [start - solution]
    for rate in eta * rate_factors(schedule, steps, 0, steps):
        errors.append((np.eye(columns) - rate * matrix.T @ matrix) @ errors[-1])
    expected, path = solution + errors, study.run.path
    assert path == pytest.approx(expected[: len(path)], abs=1e-8 * np.abs(errors).max())
    assert study.rank == min(shape)
    assert study.solution == pytest.approx(solution, rel=1e-7, abs=1e-9)
    loss = np.sum((matrix @ start - b) ** 2) / 2
    assert study.run.values[0] == pytest.approx(loss, rel=1e-8, abs=0)
    ratio = np.linalg.norm(errors[-1]) / np.linalg.norm(errors[0])
    assert (study.predicted, study.measured) == pytest.approx((ratio, ratio), rel=1e-6, abs=1e-9)
    if schedule == "constant":
        assert study.measured <= study.rho**steps * (1 + 1e-9) + 1e-9
        assert (study.rho < 1) == (share < 1) or math.isclose(share, 1)


@given(st.floats(1.01, 1e3), st.floats(0.01, 1.2))
def test_no_step_size_beats_the_best(kappa, share):
    spectrum = Spectrum((kappa, (kappa + 1) / 2, 1.0))
    eta = share * 2 / kappa**2
    assert spectrum.rho(eta) >= spectrum.rho(spectrum.best_eta) - 1e-15
    assert math.exp(spectrum.log_rho(eta)) == pytest.approx(spectrum.rho(eta))


@pytest.mark.parametrize("kappa", [3, 12, 100, 10**6])
def test_the_steps_needed_are_exact_even_with_rho_next_to_one(kappa):
    with localcontext(prec=50):
        rho = Decimal(kappa**2 - 1) / (kappa**2 + 1)
        expected = math.ceil(Decimal("1e-6").ln() / rho.ln())
    assert gdviz.conditioning(kappa).steps_needed == expected


def test_an_accuracy_met_exactly_takes_no_further_step():
    assert gdviz.conditioning(1, eta=0.5, accuracy=2**-29).steps_needed == 29
    assert gdviz.conditioning(1).steps_needed == 1


def test_ratios_next_to_one_are_shown_by_their_gap():
    study = gdviz.conditioning(kappa=1e6)
    assert study.run.status == "step-limit"
    assert "1 − 2e-12" in str(study)
    assert str(study).count("1 − 1e-10") == 3


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"kappa": 1}, "One step"),
        ({"kappa": 1, "angle": 30}, "One step"),
        ({"matrix": [[0.6, 0.8], [-0.8, 0.6]], "b": [1, 2]}, "One step"),
        ({"kappa": 2, "eta": 0.5}, "flips for ever"),
        ({"kappa": 2, "eta": 0.6}, "Diverging"),
        ({"kappa": 2, "eta": 0.6, "start": (0, 1)}, "grows at every step"),
        ({"kappa": 2, "eta": 1e6}, "overflow"),
        ({"kappa": 2, "eta": 0.1}, "ρ = 0.9; η* gives 0.6"),
        ({"kappa": 2, "eta": 0.6, "schedule": "cosine"}, "as predicted"),
        ({"kappa": 1.5, "steps": 2000}, "as predicted"),
        ({"matrix": "3 1; 1 2", "b": "1 0.1", "steps": 400, "start": (5, 5)}, "At step 400"),
        ({"start": (0, 0)}, "already a solution"),
        ({"steps": 0}, "No step"),
    ],
)
def test_the_verdict(keywords, words):
    assert words in gdviz.conditioning(**keywords).run.message


def test_a_rank_deficient_matrix_ends_at_the_solution_nearest_the_start():
    study = gdviz.conditioning(matrix=[[1, 1], [1, 1]], b=[1, 3], start=(3, 0))
    assert study.run.path[-1] == pytest.approx([2.5, -0.5])
    assert (study.rank, study.residual) == (1, pytest.approx(math.sqrt(2)))
    assert "rank-deficient" in str(study)
    assert "outside A’s range" in str(study)


@pytest.mark.parametrize("small", [1e-3, 1e-7, 1e-10])
def test_only_a_true_residual_is_put_outside_the_range(small):
    matrix = np.array([[1, 1], [1, 1 + small], [1, 1 - small]])
    assert gdviz.conditioning(matrix=matrix, b=matrix @ (5, -5)).residual == 0
    assert gdviz.conditioning(matrix=matrix, b=(2, -1, -1)).residual == pytest.approx(6**0.5)


def test_tuned_momentum_overshoots_and_then_wins():
    study = gdviz.conditioning(kappa=12, momentum=True, start=(1, 1))
    steps, rate = np.arange(51), 11 / 13
    steep = study.momentum_run.path[:, 0]
    assert study.momentum_rate == pytest.approx(rate)
    assert steep == pytest.approx((1 + steps * (1 + rate)) * (-rate) ** steps)
    assert Spectrum((12, 1)).overshoot == pytest.approx(np.abs(steep).max())
    assert np.abs(steep).max() == pytest.approx(4.4, abs=0.05)


def test_momentum_is_offered_enough_steps_to_win():
    document = Document.of("conditioning", ConditioningScene(kappa=100, momentum=True))
    assert document.solve().study.momentum.ratio(50) > 1
    (suggestion,) = document.solve().suggestions()
    after = document.changed(suggestion.changes).solve()
    assert after.study.momentum.ratio(after.steps) < after.study.plain.ratio(after.steps) / 100
    assert not after.suggestions()


def test_the_steps_needed_with_momentum_are_the_engines():
    run = gdviz.conditioning(kappa=12, momentum=True, start=(1, 0), steps=200).momentum_run
    measured = int(np.argmax(np.abs(run.path[:, 0]) <= 1e-6))
    assert Spectrum((12, 1)).momentum_steps_needed(1e-6) == measured


@pytest.mark.parametrize(
    "problem",
    [valley(1, 0), valley(12, 30), valley(1e6, -10), typed_problem("1 2; 2 4", "1 0")],
)
def test_contours_lie_on_their_levels(problem):
    contours = SingularPlane(problem, aligned=False).contours((-2, 3, -1, 2))
    for level, band in zip(contours.levels, contours.bands[1:], strict=True):
        ring = band[: np.isnan(band[:, 0]).argmax()]
        seen = ring[((ring > (-2, -1)) & (ring < (3, 2))).all(axis=1)]
        losses = ((seen @ problem.matrix.T - problem.b) ** 2).sum(axis=1) / 2
        assert losses - problem.residual**2 / 2 == pytest.approx(level, rel=1e-6)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"kappa": 0.5}, "at least 1"),
        ({"kappa": 1e7}, "at most"),
        ({"kappa": math.nan}, "finite"),
        ({"steps": -1}, "at least 0"),
        ({"eta": 0}, "eta"),
        ({"start": (1, 2, 3)}, "one number for each column"),
        ({"b": [1, 2]}, "needs a matrix"),
        ({"kappa": 2, "matrix": [[1]]}, "its own κ"),
        ({"matrix": [[0, 0], [0, 0]]}, "all zeros"),
        ({"matrix": [[1, 2], [3]]}, "equal length"),
        ({"matrix": [[1, math.inf]]}, "not a number"),
        ({"matrix": []}, "no numbers"),
        ({"matrix": np.ones((201, 2))}, "too large"),
        ({"matrix": np.ones((2, 2, 2))}, "two dimensions"),
        ({"matrix": [[1e200]]}, "Rescale A"),
        ({"matrix": np.eye(2), "b": [1, 2, 3]}, "one number for each row"),
        ({"matrix": np.eye(50), "steps": 10**6}, "at most 100000"),
        ({"compared": ()}, "from 1 to 6"),
        ({"kapa": 3}, "Did you mean kappa"),
    ],
)
def test_bad_input_is_named(keywords, cause):
    with pytest.raises(InputError, match=cause):
        gdviz.conditioning(**keywords)


def test_the_command_line(capsys):
    assert main(["conditioning", "--kappa", "3", "--start", "-1,2", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["eta"], printed["rho"]) == (0.2, 0.8)
    assert printed["run"]["path"][1] == pytest.approx([0.8, 1.6])
    assert main(["conditioning", "--matrix", "-2 0; 0 1", "--b", "-4 3"]) == 0
    assert "θ* = (2, 3)" in capsys.readouterr().out
    assert main(["conditioning", "--matrix", "1 2; 3"]) == 2
    assert "differ in length" in capsys.readouterr().err
