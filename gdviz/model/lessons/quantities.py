"""The numbers that a lesson's text can name. This table is all that a lesson can ask for."""

import functools
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gdviz.model.base.arrays import Progress, no_progress
from gdviz.model.base.geometry import norms
from gdviz.model.base.messages import InputError, point, tr
from gdviz.model.documents.document import Document
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.base import Result
from gdviz.model.lessons.run_at_step import RunAtStep

END = sys.maxsize
DIGITS = 4
MOST_LISTED = 12
NO_VALUE = "—"
_FUNCTIONS, _FITS = ("curve", "surface"), ("regression", "classification", "minibatch")


@dataclass(frozen=True)
class Quantity:
    """A number that a lesson can quote: its `label`, how to `read` it, and in which `labs`."""

    label: str
    read: Callable[[RunAtStep], Any]
    labs: tuple[str, ...]


def _in_labs(*labs: str, **readers: tuple[str, Callable[[RunAtStep], Any]]) -> dict[str, Quantity]:
    return {name: Quantity(label, read, labs) for name, (label, read) in readers.items()}


QUANTITIES = {
    **_in_labs(
        *LAB_TITLES,
        steps=(tr("Steps taken"), lambda at: at.run.steps),
        step=(tr("This step's number"), lambda at: at.step),
        point=(tr("The point"), lambda at: at.point),
        value=(tr("The function's value"), lambda at: at.run.value(at.step)),
        gradient=(tr("The gradient"), lambda at: at.run.gradients[at.step]),
        steepness=(tr("The gradient's length"), lambda at: norms(at.run.gradients[at.step])),
        highest=(tr("The highest value on the path"), lambda at: np.max(at.run.curve)),
        rate=(tr("The rate"), lambda at: at.run.method.lr),
        eps=(tr("The stopping threshold"), lambda at: at.run.limits.eps),
        verdict=(tr("The verdict"), lambda at: at.result.verdict(at.index)),
    ),
    **_in_labs(
        *_FUNCTIONS,
        move=(tr("The next step's move"), lambda at: at.details.move),
        multipliers=(
            tr("The constraints' multipliers λ"),
            lambda at: at.run.balance and at.run.balance.multipliers,
        ),
        curvatures=(tr("The Hessian's eigenvalues"), lambda at: at.details.curvatures),
        axis_rates=(tr("Each axis's own rate"), lambda at: at.details.effective_rates),
    ),
    **_in_labs(
        *_FUNCTIONS,
        *_FITS,
        rate_limit=(tr("The largest stable rate"), lambda at: at.rate_limit),
    ),
    **_in_labs(
        *_FUNCTIONS,
        "network",
        node_value=(tr("The value of the node on show"), lambda at: at.node_on_show[0]),
        node_gradient=(tr("The gradient of the node on show"), lambda at: at.node_on_show[1]),
    ),
    **_in_labs(
        "network",
        weight_gradient=(
            tr("The chosen weight's gradient over the batch"),
            lambda at: at.weight_gradient,
        ),
    ),
    **_in_labs(
        "curve",
        h=(tr("The secant's width h"), lambda at: at.view.h),
        secant=(tr("The secant's slope"), lambda at: at.secant_slope),
    ),
    **_in_labs(
        "conditioning",
        kappa=(tr("The condition number κ"), lambda at: at.spectrum.kappa),
        kappa_squared=(tr("The Hessian's κ²"), lambda at: at.spectrum.kappa**2),
        best_eta=(tr("The best step size η*"), lambda at: at.spectrum.best_eta),
        eta_limit=(tr("The limit 2/σ₁²"), lambda at: at.spectrum.eta_limit),
        factors=(
            tr("Each direction's factor 1 − ησ²"),
            lambda at: at.spectrum.factors([at.result.study.eta])[0],
        ),
        rho=(tr("The convergence factor ρ(η)"), lambda at: at.spectrum.rho(at.result.study.eta)),
        error=(tr("The error y"), lambda at: at.track.errors[at.step]),
        left=(tr("The share of the distance left"), lambda at: at.track.ratio(at.step)),
        beta=(tr("Tuned momentum's β"), lambda at: at.spectrum.momentum_rate**2),
        momentum_rho=(tr("Tuned momentum's long-run factor"), lambda at: at.spectrum.momentum_rate),
        overshoot=(tr("Tuned momentum's overshoot"), lambda at: at.spectrum.overshoot),
    ),
    **_in_labs(
        *_FITS,
        exact=(
            tr("The least-squares answer"),
            lambda at: at.result.fit.exact and [*at.result.fit.exact.values()],
        ),
        least_loss=(tr("The least loss"), lambda at: at.result.fit.prepared.least_loss),
        stretch=(tr("The Hessian's κ²"), lambda at: at.result.fit.curvature.kappa_squared),
        degree=(tr("The degree"), lambda at: at.result.scene.problem.degree),
    ),
    **_in_labs(
        *_FITS,
        "network",
        rows=(tr("The number of rows"), lambda at: at.result.fit.rows),
        training_loss=(tr("The loss without the penalty"), lambda at: at.training_loss),
        validation_loss=(tr("The validation loss"), lambda at: at.validation_loss),
        largest_weight=(tr("The largest weight's size"), lambda at: abs(at.weights).max(initial=0)),
        zeros=(tr("Weights that are exactly 0"), lambda at: int((at.weights == 0).sum())),
    ),
    **_in_labs(
        "classification",
        "minibatch",
        "network",
        accuracy=(tr("The percentage classified rightly"), lambda at: at.accuracy(at.point)),
        mistakes=(tr("The rows that are misclassified"), lambda at: at.mistakes),
    ),
    **_in_labs(
        "classification",
        weight_length=(tr("The length of the weights"), lambda at: at.weight_length),
        in_margin=(tr("The rows on or inside the margin"), lambda at: at.rows_in_margin),
        squared_accuracy=(
            tr("The percentage right under the squared error"),
            lambda at: at.squared_accuracy,
        ),
    ),
    **_in_labs(
        "network",
        coefficients=(tr("The number of weights and biases"), lambda at: len(at.point)),
        first_gradient=(
            tr("The size of the first layer's gradient"),
            lambda at: at.layer_sizes.gradients[0],
        ),
        dead=(
            tr("Neurons that are dead"),
            lambda at: round(at.layer_sizes.dead[:-1] @ at.result.scene.layers),
        ),
        sharpness=(tr("The sharpness"), lambda at: at.sharpness),
    ),
    **_in_labs(
        "minibatch",
        batch_size=(tr("The batch size"), lambda at: at.result.scene.batching.size),
        rows_read=(tr("Rows read so far"), lambda at: at.result.fit.rows_read[at.step]),
        full_steps=(tr("The full batch's steps"), lambda at: at.result.full.run.steps),
        full_loss=(
            tr("The full batch's loss"),
            lambda at: at.result.full.run.values[min(at.step, at.result.full.run.steps)],
        ),
        full_end=(tr("The full batch's last loss"), lambda at: at.result.full.run.values[-1]),
        escaped=(tr("The percentage of runs that end lower"), lambda at: 100 * at.escaped),
        mu=(tr("The full gradient μ"), lambda at: at.population.mean),
        sum_of_squares=(tr("S, the sum of squares"), lambda at: at.population.sum_of_squares),
        square_of_sum=(tr("T, the square of the sum"), lambda at: at.population.square_of_sum),
        draws=(tr("Batches drawn"), lambda at: len(at.experiment.estimates)),
        mean=(tr("The estimate's mean"), lambda at: at.experiment.theory.mean),
        mean_seen=(tr("The mean of the draws"), lambda at: at.experiment.measured.mean),
        second_moment=(tr("The second moment"), lambda at: at.experiment.theory.second_moment),
        variance=(tr("The estimate's variance"), lambda at: at.experiment.theory.variance),
        variance_seen=(tr("The variance of the draws"), lambda at: at.experiment.measured.variance),
        variance_uniform=(tr("The uniform variance"), lambda at: at.variance_with("uniform")),
        variance_replacement=(
            tr("The variance with replacement"),
            lambda at: at.variance_with("replacement"),
        ),
        one_row=(tr("A row's chance P₁"), lambda at: at.experiment.frequencies.row_probability),
        one_row_seen=(
            tr("How often the first row was drawn"),
            lambda at: at.experiment.frequencies.rows[0],
        ),
        two_rows=(tr("A pair's chance P₂"), lambda at: at.experiment.frequencies.pair_probability),
        empty=(tr("The chance of an empty Bernoulli batch"), lambda at: at.chance_of_empty),
        sample_bytes=(tr("Bytes in a sample"), lambda at: at.cost.sample_bytes),
        batch_bytes=(tr("Bytes in a batch"), lambda at: at.cost.batch_bytes),
        total_bytes=(tr("Bytes in the data set"), lambda at: at.cost.total_bytes),
        memory_bytes=(tr("Bytes in the GPU"), lambda at: at.cost.memory_bytes),
        work_share=(tr("A batch's share of the work"), lambda at: at.cost.work_share),
    ),
}


