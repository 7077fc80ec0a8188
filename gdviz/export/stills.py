"""One moment of a run as the bytes of a PNG, SVG or PDF file."""

import html
import re

import shiboken6
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontInfo, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gdviz.export.composition import Composition
from gdviz.render.text.language import say
from gdviz.render.theme import font

POINTS_AN_INCH = 72
INCHES_A_METRE = 1 / 0.0254
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def still_image(composition: Composition) -> QImage:
    """The picture as a bitmap that knows its size on paper."""
    image = composition.image(composition.step, composition.options.size)
    dots = round(composition.options.resolution * INCHES_A_METRE)
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    return image


def png(composition: Composition) -> bytes:
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(still_image(composition)):
        raise MemoryError
    return bytes(buffer.data().data())


def svg(composition: Composition) -> bytes:
    options, buffer = composition.options, QBuffer()
    # The default, SVG Tiny, cannot clip a path to its plot.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(round(options.resolution))
    generator.setSize(QSize(*options.size))
    generator.setViewBox(QRectF(0, 0, *options.size))
    generator.setTitle(say(composition.result.caption()))
    if not composition.predicting(composition.step):
        generator.setDescription(say(composition.result.verdict()))
    with QPainter(generator) as qpainter:
        composition.paint(qpainter, options.size, composition.step)
    text = _NOT_XML.sub(" ", bytes(buffer.data().data()).decode())
    # Qt writes the font's alias, such as "Sans Serif", which browsers replace with a serif.
    families = html.escape(f"'{QFontInfo(font()).family()}', Helvetica, Arial, sans-serif")
    if options.paper:
        # Qt works the size out from whole pixels, which is a little off.
        width, height = (f"{side * 25.4:.6g}mm" for side in options.paper)
        size = f'<svg width="{width}" height="{height}"'
        text = re.sub(r'<svg width="[^"]*" height="[^"]*"', size, text, count=1)
    return re.sub(r'font-family="[^"<>]*"', lambda _: f'font-family="{families}"', text).encode()


def pdf(composition: Composition) -> bytes:
    options, buffer = composition.options, QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    # Qt's pages are whole points.
    points = [max(round(side * POINTS_AN_INCH), 1) for side in options.inches]
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*points), QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(say(composition.result.caption()))
    writer.setCreator("gdviz")
    qpainter = QPainter(writer)
    try:
        qpainter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        composition.paint(qpainter, (writer.width(), writer.height()), composition.step)
    finally:
        # Compressing the page takes a while. Unlike `end`, this lets other threads run meanwhile.
        shiboken6.delete(qpainter)
    return bytes(buffer.data().data())


STILLS = {"png": png, "svg": svg, "pdf": pdf}
