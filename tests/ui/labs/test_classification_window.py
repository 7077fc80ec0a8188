import numpy as np
import pytest
from PySide6.QtCore import Qt

from gdviz.figures.figure import offered
from gdviz.model.base.messages import InputError
from gdviz.model.labs.fitting.summary import confusions
from gdviz.ui.labs.fitting.rows import RowsTable
from tests.drawing import assert_canvas_drawn
from tests.ui.test_tables import accept, paste, pick, preview

CELLS = "size,weight,site,kind\n1,2.5,N,ant\n2,1.5,S,bee\n3,4.5,N,ant\n4,4,S,ant\n5,1,N,bee\n"


def row(user, index):
    table = user.scene.problem.table
    return [table[name][index] for name in table.names]


def draw_every_figure(user):
    for field, pane in (("view.figure", user.page.main), ("view.side", user.page.side)):
        for figure in offered(user.window.lab, user.result, pane is user.page.main):
            user.editor.change({field: figure.name})
            user.settle()
            assert_canvas_drawn(pane.canvas)


def test_points_are_dragged_flipped_added_and_deleted(user):
    user.open_lab("classification")
    farthest = int(user.scene.problem.table["x1"].argmax())
    *place, kind = row(user, farthest)
    user.drag(place, (3, -2.5))
    assert row(user, farthest) == pytest.approx([3, -2.5, kind], abs=0.05)
    user.click((3, -2.5))
    assert row(user, farthest)[2] == 1 - kind
    user.mouse("double", user.canvas, user.canvas.place_of((2.6, -2.5)))
    user.settle()
    rows = user.scene.problem.table.rows
    assert rows == 201
    assert row(user, 200) == pytest.approx([2.6, -2.5, 1 - kind], abs=0.05)
    user.click((3, -2.5), button=Qt.MouseButton.RightButton)
    assert user.scene.problem.table.rows == 200
    for _ in range(4):
        user.editor.undo()
    assert user.scene.problem.table == user.scene.source.table


def test_along_one_feature_a_drag_to_the_other_line_flips_a_point(user):
    user.open_example("classification", "sigmoid")
    least = int(user.scene.problem.table["x"].argmin())
    x, kind = row(user, least)
    user.drag((x, kind), (0, 0.8 - 0.6 * kind))
    assert row(user, least) == pytest.approx([0, 1 - kind], abs=0.03)


def test_the_rings_and_the_matrix_follow_the_step(user):
    user.open_lab("classification")
    user.editor.playback.seek(0)
    user.settle()
    table = user.scene.problem.table
    wrong = (-1.5 * table["x1"] + 2.5 * table["x2"] + 0.5 > 0) != table["class"]
    marks = user.canvas.chart_grid.plots[0].chart.marks
    rings = next(mark for mark in marks if getattr(mark, "style", None) and mark.style.hollow)
    assert rings.points[:, 0].tolist() == table["x1"][wrong].tolist()
    assert user.page.side.canvas.chart_grid.plots[1].chart.title.endswith(f"{1 - wrong.mean():.1%}")
    assert confusions(user.result.fit, 0)[0][0, 1] == (wrong & (table["class"] == 0)).sum()


def test_the_target_decides_the_lab(user):
    user.open_lab("regression")
    before, dialog = user.scene, paste(user, CELLS)
    assert dialog.columns.target == "weight"
    pick(dialog.columns.targets, "kind")
    dialog.columns.boxes["site"].click()
    assert preview(user).use.text() == "Classify"
    accept(user)
    assert user.window.lab == "classification"
    assert user.result.names == ("size", "weight", "site=S", "intercept")
    cells = user.page.findChild(RowsTable)
    user.page.details.setCurrentWidget(cells)
    model = cells.model()
    assert model.data(model.index(0, 3)) == "ant"
    assert not model.setData(model.index(0, 3), "wasp")
    assert model.setData(model.index(0, 3), "bee")
    user.open_lab("regression")
    assert user.scene == before
    user.open_lab("classification")
    user.page.panel.data.columns.click()
    pick(preview(user).columns.targets, "weight")
    preview(user).columns.boxes["kind"].click()
    accept(user)
    assert (user.window.lab, user.scene.problem.loss) == ("regression", "mse")
    assert user.scene.problem.table["kind"].tolist() == [1, 1, 0, 0, 1]


def test_the_penguins(user, shared_cases):
    user.open_lab("classification")
    user.window.files.open(shared_cases / "tables" / "penguins.csv")
    assert preview(user).columns.target == "species"
    accept(user)
    assert user.result.verdict().startswith("No minimum exists")
    user.editor.change(user.result.suggestions()[0].changes)
    user.choose("view.pair.1", 2)
    assert user.canvas.chart_grid.plots[0].chart.y_label == "flipper_length_mm"
    assert user.result.fit.reached
    assert user.result.fit.score().accuracy > 0.98
    assert confusions(user.result.fit, 0)[0].sum(axis=1).tolist() == [151, 68, 123]


@pytest.mark.parametrize(("sample", "loss"), [("one-feature", "hinge"), ("three-classes", "log")])
def test_minibatch_takes_the_classes_and_races_on_them(user, sample, loss):
    user.open_lab("classification")
    user.choose("scene.source.sample", sample)
    user.choose("scene.problem.loss", loss)
    user.editor.change({"scene.problem.validation": 0.2})
    problem = user.scene.problem
    user.open_lab("minibatch")
    assert user.scene.problem == problem
    scene = user.scene
    user.editor.change(
        {"scene": scene.with_runners([scene.first_runner, scene.rival_of(0, "adam")])}
    )
    user.editor.change({"view.runs": 5, "view.draws": 20})
    user.settle()
    assert all(np.less(run.value(-1), run.value(0)) for run in user.result.runs)
    draw_every_figure(user)


def test_a_typed_model_for_three_classes_is_refused_at_once(user):
    user.open_example("classification", "three-classes")
    before = user.scene
    with pytest.raises(InputError, match="3 classes"):
        user.editor.change({"scene.problem.model": "a x1 + b"})
    assert user.scene == before
