"""The text of each search's steps in a script. `{sign}` is "-" in ascent."""

from gdviz.model.optimize.searches.line_search import LEVEL, MOST_DOUBLINGS

NEWTON = "x = x - damping * np.linalg.lstsq({sign}hessian(x), g, rcond=1e-15)[0]"

BACKTRACKING = """rate *= 2
while True:
    trial = x - rate * g
    gain = {sign}(f(x) - f(trial))
    if abs(gain) <= 1e-15 * abs(f(x)):  # Lost in rounding, so estimate it from the slopes.
        gain = rate * g @ (g + {sign}gradient(trial)) / 2
    if gain >= c1 * rate * (g @ g) or (trial == x).all():
        break
    rate *= shrink
x = trial"""

EXACT_CONSTANTS = f"c1, c2 = 0, {LEVEL}  # Any gain will do, but the line must be level."

BRACKETING = f'''def search(x, g, rate):
    """A rate for a step down g that meets the strong Wolfe conditions."""
    square, low, high, doublings = g @ g, 0.0, np.inf, 0
    reach = np.abs(x[g != 0]).max() / np.abs(g).max()
    previous, previous_slope, stride, older_stride = 0.0, -square, np.inf, np.inf
    while True:
        trial = x - rate * g
        gain, slope = {{sign}}(f(x) - f(trial)), -g @ {{sign}}gradient(trial)
        if abs(gain) <= 1e-15 * abs(f(x)):  # Lost in rounding, so estimate it from the slopes.
            gain = rate * (square - slope) / 2
        enough = gain >= c1 * rate * square
        if enough and (abs(slope) <= c2 * square or gain == np.inf):
            return rate
        low, high = (rate, high) if enough and slope < 0 else (low, rate)
        if high == np.inf:
            following, doublings = 2 * rate, doublings + 1
            if doublings == {MOST_DOUBLINGS} or following > 1e300:
                return rate
        elif high - low <= 4e-16 * (high + reach) + 1e-320:
            return low
        else:  # A secant on the slope or, where that is slow, the middle.
            following = rate - slope * (rate - previous) / (slope - previous_slope)
            if not (low < following < high and abs(following - rate) < older_stride / 2):
                following = (low + high) / 2
            older_stride, stride = stride, abs(following - rate)
        previous, previous_slope, rate = rate, slope, following
'''

DOWN_THE_GRADIENT = """rate = search(x, g, 2 * rate)
x = x - rate * g"""

ALONG_AN_AXIS = """for _ in x:  # An axis with nothing to gain is skipped.
    partial = np.where(np.arange(len(x)) == axis, g, 0)
    axis = (axis + 1) % len(x)
    found = search(x, partial, 2 * rate) if partial.any() else 0
    if (x - found * partial != x).any():
        rate, x = found, x - found * partial
        break"""

_LOSS = """from scipy.optimize import minimize

def loss(point):
    value = {sign}f(point)
    return np.inf if np.isnan(value) else value
"""

SCIPY = (
    _LOSS
    + """
path = [x]

def keep(point):
    path.append(point.copy())
    if len(path) > steps:
        raise StopIteration

options = {{"maxiter": steps + 2, {options}}}
if steps:
    minimize(loss, x, method={method!r}, {jacobian}callback=keep, options=options)
return np.array(path)"""
)

L_BFGS = """from scipy.optimize import minimize

path = [x]

def loss(point):
    if {sign}f(point) < np.inf:
        return {sign}f(point), {sign}gradient(point)
    g = {sign}gradient(path[-1])  # Outside f's domain, show a rise to back off from.
    return {sign}f(path[-1]) + abs(g @ (point - path[-1])), -g

def keep(point):
    path.append(point.copy())

options = {{"maxiter": steps, "maxfun": np.inf, "gtol": 0, "ftol": 0}}
if steps:
    minimize(loss, x, method="l-bfgs-b", jac=True, callback=keep, options=options)
return np.array(path)"""

TRUST_REGION = (
    _LOSS
    + """
path = [x]

def keep(point):
    if (point != path[-1]).any():  # A refused trial is no step.
        path.append(point.copy())
    if len(path) > steps:
        raise StopIteration

scale = {scale!r}  # On a loss this small, SciPy solves for each step closely.
if steps:
    minimize(
        lambda point: scale * loss(point),
        x,
        method="trust-ncg",
        jac=lambda point: scale * {sign}gradient(point),
        hess=lambda point: scale * {sign}hessian(point),
        callback=keep,
        options=dict(gtol=0, initial_trust_radius=radius, max_trust_radius=np.inf, maxiter=np.inf),
    )
return np.array(path)"""
)

SLSQP = (
    _LOSS
    + """
path = []

def slope(point):  # SciPy asks for it at just the points that it takes.
    path.append(point.copy())
    if len(path) > steps:
        raise StopIteration
    return scale * {sign}gradient(point)

scale = {scale!r}  # A loss far steeper than its constraints would stall it.
options = {{"ftol": 0, "maxiter": 10 * steps + 10}}
try:
    minimize(lambda at: scale * loss(at), x, (), "slsqp", slope, {constraints}options=options)
except StopIteration:
    pass
return np.array(path)"""
)
