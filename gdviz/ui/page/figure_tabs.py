"""Tabs for the figures of a pane."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolButton, QWidget

from gdviz.render.text.language import translate_now
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained
from gdviz.ui.widgets.icons import icon

MARGIN = 8


class FigureTabs(QWidget):
    """The last tabs, if they do not fit, go into a menu. The current one always stays."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.bar = explained(
            QTabBar(expanding=False, usesScrollButtons=False), translate_now("Figure")
        )
        name = translate_now("More figures")
        self.more = explained(QToolButton(), name, name)
        self.more.setIcon(icon("down"))
        self.more.setProperty("role", "more")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setMenu(QMenu(self.more))
        self._widths: dict[str, int] = {}  # of each figure's tab, by its title
        self._current = 0
        layouts.row(self.bar, self.more, layouts.STRETCH, on=self, margins=(MARGIN, 2, 0, 0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.bar.currentChanged.connect(lambda place: self.picked.emit(self.bar.tabData(place)))

    def offer(self, titles: Sequence[str], current: int) -> None:
        self._current = current
        if list(titles) != list(self._widths):
            self._show_tabs(dict(enumerate(titles)))
            sizes = map(self.bar.tabSizeHint, range(len(titles)))
            self._widths = {title: size.width() for title, size in zip(titles, sizes, strict=True)}
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        menu, room, widths = self.more.menu(), self.width() - MARGIN, self._widths
        shown = dict(enumerate(widths))
        if sum(widths.values()) > room:
            room -= self.more.sizeHint().width()
            while len(shown) > 1 and sum(widths[title] for title in shown.values()) > room:
                del shown[max(shown.keys() - {self._current})]
        self._show_tabs(shown)
        menu.clear()
        for index, title in enumerate(widths):
            if index not in shown:
                menu.addAction(title, functools.partial(self.picked.emit, index))
        self.more.setVisible(not menu.isEmpty())

    def _show_tabs(self, titles: dict[int, str]) -> None:
        """Qt would scroll a bar with hidden tabs, so those that do not fit are taken out."""
        bar = self.bar
        with QSignalBlocker(bar):
            if titles != {bar.tabData(place): bar.tabText(place) for place in range(bar.count())}:
                while bar.count():
                    bar.removeTab(0)
                for index, title in titles.items():
                    bar.setTabData(bar.addTab(title), index)
                bar.setFixedWidth(bar.sizeHint().width())
            if self._current in titles:
                bar.setCurrentIndex(list(titles).index(self._current))
