from dataclasses import replace

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.fit import fit, full_batch
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import Generator
from gdviz.model.fitting.sampling.experiment import experiment
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching, draw_batches
from gdviz.model.fitting.stochastic import batch_step, many_runs, recent_draws
from gdviz.model.optimize import Method
from gdviz.model.tables import read
from tests.fits import SQUARED_LOSSES

TABLE = Generator(11).table
X, Y = TABLE["x"], TABLE["y"]


def residuals_and_jacobian(model, point):
    if not model:
        return Y - point[0] * X - point[1], np.column_stack([X, np.ones_like(X)])
    growth = np.exp(point[1] * X)
    return Y - point[0] * growth, np.column_stack([growth, point[0] * X * growth])


def batch_loss(loss, model, point, rows, divisor):
    residuals, jacobian = residuals_and_jacobian(model, point)
    weight = {"half-mse": 0.5, "sse": 11, "half-sse": 5.5, "norm": 11}.get(loss, 1) / divisor
    value = weight * residuals[rows] @ residuals[rows]
    gradient = -2 * weight * jacobian[rows].T @ residuals[rows]
    if loss in ("rmse", "norm") and value:
        return value**0.5, gradient / (2 * value**0.5)
    return value, gradient


@pytest.mark.parametrize("model", ["", "a exp(b x)"])
@pytest.mark.parametrize("loss", SQUARED_LOSSES)
@pytest.mark.parametrize("sampler", SAMPLERS)
def test_sgd_matches_a_plain_loop_over_the_public_draws(sampler, loss, model):
    problem = FitProblem(TABLE, model=model, loss=loss, textbook=True)
    plan = FitOptions(problem.named([1, 0.2]), Method(lr=1e-4), max_steps=25)
    result = fit(problem, plan, Batching(2, sampler, seed=5))
    point, batches = np.array([1, 0.2]), draw_batches(11, 2, sampler, 25, seed=5)
    for step, rows in enumerate(batches):
        divisor = 2 if sampler == "bernoulli" else max(len(rows), 1)
        value, gradient = batch_loss(loss, model, point, rows, divisor)
        full_value, full_gradient = batch_loss(loss, model, point, np.arange(11), 11)
        shown = batch_step(result, step, result.prepared.data)
        assert result.run.path[step] == pytest.approx(point)
        assert result.run.values[step] == pytest.approx(full_value)
        assert shown.rows.tolist() == rows.tolist()
        assert [*shown.gradient, *shown.full_gradient] == pytest.approx([*gradient, *full_gradient])
        assert shown.loss.value(point) == pytest.approx(value)
        point = point - 1e-4 * gradient
    assert result.rows_read[-1] == sum(map(len, batches))
    assert np.concatenate(recent_draws(result, 24, 3)).tolist() == [*np.concatenate(batches[22:])]


@pytest.mark.parametrize("model", ["", "a exp(b x)"])
@pytest.mark.parametrize("size", [1, 40, 4500])
def test_a_batchs_own_loss_has_the_gradient_used_in_either_units(model, size):
    problem = FitProblem(Generator(100_000 if size < 99 else 5000).table, model=model)
    result = fit(problem, FitOptions(max_steps=3), Batching(size))
    for units in result.prepared.data, result.prepared.working:
        shown = batch_step(result, 0, units)
        if model and size > 300:
            gradients = result.prepared.row_gradients(shown.point, units).gradients
            assert gradients[shown.rows].mean(axis=0) == pytest.approx(shown.gradient)
        else:
            assert shown.loss.gradient(shown.point) == pytest.approx(shown.gradient)


@pytest.mark.parametrize("sampler", SAMPLERS)
@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam"])
def test_single_rows_are_stable_on_the_penguins(shared_cases, sampler, optimizer):
    problem = FitProblem().on(read(shared_cases / "tables" / "penguins.csv").select("body_mass_g"))
    for seed in range(5):
        result = fit(problem, FitOptions(method=Method(optimizer)), Batching(1, sampler, seed))
        assert result.run.status == "step-limit"
        assert "hovering near the minimum" in result.message
        assert result.run.values[-200:].mean() < 1.5 * result.exact_score.loss


def test_the_rate_allows_for_the_sharpest_row():
    lengths = ((X - X.mean()) / X.std()) ** 2 + 1
    rate = fit(FitProblem(TABLE), batching=Batching(3)).run.method.lr
    assert rate == pytest.approx(1 / (2 + 2 * lengths.max() / 3))


