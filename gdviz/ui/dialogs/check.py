"""Check my code: paste the iterates that a program printed, and see where they depart."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox

from gdviz.model.base.messages import InputError
from gdviz.render.text.language import translate_now
from gdviz.ui.editing.editor import Editor
from gdviz.ui.page.workspace import Workspace
from gdviz.ui.widgets import layouts
from gdviz.ui.widgets.basic import explained, plain_label, tell
from gdviz.ui.widgets.fields import CodeBox


class CheckDialog(QDialog):
    """It stays open beside the window, and follows the lab in front."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._editor: Editor | None = None
        self.setWindowTitle(translate_now("Check my code"))
        self._guide = plain_label()
        self.text = explained(CodeBox(), translate_now("Your iterates"))
        self.finding = plain_label()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        clear = buttons.addButton(translate_now("Clear"), QDialogButtonBox.ButtonRole.ResetRole)
        clear.clicked.connect(self.text.clear)
        parts = self._guide, self.text, self.finding, buttons
        layouts.column(*parts, on=self, spacing=10, margins=(14, 14, 14, 12))
        self.resize(380, 420)
        self.move(workspace.window().geometry().bottomRight() - self.rect().bottomRight() * 1.1)
        self.text.textChanged.connect(self._overlay)
        workspace.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        editor = self._workspace.editor
        if editor is not self._editor:
            self._editor = editor
            editor.solved.connect(self._judge, Qt.ConnectionType.UniqueConnection)
        self.text.show_text(editor.view.iterates)
        self._judge()

    def _overlay(self) -> None:
        self._workspace.editor.change({"view.iterates": self.text.toPlainText()})

    def _judge(self) -> None:
        if not (self.isVisible() and self._editor and (result := self._editor.result)):
            return
        view = self._editor.view
        self._guide.setText(
            translate_now(
                "Set up the same problem, start and rate as in your code. Then paste what it "
                "prints. Each step that it shows needs: {names}",
                names=", ".join(result.names[:8]),
            )
        )
        message, role = "", ""
        if view.iterates.strip():
            try:
                found = result.compare(view.iterates, result.focus(view))
                message, role = found.message, "good" if found.matches else "warning"
            except InputError as error:
                message, role = error.message, "bad"
        tell(self.finding, message, role)
