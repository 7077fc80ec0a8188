"""The data sets that come with gdviz, each with settings that show its point."""

from dataclasses import dataclass

from gdviz.model.batches import Batching
from gdviz.model.data import samples
from gdviz.model.data.problem import Plan, Problem
from gdviz.model.descent import Method
from gdviz.model.messages import tr
from gdviz.model.settings import Numbers


@dataclass(frozen=True)
class BuiltIn:
    label: str
    about: str
    problem: Problem
    plan: Plan
    batching: Batching


BUILT_IN = {
    "line": BuiltIn(
        tr("Points round a line"),
        tr("Choose the rows, the noise and the outliers."),
        # Standardised, one feature makes a round bowl, which the automatic rate ends in one step.
        Problem(standardize=False),
        Plan(Numbers({"x": -1, "intercept": -1})),
        Batching(4),
    ),
    "reference": BuiltIn(
        tr("Four rows"),
        tr("y = x₁ + 2x₂ + 3 exactly, by the loop as a textbook writes it."),
        Problem(samples.four_rows(), loss="half-sse", standardize=False, textbook=True),
        Plan(Numbers({"x1": 10.1, "x2": 15.1, "intercept": -6.5}), Method(), False, 0, 5000),
        Batching(2),
    ),
    "badly-scaled": BuiltIn(
        tr("Badly scaled"),
        tr("Made-up house prices. Descent crawls along a valley until you standardise."),
        Problem(samples.house_prices(), standardize=False),
        Plan(Numbers({"area": 500, "intercept": -100_000}), max_steps=2000),
        Batching(4),
    ),
    "several-minima": BuiltIn(
        tr("Several minima"),
        tr("Fitting a wave is not convex: the start decides which minimum descent finds."),
        Problem(samples.wave(), model="a sin(b x)"),
        Plan(Numbers({"a": 1, "b": 3.2})),
        Batching(4),
    ),
    "escape": BuiltIn(
        tr("Noise escapes"),
        tr("Full-batch descent sticks on the lower peak. Noise carries some minibatch runs over."),
        Problem(samples.two_peaks(), model="a exp(-(x - c)^2)", standardize=False),
        Plan(Numbers({"a": 0.3, "c": -2.3}), Method(lr=0.45, schedule="cosine"), False, None, 1000),
        Batching(2, seed=1),
    ),
}
