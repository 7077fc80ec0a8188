"""Every page of every shipped lesson, held to the mathematics.

A page's check gets its two scenes solved. It asserts what the words claim, and returns the choice
that the run bears out, in English, with the value that each of the answer's numbers must have.
A lesson may have its checks in a file of its own, `test_<name>_claims.py`.
"""

import functools
import itertools
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.linalg import norm

from gdviz.model.fitting.stochastic import many_runs
from gdviz.model.labs.curve import secant
from gdviz.model.lessons.library import shipped
from gdviz.model.lessons.markup import placeholders_in
from gdviz.model.lessons.quantities import measure

CHECKS = {}
PAGES = [
    (name, number)
    for name, each in shipped().items()
    if not Path(__file__).with_name(f"test_{name}_claims.py").exists()
    for number in range(1, len(each.values["pages"]) + 1)
]


def page(lesson, number):
    return lambda check: CHECKS.setdefault((lesson, number), check)


def near(value, within=0.0, share=1e-6):
    return pytest.approx(np.asarray(value, float), rel=share, abs=within)


class Solved:
    def __init__(self, document):
        self.document, self.scene, self.view = document, document.scene, document.view
        self.result = document.solve()
        self.runs = self.result.runs
        self.run = self.runs[0]
        self.end = self.run.path[-1]

    def but(self, changes):
        return Solved(self.document.changed(changes))


@functools.cache
def lesson_named(name):
    return shipped()[name].lesson()


@pytest.mark.parametrize(("name", "number"), PAGES)
def test_the_page_is_true(name, number):
    check_page(name, number, CHECKS[name, number])


def check_page(name, number, check):
    shown = lesson_named(name).pages[number - 1]
    wording, after = shown.wording("en"), Solved(shown.shown(answered=True))
    choice, expected = check(Solved(shown.document), after)
    assert choice == (wording.choices[shown.right - 1] if wording.choices else None)
    assert bool(shown.right) == bool(wording.choices)

    found = measure(placeholders_in(*wording.passages), after.document, after.result)
    expected = {placeholders_in(f"{{{key}}}")[0]: value for key, value in expected.items()}
    assert {replace(each, digits=4) for each in found} == set(expected)
    for placeholder, value in found.items():
        wanted = expected[replace(placeholder, digits=4)]
        exact = isinstance(wanted, int | float | tuple | np.ndarray)
        assert np.squeeze(value) == (near(wanted, 1e-300) if exact else wanted), placeholder


def test_every_check_has_its_page():
    assert sorted(CHECKS) == sorted(PAGES)


def steps_to_shrink(size, factor, eps=1e-5):
    return math.ceil(math.log(eps / size) / math.log(factor))


def iterate(gradient, start, rate, eps=1e-5, most=10_000, beta=0.0):
    """The textbook loop, with heavy-ball momentum if `beta` is given."""
    path, memory = [np.array(start, float)], 0.0
    while len(path) <= most:
        slope = gradient(path[-1])
        memory = beta * memory + slope
        if norm(slope) <= eps and (not beta or norm(rate * memory) <= eps):
            break
        path.append(path[-1] - rate * memory)
    return np.array(path)


# The derivative


@page("derivative", 1)
def _(before, after):
    for h in (2, 0.1, 1e-6):
        assert secant(after.result.objective, 0.0, h).slope == near(h + 2)
    return "It settles on a number that is not zero", {"h": 0.001, "secant": 2.001, "gradient": 2}


@page("derivative", 2)
def _(before, after):
    assert before.run.gradients[0] == 2 * 1 + 2
    left, here, right = after.result.objective.values(np.array([-3.1, -3, -2.9]))
    assert left > here > right
    return "Right, since the slope is negative", {"point": -3, "gradient": 2 * -3 + 2}


@page("derivative", 3)
def _(before, after):
    xs = np.linspace(-5, 3, 81)
    values, slopes = after.result.objective.evaluate(xs)
    assert xs[values.argmin()] == near(-1)
    assert slopes[39] < 0 < slopes[41]
    return None, {"point": -1, "gradient": 0, "value": 2}


@page("derivative", 4)
def _(before, after):
    assert [secant(before.result.objective, 0.0, h).slope for h in (1, 1e-9)] == [1, 1]
    assert after.run.kind == "minimum"
    relu = after.but({"scene.formula": "relu(x)"})
    assert relu.run.gradients[0] == relu.result.objective.hessian([0.0]) == 0
    return "$-1$", {"h": -0.001, "secant": -1, "gradient": 0}


