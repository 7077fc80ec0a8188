"""The bitmaps that a moving plot keeps, so that a frame paints only what has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QSize

from gdviz.render.painter import PlotPainter
from gdviz.render.pixel_buffer import PixelBuffer
from gdviz.render.strokes import Pixels

Paint = Callable[[PlotPainter], None]


class Patch:
    """Parts of a sheet that are painted once for a subject, and copied after that."""

    def __init__(self) -> None:
        self._subject: object = None
        self._copies: list[Pixels] = []

    def lay(
        self, painter: PlotPainter, subject: object, paint: Paint, parts: Sequence[Pixels]
    ) -> None:
        if subject == self._subject:
            for part, copy in zip(parts, self._copies, strict=True):
                part[:] = copy
        else:
            paint(painter)
            self._subject, self._copies = subject, [part.copy() for part in parts]


class BackdropCache:
    """A `buffer` to paint each frame on, with copies of its backdrop, `axes` and `header`.

    They are kept apart, so that a new rate in the legend leaves the contours as they are.
    """

    def __init__(self, size: QSize, scale: float, opaque: bool) -> None:
        self.size, self.scale = size, scale
        self.buffer = PixelBuffer(size, opaque)
        self.buffer.image.setDevicePixelRatio(scale)
        self._backdrop = np.empty_like(self.buffer.pixels)
        self._subject: object = None
        self._answers: list[tuple[tuple[Any, ...], object]] = []
        self._is_copied = self._is_draft = self._has_just_changed = False
        self.axes, self.header = Patch(), Patch()

    def lay_backdrop(self, painter: PlotPainter, subject: object, paint: Paint) -> None:
        """The copy serves while its `subject`, and the answers to what it asks, are the same."""
        viewport, pixels = painter.viewport, self.buffer.pixels
        changed = self._subject != subject or any(
            viewport.ask(*asked) is not answer for asked, answer in self._answers
        )
        fleeting = viewport.draft and changed and self._has_just_changed
        self._has_just_changed = changed
        if not changed and self._is_copied and self._is_draft <= viewport.draft:
            pixels[:] = self._backdrop
            return

        def ask(query: Callable[..., Any], *arguments: object) -> Any:
            answer = viewport.ask(query, *arguments)
            self._answers.append(((query, *arguments), answer))
            return answer

        self._subject, self._answers = None, []
        self.buffer.wipe(viewport.theme.paper)
        paint(replace(painter, viewport=replace(viewport, ask=ask)))
        # One that changes with every frame of a drag is not worth copying.
        if not fleeting:
            self._backdrop[:] = pixels
        self._subject, self._is_copied, self._is_draft = subject, not fleeting, viewport.draft
