"""The window's colours and shapes, in light and dark."""

from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gdviz.model.base.resources import RESOURCES
from gdviz.render.theme import DARK, LIGHT, THEMES, Theme

Role = QPalette.ColorRole
SMALLEST_TEXT = 9.75  # points


def current_theme() -> Theme:
    """The light or the dark theme, whichever the application's palette now is."""
    return DARK if QApplication.palette().color(Role.Base).lightness() < 128 else LIGHT


def apply_theme(name: str = "") -> None:
    """Dress the application in "light" or "dark" or, given neither, as the system is."""
    dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = THEMES.get(name, DARK if dark else LIGHT)
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(theme), icons=(RESOURCES / "icons").as_posix())
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if application.styleSheet() == sheet:
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
        text = application.font()
        text.setPointSizeF(max(text.pointSizeF(), SMALLEST_TEXT))
        application.setFont(text)
    # Going straight from one sheet to another restyles each widget once for every ancestor.
    application.setStyleSheet("")
    application.setPalette(_palette(theme))
    application.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    for colour, roles in (
        (theme.paper, (Role.Base, Role.ToolTipBase, Role.HighlightedText, Role.Button)),
        (theme.panel, (Role.Window, Role.AlternateBase)),
        (theme.ink, (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText)),
        (theme.muted, (Role.PlaceholderText,)),
        (theme.accent, (Role.Highlight, Role.Link, Role.Accent)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.muted))
    return palette


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget one of the style sheet's roles, such as "muted" or "bad"."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_title(window: QWidget, name: str, modified: bool) -> None:
    window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – gdviz")
    window.setWindowModified(modified)
