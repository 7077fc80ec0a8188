"""A rule as a kernel, which takes one step in every lane and tests whether to stop."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir

from gdviz.model.descent.rule import Rule
from gdviz.model.formula import symbol
from gdviz.model.kernels.elementary_lanes import Lanes, any_lane
from gdviz.model.kernels.emitter import Emitter
from gdviz.model.kernels.kernel import Kernel
from gdviz.model.kernels.module import DOUBLE, INTEGER, KernelModule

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
    def __init__(self, rule: Rule, width: int) -> None:
        self.rule, self.module = rule, KernelModule(width)
        self.body = self.module.body
        self.dimension = self.module.setup.fptosi(self.module.constant(DIMENSION), INTEGER)
        self.zero = Lanes(self.body, self.module.spread(DOUBLE(0.0)))
        self.value_group = 2 + len(rule.state)

    def compile(self) -> Kernel:
        module = self.module
        self.body.store(DOUBLE(0.0), module.outputs)
        with module.loop(module.count, module.width) as self.lane:
            self.rate = self._load(RATE) * self._constant(FACTOR)
            slope, move, agreement = self._sums(3, self._update)
            self._watch(slope, move, agreement)
            height = abs(self._load(self._row(self.value_group, INTEGER(0)))) + slope
            with self._if_any(self._may_stop(height, slope, move)):
                self._test(height, slope, move)
        return module.compile(1)

    def _update(self, axis: ir.Value) -> tuple[Lanes, ...]:
        """Apply the equations to one coordinate. Gives |g|, |move| and move × the last move."""
        state = self.rule.state
        previous, point, *memories = (self._row(group, axis) for group in range(self.value_group))
        x, g = self._load(point), self._gradient(axis)
        emitter = _emitter(self.module, self.rule, SETTINGS)
        given = (x, g * self._constant(SIGN), self.rate, *map(self._load, memories))
        for name, lanes in zip(("x", "g", "lr", *state), given, strict=True):
            emitter.bind(symbol(name), lanes.value)
        for equation in self.rule.equations:
            emitter.assign(symbol(equation.name), equation.expression)
        new = [Lanes(self.body, emitter.value(symbol(name))) for name in ("x", *state)]
        move, last_move = new[0] - x, x - self._load(previous)
        for lanes, row in zip((x, *new), (previous, point, *memories), strict=True):
            self._store(lanes, row)
        return abs(g), abs(move), move * last_move

    def _watch(self, slope: Lanes, move: Lanes, agreement: Lanes) -> None:
        """Keep what a verdict needs to know of a path that is not recorded."""
        peak, steepest = self._load(PEAK), self._load(STEEPEST)
        peak = (move > peak).choose(move, peak)
        self._store(peak, PEAK)
        self._store((slope > steepest).choose(slope, steepest), STEEPEST)
        turned = (agreement < 0.0) & (move > peak * _QUIET)
        # A sum, not a select: that becomes a masked store, which some processors do slowly.
        self._store(self._load(REVERSALS) + turned.choose(peak.constant(1.0), -0.0), REVERSALS)

    def _may_stop(self, height: Lanes, slope: Lanes, move: Lanes) -> Lanes:
        """A quick test that every lane which must stop passes."""
        level = slope * slope <= self._constant(EPS_SQUARED) * (self._constant(DIMENSION) * 2.0)
        return (level | (move <= 0.0) | _not_finite(height + move)) & self._running()

    def _test(self, height: Lanes, slope: Lanes, move: Lanes) -> None:
        """Set the STOP row of running lanes, and the kernel's output if any has stopped."""
        slope_squared, move_squared = self._sums(2, self._squares)
        settled = slope_squared <= self._constant(EPS_SQUARED)
        if self.rule.state:
            settled &= ~(move_squared > self._constant(EPS_SQUARED))
        # At eps = 0, standing still counts only if the slope has all but gone: not at a tiny rate.
        negligible = (self._load(STEEPEST) + LEAST_SLOPE) * self._constant(STALL)
        still = ~(move > 0.0) & (slope <= negligible)
        stop = self._load(STOP)
        for code, holds in (
            (NO_STEP, _not_finite(move)),
            (SETTLED, settled | still),
            (NOT_FINITE, _not_finite(height)),
        ):
            stop = (holds & self._running()).choose(stop.constant(float(code)), stop)
        self._store(stop, STOP)
        with self._if_any(stop > 0.0):
            self.body.store(DOUBLE(1.0), self.module.outputs)

    def _squares(self, axis: ir.Value) -> tuple[Lanes, ...]:
        g = self._gradient(axis)
        move = self._load(self._row(1, axis)) - self._load(self._row(0, axis))
        return g * g, move * move

    def _sums(self, count: int, terms: Callable[[ir.Value], tuple[Lanes, ...]]) -> list[Lanes]:
        """Each of the `count` terms, added up over the axes."""
        places = [self.module.variable(self.zero.value) for _ in range(count)]
        with self.module.loop(self.dimension) as axis:
            for place, term in zip(places, terms(axis), strict=True):
                self.body.store(self.body.fadd(self.body.load(place), term.value), place)
        return [Lanes(self.body, self.body.load(place)) for place in places]

    def _if_any(self, truths: Lanes) -> Any:
        return self.body.if_then(any_lane(self.body, truths.value), likely=False)

    def _running(self) -> Lanes:
        return self._load(STOP).compare("==", float(RUNNING))

    def _gradient(self, axis: ir.Value) -> Lanes:
        return self._load(self._row(self.value_group, self.body.add(axis, INTEGER(1))))

    def _row(self, group: int, axis: ir.Value) -> ir.Value:
        """The groups are the previous point (0), the point (1), each state, and the value."""
        first = self.body.add(self.body.mul(self.dimension, INTEGER(group)), INTEGER(PREVIOUS))
        return self.body.add(first, axis)

    def _constant(self, index: int) -> Lanes:
        return Lanes(self.body, self.module.spread(self.module.constant(index)))

    def _load(self, row: int | ir.Value) -> Lanes:
        return Lanes(self.body, self.module.load(self.module.inputs, row, self.lane))

    def _store(self, lanes: Lanes, row: int | ir.Value) -> None:
        self.module.store(lanes.value, self.module.inputs, row, self.lane)


def _not_finite(size: Lanes) -> Lanes:
    return ~(size < math.inf)
