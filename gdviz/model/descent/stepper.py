"""A rule as a kernel, which takes one step in every lane and tests whether to stop."""

import functools
import math
import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import sympy
from llvmlite import ir

from gdviz.model.descent.inline import ORDINARY, Inline
from gdviz.model.descent.rule import Rule
from gdviz.model.formula import symbol
from gdviz.model.kernels.elementary_lanes import Lanes, any_lane, intrinsic
from gdviz.model.kernels.emitter import Emitter
from gdviz.model.kernels.kernel import Kernel
from gdviz.model.kernels.module import DOUBLE, INTEGER, KernelModule

# The first rows of the work array. COLUMN is the run's place in the results. REVERSALS counts the
# steps of the last quarter that turned back. From PEAKS on is the longest step of each quarter.
STOP, STEPS, COLUMN, RATE, STEEPEST, REVERSALS, PEAKS = range(7)
PREVIOUS = PEAKS + 4
# What the STOP row holds. The kernel sets the four after RUNNING.
RETIRED, RUNNING, SETTLED, NOT_FINITE, NO_STEP, OUT_OF_STEPS, NO_GAIN = range(-1, 6)
# The kernel's data, which the rule's settings and an inline objective's parameters follow.
# QUARTER is the length of a quarter of the run, in steps. A negative EPS is never met.
FACTOR, MAX_STEPS, QUARTER, EPS, SETTINGS = range(5)
# At eps = 0, a run that stands still has converged if its slope has shrunk by this much.
STALL = 1e-8
# Added to the steepest slope met, for runs that start at the answer.
LEAST_SLOPE = 1e-4
# Steps this much shorter than the longest are a lull between bursts, and count as no reversal.
_QUIET = 0.03
# Up to this many axes each get code of their own, which is faster than a loop.
_UNROLLED = 3

# An axis's number, or the index of a loop over them.
Axis: TypeAlias = int | ir.Value


@dataclass(frozen=True)
class Stepping:
    """All that a kernel is compiled for. Its properties say where groups of rows start.

    With `until_still`, a run converges by standing still, and not by the slope's length.
    """

    rule: Rule
    dimension: int
    ascend: bool
    until_still: bool
    width: int
    inline: Inline | None

    @property
    def point(self) -> int:
        return PREVIOUS + self.dimension

    @property
    def state(self) -> int:
        return self.point + self.dimension

    @property
    def value(self) -> int:
        return self.state + len(self.rule.state) * self.dimension

    @property
    def last_move(self) -> int:
        return self.value + 1 + self.dimension

    @property
    def count(self) -> int:
        return self.last_move + self.dimension


