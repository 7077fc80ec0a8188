"""The sidebar, while its controls come and go."""

import pytest
from PySide6.QtCore import QEvent, QObject

from gdviz.ui.controls.form import Form


class Squeezes(QObject):
    """Notes each form that has less height than it needs when the sidebar is painted."""

    def __init__(self, page):
        super().__init__(page)
        self.page, self.paintings, self.found = page, 0, []
        page.sidebar.widget().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.paintings += 1
            self.found += [
                (form.height(), form.minimumSizeHint().height())
                for form in self.page.panel.findChildren(Form)
                if form.isVisible() and form.height() < form.minimumSizeHint().height()
            ]
        return False


@pytest.mark.parametrize(
    "act",
    [
        lambda user: user.choose("scene.runners.0.optimizer", "adam"),
        lambda user: user.choose("scene.runners.0.optimizer", "custom"),
        lambda user: user.editor.change({"scene": user.scene.with_formula("a x^2 + b y^2 + c z")}),
        lambda user: user.type("scene.limits.eps", "wrong"),
    ],
    ids=["settings", "equations", "parameters", "complaint"],
)
def test_it_is_never_painted_squeezed(user, act):
    squeezes = Squeezes(user.page)
    act(user)
    user.settle()
    assert squeezes.paintings
    assert squeezes.found == []
