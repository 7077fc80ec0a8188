"""A typed formula as an objective."""

import functools
from collections.abc import Mapping

import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.base.settings import Numbers, convert, unknown
from gdviz.model.formula import Formula, derivative, likely_meaning, parse_function, symbol
from gdviz.model.jit.emitter import compile_kernel
from gdviz.model.jit.kernel import Kernel
from gdviz.model.objectives.inline import Inline
from gdviz.model.objectives.objective import Objective


class Function(Objective):
    """A function typed as a formula, with exact derivatives.

    text: the formula, such as `a x^2 + 2y^2` or `f(w, b) = (w + b - 1)^2`. It is parsed, and never
        run as Python.
    parameters: a value for each name that is not a variable, such as `{"a": 1}`.

    `variables` lists the variables in the order of a point's coordinates. `value(point)`,
    `gradient(point)` and `hessian(point)` evaluate it. A mistake in the formula, or a parameter
    without a value, raises InputError.
    """

    cheap = True

    def __init__(self, text: str, parameters: Mapping[str, float] | None = None) -> None:
        self._kernels = _kernels_of(convert(text, str, "formula"))
        self._text = text
        given = convert({} if parameters is None else parameters, Numbers, "parameters")
        names = self.formula.parameters
        for name in given:
            if name not in names:
                problem = tr("The formula has no parameter “{name}”.", name=name[:60])
                raise unknown(problem, name, names) if names else InputError(problem)
        if unset := [name for name in names if name not in given]:
            raise _no_value(unset, self.variables)
        self._parameters = Numbers({name: given[name] for name in names})

    @property
    def text(self) -> str:
        return self._text

    @property
    def parameters(self) -> Numbers:
        return self._parameters

    @property
    def formula(self) -> Formula:
        return self._kernels.formula

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.formula.variables)

    @property
    def partials(self) -> tuple[sympy.Expr, ...]:
        """The exact derivative along each variable."""
        return self._kernels.partials

    @property
    def dimension(self) -> int:
        return len(self.formula.variables)

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._bound(self._kernels.narrow)

    @property
    def inline(self) -> Inline:
        return self._kernels.inline

    @functools.cached_property
    def hessian_kernel(self) -> Kernel:
        return self._bound(self._kernels.second)

    def hessian(self, point: ArrayLike) -> Floats:
        return self.hessians(self.as_point(point)[None]).reshape(self.dimension, self.dimension)

    def hessians(self, points: ArrayLike) -> Floats:
        rows = self.hessian_kernel(self.as_points(points).T)
        return rows.T.reshape(-1, self.dimension, self.dimension)

    def overflows(self, points: Floats) -> NDArray[np.bool_]:
        if self.formula.domain == sympy.true:
            return np.ones(len(points), bool)
        return ~np.isnan(self._bound(self._kernels.inside)(points.T).ravel())

    def _bound(self, kernel: Kernel) -> Kernel:
        return kernel.bound(list(self.parameters.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self.text, self.parameters))

    def __reduce__(self) -> tuple[type["Function"], tuple[str, Numbers]]:
        return Function, (self.text, self.parameters)

    def __repr__(self) -> str:
        parameters = f", parameters={self.parameters!r}" if self.parameters else ""
        return f"Function({self.text!r}{parameters})"


def _no_value(names: list[str], variables: tuple[str, ...]) -> InputError:
    problem = tr("No value is given for {names}.", names=", ".join(names[:10]))
    hints = filter(None, (likely_meaning(name, variables) for name in names))
    advice = tr(
        "Set it in parameters, or make it a variable with a head such as {head}",
        head=f"f({', '.join((*variables[:3], names[0]))}) =",
    )
    return InputError(joined([problem, next(hints, ""), advice]))


class _Kernels:
    """A formula's code for any values of its parameters, each kernel compiled when first used."""

    def __init__(self, text: str) -> None:
        self.formula = parse_function(text)
        self._variables = [symbol(name) for name in self.formula.variables]
        self._parameters = [symbol(name) for name in self.formula.parameters]

    @functools.cached_property
    def partials(self) -> tuple[sympy.Expr, ...]:
        return tuple(derivative(self.formula.expression, name) for name in self.formula.variables)

    @functools.cached_property
    def narrow(self) -> Kernel:
        return self._compile([self.formula.expression, *self.partials])

    @functools.cached_property
    def inline(self) -> Inline:
        value, domain = self.formula.expression, self.formula.domain
        return Inline(self._variables, self._parameters, value, self.partials, domain)

    @functools.cached_property
    def inside(self) -> Kernel:
        return self._compile([sympy.S.One])

    @functools.cached_property
    def second(self) -> Kernel:
        names, axes = self.formula.variables, range(len(self.partials))
        upper = {(i, j): derivative(self.partials[i], names[j]) for i in axes for j in axes[i:]}
        return self._compile([upper[min(i, j), max(i, j)] for i in axes for j in axes])

    def _compile(self, outputs: list[sympy.Expr]) -> Kernel:
        return compile_kernel(self._variables, self._parameters, outputs, self.formula.domain)


_kernels_of = functools.lru_cache(maxsize=32)(_Kernels)
