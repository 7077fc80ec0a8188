"""A rule as a kernel, which takes one step in every lane and tests whether to stop."""

import copy
import functools
import math
import operator
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import sympy
from llvmlite import ir

from gdviz.model.formula import symbol
from gdviz.model.jit.elementary_lanes import Lanes, any_lane, intrinsic
from gdviz.model.jit.emitter import Emitter
from gdviz.model.jit.kernel import Kernel
from gdviz.model.jit.module import DOUBLE, INTEGER, WIDE, KernelModule
from gdviz.model.objectives.inline import ORDINARY, Inline
from gdviz.model.optimize.loops.layout import (
    EPS,
    FACTOR,
    MAX_STEPS,
    PEAKS,
    PREVIOUS,
    PROX,
    PROX_DATA,
    QUARTER,
    RATE,
    REVERSALS,
    SETTINGS,
    STEEPEST,
    STOP,
    WATCHED,
    Stepping,
)
from gdviz.model.optimize.rule import UpdateRule
from gdviz.model.optimize.stopping import (
    NO_STEP,
    NOT_FINITE,
    OUT_OF_STEPS,
    RUNNING,
    SETTLED,
    stopping_test,
)

# Steps this much shorter than the longest are a lull between bursts, and count as no reversal.
_QUIET = 0.03
# Reversals are costly to count, so the last quarter's are sampled: in its final steps, and in a
# few of every so many before those.
_FINAL, _FEW, _EVERY = 16, 8, 37
# Up to this many axes each get code of their own, which is faster than a loop.
_UNROLLED = 3

# An axis's number, or the index of a loop over them.
Axis: TypeAlias = int | ir.Value


@functools.lru_cache(maxsize=64)
def stepping_kernel(stepping: Stepping) -> Kernel:
    """Updates the work array, given as inputs. It reads the value and gradient unless `inline`.

    Its first output counts the vectors in which a run has stopped, and the next ones give the first
    lane of each.
    """
    return _Stepper(stepping).compile()


@functools.lru_cache(maxsize=64)
def explaining_kernel(rule: UpdateRule) -> Kernel:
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


def _emitter(module: KernelModule, rule: UpdateRule, first: int) -> Emitter:
    shared = {symbol(name): module.constant(at) for at, name in enumerate(rule.settings, first)}
    step = module.setup.sitofp(module.setup.add(module.step, INTEGER(1)), DOUBLE)
    return Emitter(module, {**shared, symbol("t"): step}, fuses=True)


