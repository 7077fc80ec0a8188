import contextlib
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz.model.analysis.checking import compare
from gdviz.model.base.messages import InputError
from gdviz.model.objectives.formula import Function
from gdviz.model.optimize import Limits, Method, descend

REPORTS = json.loads((Path(__file__).parents[3] / "cases/reports.json").read_text("utf-8"))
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


def lines(template, every=1, first=0):
    """A loop that prints this at some of its steps. `n` counts from 0 and `m` from 1."""

    def printed(path):
        rows = [
            {"n": n, "m": n + 1, "x": x, "y": y, "p": np.array([x, y]), "f": F.value([x, y])}
            for n, (x, y) in enumerate(path.tolist())
        ]
        return "\n".join(template.format(**row) for row in rows[first::every])

    return printed


LAYOUTS = {
    "list": lambda path: str(path.tolist()),
    "array": str,
    "repr": repr,
    "list of arrays": lambda path: str(list(path)),
    "list of tuples": lambda path: str([tuple(point) for point in path]),
    "dictionaries": lambda path: f"[{lines('{{step: {n}, x: {x}, y: {y}, f: {f}}},')(path)}]",
    "flat list": lambda path: str(path.ravel().tolist()),
    "transposed": lambda path: str(path.T),
    "two lists": lambda path: f"xs = {path[:, 0].tolist()}\nys = {path[:, 1].tolist()}",
    "column vectors": lambda path: "\n".join(str(point[:, None]) for point in path),
    "csv": lambda path: "x1,x2\r\n" + lines("{x},{y}\r")(path),
    "comment": lambda path: "# run of 2024-06-17, lr 0.1\n" + lines("{x},{y}")(path),
    "remarks": lambda path: f"Training...\nlr = 0.07\n{lines('{x} {y}')(path)}\nDone in 20 steps.",
    "remark inside": lambda path: lines("{x} {y}")(path).replace("\n", "\nSaved 1 file\n", 1),
    "wide points": lambda path: lines("{x} {y}")(path).replace(".", "．"),
    "decimal commas": lambda path: lines("{x:.8f} {y:.8f}")(path).replace(".", ","),
    "spreadsheet": lambda path: lines("{n}\t{x}\t{y}\t{f}")(path).replace(".", ","),
    "pandas": lambda path: lines("{n} {x} {y}")(path) + "\n[21 rows x 2 columns]",
    "R matrix": lambda path: "  [,1] [,2]\n" + lines(" [{m},] {x:.7g} {y:.7g}")(path),
    "R vectors": lines("[1] {x:.7g} {y:.7g}"),
    "R paste": lines('[1] "Step {m} : {x} {y}"'),
    "MATLAB": lines("x =\n\n   {x:.4f}\n\ny =\n\n   {y:.4f}\n"),
    "MATLAB column": lines("theta =\n\n   {x:.4f}\n   {y:.4f}\n"),
    "epochs": lines("Epoch {m}/50: {x}, {y}"),
    "epoch above": lines("Epoch {m}/50\nloss: {f:.4f}\nw: {p}"),
    "counter above": lines("Round {m}\n{x}\n{y}"),
    "bare lines": lines("{n}\n{f:.6f}\n{x:.6f}\n{y:.6f}"),
    "indexed": lines("step {n}: x1 = {x}, x2 = {y}, loss = {f}"),
    "tensors": lines("{n} tensor([{x:.4f}, {y:.4f}], requires_grad=True) grad [7, 8]"),
    "loss first": lines("{n} {f:.4f} {x:.4f} {y:.4f}"),
    "loss between": lines("x={x:.4f} loss={f:.4f} y={y:.4f}"),
    "swapped": lines("{y:.5f} {x:.5f}"),
    "swapped by name": lines("y={y:.5f} x={x:.5f}"),
    "two decimals": lines("{x:.2f} {y:.2f}"),
    "no start": lines("{n}: {x:.6f} {y:.6f}", first=1),
    "every fifth": lines("step {n}: {x:.5f} {y:.5f}", every=5),
    "every fifth, after the update": lines("{x:.5f} {y:.5f} at {m}", every=5, first=1),
    "rows left out": lambda path: (
        lines("{n} {p}")(path[:4]) + "\n...\n" + lines("{n} {p}", 1, 18)(path)
    ),
}
SLIPS = {
    None: RIGHT,
    "factor": loop(lambda p: p - RATE * gradient(*p) / 2),
    "sequential": loop(one_by_one),
}


