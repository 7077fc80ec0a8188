from dataclasses import replace

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import Generator
from gdviz.model.optimize import OPTIMIZERS, Method
from gdviz.model.tables import Table
from tests.fits import SQUARED_LOSSES

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(0, 0.05, (60, 3)) + RANDOM.normal(4, 1, (60, 1))  # Correlated above 0.99.
Y = X @ [3, -2, 1] + 5 + RANDOM.normal(0, 0.3, 60)
DESIGN = np.column_stack([X, np.ones(60)])
ANSWER = np.linalg.lstsq(DESIGN, Y)[0]
CORRELATED = FitProblem(Table({"u": X[:, 0], "v": X[:, 1], "w": X[:, 2], "y": Y}))
TIMES = np.linspace(0, 4, 30)
GROWTH = FitProblem(
    Table({"x": TIMES, "y": 2.5 * np.exp(0.7 * TIMES) + RANDOM.normal(0, 0.3, 30)}),
    model="a exp(b x)",
)


def example(name):
    return examples("regression")[name].document().scene


def values(named):
    return np.array(list(named.values()))


def by_the_book(loss, residuals, design):
    n, length, pull = len(residuals), np.linalg.norm(residuals), -design.T @ residuals
    return {
        "mse": (length**2 / n, 2 * pull / n),
        "half-mse": (length**2 / 2 / n, pull / n),
        "sse": (length**2, 2 * pull),
        "half-sse": (length**2 / 2, pull),
        "rmse": (length / n**0.5, pull / (length * n**0.5)),
        "norm": (length, pull / length),
    }[loss]


def test_the_reference_example_to_eight_decimals():
    result = fit(example("reference").problem, example("reference").plan)
    assert result.run.path[-1] == pytest.approx([1.00000367, 1.99999949, 2.99999516], abs=5e-9)
    assert result.run.path[0].tolist() == [10.1, 15.1, -6.5]
    assert result.exact == pytest.approx({"x1": 1, "x2": 2, "intercept": 3})
    assert result.run.steps == 5000


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("scales", [(1, 1, 1, 1), (1e-9, 1, 1e9, 1e9), (1e9, 1e9, 1e-9, 1e-9)])
def test_defaults_reach_six_digits_at_any_scale(loss, scales):
    table = CORRELATED.table
    scaled = {name: table[name] * scale for name, scale in zip(table.names, scales, strict=True)}
    result = fit(FitProblem(Table(scaled), loss=loss))
    error = values(result.coefficients) * [*scales[:-1], 1] / scales[-1] - ANSWER
    standardised = np.append(error[:-1] * X.std(axis=0), error @ DESIGN.mean(axis=0)) / Y.std()
    assert np.abs(standardised).max() < 2e-7
    assert (result.run.status, result.run.kind, result.reached) == ("converged", "minimum", True)
    assert result.run.steps > 10_000


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("standardize", [True, False])
def test_the_run_is_in_the_datas_units(loss, standardize):
    problem = replace(CORRELATED, loss=loss, standardize=standardize)
    result = fit(problem, FitOptions(problem.named([0.1, 0.2, 0.3, 0.4]), max_steps=5))
    run, prepared = result.run, result.prepared
    assert run.path[0].tolist() == [0.1, 0.2, 0.3, 0.4]
    assert prepared.working.from_data(run.path) == pytest.approx(result.working_run.path)
    for units, each in (prepared.data, run), (prepared.working, result.working_run):
        objective = prepared.objective(units)
        assert objective.values(each.path) == pytest.approx(each.values)
        assert objective.gradient(prepared.solution.centre_in(units)) == pytest.approx(0, abs=1e-9)
    for step, point in enumerate(run.path):
        residuals = Y - DESIGN @ point
        value, gradient = by_the_book(loss, residuals, DESIGN)
        assert run.values[step] == pytest.approx(value)
        assert run.gradients[step] == pytest.approx(gradient)
        assert prepared.picture(prepared.data).value(point) == pytest.approx(value)
        assert result.score(step).rmse == pytest.approx(np.sqrt(np.mean(residuals**2)))
        assert result.score(step).r_squared == pytest.approx(1 - np.mean(residuals**2) / Y.var())


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
def test_a_nonlinear_loss_and_its_derivatives(loss):
    prepared = fit(replace(GROWTH, loss=loss), FitOptions(max_steps=0)).prepared
    objective, growth = prepared.objective(prepared.data), np.exp(0.5 * TIMES)
    jacobian = np.column_stack([growth, 2 * TIMES * growth])
    value, gradient = by_the_book(loss, GROWTH.table["y"] - 2 * growth, jacobian)
    assert objective.value([2, 0.5]) == pytest.approx(value)
    assert objective.gradient([2, 0.5]) == pytest.approx(gradient)
    nudges = 1e-6 * np.eye(2)
    ahead, behind = (objective.gradients([2, 0.5] + sign * nudges) for sign in (1, -1))
    assert objective.hessian([2, 0.5]) == pytest.approx((ahead - behind) / 2e-6, rel=1e-5)