class _Stepper:
    def __init__(self, stepping: Stepping) -> None:
        self.stepping, self.rule, self.inline = stepping, stepping.rule, stepping.inline
        self.has_prox = stepping.prox_rate is not None
        self.module = KernelModule(stepping.width)
        self.body = self.module.body
        self.emitter = _emitter(self.module, self.rule, SETTINGS)
        self.setup = self.module.setup
        self.steps_left = self.setup.sub(self._whole(MAX_STEPS), self.module.step)
        self.is_last = self.setup.icmp_signed("==", self.steps_left, INTEGER(0))

    def compile(self) -> Kernel:
        module, rows = self.module, self.stepping
        self.body.store(DOUBLE(0.0), module.outputs)
        with module.loop(module.count, module.width) as self.lane:
            self.full_rate = self._load(RATE)
            self.rate = self.full_rate * self._constant(FACTOR)
            if self.inline:
                self._differentiate(self.inline, rows.point)
            sizes = self._update_packed() if rows.packed else self._sums(2, self._update)
            if not self.has_prox:
                self._review(*sizes)
        if self.has_prox:
            prox = self._whole(PROX), self._whole(PROX_DATA)
            module.call(*prox, rows.stepped, rows.point)
            module.call(*prox, rows.plain, rows.plain_after)
            with module.loop(module.count, module.width) as self.lane:
                self._review(*self._sums(2, self._sizes))
        return module.compile(1)

    def _review(self, slope: Lanes, move: Lanes) -> None:
        """Note the step just worked out, and stop the runs that should not take it."""
        self._watch(slope, move)
        with self._if_any(self._may_stop(slope, move)):
            if self.inline and not self.has_prox:
                # Working these out again here frees their registers for the usual case.
                self._differentiate(self.inline, PREVIOUS)
                slope, move = self._sums(2, self._sizes)
            self._test(slope, move)

    def _differentiate(self, inline: Inline, point: int) -> None:
        """Work out the partials, which stay in registers, at the point that starts in a row."""
        places = enumerate(inline.parameters, SETTINGS + len(self.rule.settings))
        self.formula = Emitter(self.module, {name: self.module.constant(at) for at, name in places})
        for row, name in enumerate(inline.variables, point):
            self.formula.bind(name, self._load(row).value)
        self.partials = [Lanes(self.body, self.formula.value(each)) for each in inline.partials]

    def _update(self, axis: Axis) -> list[Lanes]:
        """Apply the equations to one coordinate. Gives |g| and |move|."""
        emitter, rows, g = self.emitter, self.stepping, self._gradient(axis)
        # The point's rows are followed by each state's.
        names = map(symbol, ("x", *self.rule.state))
        places = {name: rows.point + at * rows.dimension for at, name in enumerate(names)}
        for name, row in places.items():
            emitter.bind(name, self._load(row, axis).value)
        emitter.bind(symbol("g"), self._uphill(g).value)
        emitter.bind(symbol("lr"), self.rate.value)
        x = self._named(symbol("x"))
        for equation in self.rule.equations:
            emitter.assign(symbol(equation.name), equation.expression)
        self._store(x, PREVIOUS, axis)
        for name, row in places.items():
            self._store(self._named(name), row, axis)
        if rows.prox_rate is not None:
            rate = self.full_rate  # Not the scheduled one, which may shrink to nothing.
            prox_rate = Lanes(self.body, emitter.value(rows.prox_rate))
            inputs = self._named(symbol("x")), prox_rate, x - rate * self._uphill(g), rate
            for at, lanes in enumerate(inputs):
                self._store(lanes, rows.stepped + at * rows.dimension, axis)
        return [abs(g), abs(self._named(symbol("x")) - x)]

    def _update_packed(self) -> list[Lanes]:
        """`_update` on a vector of axes at a time, and then on those left over, added up."""
        wide, dimension = copy.copy(self), self.stepping.dimension
        wide.module = self.module.widened(WIDE)
        wide.emitter = _emitter(wide.module, self.rule, SETTINGS)
        wide.rate, wide.full_rate = (rate.repeated(WIDE) for rate in (self.rate, self.full_rate))
        whole = dimension // WIDE * WIDE
        sums = [each.total() for each in wide._sums_in_loop(2, wide._update, whole, WIDE)]
        if whole == dimension:
            return sums
        rest = self._sums_in_loop(
            2, lambda axis: self._update(self.body.add(axis, INTEGER(whole))), dimension - whole
        )
        return [first + second for first, second in zip(sums, rest, strict=True)]

    def _watch(self, slope: Lanes, move: Lanes) -> None:
        """Keep what a verdict needs to know of a path that is not recorded."""
        if self.stepping.until_still:
            self._store(slope.larger_size(self._load(STEEPEST)), STEEPEST)
        quarters_left = self.setup.sdiv(self.steps_left, self._whole(QUARTER))
        quarter = intrinsic(
            self.setup, "smax", self.setup.sub(INTEGER(3), quarters_left), INTEGER(0)
        )
        peak = move.larger_size(self._load(PEAKS, quarter))
        self._store(peak, PEAKS, quarter)
        with self.body.if_then(self._is_sampled(0), likely=False):
            (agreement,) = self._sums(1, self._agreement)
            turned = (agreement < 0.0) & (move > peak * _QUIET)
            # A step counts only if the move before it was kept.
            weight = self._spread(self.setup.uitofp(self._is_sampled(1), DOUBLE))
            self._store(self._load(REVERSALS) + turned.choose(weight, 0.0), REVERSALS)
            self._store(self._load(WATCHED) + weight, WATCHED)

    def _is_sampled(self, steps_ago: int) -> ir.Value:
        setup, left = self.setup, self.setup.add(self.steps_left, INTEGER(steps_ago))
        few = setup.icmp_signed("<", setup.srem(left, INTEGER(_EVERY)), INTEGER(_FEW))
        wanted = setup.or_(few, setup.icmp_signed("<=", left, INTEGER(_FINAL)))
        return setup.and_(wanted, setup.icmp_signed("<=", left, self._whole(QUARTER)))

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
        # The move is known last, so as little as possible waits for it.
        passed = ~(move.times_plus(self._alarm(slope) * 0.0, size) > least)
        # Where few runs stop, it is quicker to let the stopped ones through than to look for them.
        return passed if self.stepping.until_still else passed & self._running()

    def _test(self, slope: Lanes, move: Lanes) -> None:
        """Set the STOP row of running lanes, and add this vector to the outputs if any stopped."""
        square, move_square = self._sums(2, self._squares)
        if self.rule.state:
            # A rule with memory must be about to stand still too: it can fly through a minimum.
            square = (move_square > square).choose(move_square, square)
        not_finite, settled, no_step = stopping_test(
            *(self._value(), slope, move, square, self._load(STEEPEST), self._constant(EPS)),
            *(float(self.stepping.dimension), self.stepping.until_still),
        )
        stop = self._load(STOP)
        for code, holds in (
            (OUT_OF_STEPS, self._spread(self.is_last)),
            (NO_STEP, no_step),
            (SETTLED, settled),
            (NOT_FINITE, not_finite),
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
            return total + self._value()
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
        return [lanes * lanes for lanes in (self._residual(axis), self._move(axis))]

    def _sizes(self, axis: Axis) -> list[Lanes]:
        return [abs(self._residual(axis)), abs(self._move(axis))]

    def _residual(self, axis: Axis) -> Lanes:
        """One part of `Objective.residuals`, but for its sign."""
        if not self.has_prox:
            return self._gradient(axis)
        pull = self._load(self.stepping.plain, axis) - self._load(self.stepping.plain_after, axis)
        return self._uphill(self._gradient(axis)) + pull / self._load(RATE)

    def _uphill(self, partial: Lanes) -> Lanes:
        """A partial derivative of the function that is minimised."""
        return -partial if self.stepping.ascend else partial

    def _sums(self, count: int, terms: Callable[[Axis], list[Lanes]]) -> list[Lanes]:
        """Each of the `count` terms, added up over the axes."""
        dimension = self.stepping.dimension
        if self.inline or dimension <= _UNROLLED:
            columns = zip(*map(terms, range(dimension)), strict=True)
            return [functools.reduce(operator.add, column) for column in columns]
        return self._sums_in_loop(count, terms, dimension)

    def _sums_in_loop(
        self, count: int, terms: Callable[[Axis], list[Lanes]], axes: int, step: int = 1
    ) -> list[Lanes]:
        body, before = self.body, self.body.block
        with self.module.loop(INTEGER(axes), step) as axis:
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
