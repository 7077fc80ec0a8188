"""A run as a script's loop. An elementwise rule's comes from its own equations."""

import numpy as np

from gdviz.export.script.source import Printer, block, comment, literals
from gdviz.model.base.geometry import norms
from gdviz.model.labs.race import runner_name
from gdviz.model.optimize import Run
from gdviz.model.optimize.rule import GIVEN

_TAKEN = (
    *("f", "gradient", "prox", "batch", "path", "rows"),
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
_NEWTON = "x = x - np.linalg.lstsq(hessian(x), g, rcond=1e-15)[0]"
_LINE_SEARCH = """rate *= 2
while True:
    trial = x - rate * g
    gain = {sign}(f(x) - f(trial))
    if abs(gain) <= 1e-15 * abs(f(x)):  # Lost in rounding, so estimate it from the slopes.
        gain = rate * g @ (g + {sign}gradient(trial)) / 2
    if gain >= 0.3 * rate * (g @ g) or (trial == x).all():
        break
    rate /= 2
x = trial"""
_SCIPY = """from scipy.optimize import minimize

path = [x]

def loss(point):
    value = {sign}f(point)
    return np.inf if np.isnan(value) else value

def keep(point):
    path.append(point.copy())
    if len(path) > steps:
        raise StopIteration

options = {{"maxiter": steps + 2, {options}}}
if steps:
    minimize(loss, x, method={method!r}, {jacobian}callback=keep, options=options)
return np.array(path)"""


def loop(name: str, run: Run, noisy: bool) -> str:
    """The source of a function that takes a start and gives this run's path."""
    definition = run.method.definition
    if definition.elementwise:
        parameters, *body = _rule(run, noisy)
    else:
        parameters, *body = _SEARCHES[definition.name](run)
    return block(
        f"def {name}(x, {parameters}):", comment(runner_name(run.method, run.ascend)), *body
    )


def _rule(run: Run, noisy: bool) -> list[str]:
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
    if rule.state and _tests_slope(run, noisy):
        steps.insert(0, f"level = {measure} <= eps")
        # A rule with memory can fly through a minimum.
        steps.append(block("if level and np.linalg.norm(x - path[-1]) <= eps:", "break"))
    memory = " = ".join([*(code.names[name] for name in rule.state), "np.zeros_like(x)"])
    return [
        ", ".join([rate, *settings, _limits(run, noisy)]),
        memory if rule.state else "",
        *_stepping(run, noisy, steps, "" if rule.state else measure),
    ]


def _newton(run: Run) -> list[str]:
    steps = [_NEWTON.replace("hessian", f"{_sign(run)}hessian")]
    return [_limits(run), *_stepping(run, False, steps)]


def _line_search(run: Run) -> list[str]:
    steps = [_LINE_SEARCH.format(sign=_sign(run))]
    return [_limits(run), "rate = 0.5", *_stepping(run, False, steps)]


def _from_scipy(run: Run) -> list[str]:
    options, jacobian = '"gtol": 0', f"jac=lambda point: {_sign(run)}gradient(point), "
    if not run.method.definition.uses_gradient:
        simplex = literals(run.memory[0].reshape(-1, run.path.shape[1]))
        options, jacobian = f'"xatol": -1, "maxfev": np.inf, "initial_simplex": {simplex}', ""
    method = run.method.optimizer
    body = _SCIPY.format(sign=_sign(run), options=options, method=method, jacobian=jacobian)
    return [f"steps={run.steps}", body]


def _stepping(
    run: Run, noisy: bool, steps: list[str], measure: str = "np.linalg.norm(g)"
) -> list[str]:
    """The loop round `steps`. It stops once `measure`, if one is given, is within eps."""
    at = "x, rows" if noisy else "x"
    stop = f"not np.isfinite(f({at}) + g.sum())"
    if measure and _tests_slope(run, noisy):
        stop = f"{measure} <= eps or {stop}"
    return [
        "path = [x]",
        block(
            "for t in np.arange(1.0, max_steps + 1):",
            "rows = batch(int(t) - 1)" if noisy else "",
            f"g = {_sign(run)}gradient({at})" + "  # to climb" * run.ascend,
            block(f"if {stop}:", "break"),
            *steps,
            "path.append(x)",
        ),
        "return np.array(path)",
    ]


def _limits(run: Run, noisy: bool = False) -> str:
    """A run that ended for a subtler reason than the loop's own is given just its steps."""
    eps, tested = run.limits.eps, _tests_slope(run, noisy)
    level = tested and norms(run.residuals[-1]) <= eps
    plain = level or (run.status == "undefined" and not np.isfinite(run.value(-1)))
    return f"eps={eps!r}, " * tested + f"max_steps={run.limits.max_steps if plain else run.steps}"


def _tests_slope(run: Run, noisy: bool) -> bool:
    return bool(run.limits.eps) and not noisy


def _sign(run: Run) -> str:
    return "-" if run.ascend else ""


# For each search, its function's parameters and then the lines of its body.
_SEARCHES = {
    "newton": _newton,
    "line-search": _line_search,
    **dict.fromkeys(("cg", "bfgs", "nelder-mead"), _from_scipy),
}
