"""Regression and minibatches: from a million rows to a fit, single draws, and many runs."""

import itertools
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np

from gdviz.model.analysis.landscape import Slice, contours
from gdviz.model.documents.examples import examples
from gdviz.model.fitting.fit import fit
from gdviz.model.fitting.plan import FitOptions
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.samples import Generator
from gdviz.model.fitting.sampling.experiment import experiment
from gdviz.model.fitting.sampling.samplers import SAMPLERS, Batching
from gdviz.model.fitting.stochastic import batch_step, many_runs, recent_draws
from gdviz.model.tables import Table, read
from tests.benchmarks.harness import Row, median_ms, milliseconds

MILLION = 1_000_000
BOX = (-3, 3, -3, 3)
PEAK_MEMORY = """
import sys
from gdviz.model.fitting.problem import FitProblem
from gdviz.model.fitting.fit import fit
from gdviz.model.tables import read
assert fit(FitProblem().on(read(sys.argv[1]).select())).reached
status = open("/proc/self/status").read()
print(int(status.split("VmHWM:")[1].split()[0]) * 1024)
"""


def correlated(rows, features=9, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(features, rows)) + random.normal(size=rows)
    y = random.normal(size=features) @ x + 3 + random.normal(size=rows)
    return FitProblem(Table({**{f"x{at}": column for at, column in enumerate(x)}, "y": y}))


def example(name):
    return examples("minibatch")[name].document().scene


def measure():
    small, big = correlated(1000), correlated(MILLION)
    yield from file_to_fit(big)
    yield from dragging(small, big)
    yield from stepping(small, big)
    yield from nonlinear_steps()
    yield from crowds()


def file_to_fit(big):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{number}.csv" for number in range(3)]
        for number, file in enumerate(files):
            # Each file differs, so that no fit finds its answer in a cache.
            values = np.column_stack([big.table[name] + number for name in big.table.names])
            header = ",".join(big.table.names)
            np.savetxt(file, values, fmt="%.5f", delimiter=",", header=header, comments="")
        fit(FitProblem())
        ours = np.median(
            [milliseconds(lambda f=f: fit(FitProblem().on(read(f).select())).run) for f in files]
        )
        yield Row("A million rows × 10, from file to fit", ours, "ms")
        if sys.platform == "linux":
            peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, files[0]])
            yield Row("… peak memory of the process", int(peak) / 1e6, "MB", at_most=1000)


def drag(problem):
    result = fit(problem, FitOptions({"x0": 3.0}, max_steps=200, eps=0))
    objective = result.prepared.picture(result.prepared.data)
    return result.score(), contours(Slice.at(objective, (0, 1), result.run.path[-1]), BOX, 128, 128)


def dragging(small, big):
    few, many = (median_ms(lambda p=p: drag(p), 21) for p in (small, big))
    yield Row("A new start and its contours, at a million rows", many, "ms", at_most=16)
    yield Row("… against a thousand rows", many / few, "×")


def frame(result, step):
    batch = batch_step(result, step, result.prepared.data)
    recent_draws(result, step, 30)
    return contours(Slice.at(batch.loss, (0, 1), batch.point), BOX, 96, 96)


def stepping(small, big):
    steps = itertools.count()
    for name in "line", "escape":
        result = fit(example(name).problem, example(name).plan, Batching(8))
        time = median_ms(lambda result=result: frame(result, next(steps)), 21)
        yield Row(f"A step's batch, gradients and contours ({name})", time, "ms", at_most=16)
    plan = FitOptions(max_steps=20_000)
    for sampler in SAMPLERS:
        batching = Batching(8, sampler)
        few, many = (median_ms(lambda p=p, b=batching: fit(p, plan, b)) for p in (small, big))
        yield Row(f"{sampler}: steps at a million rows against a thousand", many / few, "×", 3)
        result = fit(big, plan, batching)
        tracemalloc.start()
        batch_step(result, 19_999, result.prepared.data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield Row(f"{sampler}: memory for one step at a million rows", peak / 1e3, "kB", 100)


def nonlinear_steps():
    """What a million more steps cost, so that the work done once for each table is left out."""

    def run_ms(problem, steps):
        return median_ms(lambda: fit(problem, FitOptions(max_steps=steps), Batching(8)), 3)

    small, big = (FitProblem(Generator(rows).table, model="a exp(b x)") for rows in (1000, MILLION))
    few, many = (run_ms(each, MILLION + 1000) - run_ms(each, 1000) for each in (small, big))
    yield Row("a exp(b x): steps at a million rows against a thousand", many / few, "×", 3)
    yield Row("… a whole run of 1,000 steps at a million rows", run_ms(big, 1000), "ms")


def crowds():
    line, escape, plan = correlated(342, 1), example("escape"), FitOptions(max_steps=1000)
    cases = {sampler: fit(line, plan, Batching(8, sampler)) for sampler in SAMPLERS}
    cases["nonlinear"] = fit(escape.problem, escape.plan, Batching(8))
    for name, result in cases.items():
        time = median_ms(lambda result=result: many_runs(result, 500))
        yield Row(f"500 runs × 1,000 steps at k = 8, with the band ({name})", time, "ms", 150)
    prepared = cases["uniform"].prepared
    population = prepared.row_gradients(np.zeros(2), prepared.data)
    time = median_ms(lambda: experiment(population, Batching(8), 100_000).standard_errors)
    yield Row("100,000 estimates at k = 8", time, "ms")
