"""The optimizers that choose their own steps, and so have no rate."""

from gdviz.model.base.messages import tr
from gdviz.model.optimize.optimizer import Optimizer
from gdviz.model.optimize.searches.line_search import BACKTRACKING, COORDINATE, EXACT, WOLFE
from gdviz.model.optimize.searches.newton import NEWTON
from gdviz.model.optimize.searches.scipy_methods import (
    BFGS,
    CONJUGATE_GRADIENTS,
    L_BFGS,
    NELDER_MEAD,
)
from gdviz.model.optimize.searches.slsqp import SLSQP
from gdviz.model.optimize.searches.trust_region import TRUST_REGION

_CLASSICAL = tr("Classical")
_FIRST_TRIAL = r"s \leftarrow 2 s \quad (s = 1 \text{ at first})"
_STEP = r"x \leftarrow x - s g"

# The optimizer "line-search" is one of these, by its method's `search`.
LINE_SEARCHES = {
    "backtracking": Optimizer(
        "line-search",
        tr("Line search"),
        _CLASSICAL,
        tr("Goes straight downhill, shrinking a trial step until it gains enough."),
        own_defaults={"c1": 0.3, "shrink": 0.5},
        search=BACKTRACKING,
        own_latex=(
            _FIRST_TRIAL,
            r"\text{while } f(x - s g) > f(x) - c_1 s \|g\|^2 : \ s \leftarrow \tau s",
            _STEP,
        ),
    ),
    "exact": Optimizer(
        "line-search",
        tr("Exact line search"),
        _CLASSICAL,
        tr("Goes straight downhill to the bottom of the line, so it turns at right angles."),
        search=EXACT,
        own_latex=(r"s \leftarrow \text{argmin}_s \ f(x - s g)", _STEP),
    ),
    "wolfe": Optimizer(
        "line-search",
        tr("Wolfe line search"),
        _CLASSICAL,
        tr("Goes straight downhill, to where it has gained enough and the slope has eased."),
        own_defaults={"c1": 1e-4, "c2": 0.9},
        search=WOLFE,
        own_latex=(
            r"\text{find } s : \ f(x - s g) \leq f(x) - c_1 s \|g\|^2",
            r"\text{and } |g \cdot \nabla f(x - s g)| \leq c_2 \|g\|^2",
            _STEP,
        ),
    ),
}

CLASSICAL = (
    Optimizer(
        "newton",
        tr("Newton"),
        _CLASSICAL,
        tr("Jumps to where the local quadratic is level, be that a minimum or not."),
        own_defaults={"damping": 1.0},
        search=NEWTON,
        own_latex=(r"x \leftarrow x - \eta H^{-1} g",),
    ),
    LINE_SEARCHES["backtracking"],
    Optimizer(
        "coordinate",
        tr("Coordinate descent"),
        _CLASSICAL,
        tr("Minimises along one axis at a time, so its path is a staircase."),
        search=COORDINATE,
        own_latex=(
            r"i \leftarrow \text{the next axis}",
            r"x_i \leftarrow \text{argmin}_{x_i} \ f(x)",
        ),
    ),
    Optimizer(
        "trust-region",
        tr("Trust region"),
        _CLASSICAL,
        tr("Trusts the local quadratic within a circle, which grows while it predicts well."),
        own_defaults={"radius": 1.0},
        search=TRUST_REGION,
        own_latex=(
            r"p \leftarrow \text{towards Newton's step, with } \|p\| \leq \Delta",
            r"\rho \leftarrow \text{the gain} / \text{the promised gain}",
            r"\text{if } \rho > 0.15 : \ x \leftarrow x + p",
            r"\text{if } \rho < 1/4 : \ \Delta \leftarrow \Delta / 4",
            r"\text{if } \rho > 3/4 \text{ and } \|p\| = \Delta : \ \Delta \leftarrow 2 \Delta",
        ),
    ),
    Optimizer(
        "cg",
        tr("Conjugate gradients"),
        _CLASSICAL,
        tr("Searches along directions chosen not to undo each other's progress."),
        search=CONJUGATE_GRADIENTS,
        own_latex=(
            r"\beta \leftarrow \max\left(0, \frac{g \cdot (g - g_{old})}{\|g_{old}\|^2}\right)",
            r"p \leftarrow \beta p - g",
            r"x \leftarrow x + s p \quad (s \text{ by line search})",
        ),
    ),
    Optimizer(
        "bfgs",
        tr("BFGS"),
        _CLASSICAL,
        tr("Learns the curvature from its own steps, and so approaches Newton's speed."),
        search=BFGS,
        own_latex=(
            r"x \leftarrow x - s B g \quad (s \text{ by line search})",
            r"B \leftarrow \text{the nearest matrix with } B \, \Delta g = \Delta x",
        ),
    ),
    Optimizer(
        "l-bfgs",
        tr("L-BFGS"),
        _CLASSICAL,
        tr("BFGS from its last ten steps alone. It keeps no matrix, so it suits large problems."),
        search=L_BFGS,
        own_latex=(
            r"B \leftarrow \text{from the last 10 pairs } \Delta x, \Delta g",
            r"x \leftarrow x - s B g \quad (s \text{ by line search})",
        ),
    ),
    Optimizer(
        "slsqp",
        tr("SLSQP"),
        _CLASSICAL,
        tr("Minimises a learnt quadratic at each step, with any constraints made straight."),
        search=SLSQP,
        own_latex=(
            r"p \leftarrow \text{argmin}_p \ g \cdot p + p \cdot B p / 2",
            r"\text{with } c(x) + \nabla c \cdot p \leq 0",
            r"x \leftarrow x + s p \quad (s \text{ by line search})",
            r"B \leftarrow \text{a BFGS update}",
        ),
    ),
    Optimizer(
        "nelder-mead",
        tr("Nelder–Mead"),
        _CLASSICAL,
        tr("Tumbles a simplex downhill by comparing values, with no gradient at all."),
        search=NELDER_MEAD,
        own_latex=(
            r"c \leftarrow \text{the mean of all corners but the worst, } w",
            r"w \leftarrow c + s (c - w), \quad s \in \{1, 2, 0.5, -0.5\}",
            r"\text{if none is better, shrink towards the best}",
        ),
    ),
)
