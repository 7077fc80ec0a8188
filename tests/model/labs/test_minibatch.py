import csv
import itertools
import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import gdviz
from gdviz.model.base.arrays import no_progress
from gdviz.model.base.drafts import Draft, final
from gdviz.model.base.messages import point
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.labs.minibatch.bias import HeldPoint, experiment_at
from gdviz.model.labs.minibatch.costing import cost_of
from gdviz.model.labs.minibatch.ensemble import compare_ensemble, tally
from gdviz.model.labs.minibatch.worked_draw import worked_draw
from gdviz.model.tables import Table

DATA = {"x": [0, 1, 2, 3, 4, 5, 6], "y": [1, 3, 4, 8, 9, 10, 14]}


def example(name, **changes):
    paths = {path.replace("__", "."): value for path, value in changes.items()}
    document = examples("minibatch")[name].document().changed(paths)
    return document, document.solve()


def row_gradients(result, at):
    """Of (y − slope·x − intercept)², by hand."""
    table = result.scene.problem.table
    columns = np.column_stack([table["x"], np.ones(table.rows)])
    return -2 * (table["y"] - columns @ at)[:, None] * columns


def trial_of(document, result):
    spot, view = HeldPoint.held(result, document.view, result.steps), document.view
    return final(experiment_at(spot, result.scene.batching, view.draws, (0, 1), no_progress))


def ensemble(name, **changes):
    document, result = example(name, **changes)
    return final(compare_ensemble(result, document.view.runs, no_progress))


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_exported_steps_hold_the_public_draws(tmp_path, sampler):
    fit = gdviz.fit(DATA, batch=2, sampler=sampler, seed=5, max_steps=40)
    drawn = [rows.tolist() for rows in gdviz.draw_batches(7, 2, sampler, count=41, seed=5)]
    fit.save(tmp_path / "steps.csv")
    fit.save(tmp_path / "steps.json")
    rows = list(csv.DictReader((tmp_path / "steps.csv").read_text("utf-8").splitlines()))
    written = json.loads((tmp_path / "steps.json").read_text("utf-8"))
    assert [list(map(int, row["batch"].split())) for row in rows] == drawn
    assert written["runs"][0]["columns"]["batch"] == drawn
    read = [0, *itertools.accumulate(map(len, drawn[:-1]))]
    assert [int(row["rows_read"]) for row in rows] == read
    assert f"{SAMPLERS[sampler].label}, k = 2, seed 5" in written["caption"]


