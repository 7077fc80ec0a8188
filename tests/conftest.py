import gc
import os
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

if sys.platform != "win32":  # Windows always has a desktop, and has no fonts off screen.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def gdviz_home(tmp_path_factory, monkeypatch):
    """Tests, and the programs that they start, keep away from the real settings and autosave."""
    folder = tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex}"
    monkeypatch.setenv("GDVIZ_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def garbage_collected_as_in_the_app(request):
    if "qapp" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("qapp")
    # Unlike the app's own collector, this one freezes nothing, and so can be undone.
    from pyqtgraph.util.garbage_collector import GarbageCollector

    collector = GarbageCollector(interval=0.3)
    yield
    collector.timer.stop()
    gc.enable()


@pytest.fixture
def shared_cases():
    """Other people's data, which is kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "cases"
    if not folder.is_dir():
        pytest.skip("the public data sets in ../shared/cases are not here")
    return folder


@pytest.fixture
def user(qapp):
    """Someone at a new window."""
    from gdviz.ui.app.window import Window
    from tests.user import User

    window = Window()
    window.resize(1440, 900)
    window.show()
    window.activateWindow()
    at_window = User(window)
    at_window.settle()
    yield at_window
    window.close()
    window.deleteLater()
    at_window.wait(lambda: True)
