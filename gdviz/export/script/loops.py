"""A run as a script's loop. An elementwise rule's comes from its own equations."""

import functools
from collections.abc import Callable

import numpy as np

import gdviz.export.script.searches as searches
from gdviz.export.script.constraints import handling_loop
from gdviz.export.script.source import Printer, block, comment, literals
from gdviz.model.base.geometry import norms
from gdviz.model.labs.race import runner_name
from gdviz.model.objectives.noise import noise_in
from gdviz.model.optimize import Run
from gdviz.model.optimize.rule import GIVEN
from gdviz.model.optimize.searches.slsqp import loss_scale
from gdviz.model.optimize.searches.trust_region import SCALE

_TAKEN = (
    *("f", "gradient", "prox", "batch", "noise", "path", "rows"),
    *("eps", "max_steps", "full_lr", "level", "done"),
)
# The share of the full rate, with `done` steps behind.
_SCHEDULES = {
    "step": "0.5 ** (10 * done // {total})",
    "cosine": "np.cos(np.pi / 2 * done / {total})**2",
    "warmup-cosine": (
        "((done + 1) / ({warmup} + 1) if done < {warmup} else "
        "np.cos(np.pi / 2 * (done - {warmup}) / ({total} - {warmup}))**2)"
    ),
    "inverse": "1 / (1 + 20 * done / {total})",
}


def loop(name: str, run: Run, batches: bool) -> str:
    """The source of a function that takes a start and gives this run's path."""
    definition = run.method.definition
    if definition.elementwise:
        parameters, *body = _rule(run, batches)
    else:
        parameters, *body = _SEARCHES[definition.name](run)
    return block(
        f"def {name}(x, {parameters}):", comment(runner_name(run.method, run.ascend)), *body
    )


