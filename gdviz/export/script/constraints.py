"""A region as a script's `constraints`, `prox` and `corner`, and the loops of the handlings."""

from collections.abc import Sequence

import sympy

from gdviz.export.script.source import Printer, block, listed, literals
from gdviz.model.constraints import layout
from gdviz.model.constraints.region import Region
from gdviz.model.optimize import Run
from gdviz.model.optimize.searches.walls import ENOUGH, ESCAPE, INNER

# What the blocks below define at a script's top level.
REGION_GLOBALS = (
    *("constraints", "normals", "curvatures", "equalities"),
    *("some", "kinds", "limits", "least", "corner"),
)
_SOLVER = """def least(function, slope, guess):
    # SciPy's solver, over the region.
    from scipy.optimize import minimize

    options = {"ftol": 1e-14, "maxiter": 300}
    return minimize(function, guess, (), "SLSQP", slope, constraints=limits, options=options).x"""
_FOR_SCIPY = """def some(kind, rows):
    return dict(type=kind, fun=lambda x: -constraints(x)[rows], jac=lambda x: -normals(x)[rows])


kinds = {"eq": equalities, "ineq": ~equalities}
limits = [some(kind, rows) for kind, rows in kinds.items() if rows.any()]"""
_PROJECTIONS = {
    layout.BOX: "return np.clip(x, {low}, {high})",
    layout.BALL: """centre, radius = np.array({centre}), {radius!r}
distance = np.linalg.norm(x - centre)
return x if distance <= radius else centre + (x - centre) / distance * radius""",
    layout.L1_BALL: """sums = np.cumsum(np.sort(np.abs(x))[::-1])
threshold = max(0, *(sums - {radius!r}) / np.arange(1, len(x) + 1))
return x - np.clip(x, -threshold, threshold)""",
}
_ANY_PROJECTION = """if not equalities.any() and (constraints(x) <= 0).all():
    return x
return least(lambda y: (y - x) @ (y - x) / 2, lambda y: y - x, x + 1e-9)"""
_CORNERS = {
    layout.BOX: "return np.where(g > 0, {low}, np.where(g < 0, {high}, x))",
    layout.BALL: "return np.array({centre}) - {radius!r} * g / np.linalg.norm(g)",
    layout.L1_BALL: "return -{radius!r} * np.sign(g) * (np.arange(len(g)) == np.abs(g).argmax())",
}
_ANY_CORNER = """way = g / np.linalg.norm(g)
return least(lambda s: way @ s, lambda s: way, x)"""
_FRANK_WOLFE = """path = [x]
for t in range(steps):
    s = corner({sign}gradient(x), x)
    x = (1 - 2 / (t + 2)) * x + 2 / (t + 2) * s
    path.append(x)
return np.array(path)"""
_PENALTY = """over = np.where(equalities, c, np.maximum(c, 0))
heights, slopes, bends = mu * over**2 / 2, mu * over, mu * (equalities | (c > 0))
lengths = np.linalg.norm(J, axis=1)
gap = np.abs(over / np.where(lengths > 0, np.minimum(lengths, 1), 1)).max()"""
_BARRIER = """heights, slopes, bends = -mu * np.log(-c), -mu / c, mu / c**2
gap = len(c) * mu"""
_CHANGED = """level = np.linalg.norm(g) <= eps * np.sqrt(1 + bends @ (J**2).sum(axis=1))
return {sign}f(x) + heights.sum(), g, gap, level, slopes, bends"""
_NEWTON = """J = normals(x)
H = {sign}hessian(x) + J.T @ (bends[:, None] * J) + np.tensordot(slopes, curvatures(x), 1)
L = np.zeros_like(H)  # Cholesky's factor, with each pivot made positive.
for i in range(len(x)):
    for j in range(i + 1):
        rest = H[i, j] - L[i, :j] @ L[j, :j]
        pivot = np.sqrt(abs(rest)) if abs(rest) > 1e-15 * abs(H[i, i]) else 1
        L[i, j] = rest / L[j, j] if j < i else pivot
way, rate = np.linalg.solve(L.T, np.linalg.solve(L, g)), 1.0"""
_HALVING = """while np.isfinite(rate * way).all() and (x - rate * way != x).any():
    lower, next_g, next_gap = changed(x - rate * way, mu)[:3]
    gain = value - lower
    if abs(gain) <= 1e-14 * abs(value):  # Lost in rounding, so estimate it from the slopes.
        gain = rate * way @ (g + next_g) / 2
    if gain >= {enough} * rate * (way @ g):
        break
    rate /= 2
x = x - rate * way
path.append(x)"""


