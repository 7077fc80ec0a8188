import pytest

from gdviz.ui.app.launch import open_windows, read_subject
from tests.user import User


@pytest.fixture
def start(qapp):
    """Start the app, and give a user for each of its windows. The last is in front."""
    opened = []

    def start(subject=None):
        users = [User(window) for window in open_windows(*read_subject(subject))]
        opened.extend(users)
        for user in users:
            user.settle()
        return users

    yield start
    for user in opened:
        user.window.autosave = None
        user.window.close()
        user.window.deleteLater()
        user.wait(lambda: True)