@dataclass(frozen=True)
class Placeholder:
    """`{name#run@step:digits}` in a lesson's text.

    `run` counts from 1. A `step` of None means the step on show.
    """

    name: str
    run: int = 1
    step: int | None = None
    digits: int = DIGITS

    @classmethod
    def of(cls, name: str, run: str | None, step: str | None, digits: str | None) -> Self:
        at = END if step == "end" else int(step) if step else None
        return cls(name, int(run or 1), at, int(digits or DIGITS))

    def format(self, value: Any) -> str:
        """The measured value as it appears in the text."""
        if value is None or isinstance(value, str):
            return value or NO_VALUE
        if isinstance(value, int | np.integer):
            return f"{value:,}"
        numbers = np.ravel(value)
        text = point(numbers[:MOST_LISTED], self.digits).replace("-", "−")
        return text if len(numbers) <= MOST_LISTED else f"{text[:-1]}, …)"


def measure(
    wanted: Iterable[Placeholder],
    document: Document,
    result: Result,
    progress: Progress = no_progress,
) -> dict[Placeholder, Any]:
    """Each placeholder's value in the document's result, or None where it has none."""

    @functools.cache
    def run_at_step(run: int, step: int) -> RunAtStep:
        reached = min(step, result.runs[run - 1].steps)
        if entrants := getattr(result, "entrants", ()):  # A race on a fit.
            return RunAtStep(entrants[run - 1], document.view, 0, reached, progress)
        return RunAtStep(result, document.view, run - 1, reached, progress)

    def value(placeholder: Placeholder) -> Any:
        quantity = QUANTITIES[placeholder.name]
        if document.lab not in quantity.labs or placeholder.run > len(result.runs):
            return None
        step = document.view.step if placeholder.step is None else placeholder.step
        progress(0.0)
        try:
            with np.errstate(all="ignore"):
                return quantity.read(run_at_step(placeholder.run, END if step is None else step))
        except InputError:
            return None

    return {placeholder: value(placeholder) for placeholder in dict.fromkeys(wanted)}