def test_the_textbook_loop_matches_a_students_code():
    point = np.zeros(4)
    for _ in range(10_000):
        point = point + 0.01 * 2 / 60 * DESIGN.T @ (Y - DESIGN @ point)
    assert fit(replace(CORRELATED, textbook=True)).run.path[-1] == pytest.approx(point, rel=1e-9)


def test_curvature_is_that_of_the_columns_descended():
    raw = fit(replace(CORRELATED, standardize=False), FitOptions(max_steps=0))
    assert raw.curvature.kappa == pytest.approx(np.linalg.cond(DESIGN))
    assert raw.stable_rate == pytest.approx(60 / np.linalg.norm(DESIGN, 2) ** 2)
    standard = fit(CORRELATED, FitOptions(max_steps=0))
    eigenvalues = 2 * np.linalg.eigvalsh(np.corrcoef(X.T))
    assert standard.curvature.kappa_squared == pytest.approx(eigenvalues[-1] / eigenvalues[0])
    assert standard.run.method.lr == pytest.approx(1 / eigenvalues[-1])
    assert standard.run.limits.eps == pytest.approx(1e-7 * eigenvalues[0], rel=1e-9, abs=0)


def test_without_an_intercept_nothing_is_centred():
    result = fit(replace(CORRELATED, features=("u",), intercept=False))
    assert result.coefficients == pytest.approx({"u": X[:, 0] @ Y / (X[:, 0] @ X[:, 0])})


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_stopping_test_follows_the_scale_without_standardising(scale):
    table = Generator().table
    result = fit(FitProblem(Table({"x": table["x"], "y": table["y"] * scale}), standardize=False))
    expected = np.polyfit(table["x"], table["y"], 1) * scale
    assert values(result.coefficients) == pytest.approx(expected, rel=1e-6, abs=0)
    assert result.run.status == "converged"


def cure_for(result, word):
    suggestion = next(suggestion for suggestion in result.suggestions if word in suggestion.label)
    return fit(*result.following(suggestion))


def test_a_rate_just_too_large_has_diverged_though_finite():
    table = Table({"x": [12, 25, 31, 44, 58, 63], "y": [30, 52, 66, 90, 115, 128]})
    result = fit(FitProblem(table, standardize=False), FitOptions(max_steps=200).at_rate(5.6e-4))
    assert np.isfinite(result.run.values).all()
    assert result.run.status == "diverged"
    assert result.stable_rate == pytest.approx(5.4526e-4, abs=5e-9)
    assert "0.00054526" in result.run.message
    assert cure_for(result, "rate").run.values[-1] < result.run.values[0]
    assert cure_for(result, "Standardise").reached


def test_a_run_that_looks_settled_has_a_crawling_intercept():
    x = np.arange(1, 101)
    problem = FitProblem(Table({"x": x, "y": 0.75 * x + 5}), loss="half-mse", standardize=False)
    result = fit(problem, FitOptions(problem.named([1, 1]), max_steps=2000).at_rate(1e-5))
    assert values(result.coefficients) == pytest.approx([0.80945, 1.01682], abs=5e-6)
    assert result.run.status == "step-limit"
    assert "“intercept” is crawling" in result.message
    assert "13,745" in result.message
    assert cure_for(result, "Standardise").reached