@pytest.mark.parametrize("cause", SLIPS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_verdict_is_the_same_however_the_points_are_printed(layout, cause):
    found = check(LAYOUTS[layout](SLIPS[cause]))
    assert found.cause == cause, found.message
    assert len(found.steps) > 3
    assert found.path == pytest.approx(SLIPS[cause][found.steps], abs=0.006)


@pytest.mark.parametrize(("every", "first"), [(5, 0), (5, 1), (5, 4), (5, 5), (3, 0)])
def test_steps_left_out_are_found_with_no_counter(every, first):
    found = check(lines("{x:.4f} {y:.4f}", every, first)(RIGHT))
    assert found.matches
    assert f"{every} steps apart" in found.message


def test_steps_twice_too_long_are_not_taken_for_every_second_step():
    printed = "\n".join(f"{0.996**step:.4f}" for step in range(8))
    assert gdviz.descend("x^2", 1, lr=0.001).compare(printed).factor == 2


@pytest.mark.parametrize("case", [case for case in REPORTS if "printed" in case], ids=str)
def test_the_reported_loops(case):
    found = gdviz.descend(case["of"], case["start"], lr=case["lr"]).compare(case["printed"])
    assert found.matches, found.message


@pytest.mark.parametrize("h", [1e-2, 1e-3, 3e-4, -1e-4, 1e-6])
@pytest.mark.parametrize("momentum", [0, 0.9])
def test_a_numerical_gradient_is_no_slip(h, momentum):
    path, velocity = [np.array(START)], 0
    for _ in range(20):
        slopes = (F.values(path[-1] + h * np.eye(2)) - F.value(path[-1])) / h
        velocity = momentum * velocity + slopes
        path.append(path[-1] - RATE * velocity)
    assert check(path, "momentum" if momentum else "gd").matches


def test_a_slip_is_not_named_from_its_first_steps_alone():
    path = SLIPS["factor"].copy()
    path[14:] *= 1.3
    assert check(path).cause == "unknown"
    # Plain descent is no momentum with shorter steps, though one step may look like that.
    assert check(RIGHT, "momentum").cause == "unknown"


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_a_slip_is_found_in_a_rule_with_memory(optimizer):
    path = descend(F, START, Method(optimizer, RATE / 2), Limits(max_steps=20)).path
    assert check(path.round(5), optimizer).factor == 0.5


@pytest.mark.parametrize("text", ["[1, 0.8, 0.6, 0.4]", "1 0.8 0.6 0.4", "xs = (1, 0.8, 0.6)"])
def test_one_right_number_in_a_list_is_no_match(text):
    assert gdviz.descend("x^2", 1, lr=0.1).compare(text).cause == "stale"


@pytest.mark.parametrize(
    ("slope", "cause"), [(lambda x: 2 * x, "partial"), (lambda x: x**2, "unknown")]
)
def test_a_wrong_derivative_is_named_only_if_its_form_is_found(slope, cause):
    path = [1.0]
    for _ in range(10):
        path.append(path[-1] - 0.1 * slope(path[-1]))
    assert gdviz.descend("x^2 + 3x", 1, lr=0.1).compare(path).cause == cause


@pytest.mark.parametrize(
    "text",
    [
        "1, -2\n1/2, -1\n1/4, -1/2",
        "x0 = (1, -2)\nx1 = (1/2, −1)\nx2 = (¼, -½)",
        "1 1/2 -1\n2 1/4 -1/2",
    ],
)
def test_steps_worked_by_hand_may_hold_fractions(text):
    found = gdviz.descend("x^2 + y^2", (1, -2), lr=0.25).compare(text)
    assert found.matches
    assert found.path.tolist() == [[1, -2], [0.5, -1], [0.25, -0.5]]


@pytest.mark.parametrize(
    "template",
    [
        "[1, {}, {}]",
        "1\n{}\n{}\ndone in 2 steps",
        "0 1\n1 {}\n2 {}",
        "1 {} {}",
        "[1] 1.00 {}\n[3] {}",
        "2 steps: array([1.  , {},\n {}])",
        "[1.]\n[{}]\n[{}]",
        "Start at 1\nIteration 1\nX value is {}\nIteration 2\nX value is {}",
        "x(0) = 1\nx(1) = {}\nx(2) = {}",
    ],
)
@pytest.mark.parametrize(("points", "cause"), [((0.8, 0.64), None), ((1.2, 1.44), "sign")])
def test_iterates_of_one_variable(template, points, cause):
    found = gdviz.descend("x^2", 1, lr=0.1).compare(template.format(*points))
    assert (found.cause, found.path[:, 0].tolist()) == (cause, [1, *points])


@pytest.mark.parametrize(("late", "matches"), [("0.0000", True), ("0.7", False)])
def test_steps_printed_only_after_the_run_has_ended_are_checked(late, matches):
    run = gdviz.descend("x^2", 5, lr=0.25)
    assert run.compare(f"step 0: x=5\nstep 100: x={late}").matches == matches


def test_a_regression_printed_with_its_intercept_first():
    x, y, (b, m) = np.array([1.0, 2, 3, 5]), np.array([2.0, 3, 7, 9]), (0, 0)
    printed = ""
    for epoch in range(500):
        errors = m * x + b - y
        b, m = b - 0.01 * errors.mean(), m - 0.01 * (errors * x).mean()
        if epoch % 100 == 0:
            printed += f"Epoch {epoch}: cost {np.mean(errors**2):.4f}, b {b:.4f}, m {m:.4f}\n"
    data = {"x": x, "y": y}
    assert gdviz.fit(data, textbook=True, loss="half-mse").run.compare(printed).matches
    assert gdviz.fit(data, textbook=True).run.compare(printed).factor == 0.5


def test_a_spreadsheet_error_is_a_departure():
    assert check(f"0,1.3,-1.7\n1,#DIV/0!,{RIGHT[1, 1]}\n2,0.9,0.7").step == 1


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("hello", "no numbers"),
        pytest.param("1" * 500_000 + "st", "no numbers", id="a very long word"),
        ("1 2\n3", "Line 2"),
        pytest.param(str(np.zeros((2000, 2))), "not printed", id="a shortened array"),
    ],
)
def test_unreadable_iterates_say_why(text, says):
    with pytest.raises(InputError, match=says):
        check(text)


