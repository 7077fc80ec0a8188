"""What an optimizer is, and the settings that optimizers have."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import sympy

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Numbers, Setting
from gdviz.model.formula import parse
from gdviz.model.optimize.rule import UpdateRule, read_rule
from gdviz.model.optimize.searches.search import Search


def _share(label: str, help: str, top: float) -> Setting:
    return Setting(label, help, least=0, below=1, slider=(0, top))


_SQUARES = tr("How long the average of squared gradients remembers.")
SETTINGS = {
    "momentum": _share(tr("Momentum β"), tr("The share of the last step that carries on."), 0.99),
    "alpha": _share(tr("Memory α"), _SQUARES, 0.999),
    "rho": _share(tr("Memory ρ"), tr("How long the two running averages remember."), 0.999),
    "beta1": _share(tr("Momentum β₁"), tr("How long the average of gradients remembers."), 0.99),
    "beta2": _share(tr("Memory β₂"), tr("How long the second, slower average remembers."), 0.9999),
    "weight_decay": Setting(
        tr("Weight decay λ"), tr("How hard each step pulls towards zero."), least=0, slider=(0, 1)
    ),
    "epsilon": Setting(
        tr("Guard ε"),
        tr("A small number that prevents division by zero."),
        least=0,
        slider=(1e-12, 1),
        log=True,
    ),
}
# Kept apart, since in a typed rule these names are the user's own.
SEARCH_SETTINGS = {
    "c1": Setting(
        tr("Least gain c₁"),
        tr("The share of the gain that the slope promises which a step must deliver."),
        above=0,
        below=1,
        slider=(1e-4, 0.89),
    ),
    "c2": Setting(
        tr("Most slope c₂"),
        tr("The share of the first slope that may be left after a step. It must exceed c₁."),
        above=0,
        below=1,
        slider=(0.01, 0.99),
    ),
    "shrink": Setting(
        tr("Shrink τ"),
        tr("What a refused trial's rate is multiplied by."),
        above=0,
        most=0.95,
        slider=(0.05, 0.95),
    ),
    "damping": Setting(
        tr("Damping η"),
        tr("The share of Newton's step that is taken."),
        above=0,
        most=1,
        slider=(0.01, 1),
    ),
    "radius": Setting(
        tr("First radius Δ"),
        tr("How far the local quadratic is trusted at the start."),
        above=0,
        most=1e100,
        slider=(0.01, 10),
        log=True,
    ),
}
DEFAULTS = {
    "momentum": 0.9,
    "alpha": 0.99,
    "rho": 0.9,
    "beta1": 0.9,
    "beta2": 0.999,
    "weight_decay": 0.01,
    "epsilon": 1e-8,
    "nu": 0.7,
}
_OTHER_DEFAULT = 0.9
_TYPESET_AS = {"momentum": "beta", "weight_decay": "lambda"}


@dataclass(frozen=True, eq=False)
class Optimizer:
    """A way to choose steps. An elementwise one is its `equations`; any other has a `search`.

    `stability` gives, from the settings, the bound on rate × curvature, if theory has one.
    `steady_rate` is the step for each unit of a steady slope, where that is neither lr nor `rate`.
    """

    name: str
    label: str
    group: str
    about: str
    equations: str = ""
    own_defaults: Mapping[str, float] = field(default_factory=dict)
    stability: Callable[[Mapping[str, float]], float] | None = None
    own_latex: tuple[str, ...] = ()
    ascent_label: str = ""  # where `label` would be false of a run that climbs
    steady_rate: str = ""
    search: Search | None = None

    @property
    def elementwise(self) -> bool:
        return not self.search

    @property
    def in_python(self) -> bool:
        """Whether its loop is in Python, which is far slower than the compiled ones."""
        return bool(self.search and self.search.walk)

    @property
    def uses_gradient(self) -> bool:
        return not self.search or self.search.needs_gradient

    @property
    def typed(self) -> bool:
        """Whether the user wrote its equations, so that nothing is known of how it behaves."""
        return self.name == "custom"

    @functools.cached_property
    def uses_rate(self) -> bool:
        return self.search.uses_rate if self.search else "lr" in self.rule.reads

    def coordinates_among(self, variables: tuple[str, ...]) -> list[str]:
        """The variables that a typed rule names as settings, other than usual ones like beta."""
        free = self.settings if self.typed else ()
        return [name for name in free if name in variables and name not in (*DEFAULTS, "beta")]

    @property
    def takes_schedule(self) -> bool:
        return self.elementwise and self.uses_rate

    @functools.cached_property
    def rule(self) -> UpdateRule:
        return read_rule(self.equations, tuple(SETTINGS))

    @functools.cached_property
    def prox_rate(self) -> sympy.Expr:
        """The rate for a prox. It must match the rule's own, or runs rest away from the optimum."""
        has_rate = any(equation.name == "rate" for equation in self.rule.equations)
        text = self.steady_rate or ("rate" if has_rate else "lr")
        return parse(text, ("lr", "rate", *SETTINGS)).expression

    @functools.cached_property
    def settings(self) -> dict[str, Setting]:
        if self.search:
            return {name: SEARCH_SETTINGS[name] for name in self.search.settings}
        names = self.rule.settings
        if not self.typed:
            return {name: known for name, known in SETTINGS.items() if name in names}
        # In a typed rule, a familiar name may mean anything, so no value is refused.
        return {
            name: Setting(name, slider=known.slider, log=known.log)
            if (known := SETTINGS.get(name))
            else Setting(name, slider=(0, 1))
            for name in names
        }

    @functools.cached_property
    def defaults(self) -> Numbers:
        known = {**DEFAULTS, **self.own_defaults}
        return Numbers({name: known.get(name, _OTHER_DEFAULT) for name in self.settings})

    @functools.cached_property
    def latex(self) -> tuple[str, ...]:
        if not self.elementwise:
            return self.own_latex
        text = self.equations
        if not self.typed:
            text = re.sub(r"\w+", lambda word: _TYPESET_AS.get(word[0], word[0]), text)
        return tuple(equation.latex for equation in read_rule(text, tuple(SETTINGS)).equations)