def region_blocks(region: Region, runs: Sequence[Run]) -> list[str]:
    """What these runs need to know of the region."""
    pieces, shape, names = region.pieces, region.shape, region.variables
    code = Printer([*names, *pieces.parameters], ["point", "rows"])
    values = [
        f"{code.names[name]} = np.float64({region.parameters[name]!r})"
        for name in pieces.parameters
    ]

    def function(name: str, about: str, rows: list[str]) -> str:
        outside = block(f"if not ({code(pieces.domain)}):", "return np.nan * rows")
        return block(
            f"def {name}(point):",
            f"# {about}",
            code.unpack(names, "point"),
            *values,
            f"rows = np.array({listed(rows)}, dtype=float)",
            "" if pieces.domain == sympy.true else outside,
            "return rows",
        )

    blocks, closed = [], shape.code in _PROJECTIONS
    handlings, optimizers = (
        {run.method.handling for run in runs},
        {run.method.optimizer for run in runs},
    )
    if not closed or "slsqp" in optimizers or handlings & {"penalty", "barrier"}:
        each = pieces.expressions
        blocks += [
            f"equalities = np.array({pieces.equalities.tolist()})",
            function("constraints", "Each is at most 0, or 0 for an equality.", [*map(code, each)]),
            function("normals", "Their gradients.", [code.gradient(c, names) for c in each]),
        ]
        if "newton" in optimizers:
            blocks.append(
                function("curvatures", "Their Hessians.", [code.hessian(c, names) for c in each])
            )
    solves = not closed and bool(handlings & {"projection", "frank-wolfe"})
    blocks += [_FOR_SCIPY] * (solves or "slsqp" in optimizers) + [_SOLVER] * solves
    bounds = [[], []] if shape.bounds is None else shape.bounds.tolist()
    low, high = (repr(each).replace("inf", "np.inf") for each in bounds)
    centre = "" if shape.centre is None else literals(shape.centre)
    numbers = {"low": low, "high": high, "centre": centre, "radius": float(shape.radius)}
    if "projection" in handlings:
        body = _PROJECTIONS.get(shape.code, _ANY_PROJECTION).format(**numbers)
        blocks.append(block("def prox(x, rate):", "# The nearest point of the region.", body))
    if "frank-wolfe" in handlings:
        body = _CORNERS.get(shape.code, _ANY_CORNER).format(**numbers)
        blocks.append(block("def corner(g, x):", "# The feasible s with the least g @ s.", body))
    return blocks


def handling_loop(run: Run) -> list[str]:
    """The parameters and then the body of the function for Frank–Wolfe, a penalty or a barrier."""
    method, sign = run.method, "-" if run.ascend else ""
    if method.handling == "frank-wolfe":
        return [f"steps={run.steps}", _FRANK_WOLFE.format(sign=sign)]
    barrier = method.handling == "barrier"
    steepen = "mu /= 10" if barrier else "mu *= 10"
    directions = ("way, rate = g, lr", "way, rate = g, 2 * rate", _NEWTON.format(sign=sign))
    inner = INNER.index(method.optimizer)
    escaping = f"if next_gap > max(gap, {ESCAPE}) and next_g @ next_g > g @ g:"
    return [
        f"lr={method.lr!r}, " * method.definition.uses_rate
        + f"eps={run.limits.eps!r}, steps={run.steps}",
        block(
            "def changed(x, mu):",
            "c, J = constraints(x), normals(x)",
            _BARRIER if barrier else _PENALTY,
            f"g = {sign}gradient(x) + slopes @ J",
            _CHANGED.format(sign=sign),
        ),
        "path, mu, rate = [x], 1.0, 0.5",
        block(
            "while len(path) <= steps:",
            "value, g, gap, level, slopes, bends = changed(x, mu)",
            block("if level and gap > eps:", steepen, "continue"),
            "next_g, next_gap = g, gap",
            directions[inner],
            _HALVING.format(enough=ENOUGH[inner]),
            "" if barrier else block(escaping, f"{steepen}  # It is escaping over too low a wall."),
        ),
        "return np.array(path)",
    ]
