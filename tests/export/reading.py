"""Exports read back as arrays of pixels, by code other than that which wrote them."""

import subprocess

import imageio_ffmpeg
import numpy as np
import pypdfium2
from PIL import Image, ImageColor, ImageSequence
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gdviz.export.writing import export, request
from gdviz.model.documents.document import Document
from gdviz.render.theme import LIGHT

# On x² + y² at rate 0.1, step t is 0.8ᵗ times the start.
START, BOX = np.array([-3.0, 1.0]), (-4, 1, -1, 2)


def bowl(**changes):
    from gdviz.model.labs.function import FunctionScene

    scene = FunctionScene("x^2 + y^2", start=START, runners=({"lr": 0.1},))
    view = {"view.box": BOX, "view.equal": False, "view.field": False}
    return Document.of("surface", scene).changed(view | changes)


def write(document, path, **choices):
    export(document, document.solve(), *request(path, choices))
    return path


def picture(path, size=(1280, 720)):
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as document:
            page = document[0]
            return np.array(page.render(size[0] / page.get_width()).to_pil().convert("RGB"))
    if path.suffix == ".svg":
        image = QImage(*size, QImage.Format.Format_RGBX8888)
        image.fill("white")
        with QPainter(image) as painter:
            QSvgRenderer(str(path)).render(painter)
        return np.array(image.constBits()).reshape(size[1], size[0], 4)[..., :3]
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def frames(path, size):
    if path.suffix == ".gif":
        with Image.open(path) as image:
            return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", path, "-f", "rawvideo"]
    raw = subprocess.check_output([*command, "-pix_fmt", "rgb24", "-"])
    return list(np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3))


def trail(pixels):
    """The points of `bowl`'s plane that have the run's colour, placed by the map's own edges."""
    pixels = pixels.astype(int)
    tinted = np.ptp(pixels, axis=2) > 8
    rows, columns = (_longest_run(tinted.mean(axis=axis) > 0.5) for axis in (1, 0))
    inside = pixels[rows, columns]
    down, across = np.nonzero(np.abs(inside - ImageColor.getrgb(LIGHT.runs[0])).max(axis=2) < 45)
    x = BOX[0] + (across + 0.5) / inside.shape[1] * (BOX[1] - BOX[0])
    return np.column_stack([x, BOX[3] - (down + 0.5) / inside.shape[0] * (BOX[3] - BOX[2])])


def assert_trail_reaches(pixels, step):
    """The run is the straight line from the start to where that step lands, and no more."""
    points, end = trail(pixels), START * 0.8**step
    assert np.abs(points[:, 1] + points[:, 0] / 3).max() < 0.12
    assert abs(points[:, 0].min() - START[0]) < 0.08
    assert abs(points[:, 0].max() - end[0]) < 0.08
    for share in np.linspace(0, 1, 12):
        assert np.abs(points - (START + share * (end - START))).max(axis=1).min() < 0.05


def _longest_run(flags):
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]]))).reshape(-1, 2)
    return slice(*edges[np.diff(edges).argmax()])
