"""A study's numbers as labelled rows, for the window and the command line alike."""

import numpy as np

from gdviz.model.analysis.conditioning.problem import MatrixProblem
from gdviz.model.analysis.conditioning.study import Study
from gdviz.model.analysis.conditioning.wording import (
    as_term,
    count_text,
    factor_text,
    indexed,
    ratio_text,
)
from gdviz.model.base.messages import number, tr

Rows = list[tuple[str, ...]]


def readout(study: Study, step: int, accuracy: float) -> Rows:
    """Label and value of each number that compares the theory with the run at `step`."""
    spectrum, step = study.spectrum, min(step, study.steps)
    ratio = f"‖{indexed('y', step - 1)}‖/‖y₀‖"
    needed = study.steps_needed(accuracy)
    never = tr("not reached") if study.scheduled else tr("never")
    rho = tr("Factor ρ at the full η") if study.scheduled else tr("Convergence factor ρ")
    rows: Rows = [
        (tr("κ, of A"), number(spectrum.kappa, 6)),
        (tr("κ², of the Hessian"), number(spectrum.kappa**2, 6)),
        (tr("Best step size η*"), number(spectrum.best_eta, 6)),
        (rho, factor_text(study.log_rho)),
    ]
    if study.momentum:
        rows.append((tr("Momentum’s factor"), factor_text(spectrum.log_momentum_rate)))
    rows += [
        (tr("Predicted {ratio}", ratio=ratio), ratio_text(float(study.predicted[step]))),
        (tr("Measured {ratio}", ratio=ratio), ratio_text(study.plain.ratio(step))),
        (
            tr("Steps needed for {accuracy}", accuracy=number(accuracy)),
            never if needed is None else count_text(needed),
        ),
    ]
    if study.momentum:
        needed = spectrum.momentum_steps_needed(accuracy)
        rows.append((tr("Steps needed with momentum"), count_text(needed)))
        rows.append((tr("Measured with momentum"), ratio_text(study.momentum.ratio(step))))
    return rows


def directions(study: Study, step: int) -> Rows:
    """A heading, and for each singular direction its factor and the error along it."""
    factors = study.spectrum.factors(np.array([study.eta_at(step)]))[0]
    errors = study.plain.errors[min(step, study.plain.run.steps)]
    columns = enumerate(zip(study.spectrum.sigmas, factors, errors, strict=True), 1)
    return [
        ("i", "σᵢ", "1 − ησᵢ²", "yᵢ"),
        *(
            (str(index), number(sigma), _signed_factor(factor), number(error))
            for index, (sigma, factor, error) in columns
        ),
    ]


def _signed_factor(factor: float) -> str:
    size = ratio_text(abs(factor), 4)
    return size if factor >= 0 else f"-{as_term(size)}"


def singular_values(problem: MatrixProblem) -> str:
    sigmas = [*problem.spectrum.sigmas, *[0.0] * (problem.dimension - problem.rank)]
    values = [number(sigma) for sigma in sigmas]
    if len(values) > 10:
        values[5:-3] = ["…"]
    return tr("Singular values: {values}", values=", ".join(values))