@pytest.mark.parametrize(
    ("problem", "plan", "cause", "suggestion"),
    [
        (
            GROWTH,
            FitOptions({"a": 1, "b": 0}, max_steps=5000).at_rate(1e-4),
            "smaller than it need be",
            "rate",
        ),
        (GROWTH, FitOptions(eps=1e-3), "too loose", "Stop below"),
        (CORRELATED, FitOptions(eps=1e-3), "too loose", "Stop below"),
        (CORRELATED, FitOptions(max_steps=100), "condition number", "steps"),
        (FitProblem(), FitOptions(max_steps=5).at_rate(0.3), "more steps", "steps"),
        (FitProblem(), FitOptions().at_rate(1.0), "largest stable rate is 1.", "rate"),
        (FitProblem(), FitOptions().at_rate(1e6), "Diverged", "rate"),
        (FitProblem(Generator(noise=0).table, loss="rmse"), FitOptions(), "hop round it", "Square"),
        *(
            (
                FitProblem(
                    Generator(noise=0).table, loss="norm", standardize=False, textbook=plain
                ),
                FitOptions(eps=1e-9).at_rate(0.05),
                "hop round it",
                "Square",
            )
            for plain in (False, True)
        ),
        (FitProblem(), FitOptions(method=Method("adamw")), "Weight decay", "Switch"),
    ],
)
def test_each_fault_is_named_and_its_cure_works(problem, plan, cause, suggestion):
    result = fit(problem, plan)
    assert not result.reached
    assert cause in result.message
    assert cure_for(result, suggestion).reached


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_automatic_rates_bring_every_optimizer_close(optimizer):
    problem = replace(CORRELATED, features=("u",))
    result = fit(problem, FitOptions({"u": -3, "intercept": 20}, Method(optimizer)))
    assert values(result.coefficients) == pytest.approx(np.polyfit(X[:, 0], Y, 1), rel=0.03)
    assert result.reached or "has not reached" in result.message


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("start", [{"a": 1, "b": 0}, {}])
def test_exponential_growth_is_fitted_with_defaults(loss, start):
    result = fit(replace(GROWTH, loss=loss), FitOptions(start))
    assert result.coefficients == pytest.approx(result.exact, rel=1e-6)
    assert result.exact == pytest.approx({"a": 2.5, "b": 0.7}, rel=0.03)


@pytest.mark.parametrize(("a", "b", "reach"), [(3e9, 2e-3, 1000), (4e-9, -3e6, 1e-6), (5, -1, 5)])
def test_exponentials_of_any_scale_need_no_start(a, b, reach):
    x = np.linspace(0, reach, 25)
    result = fit(FitProblem(Table({"x": x, "y": a * np.exp(b * x)}), model="a exp(b x)"))
    assert result.coefficients == pytest.approx({"a": a, "b": b}, rel=1e-5, abs=0)


def test_the_start_decides_which_minimum_a_wave_finds():
    problem = example("several-minima").problem
    poor, good = fit(problem, example("several-minima").plan), fit(problem, FitOptions({"b": 1.3}))
    assert poor.run.kind == good.run.kind == "minimum"
    assert good.coefficients == pytest.approx({"a": 2, "b": 1.5}, rel=0.05)
    assert poor.score().loss > 10 * good.score().loss


def test_standardising_turns_the_valley_into_a_bowl():
    built_in = example("badly-scaled")
    result = fit(built_in.problem, built_in.plan)
    assert result.curvature.kappa_squared > 1e5
    assert cure_for(result, "Standardise").curvature.kappa == pytest.approx(1)


def test_a_new_start_reuses_the_landscape():
    first, second = (fit(FitProblem(), FitOptions({"x": x})).prepared for x in (0, 1))
    assert first.picture(first.data) is second.picture(second.data)


def test_a_nonlinear_picture_of_a_big_table_is_close_and_says_so():
    result = fit(FitProblem(Generator(5000).table, model="a exp(b x)"), FitOptions(max_steps=0))
    prepared = result.prepared
    whole, drawn = prepared.objective(prepared.data), prepared.picture(prepared.data)
    assert drawn.value([1, 0.1]) == pytest.approx(whole.value([1, 0.1]), rel=0.15)
    assert any("sample of 300 rows" in note for note in result.notes)


def test_the_generator_is_seeded_and_outliers_move_only_their_rows():
    plain, wild = Generator(50).table, Generator(50, outliers=3).table
    assert plain == Generator(50).table != Generator(50, seed=1).table
    assert (wild["y"] != plain["y"]).sum() == 3


def test_a_start_of_the_wrong_length_lists_the_coefficients():
    with pytest.raises(InputError, match="x, intercept"):
        FitProblem().named([1, 2, 3])


SHAPES = {
    "a exp(b x) + c": lambda x: 5 * np.exp(-0.5 * x) + 2,
    "a x / (b + x)": lambda x: 200 * x / (3 + x),
    "L / (1 + exp(-k (x - m)))": lambda x: 10 / (1 + np.exp(-1.2 * (x - 5))),
    "a x^b": lambda x: 3 * x**1.5,
    "a exp(-(x - m)^2 / (2 s^2))": lambda x: 4 * np.exp(-((x - 4) ** 2) / 2),
    "a ln(x + b)": lambda x: 3 * np.log(x + 2),
    "a sin(b x)": lambda x: 2 * np.sin(1.1 * x),
    "a (1 - exp(-b x))": lambda x: 240 * (1 - np.exp(-0.04 * x)),
}


