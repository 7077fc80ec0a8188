"""The Classification lab's figures: those of Regression, and some that only classes have."""

from gdviz.figures.figure import Figure
from gdviz.figures.labs import regression
from gdviz.figures.labs.fitting.classes.charts import scores_chart
from gdviz.figures.labs.fitting.classes.confusion import confusion_charts
from gdviz.figures.labs.fitting.data import FittingFrame
from gdviz.figures.labs.fitting.loss import progress_charts
from gdviz.figures.labs.fitting.two_losses import two_losses
from gdviz.figures.landscape import has_plane
from gdviz.model.base.messages import tr
from gdviz.model.labs.fitting.class_points import class_scatter
from gdviz.model.labs.fitting.result import FittingResult
from gdviz.model.labs.fitting.squared_sigmoid import can_compare
from gdviz.render.chart import Chart


def _has_classes(result: FittingResult) -> bool:
    return result.scene.problem.classes is not None


def _hides_features(result: FittingResult) -> bool:
    """Whether the data's own picture leaves out some of the model's columns."""
    problem = result.scene.problem
    return _has_classes(result) and bool(class_scatter(problem).hidden)


def _is_logistic(result: FittingResult) -> bool:
    return has_plane(result) and can_compare(result.fit)


def _loss_and_confusion(frame: FittingFrame) -> list[Chart]:
    return [progress_charts(frame)[0], confusion_charts(frame)[0]]


FIGURES = (
    Figure("accuracy", tr("Accuracy"), _loss_and_confusion, applies=_has_classes),
    *regression.FIGURES[:2],
    Figure("scores", tr("Scores"), lambda frame: [scores_chart(frame)], True, _hides_features),
    *regression.FIGURES[2:],
    Figure("two-losses", tr("Log or squared"), two_losses, True, _is_logistic),
    Figure("confusion", tr("Confusion matrix"), confusion_charts, applies=_has_classes),
)
