"""Messages in the language that the user reads."""

from PySide6.QtCore import QCoreApplication

from gdviz.model.messages import Message


def say(text: str) -> str:
    """A message translated. Any other text is the user's own, and stays as it is."""
    if isinstance(text, Message):
        return text.translated(lambda template: QCoreApplication.translate("", template))
    return text


def tr(template: str, /, **values: object) -> str:
    """A literal template, translated now: for text that goes straight into a widget."""
    return say(Message(template, values))
