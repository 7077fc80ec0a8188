"""What the mouse does to the rows of a data chart, and the choice of the features that it shows."""

from gdviz.figures.labs.fitting.classes.charts import DATA, SCORES
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Setting
from gdviz.model.labs.fitting.class_points import (
    ByScore,
    ClassScatter,
    class_scatter,
    numeric_inputs,
)
from gdviz.model.labs.fitting.points import Scatter
from gdviz.model.labs.fitting.scene import FittingScene
from gdviz.model.labs.fitting.view import FittingView
from gdviz.ui.controls.coordinates import axis_choice
from gdviz.ui.controls.form import Form
from gdviz.ui.views.canvas import PointerEvent


def edited(scene: FittingScene, view: FittingView, touch: PointerEvent) -> FittingScene | None:
    """The scene once a point is moved, added, deleted or flipped. None for any other touch."""
    problem, on_point = scene.problem, touch.handle == "point"
    scatter: Scatter | ClassScatter
    if touch.chart == DATA:
        scatter = class_scatter(problem, view.pair) if problem.classes else Scatter(problem)
    elif touch.chart == SCORES and problem.classes:
        scatter = ByScore(problem)
    else:
        return None
    if on_point and touch.index >= problem.table.rows:
        return None  # The picture is of an earlier table.
    if on_point and touch.action == "drag":
        return scene.with_row_changed(touch.index, scatter.cells_at(touch.point))
    # Where a click flips a point, two quick ones are two flips.
    if on_point and touch.action in ("click", "double-click") and isinstance(scatter, ClassScatter):
        return scene.with_row_changed(touch.index, scatter.flipped(touch.index))
    if on_point and touch.action in ("right-click", "double-click"):
        return scene.without_row(touch.index)
    if (touch.action, touch.handle) == ("double-click", "") and scatter.editable:
        return scene.with_row_added(scatter.new_cells_at(touch.point))
    return None


def add_pair_choice(form: Form) -> None:
    """Lists that pick the two features of a decision map, shown when there are more than two."""

    def names() -> tuple[str, ...]:
        return numeric_inputs(form.scene.problem) if form.scene.problem.classes else ()

    for side, label in enumerate((tr("Data across"), tr("Data up"))):
        setting = Setting(label, tr("The two features that the data is drawn along."))
        choice = axis_choice(form.editor, "view.pair", side, names, setting, "view.data_box")
        form.add(choice, when=lambda: len(names()) > 2)