def test_a_path_that_overflowed_gets_a_verdict():
    assert check("1 1\ninf inf\ninf nan\n-inf 2").message


@given(st.text("0123456789.,-e[]() \nnaif\t"))
def test_any_text_gives_a_verdict_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert check(text).message


def in_parts(path):
    parts = {"Columns 1 through 6": path[:6], "Columns 7 through 9": path[6:9]}
    return "".join(
        f"  {title}\n\n" + "".join(" ".join(f"{v:9.4f}" for v in row) + "\n" for row in part.T)
        for title, part in parts.items()
    )


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"\x1b[32mx\x1b[0m \x1b[1;34m{x:.4f}\x1b[0m {y:.4f}" for x, y in RIGHT),
        "p =\n   1.0e-02 *\n\n" + "\n".join(f"{x:9.4f} {y:9.4f}" for x, y in 100 * RIGHT),
        in_parts(RIGHT),
        "\n".join(f"{x:.3f} {y:.3f}" for x, y in np.trunc(1000 * RIGHT) / 1000),
        "\n".join(f"epoch {k}: loss {F.value(p):.5f}" for k, p in enumerate(RIGHT)),
        "\n".join(f"{F.value(p):.5f}" for p in RIGHT[1:]),
    ],
    ids=["colours", "a common factor", "parts", "digits cut off", "losses", "bare losses"],
)
def test_other_printings_of_a_correct_loop(text):
    found = check(text)
    assert found.matches and len(found.steps) > 8
    assert found.path == pytest.approx(RIGHT[found.steps], abs=1e-3)


@pytest.mark.parametrize("step", [1, 5])
def test_losses_that_depart_are_not_explained(step):
    values = [F.value(p) * (1 + (k >= step)) for k, p in enumerate(RIGHT)]
    found = check("\n".join(f"epoch {k}: loss {value:.5f}" for k, value in enumerate(values)))
    assert (found.step, found.cause) == (step, "unknown")
