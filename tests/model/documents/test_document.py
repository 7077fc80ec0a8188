import pytest

from gdviz.model.base.pacing import duration, position_at, share_at
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import examples
from gdviz.model.documents.history import History
from gdviz.model.labs.function import FunctionScene


@pytest.fixture
def history():
    return History(Document.of("curve", FunctionScene("x^2", start=(1,))))


def change(history, changes, gesture=None):
    history.edit(history.document.changed(changes), gesture)


def test_one_gesture_is_one_undo_step(history):
    for x in (2, 3, 4):
        change(history, {"scene.start": (x,)}, "drag")
    history.end_gesture()
    change(history, {"scene.start": (5,)}, "drag")
    history.undo()
    assert history.document.scene.start == (4,)
    history.undo()
    assert history.document.scene.start == (1,)
    assert not history.can_undo
    history.redo()
    assert history.document.scene.start == (4,)


def test_zooming_is_neither_undone_nor_lost(history):
    change(history, {"scene.start": (2,)})
    change(history, {"view.box": (0, 1, 0, 1)})
    history.undo()
    assert (history.document.scene.start, history.document.view.box) == ((1,), (0, 1, 0, 1))


def test_undoing_an_example_brings_back_the_view(history):
    before = history.document
    history.edit(examples("curve")["double-well"].document())
    history.undo()
    assert history.document == before


def test_an_edit_ends_what_could_be_redone(history):
    change(history, {"scene.start": (2,)})
    history.undo()
    change(history, {"scene.start": (3,)})
    assert not history.can_redo


@pytest.mark.parametrize("steps", [5, 600, 10_000, 1_000_000])
def test_any_run_plays_in_a_watchable_time_and_starts_slowly(steps):
    assert 2.5 <= duration(steps) <= 20
    assert position_at(1 / duration(steps), steps) < 20
    assert position_at(1, steps) == steps
    assert share_at(position_at(0.3, steps), steps) == pytest.approx(0.3)