@functools.lru_cache(maxsize=64)
def stepping_kernel(stepping: Stepping) -> Kernel:
    """Updates the work array, given as inputs. It reads the value and gradient unless `inline`.

    Its first output counts the vectors in which a run has stopped, and the next ones give the first
    lane of each.
    """
    return _Stepper(stepping).compile()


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
    def __init__(self, stepping: Stepping) -> None:
        self.stepping, self.rule, self.inline = stepping, stepping.rule, stepping.inline
        self.module = KernelModule(stepping.width)
        self.body = self.module.body
        self.emitter = _emitter(self.module, self.rule, SETTINGS)
        self.setup = self.module.setup
        self.steps_left = self.setup.sub(self._whole(MAX_STEPS), self.module.step)
        self.is_last = self.setup.icmp_signed("==", self.steps_left, INTEGER(0))

    def compile(self) -> Kernel:
        module = self.module
        self.body.store(DOUBLE(0.0), module.outputs)
        with module.loop(module.count, module.width) as self.lane:
            self.rate = self._load(RATE) * self._constant(FACTOR)
            if self.inline:
                self._differentiate(self.inline)
            slope, move = self._sums(2, self._update)
            self._watch(slope, move)
            with self._if_any(self._may_stop(slope, move)):
                self._test(slope, move)
        return module.compile(1)

    def _differentiate(self, inline: Inline) -> None:
        """Work out the partials, which stay in registers."""
        places = enumerate(inline.parameters, SETTINGS + len(self.rule.settings))
        self.formula = Emitter(self.module, {name: self.module.constant(at) for at, name in places})
        for row, name in enumerate(inline.variables, self.stepping.point):
            self.formula.bind(name, self._load(row).value)
        self.partials = [Lanes(self.body, self.formula.value(each)) for each in inline.partials]

    def _update(self, axis: Axis) -> list[Lanes]:
        """Apply the equations to one coordinate. Gives |g| and |move|."""
        emitter, rows, g = self.emitter, self.stepping, self._gradient(axis)
        # The point's rows are followed by each state's.
        kept = zip(
            ("x", *self.rule.state), range(rows.point, rows.value, rows.dimension), strict=True
        )
        places = {symbol(name): row for name, row in kept}
        for name, row in places.items():
            emitter.bind(name, self._load(row, axis).value)
        emitter.bind(symbol("g"), (-g if self.stepping.ascend else g).value)
        emitter.bind(symbol("lr"), self.rate.value)
        x = self._named(symbol("x"))
        for equation in self.rule.equations:
            emitter.assign(symbol(equation.name), equation.expression)
        self._store(x, PREVIOUS, axis)
        for name, row in places.items():
            self._store(self._named(name), row, axis)
        return [abs(g), abs(self._named(symbol("x")) - x)]

    def _watch(self, slope: Lanes, move: Lanes) -> None:
        """Keep what a verdict needs to know of a path that is not recorded."""
        setup, quarter = self.setup, self._whole(QUARTER)
        ahead = setup.sdiv(self.steps_left, quarter)
        row = intrinsic(setup, "smax", setup.sub(INTEGER(3), ahead), INTEGER(0))
        peak = move.larger_size(self._load(PEAKS, row))
        self._store(peak, PEAKS, row)
        if self.stepping.until_still:
            self._store(slope.larger_size(self._load(STEEPEST)), STEEPEST)
        # From one step before the last quarter, whose first move needs one to compare with.
        with self.body.if_then(setup.icmp_signed("<=", self.steps_left, quarter)):
            (agreement,) = self._sums(1, self._agreement)
            turned = (agreement < 0.0) & (move > peak * _QUIET)
            # A sum, not a select: that becomes a masked store, which some processors do slowly.
            self._store(self._load(REVERSALS) + turned.choose(move.constant(1.0), 0.0), REVERSALS)

    def _agreement(self, axis: Axis) -> list[Lanes]:
        move, last_move = self._move(axis), self._load(self.stepping.last_move, axis)
        self._store(move, self.stepping.last_move, axis)
        return [move * last_move]

    def _may_stop(self, slope: Lanes, move: Lanes) -> Lanes:
        """A quick test that every lane which must stop passes."""
        size, least = move, DOUBLE(0.0)
        if not self.stepping.until_still:
            # The slope's length is at least the sum of its parts, divided by their number.
            size = slope
            least = self.setup.fmul(self.module.constant(EPS), DOUBLE(self.stepping.dimension))
        least = self._spread(self.setup.select(self.is_last, DOUBLE(math.inf), least))
        # Times zero, what is not finite gives NaN, so one comparison serves for every reason.
        return ~(self._alarm(slope + move).times_plus(0.0, size) > least) & self._running()

    def _test(self, slope: Lanes, move: Lanes) -> None:
        """Set the STOP row of running lanes, and add this vector to the outputs if any stopped."""
        if self.stepping.until_still:
            # Standing still counts only if the slope has all but gone: not at a tiny rate.
            settled = ~(move > 0.0) & (slope <= (self._load(STEEPEST) + LEAST_SLOPE) * STALL)
        else:
            slope_squared, move_squared = self._sums(2, self._squares)
            eps = self._constant(EPS)
            settled = (slope_squared <= eps * eps) & (slope <= eps * float(self.stepping.dimension))
            if self.rule.state:
                settled &= ~(move_squared > eps * eps)
        stop = self._load(STOP)
        for code, holds in (
            (OUT_OF_STEPS, self._spread(self.is_last)),
            (NO_STEP, _not_finite(move)),
            (SETTLED, settled),
            (NOT_FINITE, _not_finite(abs(self._value()) + slope)),
        ):
            stop = (holds & self._running()).choose(stop.constant(float(code)), stop)
        self._store(stop, STOP)
        with self._if_any(stop > 0.0):
            body, outputs = self.body, self.module.outputs
            count = body.fadd(body.load(outputs), DOUBLE(1.0))
            body.store(count, outputs)
            place = body.gep(outputs, [body.fptosi(count, INTEGER)])
            body.store(body.sitofp(self.lane, DOUBLE), place)

    def _alarm(self, total: Lanes) -> Lanes:
        """A number that is finite only where both `total` and the objective's value are."""
        if not self.inline:
            return total + abs(self._value())
        for name in (*self.inline.variables, *self.inline.parameters):
            number = Lanes(self.body, self.formula.value(name))
            total = number.times_plus(sys.float_info.max / ORDINARY, total)
        if (alarm := self.inline.alarm) == 0 and self.inline.domain == sympy.true:
            return total
        return total + Lanes(self.body, self.formula.within(self.inline.domain, alarm))

    def _value(self) -> Lanes:
        if not self.inline:
            return self._load(self.stepping.value)
        return Lanes(self.body, self.formula.within(self.inline.domain, self.inline.value))

    def _squares(self, axis: Axis) -> list[Lanes]:
        return [lanes * lanes for lanes in (self._gradient(axis), self._move(axis))]

    def _sums(self, count: int, terms: Callable[[Axis], list[Lanes]]) -> list[Lanes]:
        """Each of the `count` terms, added up over the axes."""
        body, dimension = self.body, self.stepping.dimension
        if self.inline or dimension <= _UNROLLED:
            columns = zip(*map(terms, range(dimension)), strict=True)
            return [functools.reduce(operator.add, column) for column in columns]
        before = body.block
        with self.module.loop(INTEGER(dimension)) as axis:
            so_far = [body.phi(self.module.number) for _ in range(count)]
            sums = [term + Lanes(body, phi) for term, phi in zip(terms(axis), so_far, strict=True)]
            for phi, total in zip(so_far, sums, strict=True):
                phi.add_incoming(self.module.number(None), before)
                phi.add_incoming(total.value, body.block)
        return sums

    def _if_any(self, truths: Lanes) -> Any:
        return self.body.if_then(any_lane(self.body, truths.value), likely=False)

    def _running(self) -> Lanes:
        return self._load(STOP).compare("==", float(RUNNING))

    def _gradient(self, axis: Axis) -> Lanes:
        return self.partials[axis] if self.inline else self._load(self.stepping.value + 1, axis)

    def _move(self, axis: Axis) -> Lanes:
        return self._load(self.stepping.point, axis) - self._load(PREVIOUS, axis)

    def _named(self, name: sympy.Symbol) -> Lanes:
        return Lanes(self.body, self.emitter.value(name))

    def _constant(self, index: int) -> Lanes:
        return self._spread(self.module.constant(index))

    def _spread(self, scalar: ir.Value) -> Lanes:
        return Lanes(self.body, self.module.spread(scalar))

    def _whole(self, index: int) -> ir.Value:
        return self.setup.fptosi(self.module.constant(index), INTEGER)

    def _load(self, row: int, axis: Axis = 0) -> Lanes:
        return Lanes(
            self.body, self.module.load(self.module.inputs, self._row(row, axis), self.lane)
        )

    def _store(self, lanes: Lanes, row: int, axis: Axis = 0) -> None:
        self.module.store(lanes.value, self.module.inputs, self._row(row, axis), self.lane)

    def _row(self, row: int, axis: Axis) -> Axis:
        return row + axis if isinstance(axis, int) else self.body.add(axis, INTEGER(row))


def _not_finite(size: Lanes) -> Lanes:
    return ~(size < math.inf)
