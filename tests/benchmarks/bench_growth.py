"""What ten times the steps, rows or frames costs, through the public Python functions."""

import itertools
import tempfile
from pathlib import Path

import gdviz
from tests.benchmarks.harness import Row, median_ms, write_table

# "About ten times", with room for the larger job to outgrow the processor's cache.
ABOUT_TEN = 12


def tenfold(what, size, job):
    small, large = (median_ms(lambda each=each: job(each), 3) for each in (size, 10 * size))
    return Row(f"{what}, {10 * size:,} against {size:,}", large / small, "×", at_most=ABOUT_TEN)


def measure():
    # No two jobs are the same, so that none finds its answer in a cache.
    nudges = (1 + count / 1000 for count in itertools.count())

    def descend(steps):
        valley = "(2 - x)^2 + 30(y - sin x)^2"
        return gdviz.descend(valley, (-1, next(nudges)), lr=1e-6, eps=0, max_steps=steps)

    yield tenfold("Steps of `descend`", 100_000, descend)
    yield tenfold(
        "Steps of `conditioning`",
        100_000,
        lambda steps: gdviz.conditioning(900 + next(nudges), steps),
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tables = {
            rows: [write_table(folder, rows, seed) for seed in range(4)]
            for rows in (100_000, 1_000_000)
        }
        yield tenfold(
            "Rows of a file for `fit`", 100_000, lambda rows: gdviz.fit(tables[rows].pop())
        )
        few = write_table(folder, 1000)

        def stochastic(steps):
            return gdviz.fit(few, batch=8, max_steps=steps, eps=0, lr=next(nudges) / 1000)

        yield tenfold("Steps of `fit` with a batch of 8", 100_000, stochastic)
        yield tenfold(
            "Steps in a PNG", 100_000, lambda steps: descend(steps).save(folder / "run.png")
        )
        run = descend(10_000)
        for kind in ("mp4", "gif"):

            def animate(frames, path=folder / f"run.{kind}"):
                run.save(path, size=(640, 360), seconds=frames / 25, fps=25)

            yield tenfold(f"Frames of the {kind.upper()}", 25, animate)
