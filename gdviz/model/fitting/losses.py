"""The six ways in which courses scale the squared residuals."""

from dataclasses import dataclass

from gdviz.model.base.messages import tr


@dataclass(frozen=True)
class Loss:
    """`weight` × the mean squared residual, under a square root if `root`.

    In the LaTeX, r = y − Xβ. For a nonlinear model the Jacobian J takes the place of X.
    """

    label: str
    latex: str
    gradient_latex: str
    halved: bool = False
    summed: bool = False
    root: bool = False

    def weight(self, rows: int) -> float:
        return (rows if self.summed else 1) / (2 if self.halved else 1)

    def unit(self, target_scale: float) -> float:
        """How many times larger the loss is when the target is `target_scale` times larger."""
        return target_scale if self.root else target_scale * target_scale

    def mean_square(self, loss: float, rows: int) -> float:
        """The mean squared residual that gives this value of the loss."""
        return (loss * loss if self.root else loss) / self.weight(rows)


LOSSES = {
    "mse": Loss(tr("Mean squared error"), r"\frac{1}{n}\|r\|^2", r"-\frac{2}{n}X^\top r"),
    "half-mse": Loss(
        tr("Half the mean squared error"),
        r"\frac{1}{2n}\|r\|^2",
        r"-\frac{1}{n}X^\top r",
        halved=True,
    ),
    "sse": Loss(tr("Sum of squares"), r"\|r\|^2", r"-2X^\top r", summed=True),
    "half-sse": Loss(
        tr("Half the sum of squares"), r"\frac{1}{2}\|r\|^2", r"-X^\top r", halved=True, summed=True
    ),
    "rmse": Loss(
        tr("Root mean squared error"),
        r"\sqrt{\frac{1}{n}\|r\|^2}",
        r"-\frac{X^\top r}{n\,L}",
        root=True,
    ),
    "norm": Loss(
        tr("Length of the residuals"), r"\|r\|", r"-\frac{X^\top r}{\|r\|}", summed=True, root=True
    ),
}
