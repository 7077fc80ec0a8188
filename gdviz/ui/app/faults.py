"""An unexpected error: show its details to copy, and carry on with the user's work intact."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox

from gdviz.render.text.language import translate_now
from gdviz.ui.app.help import versions


class FaultReporter(QObject):
    """Shows each uncaught exception once, in a dialog. Install `report` as `sys.excepthook`."""

    _raised = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.box: QMessageBox | None = None
        self._seen: set[tuple[object, ...]] = set()
        # The error may come in the middle of painting, or on another thread.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # A fault in painting comes again with every frame, and must not lock the user out.
        where = (kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace)))
        if where not in self._seen:
            self._seen.add(where)
            sys.__excepthook__(kind, error, trace)
            self._raised.emit("".join(traceback.format_exception(kind, error, trace)))

    def _show(self, details: str) -> None:
        if self.box and self.box.isVisible():
            return
        details = f"{details}\n{versions()}"
        self.box = box = QMessageBox(QMessageBox.Icon.Critical, "gdviz", "")
        box.setText(
            translate_now(
                "Something went wrong inside gdviz. Your work is still here, and you can save it. "
                "If you report this, please include the details."
            )
        )
        box.setDetailedText(details)
        box.addButton(QMessageBox.StandardButton.Close)
        copy = box.addButton(translate_now("Copy the details"), QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        box.show()