def test_a_long_runs_batches_are_drawn_only_when_read():
    _, result = example("line", scene__plan__max_steps=200_000)
    cells = result.columns()[-1].cells
    cells(slice(1))
    tracemalloc.start()
    last = cells(slice(-3, None))[-1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    batching = result.scene.batching
    assert list(last) == batching.draw(30, [200_000]).rows.tolist()
    assert peak < 100_000


def test_a_list_that_is_cut_short_says_so():
    _, result = example("line", scene__batching__size=5)
    (cell,) = result.columns(most_listed=3)[-1].cells(slice(1, 2))
    rows = gdviz.draw_batches(30, 5, count=2, seed=result.scene.batching.seed)[1]
    assert list(cell) == [*rows[:3], "…"]


@pytest.mark.parametrize("size", [0, -1, 31])
def test_a_size_outside_the_table_is_refused(size):
    with pytest.raises(gdviz.InputError, match=f"from 1 to the number of rows, 30, not {size}"):
        example("line", scene__batching__size=size)


def test_the_batch_shrinks_to_fit_a_smaller_table():
    scene = example("line", scene__batching__size=20)[0].scene
    assert scene.with_problem(FitProblem(Table(DATA))).batching.size == 7


def test_the_comparison_is_plain_descent_from_the_same_start():
    _, result = example("line")
    at = result.path[0]
    for expected in result.full.shown_run.path[:50]:
        assert expected == pytest.approx(at)
        at = at - 0.04 * row_gradients(result, at).mean(axis=0)


def test_the_batch_arrow_is_the_way_that_a_standardised_nonlinear_run_goes():
    _, result = example("escape", scene__problem__standardize=True)
    way, move = result.downhill(result.batch(3).gradient), result.path[4] - result.path[3]
    assert way / np.hypot(*way) == pytest.approx(move / np.hypot(*move))


def test_the_worked_draw_has_the_steps_numbers():
    _, result = example("line", scene__batching__sampler="bernoulli")
    rows, here = gdviz.draw_batches(30, 4, "bernoulli", count=4)[3], result.path[3]
    gradients = row_gradients(result, here)
    total = gradients[rows].sum(axis=0)
    text = "\n".join(line for each in worked_draw(result.fit, 3) for line in each.working)
    assert len(rows) != 4
    assert f"{point(total)} / 4" in text
    assert f"∇L = {point(gradients.mean(axis=0))}" in text
    assert text.endswith(f"= {point(here - 0.04 * total / 4)}")


def test_the_empty_example_opens_on_an_empty_batch_which_moves_nothing():
    document, result = example("empty")
    step = document.view.step
    assert not len(result.batch(step).rows)
    assert (result.path[step] == result.path[step + 1]).all()
    assert "hovering near the minimum" in result.verdict()


def test_sgd_is_nearly_there_within_one_epoch():
    _, result = example("saving")
    least, losses = result.fit.prepared.least_loss, result.runs[0].values
    assert losses[result.step_at(1.0)] < 1.3 * least
    assert result.full.run.values[2] > 5 * least


def test_the_table_of_moments_three_ways():
    document, result = example("unbiased", view__draws=100_000)
    trial, gradients = trial_of(document, result), row_gradients(result, [0.8, 1])
    every = np.array([np.mean(rows, axis=0) for rows in itertools.combinations(gradients, 3)])
    variance = every.var(axis=0).sum()
    truth = [*gradients.mean(axis=0), np.square(every).sum(axis=1).mean(), variance]
    formula, measured, errors, listed = trial.table.T
    assert trial.batches_listed == len(every)
    assert formula == pytest.approx(truth)
    assert listed == pytest.approx(truth)
    assert (np.abs(measured - truth) < 4 * errors).all()
    assert errors[:2] == pytest.approx(every.std(axis=0) / 100_000**0.5, rel=0.02)
    assert trial.misses[-1, 2] == pytest.approx((variance / 100_000) ** 0.5)


def test_a_batch_of_every_row_shows_no_rounding_error():
    trial = trial_of(*example("unbiased", scene__batching__size=12))
    assert not trial.table[-1].any()
    assert not trial.table[:, 2].any()
    assert not trial.misses[:, 1:].any()


def test_the_slip_misses_by_the_chance_of_an_empty_batch():
    document, result = example("biased")
    full = row_gradients(result, list(document.view.held.values())).mean(axis=0)
    _, measured, expected = trial_of(document, result).misses[-1]
    assert [measured, expected] == pytest.approx([(11 / 12) ** 12 * np.hypot(*full)] * 2, rel=0.03)


def test_a_draft_holds_the_first_of_the_same_draws():
    document, result = example("unbiased")
    spot = HeldPoint.held(result, document.view, 0)
    draft = experiment_at(spot, Batching(3), 100_000, (0, 1), no_progress)
    assert isinstance(draft, Draft)
    first = draft.answer.experiment.estimates
    assert (final(draft).experiment.estimates[: len(first)] == first).all()


def test_a_held_point_of_another_model_gives_way_to_the_run():
    document, result = example("unbiased", view__held={"a": 1, "b": 2})
    assert HeldPoint.held(result, document.view, 4).point == tuple(result.path[4])


def test_a_point_without_a_loss_is_refused_in_words():
    document, result = example("unbiased", view__held={"x": 1e200, "intercept": 0})
    assert "too large" in trial_of(document, result).message


@pytest.mark.parametrize("schedule", ["step", "cosine", "warmup-cosine", "inverse"])
def test_decay_lowers_the_crowds_noise_floor(schedule):
    def floor(made):
        return made.summary.median[-1] - made.summary.prepared.least_loss

    decayed = ensemble("noise-floor", scene__plan__method__schedule=schedule)
    assert floor(decayed) < floor(ensemble("noise-floor")) / 5


def test_those_that_escape_are_those_on_the_higher_peak():
    made = ensemble("escape")
    centres = made.coefficients(1000)[:, 1]
    assert made.result.full.coefficients["c"] < 0
    assert (made.escaped == (np.abs(centres - 1.15) < 0.3)).all()
    assert 100 < made.escaped.sum() < 400
    assert made.outcome.startswith(f"{made.escaped.sum()} of 500 runs")


def test_runs_that_overflow_are_counted_and_rank_as_infinite():
    made = ensemble("noise-floor", scene__plan__method__lr=1e4, view__runs=20)
    assert made.summary.failed == 20
    assert np.isinf(made.summary.percentiles(1000)[1:]).all()


def test_percentiles_at_any_step():
    made = ensemble("noise-floor", view__runs=101)
    table = made.result.scene.problem.table
    losses = [np.mean((table["y"] - a * table["x"] - b) ** 2) for a, b in made.coefficients(333)]
    assert made.summary.percentiles(333) == pytest.approx(np.sort(losses)[[10, 50, 90]])


@pytest.mark.parametrize("log", [False, True])
def test_a_tally_counts_every_run_with_a_loss(log):
    assert tally(np.array([2.0, 2.0, np.inf]), log)[1].sum() == 2
    assert tally(np.array([np.inf]), log)[1].sum() == 0


def test_costs_of_the_preset_and_of_the_table():
    document, _ = example("line")
    images = cost_of(document.scene, document.view)
    assert (images.total_bytes, images.batch_bytes) == (196_608_000_000, 196_608 * 256)
    table = cost_of(document.scene, replace(document.view, cost_of_table=True))
    assert (table.total_bytes, table.batch_bytes, table.largest_batch) == (480, 64, 30)


def test_the_public_moments_match_the_reference():
    gradients = [(1, 2), (-3, 0.5), (2, -1), (0, 4), (5, 1), (-1, -2)]
    moments = gdviz.batch_moments(gradients, k=2, sampler="uniform")
    assert moments.mean == pytest.approx([2 / 3, 3 / 4])
    assert moments.variance == pytest.approx(4.0138889)
    assert moments.second_moment == pytest.approx(4.0138889 + 36.25 / 36)


def test_single_rows_fit_the_penguins_by_default(shared_cases):
    fit = gdviz.fit(shared_cases / "tables" / "penguins.csv", target="body_mass_g", batch=1)
    assert "hovering near the minimum" in fit.message
    assert fit.run.values[100:].max() < 2 * fit.run.values[0]
