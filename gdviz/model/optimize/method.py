"""How to descend, and when to stop."""

import dataclasses
import functools
from dataclasses import dataclass

from gdviz.model.base.messages import InputError, joined, tr
from gdviz.model.base.settings import NO_NUMBERS, Numbers, Record, setting, unknown
from gdviz.model.optimize.catalogue import OPTIMIZERS
from gdviz.model.optimize.classical import LINE_SEARCHES
from gdviz.model.optimize.handlings import HANDLINGS, goes_with, handled
from gdviz.model.optimize.optimizer import Optimizer
from gdviz.model.optimize.schedules import SCHEDULES


@dataclass(frozen=True)
class Method(Record):
    """An optimizer with its rate. `settings` holds only those that differ from its defaults."""

    optimizer: str = setting(
        "gd",
        tr("Optimizer"),
        tr("The rule that turns gradients into steps."),
        choices={name: optimizer.label for name, optimizer in OPTIMIZERS.items()},
    )
    lr: float = setting(
        0.01,
        tr("Rate"),
        tr("The learning rate: how far each step goes for a given slope."),
        above=0,
        slider=(1e-5, 10),
        log=True,
    )
    settings: Numbers = setting(  # noqa: RUF009 (Numbers cannot change)
        NO_NUMBERS, tr("Settings"), tr("The optimizer's own settings.")
    )
    schedule: str = setting(
        "constant",
        tr("Schedule"),
        tr("How the rate changes between the first step and the step limit."),
        choices={name: schedule.label for name, schedule in SCHEDULES.items()},
    )
    rule: str = setting(
        "",
        tr("Equations"),
        tr("One to a line, in x, its slope g, the rate lr and the step number t."),
    )
    search: str = setting(
        "backtracking",
        tr("Search"),
        tr("How the optimizer line-search decides how far to go."),
        choices={
            "backtracking": tr("Backtracking"),
            "exact": tr("Exact"),
            "wolfe": tr("Strong Wolfe"),
        },
    )
    handling: str = setting(
        "projection", tr("Handling"), tr("How the run honours the constraints."), choices=HANDLINGS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rule and self.optimizer != "custom":
            raise InputError(tr("A rule of your own needs the optimizer “custom”."))
        if self.search != Method.search and self.optimizer != "line-search":
            raise InputError(tr("A choice of search needs the optimizer “line-search”."))
        if self.search != Method.search and self.handling != Method.handling:
            raise InputError(tr("A penalty or a barrier searches by backtracking only."))
        definition = self.definition
        if self.schedule != "constant" and not definition.takes_schedule:
            raise InputError(tr("{name} has no rate to schedule.", name=definition.name))
        for name, value in self.settings.items():
            if name not in definition.settings:
                raise self._unused(name)
            definition.settings[name].check(name, value)
        if self.search == "wolfe" and self.values["c1"] >= self.values["c2"]:
            raise InputError(tr("c1 must be below c2, or no step may pass both tests."))

    @property
    def definition(self) -> Optimizer:
        if self.handling != Method.handling:
            return handled(self.handling, self.optimizer)
        if self.optimizer == "line-search":
            return LINE_SEARCHES[self.search]
        return _typed(self.rule) if self.rule else OPTIMIZERS[self.optimizer]

    @functools.cached_property
    def values(self) -> Numbers:
        """Every setting of the optimizer, with defaults filled in."""
        return Numbers({**self.definition.defaults, **self.settings})

    @property
    def stability(self) -> float | None:
        """The bound on rate × curvature near a minimum. Adaptive rules have none."""
        bound = self.definition.stability
        return bound(self.values) if bound else None

    def with_optimizer(self, name: str) -> "Method":
        """This method under another optimizer, keeping what still applies."""
        if self.handling != Method.handling and goes_with(self.handling, name):
            return Method(name, self.lr, handling=self.handling)
        return self._carried_to(Method(name, self.lr), self.settings)

    def with_search(self, name: str) -> "Method":
        """This method with another line search, at that one's own defaults."""
        return dataclasses.replace(self, search=name, settings=NO_NUMBERS)

    def with_rule(self, equations: str) -> "Method":
        """This method with typed equations, keeping the values of the settings that they use."""
        return self._carried_to(Method("custom", self.lr, rule=equations), self.values)

    def with_handling(self, name: str) -> "Method":
        """This method with another handling. An optimizer that cannot take it gives way to gd."""
        if name == self.handling:
            return self
        keeps = name != Method.handling and goes_with(name, self.optimizer)
        return Method(self.optimizer if keeps else "gd", self.lr, handling=name)

    def _carried_to(self, other: "Method", values: Numbers) -> "Method":
        if other.definition.uses_rate:
            other = dataclasses.replace(other, schedule=self.schedule)
        if self.optimizer == "custom" != other.optimizer:
            return other  # A typed rule's values may be out of range for a built-in one.
        kept = {name: values[name] for name in other.definition.settings if name in values}
        return dataclasses.replace(other, settings=Numbers(kept))

    def _unused(self, name: str) -> InputError:
        problem = tr(
            "{optimizer} has no setting “{name}”.", optimizer=self.definition.name, name=name[:60]
        )
        if name == "epsilon":
            return InputError(joined([problem, tr("Did you mean {name}?", name="eps")]))
        return unknown(problem, name, [*self.definition.settings, "lr", "eps", "max_steps"])


@dataclass(frozen=True)
class Limits(Record):
    eps: float = setting(
        1e-5,
        tr("Stop below"),
        tr("Stop once the gradient's length is at most this (eps). At 0, go on while it moves."),
        least=0,
        slider=(1e-12, 1),
        log=True,
    )
    max_steps: int = setting(
        10_000,
        tr("Step limit"),
        tr("The most steps that a run may take."),
        least=0,
        most=10_000_000,
        slider=(1, 1_000_000),
        log=True,
    )


@functools.lru_cache(maxsize=64)
def _typed(equations: str) -> Optimizer:
    optimizer = dataclasses.replace(OPTIMIZERS["custom"], equations=equations)
    _ = optimizer.rule  # A mistake is reported now, not when the rule is first run.
    return optimizer
