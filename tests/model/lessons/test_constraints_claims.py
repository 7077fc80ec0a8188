"""The lesson on constraints, held to the mathematics."""

import math

import numpy as np
import pytest

from tests.model.lessons.test_claims import check_page, near

NEAREST = np.array([2, 1]) / math.sqrt(5)


def falling_back(before, after):
    x, steps = np.array(after.scene.start), 0
    while True:
        free = x - 0.2 * 2 * (x - (2, 1))
        projected = free / max(np.linalg.norm(free), 1)
        if np.linalg.norm(projected - x) / 0.2 <= 1e-5:
            break
        x, steps = projected, steps + 1
    return "At the point of the edge that is nearest to the bottom", {
        "point": near(NEAREST, 1e-5),
        "steps": steps,
        "gradient": near(2 * (NEAREST - (2, 1)), 1e-4),
    }


def pushing_back(before, after):
    return "Straight out of the region", {
        "point": near((0.5, 0.5), 1e-5),
        "gradient": near((-3, -3), 1e-4),
        "multipliers": near(3, 1e-4),
    }


def price(before, after):
    """The least f is 0.75(3 − b)², and λ is its slope."""
    assert before.run.value(-1) == near(3) and before.run.balance.multipliers == near([3], 1e-4)
    assert after.but({"scene.parameters.b": 3}).run.balance.multipliers == near([0], 1e-4)
    return "By $0.03$", {"value": near(0.75 * 1.99**2), "multipliers": near(1.5 * 1.99, 1e-4)}


def active_and_slack(before, after):
    multipliers = np.linalg.solve([[1, 3], [3, 1]], [4, 3.2])
    return "Two", {"point": near((1, 1)), "multipliers": near([*multipliers, 0], 1e-9)}


def corner(before, after):
    assert after.end[1] == 0
    assert after.but({"scene.subject_to": "x^2 + y^2 <= 1"}).end[1] > 0.3
    return "Exactly zero", {"point": near((1, 0))}


def outside_and_inside(before, after):
    penalty, barrier = (run.path.sum(axis=1) - 1 for run in after.runs)
    assert (penalty[1:] > 0).all() and (barrier < 0).all()
    end, multiplier = near((0.5, 0.5), 1e-4), near(3, 1e-3)
    return "The barrier", {
        "point": end,
        "point#2": end,
        "multipliers": multiplier,
        "multipliers#2": multiplier,
    }


def stalling(before, after):
    diagonal = np.full(2, math.sqrt(0.5))
    assert "not at the optimum" in after.runs[1].message
    return "Elsewhere on the edge", {
        "point#2": near(diagonal, 0.01),
        "value#2": near(((diagonal - (2, 1)) ** 2).sum(), 0.02),
        "value": near((math.sqrt(5) - 1) ** 2),
    }


PAGES = (falling_back, pushing_back, price, active_and_slack, corner, outside_and_inside, stalling)


@pytest.mark.parametrize(("number", "check"), list(enumerate(PAGES, 1)))
def test_the_page_is_true(number, check):
    check_page("constraints", number, check)
