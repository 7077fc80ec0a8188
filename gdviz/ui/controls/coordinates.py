"""Controls for a point's coordinates, and for which two of them a picture shows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gdviz.model.base.messages import tr
from gdviz.model.base.settings import Setting
from gdviz.model.labs.landscape import two_of
from gdviz.render.text.language import say
from gdviz.ui.controls.bound import Choice, Number
from gdviz.ui.controls.form import Form
from gdviz.ui.editing.editor import Editor
from gdviz.ui.widgets.basic import plain_tip

NAME_ROOM = 135


class Coordinates(QWidget):
    """A number field for each coordinate at `path`.

    `options_for(index)` gives a field's keywords.
    """

    def __init__(
        self,
        editor: Editor,
        path: str,
        names: Sequence[str],
        options_for: Callable[[int], Mapping[str, Any]] = lambda index: {},
        kind: type[Number] = Number,
    ) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.setContentsMargins(0, 0, 0, 0)
        across = 2 if max(map(len, names)) <= 3 else 1
        for index, name in enumerate(names):
            setting = Setting(name, tr("The start's {name}.", name=name))
            field = kind(editor, f"{path}.{index}", setting=setting, **options_for(index))
            # A name may be a column's: of any length, and looking like markup.
            field.setToolTip(plain_tip(setting.help))
            short = self.fontMetrics().elidedText(say(name), Qt.TextElideMode.ElideRight, NAME_ROOM)
            field.label.setText(short)
            field.row.setSpacing(3)
            grid.addWidget(field, *divmod(index, across))


def add_plane_choice(form: Form, names: Callable[[], Sequence[str]]) -> None:
    """Lists that pick the two coordinates in `view.axes`, shown when there are more than two."""
    for side, label in enumerate((tr("Across"), tr("Up"))):
        setting = Setting(label, tr("The two coordinates to look along."))
        choice = axis_choice(form.editor, "view.axes", side, names, setting, "view.box")
        form.add(choice, when=lambda: len(names()) > 2)


def axis_choice(
    editor: Editor,
    path: str,
    side: int,
    names: Callable[[], Sequence[str]],
    setting: Setting,
    box_path: str,
) -> Choice:
    """A list for one `side` of the pair of places at `path`. A choice resets the picture's box."""

    def pair() -> list[int]:
        return list(two_of(len(names()), editor.value(path)))

    def write(place: int) -> dict[str, Any]:
        places = pair()
        # Picking the other list's name swaps the two.
        if places[1 - side] == place:
            places.reverse()
        places[side] = place
        return {path: tuple(places), box_path: None}

    return Choice(
        editor,
        f"{path}.{side}",
        lambda: dict(enumerate(names())),
        setting=setting,
        read=lambda: pair()[side],
        write=write,
    )