@pytest.mark.parametrize("model", SHAPES)
def test_common_curves_are_recovered_with_no_start(model):
    x = np.linspace(0.1, 10, 40)
    result = fit(FitProblem(Table({"x": x, "y": SHAPES[model](x)}), model=model))
    between = x + 0.1
    curve = result.problem.definition.predict(result.point(-1), [between], len(between))
    assert curve == pytest.approx(SHAPES[model](between), abs=1e-3)
    assert result.reached


def test_leaving_the_models_domain_is_reported_in_the_datas_units():
    problem = FitProblem(
        Table({"x": TIMES, "y": 100 * np.sqrt(TIMES + 0.01)}), model="a sqrt(x + b)"
    )
    result = fit(problem, FitOptions({"a": 100, "b": 1}).at_rate(5))
    assert result.run.status == "undefined"
    assert result.coefficients["b"] < 0
    assert f"{result.coefficients['b']:.4g}" in result.message
    assert cure_for(result, "rate").run.status != "undefined"


def test_the_factorisation_can_be_cancelled_and_leaves_nothing_behind():
    def cancel(share):
        raise TimeoutError

    problem = FitProblem(Generator(17, seed=99).table)
    with pytest.raises(TimeoutError):
        fit(problem, progress=cancel)
    assert fit(problem).reached


YEARS = np.arange(1990.0, 2021)
OVER_YEARS = {
    "a exp(b x)": {"a": 1e-40, "b": 0.05},
    "a exp(b x) + c": {"a": 1e50, "b": -0.055, "c": 300},
    "a 2^(x/b)": {"a": 1e-295, "b": 2},
    "a (1 + r)^x": {"a": 1e-57, "r": 0.07},
    "a x^b": {"a": 1e-60, "b": 19},
    "exp(a + b x)": {"a": -100, "b": 0.05},
    "1/(1 + exp(-(a + b x)))": {"a": -601, "b": 0.3},
    "L/(1 + a exp(-b x))": {"L": 50, "a": 1e174, "b": 0.2},
    "a + b x + c x^2 + d x^3": {"a": -8.1e6, "b": 12120, "c": -6.03, "d": 0.001},
}


def over_years(model, **settings):
    blank = FitProblem(Table({"x": YEARS, "y": YEARS}), model=model, **settings)
    truth = np.array([OVER_YEARS[model][name] for name in blank.names])
    return replace(blank, table=Table({"x": YEARS, "y": blank.design.predictions(truth)}))


@pytest.mark.parametrize("model", OVER_YEARS)
def test_curves_over_calendar_years_are_fitted_with_defaults(model):
    result = fit(over_years(model))
    assert result.reached
    assert result.exact == pytest.approx(OVER_YEARS[model], rel=1e-7, abs=0)
    assert result.coefficients == pytest.approx(OVER_YEARS[model], rel=1e-3, abs=0)


@pytest.mark.parametrize("model", OVER_YEARS)
def test_without_standardising_years_get_the_right_answer_and_the_cure(model):
    problem = over_years(model, standardize=False)
    table = problem.table.with_row_changed(30, {"y": 1.02 * problem.table["y"][30]})
    result = fit(replace(problem, table=table))
    assert not result.reached
    assert cure_for(result, "Standardise").coefficients == pytest.approx(result.exact, rel=1e-3)


def test_a_centred_run_is_in_the_datas_units():
    problem = over_years("a exp(b x)")
    result = fit(problem, FitOptions({"a": 1, "b": 0}))
    assert result.reached
    for step in 0, 1, 5:
        a, b = result.run.path[step]
        growth = np.exp(b * YEARS)
        jacobian = np.column_stack([growth, a * YEARS * growth])
        value, gradient = by_the_book("mse", problem.table["y"] - a * growth, jacobian)
        assert result.run.values[step] == pytest.approx(value)
        assert result.run.gradients[step] == pytest.approx(gradient)


def test_an_answer_that_no_float_holds_is_refused_with_the_cure():
    table = Table({"x": YEARS, "y": np.exp(0.45 * (YEARS - 2000))})
    with pytest.raises(InputError, match="nearer origin"):
        fit(FitProblem(table, model="a exp(b x)"))
    assert fit(FitProblem(table, model="a exp(b (x - 2000))")).exact["b"] == pytest.approx(0.45)


def test_a_nonlinear_model_may_have_more_coefficients_than_rows():
    result = fit(FitProblem(Table({"x": [1, 2], "y": [3, 5]}), model="a exp(b x) + c"))
    assert result.exact_score.rmse < 1e-12
    assert "not unique" in result.notes[-1]