# Descent, ascent and the rate


@page("descent", 1)
def _(before, after):
    assert (np.diff(np.abs(np.diff(after.run.path[:, 0]))) < 0).all()
    return f"${after.run.path[1, 0]}$", {
        "point@0": 2,
        "gradient@0": 6,
        "rate": 0.25,
        "move@0": -1.5,
        "point@1": 0.5,
        "gradient@1": 3,
        "move@1": -0.75,
    }


@page("descent", 2)
def _(before, after):
    assert before.run.steps == 10
    assert after.run.limits == type(after.run.limits)()
    assert after.run.method == type(after.run.method)()
    assert after.but({"scene.runners.0.lr": 0.02}).run.steps < after.run.steps
    assert steps_to_shrink(3.8, 0.98) == 636
    left = 1.9 * 0.98**636
    return f"About {round(after.run.steps, -2)}", {
        "steps": 636,
        "point@end": left - 1,
        "value@end": 2,
        "steepness@end": 2 * left,
        "eps": 1e-5,
    }


@page("descent", 3)
def _(before, after):
    sides = np.sign(before.run.path[:, 0] + 1)
    assert (sides[1:] == -sides[:-1]).all()
    assert (np.diff(before.run.values) < 0).all()
    assert after.run.status == "oscillating"
    assert after.run.values == near(np.full(31, 5.61))
    return "It jumps between two points for ever", {
        "point@0": 0.9,
        "point@1": -2.9,
        "point@2": 0.9,
        "value@end": 5.61,
        "steps": 30,
    }


@page("descent", 4)
def _(before, after):
    assert (before.run.kind, after.run.status) == ("minimum", "diverged")
    assert (np.diff(after.run.values) > 0).all()
    return "Every step is worse than the last", {
        "curvatures": 4,
        "rate_limit": 0.5,
        "rate": 0.55,
        "steps": 12,
        "value@0": 0.5,
        "value@end": 0.5 * 1.2**24,
    }


@page("descent", 5)
def _(before, after):
    assert after.run.kind == "maximum"
    mirrored = after.but({"scene.ascend": False, "scene.formula": "x^2 - 4x"})
    assert mirrored.run.path == near(after.run.path)
    for other in ({}, {"scene.start": (3.5,)}, {"scene.runners.0.lr": 0.01}):
        assert after.but({"scene.ascend": False, **other}).run.values[-1] < -1e6
    return "Add the slope instead of subtracting it", {
        "value@end": 4,
        "point@end": near(2, 1e-5),
        "steps": steps_to_shrink(3, 0.8),
    }


@page("descent", 6)
def _(before, after):
    path = iterate(lambda x: 1 / x, [1], 0.3, most=3)[:, 0]
    assert path[2] > 0 > path[3]
    assert (np.diff(path, 2) < 0).all()
    assert after.run.status == "undefined"
    return "At a point where the function has no value", {"steps": 3, "point@end": path[3]}


# Partial derivatives and the gradient


@page("gradient", 1)
def _(before, after):
    x, y = before.end
    wave = math.sin(x + 2 * y)
    assert before.run.gradients[0] == near([2 * x + 2 * y - wave, 2 * x - 2 * wave])
    return f"${after.run.gradients[0, 1]:g}$", {"point": (2, -1), "gradient": (2, 4)}


@page("gradient", 2)
def _(before, after):
    start, move = after.run.path[0], after.run.path[1] - after.run.path[0]
    # The contour is (√2 cos t, sin t) × a constant, whose tangent at (x, y) is (−2y, x).
    assert move @ [-2 * start[1], start[0]] == near(0, 1e-12)
    assert abs(move @ [-start[1], start[0]]) > 0.1
    angles = np.linspace(0, 2 * np.pi, 720)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    best = ways[after.result.objective.values(start + 1e-6 * ways).argmin()]
    assert best == near(move / norm(move), 0.01)
    return "At right angles to the contour", {
        "point@0": (1.5, 1.5),
        "gradient@0": (3, 6),
        "move@0": (-0.3, -0.6),
    }