def test_decay_removes_the_noise_floor():
    steady = fit(FitProblem(), FitOptions(max_steps=20_000), Batching(2))
    suggestion = steady.suggestions[0]
    decayed = fit(*steady.following(suggestion), Batching(2))
    least = steady.exact_score.loss
    assert (
        many_runs(decayed, 20).median[-1] - least < (many_runs(steady, 20).median[-1] - least) / 20
    )


def test_an_empty_batch_is_no_convergence():
    result = fit(FitProblem(), FitOptions(eps=1e-3), Batching(1, "bernoulli"))
    assert not result.run.gradients.any(axis=1).all()
    assert (result.run.status, result.run.steps) == ("step-limit", 1000)


def test_a_batch_of_every_row_converges():
    result = fit(FitProblem(TABLE), batching=Batching(11))
    assert result.reached
    assert batch_step(result, 0, result.prepared.data).rows.tolist() == list(range(11))


@pytest.mark.parametrize(
    ("plan", "size", "cause"),
    [
        (FitOptions(), 0, "from 1 to"),
        (FitOptions(), 12, "11, not 12"),
        (FitOptions(method=Method("bfgs")), 2, "mini"),
    ],
)
def test_bad_batches_are_refused(plan, size, cause):
    with pytest.raises(InputError, match=cause):
        fit(FitProblem(TABLE), plan, Batching(size))


def test_many_runs_begin_with_the_fits_own_and_have_a_true_band():
    result = fit(FitProblem(TABLE), FitOptions(max_steps=60), Batching(2))
    summary = many_runs(result, 101)
    assert summary.paths[0] == pytest.approx(result.working_run.path)
    points = summary.points(60, result.prepared.data)
    losses = np.sort(((Y - np.outer(points[:, 0], X) - points[:, 1:]) ** 2).mean(axis=1))
    assert len(np.unique(losses)) == 101
    assert [summary.low[-1], summary.median[-1], summary.high[-1]] == pytest.approx(
        losses[[10, 50, 90]]
    )


def test_runs_that_blow_up_still_give_a_band():
    result = fit(FitProblem(TABLE), FitOptions().at_rate(50), Batching(1))
    assert result.run.status == "diverged"
    assert many_runs(result, 10).median[-1] > 1e100


def test_noise_carries_a_fair_share_out_of_where_full_batch_sticks():
    example = examples("minibatch")["escape"].document().scene
    result = fit(example.problem, example.plan, example.batching)
    stuck, summary = full_batch(result), many_runs(result, 200)
    assert stuck.run.kind == "minimum"
    assert stuck.coefficients["c"] < 0 < result.coefficients["c"]
    escaped = summary.escapes(stuck).mean()
    assert 0.25 < escaped < 0.75
    assert escaped == pytest.approx((summary.paths[:, -1, 1] > 0).mean(), abs=0.03)


@pytest.mark.parametrize("loss", SQUARED_LOSSES)
def test_the_experiment_uses_the_gradients_that_descent_would(loss):
    problem = replace(FitProblem(TABLE), loss=loss)
    prepared, point = fit(problem).prepared, np.array([1.0, 2.5])
    trial = experiment(prepared.row_gradients(point, prepared.data), Batching(2), 20)
    expected = [batch_loss(loss, "", point, rows, 2)[1] for rows in draw_batches(11, 2, count=20)]
    assert trial.estimates == pytest.approx(np.array(expected))
    assert trial.full_gradient == pytest.approx(batch_loss(loss, "", point, np.arange(11), 11)[1])
    unbiased = trial.listing.moments.mean == pytest.approx(trial.full_gradient)
    assert unbiased == (loss not in ("rmse", "norm")) == (not trial.notes)


def test_a_long_run_on_many_rows_works_out_each_full_loss_when_it_is_read():
    problem = FitProblem(Generator(50_000).table, model="a exp(b x)")
    result = fit(problem, FitOptions(max_steps=2000), Batching(8))
    run, x, y = result.run, problem.table["x"], problem.table["y"]
    marks = run.sampled
    assert len(marks) < 800
    assert "hovering near the minimum" in result.message
    assert f"join {len(marks)} of the steps" in result.notes[-1]
    between = np.setdiff1d(np.arange(2001), marks)[-1]
    for step in between, marks[9], -1:
        a, b = run.path[step]
        loss = np.mean((y - a * np.exp(b * x)) ** 2)
        assert [run.value(step), result.score(step).loss] == pytest.approx([loss] * 2, rel=1e-12)
    assert run.curve[marks] == pytest.approx(run.values[marks])
