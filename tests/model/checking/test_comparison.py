import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.model.checking import compare, read_iterates
from gdviz.model.descent import Limits, Method, descend
from gdviz.model.function import Function
from gdviz.model.messages import InputError

F = Function("x^2 + x y + 2y^2")
START, RATE = (1.3, -1.7), 0.07


def gradient(x, y):
    return np.array([2 * x + y, x + 4 * y])


def loop(update, steps=20):
    path = [np.array(START)]
    for _ in range(steps):
        path.append(update(path[-1]))
    return np.array(path)


def one_by_one(point):
    x, y = point
    x -= RATE * gradient(x, y)[0]
    return np.array([x, y - RATE * gradient(x, y)[1]])


def check(iterates, optimizer="gd", rows=0):
    run = descend(F, START, Method(optimizer, RATE), Limits(max_steps=20))
    return compare(F, run, ("x", "y"), iterates, rows)


RIGHT = loop(lambda p: p - RATE * gradient(*p))
PRINTINGS = {
    "exact": lambda path: path,
    "four decimals": lambda path: path.round(4),
    "five digits": lambda path: "\n".join(f"{x:.5g} {y:.5g}" for x, y in path),
    "single precision": lambda path: path.astype(np.float32),
}


@pytest.mark.parametrize("printed", PRINTINGS.values(), ids=PRINTINGS)
@pytest.mark.parametrize(
    ("update", "step", "cause", "factor"),
    [
        (lambda p: p - RATE * gradient(*p), None, None, None),
        (lambda p: p + RATE * gradient(*p), 1, "sign", -1),
        (lambda p: p - RATE * gradient(*p) / 2, 1, "factor", 0.5),
        (lambda p: p - RATE * gradient(*p) * 3, 1, "factor", 3),
        (lambda p: p - RATE * gradient(*p) * (1, 0.5), 1, "partial", 0.5),
        (lambda p: p - RATE * (gradient(*p) - (p[1], 0)), 1, "partial", None),
        (one_by_one, 1, "sequential", None),
        (lambda p: p - RATE * gradient(*START), 2, "stale", None),
        (lambda p: p - RATE * gradient(*p)[::-1], 1, "unknown", None),
    ],
)
def test_the_usual_slips_are_recognised(printed, update, step, cause, factor):
    found = check(printed(loop(update)))
    assert (found.step, found.cause, found.factor) == (step, cause, factor)


def test_a_sum_in_place_of_a_mean_is_named():
    assert "6 rows" in check(loop(lambda p: p - RATE * gradient(*p) / 6), rows=6).message


def test_a_path_without_its_start_or_cut_short_still_matches():
    assert check(RIGHT[1:8]).matches


def test_another_start_and_an_aliased_array_are_told_apart():
    assert check(RIGHT + 1).cause == "start"
    assert check([RIGHT[-1]] * 5).cause == "still"


def test_plain_descent_departs_from_momentum_at_the_second_step():
    assert check(RIGHT, "momentum").step == 2


def test_a_late_nan_is_found():
    path = RIGHT.copy()
    path[9:] = np.nan
    assert check(path).step == 9


POINTS = [[1.5, -2.0], [0.25, 1e-07], [3.0, 4.5]]


@pytest.mark.parametrize(
    "text",
    [
        str(POINTS),
        str(np.array(POINTS)),
        repr(np.array(POINTS)),
        str([np.array(point) for point in POINTS]),
        str([tuple(np.array(point)) for point in POINTS]),
        "\n".join(f"{x},{y}" for x, y in POINTS),
        "# run of 2024-06-17, lr 0.1\n" + "\n".join(f"{x},{y}" for x, y in POINTS),
        "\n".join(f"{x} {y}".replace(".", "．") for x, y in POINTS),
        "\n".join(f"Epoch {n}/50: {x}, {y}" for n, (x, y) in enumerate(POINTS, 1)),
        "lr = 0.1\n" + "".join(f"{x} {y}\n" for x, y in POINTS) + "Converged in 2 steps.",
        "".join(f"{n} {x} {y}\n" for n, (x, y) in enumerate(POINTS)) + "\n[3 rows x 2 columns]",
        "\n".join(f"{x:.8f} {y:.8f}".replace(".", ",") for x, y in POINTS),
        "x1,x2\r\n" + "\r\n".join(f"{x},{y}" for x, y in POINTS),
        "\n".join(f"{x}\t{y}".replace(".", ",") for x, y in POINTS),
        "\n".join(f"step {n}: x1 = {x}, x2 = {y}, loss = 9.5" for n, (x, y) in enumerate(POINTS)),
        "\n".join(f"{n} tensor({p}, requires_grad=True) grad [7, 8]" for n, p in enumerate(POINTS)),
    ],
)
def test_iterates_are_read_as_programs_print_them(text):
    assert read_iterates(text, 2).tolist() == POINTS


@pytest.mark.parametrize(
    "text",
    ["1/4, -1/2\n3/4, 2", "x0 = (1/4, −1/2)\nx1 = (3/4, 2)", "¼ -½\n¾ 2", "0 1/4 -1/2\n1 3/4 2"],
)
def test_steps_worked_by_hand_may_hold_fractions(text):
    assert read_iterates(text, 2).tolist() == [[0.25, -0.5], [0.75, 2]]


@pytest.mark.parametrize(
    "text",
    ["[1, 0.8, 0.64]", "1\n0.8\n0.64\ndone in 2 steps", "0 1\n1 0.8\n2 0.64", "1 0.8 0.64"],
)
def test_iterates_of_one_variable(text):
    assert read_iterates(text, 1).tolist() == [[1], [0.8], [0.64]]


def test_an_array_of_one_variable_may_wrap():
    values = np.arange(60) / 8
    assert read_iterates(f"59 steps: {values!r}", 1)[:, 0].tolist() == values.tolist()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("hello", "no numbers"),
        pytest.param("1" * 500_000 + "st", "no numbers", id="a very long word"),
        ("1 2\n3", "Line 2"),
        ("0,1.5,2\n1,#DIV/0!,1.2\n2,0.9,0.7", "Line 2"),
        (str(np.zeros((2000, 2))), "not printed"),
        ("0 1 2\n10 2 3\n20 3 4", "every step"),
    ],
)
def test_unreadable_iterates_say_why(text, says):
    with pytest.raises(InputError, match=says):
        read_iterates(text, 2)


def test_a_path_that_overflowed_gets_a_verdict():
    assert check("1 1\ninf inf\ninf nan\n-inf 2").message


@given(st.text("0123456789.,-e[]() \nnaif\t"))
def test_any_text_gives_a_verdict_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert check(text).message
