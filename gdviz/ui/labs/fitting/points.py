"""What the mouse does to the rows of a data chart, and the choice of the features that it shows."""

from typing import Any

from gdviz.figures.labs.fitting.classes.charts import DATA, SCORES
from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Setting
from gdviz.model.labs.fitting.class_points import (
    ByScore,
    ClassScatter,
    class_scatter,
    numeric_inputs,
)
from gdviz.model.labs.fitting.lab import FittingScene, FittingView
from gdviz.model.labs.fitting.points import Scatter
from gdviz.ui.controls.bound import Choice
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
    editor = form.editor

    def names() -> tuple[str, ...]:
        return numeric_inputs(form.scene.problem) if form.scene.problem.classes else ()

    def pair() -> list[int]:
        if len(names()) < 2:
            return [0, 1]
        return list(map(names().index, class_scatter(form.scene.problem, editor.view.pair).axes))

    def add(side: int, label: str) -> None:
        def write(place: int) -> dict[str, Any]:
            places = pair()
            # Picking the other list's feature swaps the two.
            if places[1 - side] == place:
                places.reverse()
            places[side] = place
            return {"view.pair": tuple(places), "view.data_box": None}

        choice = Choice(
            editor,
            f"view.pair.{side}",
            lambda: dict(enumerate(names())),
            setting=Setting(label, tr("The two features that the data is drawn along.")),
            read=lambda: pair()[side],
            write=write,
        )
        form.add(choice, when=lambda: len(names()) > 2)

    add(0, tr("Data across"))
    add(1, tr("Data up"))
