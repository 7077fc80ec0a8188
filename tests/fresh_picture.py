"""Whether a picture on show is the one that a new canvas would draw."""

import functools
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from gdviz.figures.figure import Frame, chosen
from gdviz.ui.views.canvas import Canvas
from gdviz.ui.widgets.look import current_theme

# Levels of 255 by which blending onto another kind of bitmap may differ, where many edges overlap.
ROUNDING = 8


def assert_fresh(canvas, editor, main):
    """The editor must be at rest. Both pictures are kept if they differ."""
    document, fresh = editor.document, Canvas()
    ask = functools.partial(editor.queries.ask, fresh)
    position, theme = editor.playback.position, current_theme()
    frame = Frame(editor.result, document.view, position, theme, False, ask, editor.predicting)
    figure = chosen(document.lab, frame.result, frame.view, main)
    fresh.resize(canvas.size())
    fresh.magnify(canvas.magnification)
    fresh.show_charts(figure.charts(frame), frame)
    images = {
        name: widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        for name, widget in (("shown", canvas), ("fresh", fresh))
    }
    editor.queries.leave(fresh)
    fresh.deleteLater()
    shown, drawn = (np.frombuffer(image.constBits(), np.uint8) for image in images.values())
    if np.abs(shown.astype(np.int16) - drawn).max() > ROUNDING:
        stem = Path(tempfile.gettempdir(), f"stale-{document.lab}-{figure.name}")
        for name, image in images.items():
            image.save(f"{stem}-{name}.png")
        raise AssertionError(f"{figure.name} is stale: see {stem}-*.png")
