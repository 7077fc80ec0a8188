"""The losses. To add one, add a line to `LOSSES`: everything else follows from its formula."""

import functools
from dataclasses import dataclass

from gdviz.model.base.messages import tr
from gdviz.model.formula import Formula, parse


@dataclass(frozen=True)
class Loss:
    """The mean, over the rows, of a `formula` in the model's output z and the target y.

    The formula may also use the setting `delta`. If the loss `classifies`, y is 0 or 1, and with
    `softmax` it takes more than two classes too. `latex` is shown in place of the formula.
    """

    label: str
    formula: str
    classifies: bool = False
    softmax: bool = False
    latex: str = ""

    @functools.cached_property
    def parsed(self) -> Formula:
        return parse(self.formula, declared=("z", "y", "delta"))

    @property
    def uses_delta(self) -> bool:
        return "delta" in self.formula

    @property
    def root(self) -> bool:
        """Whether the square root of the mean is taken."""
        return False

    def weight(self, rows: int) -> float:
        """What the mean is multiplied by, on a table of so many rows."""
        return 1.0


@dataclass(frozen=True)
class SquaredLoss(Loss):
    """One of the six ways in which courses scale the squared residuals. All have one minimiser.

    Its LaTeX is of the whole loss, with r = y − Xβ.
    """

    formula: str = "(z - y)^2"
    gradient_latex: str = ""
    halved: bool = False
    summed: bool = False
    unsquared: bool = False

    @property
    def root(self) -> bool:
        return self.unsquared

    def weight(self, rows: int) -> float:
        return (rows if self.summed else 1) / (2 if self.halved else 1)


LOSSES: dict[str, Loss] = {
    "mse": SquaredLoss(
        tr("Mean squared error"),
        latex=r"\frac{1}{n}\|r\|^2",
        gradient_latex=r"-\frac{2}{n}X^\top r",
    ),
    "half-mse": SquaredLoss(
        tr("Half the mean squared error"),
        latex=r"\frac{1}{2n}\|r\|^2",
        gradient_latex=r"-\frac{1}{n}X^\top r",
        halved=True,
    ),
    "sse": SquaredLoss(
        tr("Sum of squares"), latex=r"\|r\|^2", gradient_latex=r"-2X^\top r", summed=True
    ),
    "half-sse": SquaredLoss(
        tr("Half the sum of squares"),
        latex=r"\frac{1}{2}\|r\|^2",
        gradient_latex=r"-X^\top r",
        halved=True,
        summed=True,
    ),
    "rmse": SquaredLoss(
        tr("Root mean squared error"),
        latex=r"\sqrt{\frac{1}{n}\|r\|^2}",
        gradient_latex=r"-\frac{X^\top r}{n\,L}",
        unsquared=True,
    ),
    "norm": SquaredLoss(
        tr("Length of the residuals"),
        latex=r"\|r\|",
        gradient_latex=r"-\frac{X^\top r}{\|r\|}",
        summed=True,
        unsquared=True,
    ),
    "mae": Loss(tr("Mean absolute error"), "abs(z - y)"),
    "huber": Loss(
        tr("Huber loss"), "if(abs(z - y) <= delta, (z - y)^2 / 2, delta (abs(z - y) - delta / 2))"
    ),
    # This form keeps its digits where the loss is tiny.
    "log": Loss(
        tr("Log loss"),
        "softplus((1 - 2y) z)",
        classifies=True,
        softmax=True,
        latex=r"\ln(1 + e^z) - y\,z",
    ),
    "hinge": Loss(tr("Hinge loss"), "max(0, 1 - (2y - 1) z)", classifies=True),
}
