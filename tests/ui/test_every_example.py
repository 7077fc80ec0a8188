import pytest

from gdviz.figures.figure import offered
from gdviz.model.documents.examples import examples
from gdviz.model.labs import LAB_TITLES
from tests.drawing import assert_canvas_drawn

# Each of these takes many runs, fits or values. A lab draws it for the first example that offers
# it, and for those that open on it.
COSTLY = {
    "3d",
    "basins",
    "sweep",
    "landscape",
    "sharpness",
    "overfitting",
    "penalty",
    "runs",
    "unbiased",
}


@pytest.mark.parametrize("lab", LAB_TITLES)
def test_every_figure_of_every_example_draws_and_fits_a_small_screen(user, lab):
    user.window.resize(1280, 690)
    drawn = set()
    for name in examples(lab):
        user.open_example(lab, name)
        assert not user.editor.error, name
        assert user.window.width() == 1280, name
        assert not user.page.sidebar.horizontalScrollBar().maximum(), name
        own = {user.editor.view.figure, user.editor.view.side}
        for field, pane in (("view.figure", user.page.main), ("view.side", user.page.side)):
            for figure in offered(lab, user.result, pane is user.page.main):
                if figure.name in (COSTLY & drawn) - own:
                    continue
                drawn.add(figure.name)
                user.editor.change({field: figure.name})
                user.settle()
                assert_canvas_drawn(pane.canvas)


def test_a_note_is_on_show_only_with_its_own_scene(user):
    user.open_example("curve", "divergence")
    note, height = user.page.note.text(), user.page.note.height()
    user.type("scene.runners.0.lr", "0.2")
    assert user.page.note.text() == "You have changed this example."
    assert user.page.note.height() == height
    user.editor.undo()
    user.settle()
    assert user.page.note.text() == note == user.editor.document.note
