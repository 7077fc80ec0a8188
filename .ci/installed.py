"""Run by an installed gdviz, away from the checkout: every lab opens, and files are exported."""

import os
import sys
import tempfile
import time
from pathlib import Path

scratch = Path(tempfile.mkdtemp())
os.environ.update(QT_QPA_PLATFORM="offscreen", GDVIZ_HOME=str(scratch))


def main():
    import gdviz
    from gdviz.cli import main as command
    from gdviz.model.labs import LAB_TITLES
    from gdviz.render.application import application

    assert Path(gdviz.__file__).is_relative_to(sys.prefix), gdviz.__file__
    app = application(display=True)

    from gdviz.ui.app.window import Window

    window = Window()
    window.show()
    for lab in LAB_TITLES:
        window.show_lab(lab)
        deadline = time.monotonic() + 120
        while not window.page.editor.settled:
            assert time.monotonic() < deadline, f"{lab} did not open"
            app.processEvents()
            time.sleep(0.01)
        assert window.page.main.canvas.chart_grid.plots, f"{lab} shows nothing"
    window.close()

    gif = scratch / "descent.gif"
    assert command(["descend", "x^2 + 2y^2", "--start", "1,1", "--lr", "0.3", "-o", str(gif)]) == 0
    assert gif.read_bytes().startswith(b"GIF89a")
    page = scratch / "descent.html"
    assert command(["descend", "x^2", "--start", "1", "--max-steps", "2", "-o", str(page)]) == 0
    assert "class Painter" in page.read_text("utf-8")


main()
