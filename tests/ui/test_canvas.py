from PySide6.QtCore import QPointF

from gdviz.plots.terrain import FilledContours


def test_a_fixed_chart_ignores_a_drag_that_pyqtgraph_reports(user):
    before = user.editor.document
    user.page.side.canvas.board.plots[0].view_box.sigRangeChangedManually.emit([True, True])
    assert user.editor.document == before


def test_a_new_rate_changes_the_legend_and_leaves_the_contours_unpainted(user, monkeypatch):
    user.open_example("surface", "rosenbrock")

    def legend():
        top = user.canvas.board.plots[0].area.top()
        return user.canvas.grab().toImage().copy(0, 0, user.canvas.width(), int(top) - 2)

    before, painted = legend(), []
    monkeypatch.setattr(FilledContours, "paint", lambda mark, easel: painted.append(mark))
    user.editor.change({"scene.runners.0.lr": 0.0015})
    user.settle()
    assert legend() != before
    assert not painted
    user.stroke(user.canvas, QPointF(400, 100), QPointF(420, 120))
    assert painted
