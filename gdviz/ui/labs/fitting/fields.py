"""A number field whose value may have come from the data."""

from collections.abc import Callable

from gdviz.model.base.numbers import read_number
from gdviz.render.text.language import translate_now
from gdviz.ui.controls.bound import Number
from gdviz.ui.editing.editor import Editor


class Automatic(Number):
    """Left empty, it shows the value in use, which `chosen` gives, in grey."""

    def __init__(
        self, editor: Editor, path: str, chosen: Callable[[], float | None], whole: bool = False
    ) -> None:
        self._chosen, self._whole = chosen, whole
        super().__init__(editor, path)
        self.setToolTip(
            translate_now("{help} Leave it empty for the default.", help=self.setting.help)
        )
        editor.solved.connect(self._show_chosen)
        self._show_chosen()

    @property
    def whole(self) -> bool:
        return self._whole

    def from_text(self, text: str) -> float | None:
        return read_number(text, self.whole) if text.strip() else None

    def _show_chosen(self) -> None:
        self.field.setPlaceholderText(self.to_text(self._chosen()))