@page("gradient", 3)
def _(before, after):
    x, y = 1.029 * 0.98**606, 1.6 * 0.96**606
    assert steps_to_shrink(2 * 1.029, 0.98) == 606
    nearer = "xy"[np.abs(after.end).argmin()]
    return f"${nearer}$", {"steps": 606, "point@end": (x, y), "value@end": x * x + 2 * y * y}


@page("gradient", 4)
def _(before, after):
    assert after.run.status == "diverged"
    return "$x$ converges, and $y$ diverges", {
        "steps": 12,
        "point@end": (-2 * 0.1**12, 0.3 * 1.2**12),
        "curvatures": (2, 4),
        "rate_limit": 0.5,
    }


@page("gradient", 5)
def _(before, after):
    assert after.run.kind == "saddle"
    assert after.but({"scene.start": (-1.7, 0.01)}).end[1] > 1000
    steps = steps_to_shrink(3.4, 0.8)
    return "To the centre, where it stops", {
        "steps": steps,
        "steepness@end": 3.4 * 0.8**steps,
        "curvatures@end": (-2, 2),
    }


# Regression


class Line:
    """The least-squares problem of a scene's table, in plain NumPy."""

    def __init__(self, solved):
        problem = solved.scene.problem
        self.y = problem.table[problem.target]
        ones = [np.ones(len(self.y))] * problem.intercept
        self.x = np.column_stack([*(problem.table[name] for name in problem.features), *ones])
        self.best = np.linalg.pinv(self.x) @ self.y
        self.sharpest = np.linalg.eigvalsh(2 * self.x.T @ self.x / len(self.y)).max()

    def loss(self, point):
        return float(np.mean((self.y - self.x @ point) ** 2))

    def rows(self, point):
        return -2 * (self.y - self.x @ point)[:, None] * self.x

    def gradient(self, point):
        return self.rows(point).mean(axis=0)

    def replay(self, solved, rates):
        """SGD on the batches that the scene's seed draws."""
        batches = solved.scene.batching.draw(len(self.y), np.arange(len(rates) + 1)).split()
        point = solved.run.path[0]
        for rate, batch in zip(rates, batches, strict=False):
            point = point - rate * self.rows(point)[batch].mean(axis=0)
        return point, batches[-1]


@page("regression", 1)
def _(before, after):
    line = Line(after)
    assert after.run.gradients[0] == near(line.gradient([-1, 4.5]))
    assert norm(after.run.gradients[-1]) < 1e-6
    least = line.loss(line.best)
    assert least > 0.5
    return "To a floor above zero", {
        "value@0": line.loss([-1, 4.5]),
        "value@end": least,
        "point@end": line.best,
        "rows": 30,
        "least_loss": least,
    }


@page("regression", 2)
def _(before, after):
    assert Line(after).x.tolist() == [[1, 1, 1], [1, 2, 1], [2, 2, 1], [2, 3, 1]]
    assert 1e-6 < np.abs(after.end - [1, 2, 3]).max() < 0.5e-5
    end = near([1.00000367, 1.99999949, 2.99999516], 5e-9, 0)
    return "Right to about five decimals", {"exact": (1, 2, 3), "steps": 5000, "point@end": end}


@page("regression", 3)
def _(before, after):
    line = Line(after)
    assert before.end == near([1, 2, 3], 1e-5)
    assert line.y == near(line.x @ [1, 2, 0] * 3)
    found = tuple(round(each) for each in after.end)
    return f"${found}$", {"point@end": near([3, 6, 0], 1e-5), "value@end": near(0, 1e-10)}


@page("regression", 4)
def _(before, after):
    line = Line(after)
    assert (before.run.status, after.run.status) == ("converged", "diverged")
    for loss, scale in {"mse": 1, "half-mse": 0.5, "sse": 30, "half-sse": 15}.items():
        run = after.but({"scene.problem.loss": loss}).run
        assert run.values[0] == near(scale * line.loss([-1, 4.5]))
        assert run.gradients[0] == near(scale * line.gradient([-1, 4.5]))
    return "It diverges", {
        "exact": line.best,
        "rows": 30,
        "rate_limit": 2 / (30 * line.sharpest),
        "rate": 0.04,
    }


