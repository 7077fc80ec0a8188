"""Stepping through backpropagation in the window, and exporting it."""

import pytest
from PySide6.QtCore import Qt

from gdviz.export.composition import Composition
from gdviz.export.options import Options
from gdviz.export.writing import export, request
from gdviz.figures.backprop.arrangement import arranged
from gdviz.figures.backprop.walk import graph_area
from gdviz.model.base.arrays import no_progress
from gdviz.model.base.messages import InputError
from gdviz.model.documents import scene_file
from gdviz.model.documents.examples import examples
from tests.drawing import assert_canvas_drawn


def plot(user):
    return user.canvas.chart_grid.plots[0]


def click_pixel(user, pixel):
    user.click(plot(user).viewport.points(pixel)[0])


def click_node(user, name):
    graph = plot(user).chart.marks[-1].walk.graph
    index = [node.name for node in graph.nodes].index(name)
    card = arranged(graph, graph_area(plot(user).viewport)).cards[index]
    click_pixel(user, card.center().toTuple())


def test_keys_buttons_and_clicks_move_through_the_stages(user):
    user.open_example("surface", "backprop")
    scene, bar = user.scene, user.page.main.stage_bar
    user.canvas.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up):
        user.key(key)
    bar.onward.click()
    user.settle()
    assert plot(user).chart.title == "Forward pass · 3 of 16"
    click_node(user, "u₃")
    assert (user.editor.view.stage, bar.slider.value()) == (4, 4)
    click_node(user, "u₃")
    assert plot(user).chart.title == "Backward pass · 11 of 16"
    click_node(user, "y")
    assert (plot(user).chart.title, user.editor.view.weight) == ("Update · 16 of 16", "y")
    assert (user.scene, user.editor.playback.step) == (scene, 0)
    assert_canvas_drawn(user.canvas)


def test_predict_first_keeps_the_update_back_until_it_is_turned_off(user):
    user.open_example("surface", "backprop")
    user.editor.change({"view.stage": None, "view.predict": True})
    user.settle()
    assert plot(user).chart.marks[-1].walk.update is None
    user.key(Qt.Key.Key_P)
    user.settle()
    assert plot(user).chart.marks[-1].walk.update.after == 0.5


def test_the_curve_lab_has_it_and_says_when_a_formula_is_too_large(user):
    user.open_lab("curve")
    assert not user.page.main.stage_bar.isVisible()
    user.editor.change({"view.figure": "backprop"})
    user.settle()
    assert user.page.main.stage_bar.isVisible()
    user.editor.change({"scene.formula": "+".join(f"(x - {k})^2" for k in range(30))})
    user.settle()
    assert "too large to draw" in plot(user).chart.marks[0].text
    assert not user.page.main.stage_bar.isVisible()
    assert_canvas_drawn(user.canvas)


def test_a_row_is_followed_to_the_update_of_the_edge_that_is_clicked(user):
    user.open_example("network", "backprop")
    user.type("view.row", "17")
    layout = plot(user).chart.marks[0].layout(plot(user).viewport)
    click_pixel(user, layout.centres[2][1])
    assert plot(user).chart.title == "Forward pass · 7 of 19 · row 17"
    tail, head = layout.edges(1)[1, 3]
    click_pixel(user, tail + 0.3 * (head - tail))
    assert plot(user).chart.title == "Update · 19 of 19 · row 17"
    assert user.control("view.weight").list.currentData() == "W2[2,4]"
    user.choose("view.weight", "b3[1]")
    update, path = plot(user).chart.marks[-1].walk.update, user.result.runs[0].path
    assert (update.before, update.after, update.is_plain) == (path[0, -1], path[1, -1], True)
    assert_canvas_drawn(user.canvas)
    user.editor.change({"scene": user.scene.with_network(layers=(33,)), "scene.plan.max_steps": 2})
    user.settle()
    assert "too large to draw" in plot(user).chart.marks[0].text


@pytest.fixture
def save(qapp, tmp_path):
    document = examples("surface")["backprop"].document()
    result = document.solve()

    def write(name, **choices):
        export(document, result, *request(tmp_path / name, choices))
        return tmp_path / name

    return write


def test_a_drawing_holds_the_working_of_the_stage_asked_for(save):
    drawing = save("a.svg", plot="backprop", stage=16, weight="y").read_text("utf-8")
    assert "y takes a step against" in drawing
    assert ">2.8<" in drawing  # 3 − 0.05 × 4
    with pytest.raises(InputError, match="no variable or weight “z”"):
        save("a.svg", weight="z")
    with pytest.raises(InputError, match="row does not apply"):
        save("a.svg", row=1)


def test_a_scene_keeps_the_stage_and_the_weight(save):
    view = scene_file.load(save("a.gdviz", stage=5, weight="y")).view
    assert (view.figure, view.stage, view.weight) == ("backprop", 5, "y")


def test_an_animation_goes_through_the_stages_at_one_step(save, tmp_path):
    save("stage-##.png", size=(320, 200), fps=1, seconds=16)
    assert len({path.read_bytes() for path in tmp_path.glob("stage-*.png")}) == 16
    document = examples("surface")["backprop"].document()
    moving = Composition(document, document.solve(), Options("gif", step=3), no_progress, True)
    assert (moving.stages, moving.step) == (16, 3)
