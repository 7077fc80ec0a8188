"""For an installed gdviz, away from the checkout: every lab opens, and every export is written."""

import os
import sys
import tempfile
import time
from pathlib import Path

scratch = Path(tempfile.mkdtemp(dir=Path.cwd()))  # which the caller clears
os.environ["GDVIZ_HOME"] = str(scratch)
if sys.platform != "win32":  # Windows always has a desktop, and has no fonts off screen.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"

# For each format, a file to ask for and something that the file must hold.
EXPORTS = {
    "png": ("그림.png", b"IHDR"),
    "svg": ("그림.svg", b"<svg"),
    "pdf": ("그림.pdf", b"%PDF"),
    "mp4": ("그림.mp4", b"avc1"),
    "gif": ("그림.gif", b"GIF89a"),
    "frames": ("그림##.png", b"IHDR"),
    "html": ("그림.html", b"class Painter"),
    "csv": ("그림.csv", b"step,"),
    "json": ("그림.json", b'"runs"'),
    "py": ("그림.py", b"import "),
    "gdviz": ("그림.gdviz", b"x^2 + 2y^2"),
}


def open_every_lab():
    import gdviz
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


def write_every_export():
    """From Python, so pictures are drawn by a child process, and once by the command."""
    import gdviz
    from gdviz.cli import main as command
    from gdviz.export.options import FORMATS

    assert EXPORTS.keys() == FORMATS.keys()
    run = gdviz.descend("x^2 + 2y^2", (1, 1), lr=0.3, max_steps=3)
    for format_name, (name, mark) in EXPORTS.items():
        brief = {"seconds": 0.4} if FORMATS[format_name].kind == "animation" else {}
        run.save(scratch / name, **brief)
        assert mark in (scratch / name.replace("##", "01")).read_bytes(), name
    run.save(scratch / "basins.html", plot="basins")  # A bitmap needs Qt's WebP plugin.
    assert command(["render", str(scratch / "그림.gdviz"), "-o", str(scratch / "again.png")]) == 0
    assert b"IHDR" in (scratch / "again.png").read_bytes()


open_every_lab()
write_every_export()
