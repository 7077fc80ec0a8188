"""A rule as a kernel, which takes one step in every lane and tests whether to stop."""

import functools
import math
from dataclasses import dataclass

from llvmlite import ir

from gdviz.model.descent.rule import Rule
from gdviz.model.formula import symbol
from gdviz.model.kernels.elementary import intrinsic
from gdviz.model.kernels.emitter import Emitter
from gdviz.model.kernels.kernel import Kernel
from gdviz.model.kernels.module import DOUBLE, INTEGER, KernelModule
from gdviz.model.kernels.operations import like

# numba builds these numbers into cached code: after changing them, delete __pycache__/*.nbi.

# The first rows of the work array. The three peaks are the longest step in each of the run's last
# three quarters; REVERSALS counts the steps of the present quarter that turned back; COLUMN
# is the run's place in the results.
STOP, STEPS, EARLY_PEAK, MIDDLE_PEAK, PEAK, REVERSALS, RATE, STEEPEST, COLUMN, PREVIOUS = range(10)
# What the STOP row holds. The kernel sets the three after RUNNING.
RETIRED, RUNNING, SETTLED, NOT_FINITE, NO_STEP, OUT_OF_STEPS, NO_GAIN = range(-1, 6)
# The kernel's data, which the rule's settings follow. A negative threshold is never met.
FACTOR, DIMENSION, SIGN, EPS_SQUARED, STALL, SETTINGS = range(6)
# Added to the steepest slope met, for runs that start at the answer.
LEAST_SLOPE = 1e-4
# Steps this much shorter than the longest are a lull between bursts, and count as no reversal.
_QUIET = 0.03


@dataclass(frozen=True)
class Rows:
    """Where the work array's groups of rows start, after the previous point at PREVIOUS."""

    dimension: int
    memories: int

    @property
    def point(self) -> int:
        return PREVIOUS + self.dimension

    @property
    def state(self) -> int:
        return self.point + self.dimension

    @property
    def value(self) -> int:
        return self.state + self.memories * self.dimension

    @property
    def count(self) -> int:
        return self.value + 1 + self.dimension


@functools.lru_cache(maxsize=64)
def stepping_kernel(rule: Rule, width: int) -> Kernel:
    """Updates the work array, given as inputs, and sets its one output if any lane has stopped."""
    return _Stepper(rule, width).compile()


@functools.lru_cache(maxsize=64)
def explaining_kernel(rule: Rule) -> Kernel:
    """From rows x, g, lr and the state, the value of each equation. Its data is the settings."""
    module = KernelModule(1)
    emitter = _emitter(module, rule, 0)
    with module.loop(module.count) as lane:
        for row, name in enumerate(("x", "g", "lr", *rule.state)):
            emitter.bind(symbol(name), module.load(module.inputs, row, lane))
        for row, equation in enumerate(rule.equations):
            emitter.assign(symbol(equation.name), equation.expression)
            module.store(emitter.value(symbol(equation.name)), module.outputs, row, lane)
    return module.compile(len(rule.equations))


def _emitter(module: KernelModule, rule: Rule, first: int) -> Emitter:
    shared = {symbol(name): module.constant(at) for at, name in enumerate(rule.settings, first)}
    step = module.setup.sitofp(module.setup.add(module.step, INTEGER(1)), DOUBLE)
    return Emitter(module, {**shared, symbol("t"): step})