@page("regression", 5)
def _(before, after):
    line = Line(after)

    def slope(point):
        return line.gradient(point) / (2 * line.loss(point) ** 0.5)

    assert before.end == near([1.5, 2], 1e-5)
    assert after.run.status == "oscillating"
    length = after.but({"scene.problem.loss": "norm"}).run
    assert length.gradients[0] == near(slope([-1, -1]) * 12**0.5)
    end = iterate(slope, [-1, -1], 0.1, most=400)[-1]
    assert slope((end + line.best) / 2) == near(slope(end))
    return "It hops round the answer for ever", {
        "steps": 400,
        # Passing close by the tip magnifies rounding.
        "value@end": near(line.loss(end) ** 0.5, share=0.01),
        "steepness@end": near(norm(slope(end)), share=0.01),
    }


@page("regression", 6)
def _(before, after):
    line = Line(after)
    assert 70 < line.x[:, 0].mean() < 140
    assert (before.run.steps, before.result.fit.reached) == (2000, False)
    # Standardised, the Hessian of the mean square is 2I.
    working = after.result.fit.working_run
    assert (working.method.lr, working.limits.eps) == near([1 / 2, 2e-7])
    return "One", {"steps": 1, "stretch": 1, "point@end": line.best}


@page("regression", 7)
def _(before, after):
    line = Line(after)
    assert before.end == near([1, 2], 1e-5)
    assert line.x @ after.end == near(line.x @ before.end)
    end = np.array([4, -1]) + np.array([1, 2]) * (5 - 2) / 5
    return "At other coefficients, with the same predictions", {
        "point@end": near(end, 1e-5),
        "exact": (1, 2),
        "value@end": near(0, 1e-10),
    }


# Convexity


@page("convexity", 1)
def _(before, after):
    for x, h in itertools.product(np.linspace(-4, 2, 7), (0.01, 1, 10)):
        assert not secant(before.result.objective, x, h).bulges
    bulges = secant(after.result.objective, -1.3, 2.4).bulges
    return "No" if bulges else "Yes", {"point": -1.3, "h": 2.4}


@page("convexity", 2)
def _(before, after):
    well = np.polynomial.Polynomial([0, 1, -3, 0, 1])
    left, hump, right = well.deriv().roots()
    assert well(left) < well(right)
    assert after.but({"scene.start": (hump - 0.1,)}).end == near([left], 1e-5)
    return "In the shallow valley on the right", {
        "point@end": near(right, 1e-5),
        "value@end": well(right),
    }


@page("convexity", 3)
def _(before, after):
    path = iterate(lambda x: 3 * x * x, [1], 0.1)[:, 0]
    assert after.run.kind == "flat"
    assert 0 < path[-1] < 0.01
    return "It stops just short of zero", {
        "point@end": path[-1],
        "steps": len(path) - 1,
        "steepness@end": 3 * path[-1] ** 2,
        "curvatures@end": 6 * path[-1],
    }


@page("convexity", 4)
def _(before, after):
    assert (before.run.kind, after.run.status) == ("minimum", "oscillating")
    assert after.but({"scene.formula": "e^x"}).run.kind != "minimum"
    assert abs(after.but({"scene.runners.0.schedule": "cosine"}).end[0]) < 0.01
    return "No", {"steepness@end": 1, "rate": 0.4, "steps": 40, "point@end": 1.75 - 4 * 0.4}


@page("convexity", 5)
def _(before, after):
    x, y = (after.scene.problem.table[name] for name in "xy")
    assert before.end == near([2, 1.5], 0.1)
    # For each frequency, the best amplitude is a linear fit.
    frequencies = np.linspace(2.9, 3.3, 4001)
    waves = np.sin(np.outer(frequencies, x))
    amplitudes = waves @ y / np.square(waves).sum(axis=1)
    losses = np.square(y - amplitudes[:, None] * waves).mean(axis=1)
    best = losses.argmin()
    assert after.run.status == "converged"
    assert losses[best] > 10 * before.run.values[-1]
    return "No, it stops at a poor fit", {
        "point@end": near([amplitudes[best], frequencies[best]], 1e-3),
        "value@end": losses[best],
    }


# Minibatches and their cost


@page("minibatches", 1)
def _(before, after):
    line = Line(after)
    point, batch = line.replay(after, [0.04] * 6)
    assert len({after.result.batch(step).loss.value([0, 0]) for step in range(7)}) == 7
    return None, {
        "step": 6,
        "batch_size": 4,
        "rows": 30,
        "gradient": line.rows(point)[batch].mean(axis=0),
        "mu": line.gradient(point),
    }


