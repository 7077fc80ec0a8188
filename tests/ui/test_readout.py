import pytest

from gdviz.ui.views.readout import Readout


@pytest.mark.parametrize("tab", range(3))
def test_repainting_only_what_changed_leaves_no_old_digit_behind(user, tab):
    user.open_example("conditioning", "momentum")
    user.page.details.setCurrentIndex(tab)
    for step, share in enumerate((0.9, 0.05, 0.5)):
        user.slide("scene.kappa", share)
        user.editor.playback.seek(7 * step)
        user.settle()
    on_screen = user.window.screen().grabWindow(user.window.winId()).toImage()
    afresh = user.window.grab().toImage().convertToFormat(on_screen.format())
    readouts = [each for each in user.page.findChildren(Readout) if each.isVisible()]
    assert len(readouts) == 3
    for readout in readouts:
        area = readout.rect().translated(readout.mapTo(user.window, readout.rect().topLeft()))
        assert on_screen.copy(area) == afresh.copy(area)
