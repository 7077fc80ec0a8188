import pytest
from PySide6.QtWidgets import QApplication

from gdviz.ui.views.readout import Readout
from gdviz.ui.widgets.layouts import scrolling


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


class Watched(Readout):
    resizes = 0

    def resizeEvent(self, event):
        self.resizes += 1
        super().resizeEvent(event)


def test_a_table_too_wide_for_its_pane_comes_to_rest_and_scrolls(user, qtbot):
    readout = Watched(user.editor, lambda frame: [["w", "-1.23456789e-100", "-1.23456789e-100"]])
    qtbot.addWidget(pane := scrolling(readout))
    pane.show()
    for width, scrolls in ((150, True), (600, False), (150, True)):
        pane.resize(width, 100)
        counts = []
        for _ in range(8):
            QApplication.sendPostedEvents()
            counts.append(readout.resizes)
        assert counts[3] == counts[-1]
        assert (readout.width() > pane.viewport().width()) == scrolls