@page("minibatches", 2)
def _(before, after):
    line, start = Line(after), np.array([-1, 0.8])
    exact = line.loss(start - 0.04 * line.gradient(start))
    rough = line.loss(line.replay(after, [0.04] * 125)[0])
    assert (line.rows(start) @ line.gradient(start) > 0).mean() > 0.8
    return "The 125 rough steps" if rough < exact else "The one exact step", {
        "value@0": line.loss(start),
        "rows_read@125": 1000,
        "full_loss@1": exact,
        "value@125": rough,
        "least_loss": line.loss(line.best),
    }


@page("minibatches", 3)
def _(before, after):
    image = 256 * 256 * 3
    assert 2**17 < image < 2**18
    return f"About {round(image * 10**6 / 1e9, -2):.0f} GB", {
        "sample_bytes": image,
        "total_bytes": image * 10**6,
        "memory_bytes": 16e9,
        "work_share": 256 / 10**6,
        "batch_bytes": 256 * image,
    }


@page("minibatches", 4)
def _(before, after):
    def cloud(solved):
        return many_runs(solved.result.fit, 100).paths[:, -1].std(axis=0).sum()

    line, usual = Line(after), cloud(before)
    assert cloud(before.but({"scene.plan.max_steps": 4000})) > 0.7 * usual
    assert cloud(before.but({"scene.batching.size": 2})) > 1.2 * usual
    assert cloud(after) < usual / 3
    end, _ = line.replay(after, 0.02 * (1 + np.cos(np.pi * np.arange(1000) / 1000)))
    return "A rate that decays towards zero", {
        "value@end": line.loss(end),
        "least_loss": line.loss(line.best),
    }


@page("minibatches", 5)
def _(before, after):
    line = Line(after)
    assert near(1 / line.sharpest, share=0.02) == 0.1
    assert (before.run.status, after.run.status) == ("converged", "diverged")
    safe = after.but({"scene.plan.automatic_rate": True}).run
    assert safe.method.lr == near(1 / (line.sharpest + 2 * (6**2 + 1)), share=0.01)
    assert safe.values[-1] < 1
    return "It blows up", {
        "value@0": line.loss([0, 0]),
        "rate": 0.1,
        "rate_limit": 2 / line.sharpest,
        "value@end": line.loss(line.replay(after, [0.1] * 200)[0]),
    }


@page("minibatches", 6)
def _(before, after):
    x, y = (after.scene.problem.table[name] for name in "xy")
    assert before.end[1] < 0 < x[y.argmax()]
    ends = many_runs(after.result.fit, 200).paths[:, -1]
    crossed = 100 * (ends[:, 1] > 0).mean()
    assert 10 < crossed < 90
    height, centre = before.end
    stuck = np.mean((y - height * np.exp(-((x - centre) ** 2))) ** 2)
    return "Some", {"full_end": stuck, "escaped": near(crossed, 1)}


# Unbiasedness and variance

GRADIENTS = np.array([(1, 2), (-3, 0.5), (2, -1), (0, 4), (5, 1), (-1, -2)])
MU, DRAWS = (2 / 3, 3 / 4), 100_000
PAIRS = [GRADIENTS[list(pair)].mean(axis=0) for pair in itertools.combinations(range(6), 2)]


def variance(estimates, chances=None):
    mean = np.average(estimates, axis=0, weights=chances)
    return np.average(np.square(estimates - mean).sum(axis=1), weights=chances)


def coin_batches(k, by_size=False, gradients=GRADIENTS):
    taken = np.array(list(itertools.product((0, 1), repeat=6)))
    sizes = taken.sum(axis=1)
    divisors = np.maximum(sizes, 1)[:, None] if by_size else k
    return taken @ gradients / divisors, (k / 6) ** sizes * (1 - k / 6) ** (6 - sizes)


def sampled(mean, spread):
    """Within four standard errors."""
    return near(mean, 4 * math.sqrt(spread / DRAWS))


@page("unbiased", 1)
def _(before, after):
    rows = after.result.fit.prepared.row_gradients(np.zeros(2), after.result.units)
    assert rows.gradients == near(GRADIENTS)
    assert 1 / len(PAIRS) < (1 / 3) ** 2
    return f"$1/{len(PAIRS)}$", {
        "one_row": 5 / 15,
        "two_rows": 1 / 15,
        "draws": DRAWS,
        "one_row_seen": sampled(1 / 3, 2 / 9),
    }


