"""The Conditioning lab's verdicts, and number formats that show how far a factor is from 1."""

import math

from gdviz.model.analysis.conditioning.study import Study
from gdviz.model.analysis.conditioning.theory import Spectrum
from gdviz.model.base.messages import joined, number, tr

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A measured ratio this near 1 differs from it only by rounding.
ROUNDING = 1e-13
# Below this, a computer's numbers lose their digits.
UNDERFLOW = 1e-300
SMALLEST_PLAIN_GAP = 1e-5


def indexed(letter: str, index: int) -> str:
    """The name of the coordinate at a position counted from 0, such as y₁."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def factor_text(logarithm: float, digits: int = 6) -> str:
    """A factor, from its logarithm: 0.986207, or 1 − 2e-12 where plain digits would say 1."""
    if 0 < abs(logarithm) < SMALLEST_PLAIN_GAP:
        return f"1 {'−' if logarithm < 0 else '+'} {number(abs(math.expm1(logarithm)), 3)}"
    if 0 < abs(logarithm) < 1:
        digits = max(digits, math.ceil(-math.log10(abs(logarithm))) + 1)
    return number(math.exp(logarithm), digits)


def ratio_text(ratio: float, digits: int = 6) -> str:
    if ROUNDING < abs(ratio - 1) < 0.5:
        return factor_text(math.log(ratio), digits)
    return number(0 if ratio < UNDERFLOW else ratio, digits)


def as_term(text: str) -> str:
    """A number's text, bracketed if it is a sum, to follow a sign."""
    return f"({text})" if " " in text else text


def count_text(count: int) -> str:
    return f"{count:,}" if count < 1e9 else number(count)


def kappa_text(spectrum: Spectrum, digits: int = 4) -> str:
    return f"κ = {number(spectrum.kappa, digits)}, κ² = {number(spectrum.kappa**2, digits)}"


def plain_verdict(study: Study) -> str:
    """How the run of gradient descent ended, and whether the theory predicted it."""
    if not study.plain.ratios[0]:
        return tr("The start is already a solution, so nothing moves.")
    if not study.steps:
        return tr("No step was taken: the step count is 0.")
    if study.plain.overflowed or (study.log_rho >= 0 and not study.scheduled):
        return _unstable(study)
    if study.log_rho < math.log(ROUNDING) and not study.scheduled:
        return tr("One step lands on the solution: κ = κ² = 1, so at η* every factor is 0.")
    measured, predicted = study.plain.ratio(study.steps), float(study.predicted[-1])
    values = {"steps": count_text(study.steps), "ratio": ratio_text(measured, 4)}
    if math.isclose(measured, predicted, rel_tol=1e-4, abs_tol=UNDERFLOW):
        left = tr("At step {steps}, {ratio} of the distance is left, as predicted.", **values)
        return joined([left, _convergence_note(study)])
    return tr(
        "At step {steps}, {ratio} of the distance is left. Theory gives {predicted}, "
        "but a computer’s digits run out first.",
        predicted=ratio_text(predicted, 4),
        **values,
    )


def _unstable(study: Study) -> str:
    if study.log_rho == 0:
        return tr("η is at the limit 2/σ₁², so ρ = 1: the steep coordinate flips for ever.")
    past = tr(
        "η is past the limit 2/σ₁² = {limit}, so ρ = {rho}.",
        limit=number(study.spectrum.eta_limit, 6),
        rho=factor_text(study.log_rho, 4),
    )
    if study.plain.overflowed:
        step = study.plain.run.steps
        return joined([tr("Diverged: the numbers overflow at step {step}.", step=step), past])
    if (ratio := study.plain.ratio(study.steps)) > 1:
        grown = tr("Diverging: the distance has grown {ratio}-fold.", ratio=ratio_text(ratio, 4))
        return joined([grown, past])
    if study.plain.errors[0, 0]:
        return joined([tr("Diverging: each swing is wider than the last."), past])
    return joined([past, tr("Any error along the steep direction grows at every step.")])


def _convergence_note(study: Study) -> str:
    if study.scheduled:
        return tr("Each step has its own η, and the factors multiply up.")
    rho = factor_text(study.log_rho, 4)
    if study.eta == study.spectrum.best_eta:
        kappa = kappa_text(study.spectrum)
        return tr("With {kappa}, no fixed η beats ρ = {rho}.", kappa=kappa, rho=rho)
    best = factor_text(study.spectrum.log_rho(study.spectrum.best_eta), 4)
    return tr("Here ρ = {rho}; η* gives {best}.", rho=rho, best=best)


def momentum_verdict(study: Study) -> str:
    assert study.momentum
    ratio = ratio_text(study.momentum.ratio(study.steps), 4)
    if momentum_is_behind(study):
        return tr("Momentum is still behind, at {ratio}.", ratio=ratio)
    rho = factor_text(study.spectrum.log_momentum_rate, 4)
    return tr("Momentum leaves {ratio}; in the long run, its ρ is {rho}.", ratio=ratio, rho=rho)


def momentum_is_behind(study: Study) -> bool:
    if not study.momentum:
        return False
    return study.momentum.ratio(study.steps) > max(study.plain.ratio(study.steps), ROUNDING)


def overshoot_note(spectrum: Spectrum) -> str:
    if spectrum.overshoot < 1.05:
        return tr("The bowl is so nearly round that momentum’s early swings stay small.")
    return tr(
        "Momentum’s η is up to twice η*, so it first overshoots, {overshoot}-fold in the steep "
        "coordinate. Then the swings cancel while speed builds along the valley.",
        overshoot=number(spectrum.overshoot, 2),
    )
