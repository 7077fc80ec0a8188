"""The Classification lab under the mouse, at 200 rows."""

from gdviz.model.labs.fitting.class_points import class_scatter
from tests.benchmarks.frames import dragging, open_window, playing

DATA, LOSS = 0, 1


def dragging_point(what, user):
    point = class_scatter(user.scene.problem).points(None, [0])[0]
    return dragging(f"{what}: dragging a point", user, point, DATA)


def measure():
    user = open_window()
    user.open_example("classification", "clouds")
    yield dragging_point("Two clouds", user)
    yield dragging("Two clouds: dragging the start", user, user.result.path[0, :2], LOSS)
    user.open_example("classification", "clouds")
    yield playing("Two clouds: playing", user)
    user.editor.change({"view.figure": "data"})
    user.settle()
    yield dragging_point("Two clouds, the data alone", user)
    for name, what in (("three-classes", "Three classes"), ("circles", "Circles, degree 2")):
        user.open_example("classification", name)
        yield dragging_point(what, user)
    user.window.close()