@page("unbiased", 2)
def _(before, after):
    assert norm(np.subtract(PAIRS, MU), axis=1).min() > 0.1
    assert np.mean(PAIRS, axis=0) == near(MU)
    return r"On $\mu$", {"mu": MU, "draws": DRAWS, "mean_seen": sampled(MU, variance(PAIRS))}


@page("unbiased", 3)
def _(before, after):
    s, t = 66.25, 36.25
    assert before.scene.batching.size == 1
    assert round(variance(GRADIENTS)) == 10
    assert variance(PAIRS) < variance(GRADIENTS) / 2
    assert variance(PAIRS) == near((6 - 2) * (6 * s - t) / (2 * 36 * 5))
    second = np.square(PAIRS).sum(axis=1).mean()
    assert second == near((s / 3 + (t - s) / 15) / 4)
    return "Less than half", {
        "sum_of_squares": s,
        "square_of_sum": t,
        "second_moment": second,
        "variance": 4.0138889,
        "variance_seen": near(4.0138889, share=0.02),
    }


@page("unbiased", 4)
def _(before, after):
    estimates, chances = coin_batches(2)
    assert chances @ estimates == near(MU)
    assert variance(estimates, chances) == near((1 / 12 - 1 / 36) * 66.25)
    assert variance(estimates, chances) < variance(PAIRS)
    assert variance(*coin_batches(2, gradients=GRADIENTS + 3)) > variance(PAIRS)
    assert variance(*coin_batches(6)) == near(0, 1e-12)
    return "No, it depends on the gradients", {
        "variance": 3.6805556,
        "variance_uniform": 4.0138889,
        "square_of_sum": 36.25,
        "sum_of_squares": 66.25,
    }


@page("unbiased", 5)
def _(before, after):
    spread = variance(GRADIENTS) / 6
    assert spread == near((6 * 66.25 - 36.25) / (6 * 36))
    return "No", {
        "variance": spread,
        "variance_uniform": 0,
        "variance_seen": near(spread, share=0.02),
    }


@page("unbiased", 6)
def _(before, after):
    estimates, chances = coin_batches(1, by_size=True)
    mean, spread = chances @ estimates, variance(estimates, chances)
    assert mean / MU == near([1 - (5 / 6) ** 6] * 2)
    return r"Short of $\mu$", {
        "empty": (5 / 6) ** 6,
        "mean": mean,
        "mu": MU,
        "mean_seen": sampled(mean, spread),
        "variance": spread,
    }


@page("unbiased", 7)
def _(before, after):
    line = Line(after)
    summed = measure(placeholders_in("{mean_seen}"), before.document, before.result)
    assert [*summed.values()] == [near(4 * line.gradient([0, 0]), share=0.03)]
    # Alone in its batch, a row's rmse is |r|, and every r is positive here.
    alone, full = -line.x, line.gradient([0, 0]) / (2 * line.loss([0, 0]) ** 0.5)
    assert norm(alone.mean(axis=0) - full) > 0.5
    return "No", {
        "mu": full,
        "draws": DRAWS,
        "mean_seen": sampled(alone.mean(axis=0), variance(alone)),
    }


# Conditioning


@page("conditioning", 1)
def _(before, after):
    assert np.linalg.svd(after.scene.problem.matrix)[1] == near([2, 1])
    factors = np.array([1 - 0.15 * 4, 1 - 0.15])
    errors = {f"error@{step}": factors**step * [1, 3] for step in range(3)}
    return "$y_1$, across the valley", {"factors": factors, **errors}


@page("conditioning", 2)
def _(before, after):
    assert after.run.status == "diverged"
    return "The steep direction grows", {
        "factors": (-1.07, 0.77),
        "rho": 1.07,
        "steps": 18,
        "error@end": (1.07**18, 3 * 0.77**18),
        "eta_limit": 2 / 9,
    }


@page("conditioning", 3)
def _(before, after):
    etas = np.linspace(0.001, 0.3, 300)
    assert etas[np.maximum(abs(1 - 9 * etas), abs(1 - etas)).argmin()] == near(0.2)
    assert after.run.path[1:] == near(after.run.path[:-1] * [-0.8, 0.8])
    return None, {
        "factors": (-0.8, 0.8),
        "best_eta": 0.2,
        "rho": 0.8,
        "steps": 50,
        "left@end": 0.8**50,
    }


