"""A column of controls, parts of which fold away, come and go, or are rebuilt."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.icons import icon

W = TypeVar("W", bound=QWidget)


class Form(QWidget):
    """A column of controls for one editor."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self.column = layouts.column(on=self, spacing=9)
        self._conditions: list[tuple[QWidget, Callable[[], object]]] = []

    @property
    def scene(self) -> Any:
        """A subclass may declare its type."""
        return self.editor.scene

    def add(self, widget: W, when: Callable[[], object] | None = None) -> W:
        """Add a widget, shown only `when` a condition holds if one is given."""
        self.column.addWidget(widget)
        if when:
            if not self._conditions:
                self.editor.changed.connect(self._show_what_applies)
                self.editor.solved.connect(self._show_what_applies)
                self.editor.prediction_changed.connect(self._show_what_applies)
            self._conditions.append((widget, when))
            widget.setVisible(bool(when()))
        return widget

    def fold(self, title: str, build: Callable[["Form"], None]) -> QToolButton:
        """A heading that opens and closes a part, which `build` fills when it is first opened."""
        heading = self.add(QToolButton())
        heading.setText(title)
        heading.setCheckable(True)
        heading.setProperty("role", "fold")
        heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        inside = self.add(Form(self.editor))

        def follow(opened: bool) -> None:
            heading.setIcon(icon("down" if opened else "right"))
            if opened and not inside.column.count():
                build(inside)
            inside.setVisible(opened)

        heading.toggled.connect(follow)
        follow(False)
        return heading

    def rebuilt(self, key: Callable[[], Hashable], build: Callable[["Form"], None]) -> None:
        """Add a section that `build` fills anew whenever `key()` changes."""
        self.add(_Rebuilt(self.editor, key, build)).refresh()

    def _show_what_applies(self) -> None:
        for widget, when in self._conditions:
            widget.setVisible(bool(when()))


class _Rebuilt(Form):
    """The section that `Form.rebuilt` adds."""

    def __init__(
        self, editor: Editor, key: Callable[[], Hashable], build: Callable[[Form], None]
    ) -> None:
        super().__init__(editor)
        self._key, self._build = key, build
        self._built_for: Hashable = object()
        self._inside: Form | None = None
        # Connected before any control inside, so that none hears of a path that has gone.
        editor.changed.connect(self.refresh)

    def refresh(self) -> None:
        if (key := self._key()) == self._built_for:
            return
        self._built_for = key
        if self._inside:
            self.editor.dismiss(self._inside)
        self._inside = self.add(Form(self.editor))
        self._build(self._inside)
        self._inside.show()  # Qt would wait a turn, and might paint the gap.
        self.setVisible(self._inside.column.count() > 0)