def _rule(run: Run, batches: bool) -> list[str]:
    method, rule = run.method, run.method.definition.rule
    names = (*GIVEN, *rule.settings, *(equation.name for equation in rule.equations))
    code = Printer(names, _TAKEN)
    # Python's own floats raise on division by zero, and a typed rule may divide by anything.
    number = "np.float64({!r})" if method.definition.typed else "{!r}"
    settings = [
        f"{code.names[name]}={number.format(method.values[name])}" for name in rule.settings
    ]
    rate, steps = f"lr={number.format(method.lr)}", []
    if method.schedule != "constant":
        total = max(run.limits.max_steps, 1)
        share = _SCHEDULES[method.schedule].format(total=total, warmup=total // 10)
        rate, steps = f"full_{rate}", ["done = t - 1", f"lr = full_lr * {share}"]
    elif any(equation.name == "lr" for equation in rule.equations):
        rate, steps = f"full_{rate}", ["lr = full_lr"]
    steps += [f"{code.names[each.name]} = {code(each.expression)}" for each in rule.equations]
    if method.definition.typed:
        steps.append("x = x + np.zeros_like(path[0])")
    measure = "np.linalg.norm(g)"
    if run.objective.prox:
        steps.append(f"x = prox(x, {code(method.definition.prox_rate)})")
        lr = rate.partition("=")[0]
        measure = f"np.linalg.norm(x - prox(x - {lr} * g, {lr})) / {lr}"
    if rule.state and _tests_slope(run):
        steps.insert(0, f"level = {measure} <= eps")
        # A rule with memory can fly through a minimum.
        steps.append(block("if level and np.linalg.norm(x - path[-1]) <= eps:", "break"))
    memory = " = ".join([*(code.names[name] for name in rule.state), "np.zeros_like(x)"])
    return [
        ", ".join([rate, *settings, _limits(run)]),
        memory if rule.state else "",
        *_stepping(run, batches, steps, "" if rule.state else measure),
    ]


def _newton(run: Run) -> list[str]:
    return _own_search(run, searches.NEWTON)


def _line_search(run: Run) -> list[str]:
    if run.method.search == "backtracking":
        return _own_search(run, searches.BACKTRACKING, "rate = 0.5")
    constants = searches.EXACT_CONSTANTS if run.method.search == "exact" else ""
    return _own_search(
        run, searches.DOWN_THE_GRADIENT, constants, searches.BRACKETING, "rate = 0.5"
    )


def _coordinate(run: Run) -> list[str]:
    before = searches.EXACT_CONSTANTS, searches.BRACKETING, "rate, axis = 0.5, 0"
    return _own_search(run, searches.ALONG_AN_AXIS, *before)


def _own_search(run: Run, step: str, *before: str) -> list[str]:
    """The usual loop round the text of a `step`, with some lines `before` it."""
    step, *lines = (text.format(sign=_sign(run)) for text in (step, *before))
    return [_settings(run) + _limits(run), *lines, *_stepping(run, False, [step])]


def _settings(run: Run) -> str:
    return "".join(f"{name}={value!r}, " for name, value in run.method.values.items())


def _whole_body(text: str, run: Run, **fields: object) -> list[str]:
    return [f"{_settings(run)}steps={run.steps}", text.format(sign=_sign(run), **fields)]


def _slsqp(run: Run) -> list[str]:
    constraints = "constraints=limits, " if run.objective.prox else ""
    scale = loss_scale(run.objective, run.path[0])
    return _whole_body(searches.SLSQP, run, scale=scale, constraints=constraints)


def _from_scipy(run: Run) -> list[str]:
    options, jacobian = '"gtol": 0', f"jac=lambda point: {_sign(run)}gradient(point), "
    if not run.method.definition.uses_gradient:
        simplex = literals(run.memory[0].reshape(-1, run.path.shape[1]))
        options, jacobian = f'"xatol": -1, "maxfev": np.inf, "initial_simplex": {simplex}', ""
    method = run.method.optimizer
    body = searches.SCIPY.format(sign=_sign(run), options=options, method=method, jacobian=jacobian)
    return [f"steps={run.steps}", body]


def _stepping(
    run: Run, batches: bool, steps: list[str], measure: str = "np.linalg.norm(g)"
) -> list[str]:
    """The loop round `steps`. It stops once `measure`, if one is given, is within eps."""
    at = "x, rows" if batches else "x"
    slope = "(gradient(x) + noise(int(t) - 1))" if noise_in(run.objective) else f"gradient({at})"
    stop = f"not np.isfinite(f({at}) + g.sum())"
    if measure and _tests_slope(run):
        stop = f"{measure} <= eps or {stop}"
    return [
        "path = [x]",
        block(
            "for t in np.arange(1.0, max_steps + 1):",
            "rows = batch(int(t) - 1)" if batches else "",
            f"g = {_sign(run)}{slope}" + "  # to climb" * run.ascend,
            block(f"if {stop}:", "break"),
            *steps,
            "path.append(x)",
        ),
        "return np.array(path)",
    ]


def _limits(run: Run) -> str:
    """A run that ended for a subtler reason than the loop's own is given just its steps."""
    eps, tested = run.limits.eps, _tests_slope(run)
    level = tested and norms(run.residuals[-1]) <= eps
    plain = level or (run.status == "undefined" and not np.isfinite(run.value(-1)))
    return f"eps={eps!r}, " * tested + f"max_steps={run.limits.max_steps if plain else run.steps}"


def _tests_slope(run: Run) -> bool:
    return bool(run.limits.eps) and not run.objective.noisy


def _sign(run: Run) -> str:
    return "-" if run.ascend else ""


# For each search, its function's parameters and then the lines of its body.
_SEARCHES: dict[str, Callable[[Run], list[str]]] = {
    "newton": _newton,
    **dict.fromkeys(("frank-wolfe", "penalty", "barrier"), handling_loop),
    "line-search": _line_search,
    "coordinate": _coordinate,
    "trust-region": functools.partial(_whole_body, searches.TRUST_REGION, scale=SCALE),
    "l-bfgs": functools.partial(_whole_body, searches.L_BFGS),
    "slsqp": _slsqp,
    **dict.fromkeys(("cg", "bfgs", "nelder-mead"), _from_scipy),
}