class _Stepper:
    _SUMS = ("slope", "slope_squared", "move", "move_squared", "agreement")

    def __init__(self, rule: Rule, width: int) -> None:
        self.rule, self.module = rule, KernelModule(width)
        self.body = self.module.body
        self.dimension = self.module.setup.fptosi(self.module.constant(DIMENSION), INTEGER)
        self.zero = self.module.spread(DOUBLE(0.0))

    def compile(self) -> Kernel:
        module, body = self.module, self.body
        body.store(DOUBLE(0.0), module.outputs)
        with module.loop(module.count, module.width) as self.lane:
            self.sums = {name: module.variable(self.zero) for name in self._SUMS}
            rate = body.fmul(self._load(RATE), self._constant(FACTOR))
            with module.loop(self.dimension) as axis:
                self._update(axis, rate)
            sums = {name: body.load(place) for name, place in self.sums.items()}
            self._watch(sums)
            with body.if_then(self._any(self._may_stop(sums)), likely=False):
                self._test(sums)
        return module.compile(1)

    def _update(self, axis: ir.Value, rate: ir.Value) -> None:
        """Apply the equations to one coordinate, and add its part to the sums."""
        body, state = self.body, self.rule.state
        previous, point, *memories, before_gradient = (
            body.add(self._group(group), axis) for group in range(3 + len(state))
        )
        x = self._load(point)
        g = body.fmul(self._load(body.add(before_gradient, INTEGER(1))), self._constant(SIGN))
        emitter = _emitter(self.module, self.rule, SETTINGS)
        given = zip(("x", "g", "lr", *state), (x, g, rate, *map(self._load, memories)), strict=True)
        for name, value in given:
            emitter.bind(symbol(name), value)
        for equation in self.rule.equations:
            emitter.assign(symbol(equation.name), equation.expression)
        for name, row in zip(("x", *state), (point, *memories), strict=True):
            self._store(emitter.value(symbol(name)), row)
        move = body.fsub(emitter.value(symbol("x")), x)
        terms = (
            intrinsic(body, "fabs", g),
            body.fmul(g, g),
            intrinsic(body, "fabs", move),
            body.fmul(move, move),
            body.fmul(move, body.fsub(x, self._load(previous))),
        )
        self._store(x, previous)
        for place, term in zip(self.sums.values(), terms, strict=True):
            body.store(body.fadd(body.load(place), term), place)

    def _watch(self, sums: dict[str, ir.Value]) -> None:
        """Keep what a verdict needs to know of a path that is not recorded."""
        body = self.body
        # Sums and maxima, not selects: those become masked stores, which some processors do slowly.
        peak = intrinsic(body, "maxnum", self._load(PEAK), sums["move"])
        self._store(peak, PEAK)
        self._store(intrinsic(body, "maxnum", self._load(STEEPEST), sums["slope"]), STEEPEST)
        turned = body.and_(
            body.fcmp_ordered("<", sums["agreement"], self.zero),
            body.fcmp_ordered(">", sums["move"], body.fmul(peak, like(peak, _QUIET))),
        )
        count = body.uitofp(turned, self.module.number)
        self._store(body.fadd(self._load(REVERSALS), count), REVERSALS)

    def _may_stop(self, sums: dict[str, ir.Value]) -> ir.Value:
        """A quick test that every lane which must stop passes."""
        body, zero = self.body, self.zero
        total = body.fadd(body.fadd(self._value(), sums["slope"]), sums["move"])
        signs = (
            body.fcmp_ordered("<=", sums["slope_squared"], self._constant(EPS_SQUARED)),
            body.fcmp_ordered("==", sums["move"], zero),
            body.fcmp_unordered("==", total, like(zero, math.inf)),
        )
        running = body.fcmp_ordered("==", self._load(STOP), zero)
        return body.and_(functools.reduce(body.or_, signs), running)

    def _test(self, sums: dict[str, ir.Value]) -> None:
        """Set the STOP row of running lanes, and the kernel's output if any has stopped."""
        body, zero = self.body, self.zero
        eps_squared = self._constant(EPS_SQUARED)
        settled = body.fcmp_ordered("<=", sums["slope_squared"], eps_squared)
        if self.rule.state:
            slow = body.fcmp_unordered("<=", sums["move_squared"], eps_squared)
            settled = body.and_(settled, slow)
        # At eps = 0, standing still counts only if the slope has all but gone: not at a tiny rate.
        negligible = body.fmul(
            body.fadd(self._load(STEEPEST), like(zero, LEAST_SLOPE)), self._constant(STALL)
        )
        still = body.and_(
            body.fcmp_unordered("==", sums["move"], zero),
            body.fcmp_ordered("<=", sums["slope"], negligible),
        )
        value = self._value()
        infinity = like(zero, math.inf)
        reason = zero
        for code, holds in (
            (NO_STEP, body.fcmp_unordered("==", sums["move"], infinity)),
            (SETTLED, body.or_(settled, still)),
            (NOT_FINITE, body.fcmp_unordered("==", body.fadd(value, sums["slope"]), infinity)),
        ):
            reason = body.select(holds, like(zero, float(code)), reason)
        old = self._load(STOP)
        new = body.select(body.fcmp_ordered("==", old, zero), reason, old)
        self._store(new, STOP)
        with body.if_then(self._any(body.fcmp_ordered(">", new, zero))):
            body.store(DOUBLE(1.0), self.module.outputs)

    def _any(self, lanes: ir.Value) -> ir.Value:
        bits = ir.IntType(self.module.width)
        return self.body.icmp_unsigned("!=", self.body.bitcast(lanes, bits), bits(0))

    def _value(self) -> ir.Value:
        return intrinsic(self.body, "fabs", self._load(self._group(2 + len(self.rule.state))))

    def _group(self, index: int) -> ir.Value:
        """The first row of the previous point (0), the point (1), each state, and the value."""
        return self.body.add(self.body.mul(self.dimension, INTEGER(index)), INTEGER(PREVIOUS))

    def _constant(self, index: int) -> ir.Value:
        return self.module.spread(self.module.constant(index))

    def _load(self, row: int | ir.Value) -> ir.Value:
        return self.module.load(self.module.inputs, row, self.lane)

    def _store(self, value: ir.Value, row: int | ir.Value) -> None:
        self.module.store(value, self.module.inputs, row, self.lane)