@page("conditioning", 4)
def _(before, after):
    assert before.run.values[0] == near((9 * 1 + 3**2) / 2)
    assert after.run.steps == 1
    return "One", {"best_eta": 1, "factors": (0, 0), "left@1": 0}


@page("conditioning", 5)
def _(before, after):
    assert round(math.log10(norm(before.end) / norm(before.run.path[0]))) == -5
    assert round(norm(after.end) / norm(after.run.path[0]), 1) == 0.5
    return "About half", {
        "kappa": 12,
        "kappa_squared": 144,
        "best_eta": 2 / 145,
        "rho": 143 / 145,
        "left@end": (143 / 145) ** 50,
    }


@page("conditioning", 6)
def _(before, after):
    assert after.run.path @ [2, -1] == near(np.full(51, 5))
    nearest = np.array([2, -1]) + np.array([1, 2]) * 3 / 5
    return "The one nearest the start", {"point@0": (2, -1), "point@end": near(nearest, 1e-8)}


# Momentum and adaptive rules


def valley(point):
    return point * [2, 20]


def tuned(kappa, start):
    """‖yₜ‖/‖y₀‖ after fifty steps of tuned momentum, and the steep coordinate's overshoot."""
    rate, beta = 4 / (kappa + 1) ** 2, ((kappa - 1) / (kappa + 1)) ** 2
    path = iterate(lambda y: y * [kappa**2, 1], start, rate, 0, 1000, beta)
    return norm(path, axis=1) / norm(start), np.abs(path[:, 0]).max() / start[0]


@page("momentum", 1)
def _(before, after):
    plain, heavy = (iterate(valley, [-2, 1.2], 0.01, beta=beta) for beta in (0, 0.9))
    assert len(heavy) < len(plain)
    assert heavy[:, 0].max() > 0.1 > -0.1 > heavy[:, 1].min()
    return "It overshoots, but finishes sooner", {
        "steps": len(plain) - 1,
        "steps#2": len(heavy) - 1,
    }


@page("momentum", 2)
def _(before, after):
    assert before.end == 0
    steps = len(iterate(lambda x: 2 * x, [2], 0.5, beta=0.9)) - 1
    return "It carries on up the other side", {
        "gradient@1": 0,
        "point@2": -0.5 * 0.9 * 4,
        "steps": steps,
    }


@page("momentum", 3)
def _(before, after):
    assert [run.status for run in after.runs] == ["diverged", "converged", "diverged"]
    path = iterate(valley, [-2, 0.6], 0.15, beta=0.9)
    losses = np.square(path) @ [1, 10]
    assert losses.max() > 2 * losses[0]
    return "Only momentum", {
        "rate_limit": 2 / 20,
        "rate_limit#2": 3.8 / 20,
        "rate_limit#3": 3.8 / (2.8 * 20),
        "steps#2": len(path) - 1,
        "value#2@0": 7.6,
        "highest#2": losses.max(),
    }


@page("momentum", 4)
def _(before, after):
    left, overshoot = tuned(12, [0.5, 3])
    assert left[50] < 0.01
    assert left[500] / left[499] == near(11 / 13, share=0.01)
    return "Less than a hundredth", {
        "left#2@end": left[50],
        "left@end": (143 / 145) ** 50,
        "beta": (11 / 13) ** 2,
        "momentum_rho": 11 / 13,
        "rho": 143 / 145,
        "overshoot": overshoot,
    }


@page("momentum", 5)
def _(before, after):
    (left, overshoot), rho = tuned(100, [1, 3]), 9999 / 10001
    assert left[50] > 1
    assert left[1000] < rho**1000 / 1000
    return "Farther out than it began", {
        "left#2@end": left[50],
        "left@end": rho**50,
        "overshoot": overshoot,
    }


@page("momentum", 6)
def _(before, after):
    scaled = after.but({"scene.formula": "1000(x^2 + 10y^2)"})
    assert scaled.run.path[:20] == near(after.run.path[:20], 1e-6)
    assert after.run.rate_limit is None
    return "Equally far along both", {
        "gradient@0": (-4, 24),
        "move@0": (0.15, -0.15),
        "axis_rates@0": (0.15 / 4, 0.15 / 24),
    }
