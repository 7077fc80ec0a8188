"""Bitmaps that a plot keeps between frames, so that each frame paints only what has changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QSize

from gdviz.render.painter import PlotPainter
from gdviz.render.pixel_buffer import PixelBuffer
from gdviz.render.placement import LabelLayout
from gdviz.render.strokes import Pixels

Paint = Callable[[PlotPainter], None]


class RegionCache:
    """Saved pixels of some regions of a bitmap, such as the margins that hold the axes."""

    def __init__(self) -> None:
        self._key: object = None
        self._saved: list[Pixels] = []

    def restore_or_paint(
        self, painter: PlotPainter, key: object, paint: Paint, regions: Sequence[Pixels]
    ) -> None:
        """Copy the saved pixels back if `key` equals the last one. Otherwise paint, and save."""
        if key == self._key:
            for region, saved in zip(regions, self._saved, strict=True):
                region[:] = saved
        else:
            paint(painter)
            self._key, self._saved = key, [region.copy() for region in regions]


class BackdropCache:
    """The `buffer` that each frame is painted on, and saved pixels of its slowly changing parts.

    The backdrop, the `axes` and the `header` are saved separately, so that a new rate in the legend
    does not cause the contours to be painted again.
    """

    def __init__(self, size: QSize, scale: float, opaque: bool) -> None:
        self.size, self.scale = size, scale
        self.buffer = PixelBuffer(size, opaque)
        self.buffer.image.setDevicePixelRatio(scale)
        self.labels = LabelLayout()  # the backdrop's labels, which are not among the saved pixels
        self.axes, self.header = RegionCache(), RegionCache()
        self._saved = np.empty_like(self.buffer.pixels)
        self._key: object = None
        self._answers: list[tuple[tuple[Any, ...], object]] = []
        self._is_saved = self._is_draft = self._changed_last_frame = False

    def restore_or_paint(self, painter: PlotPainter, key: object, paint: Paint) -> None:
        """Put the backdrop in the buffer, from the saved pixels if they are still right.

        They are right if `key` equals the key that they were painted for, and every slow query that
        `paint` made then (through `viewport.ask`) still gives the same answer. A rough backdrop,
        painted during a drag, is also painted again once the drag is over.
        """
        viewport, pixels = painter.viewport, self.buffer.pixels
        changed = self._key != key or any(
            viewport.ask(*asked) is not answer for asked, answer in self._answers
        )
        # A backdrop that changes with every frame of a drag is not worth saving.
        worth_saving = not (viewport.draft and changed and self._changed_last_frame)
        self._changed_last_frame = changed
        if not changed and self._is_saved and self._is_draft <= viewport.draft:
            pixels[:] = self._saved
            return

        def ask_and_record(query: Callable[..., Any], *arguments: object) -> Any:
            answer = viewport.ask(query, *arguments)
            self._answers.append(((query, *arguments), answer))
            return answer

        self._key, self._answers, self.labels = None, [], LabelLayout()
        self.buffer.wipe(viewport.theme.paper)
        paint(replace(painter, viewport=replace(viewport, ask=ask_and_record), labels=self.labels))
        if worth_saving:
            self._saved[:] = pixels
        self._key, self._is_saved, self._is_draft = key, worth_saving, viewport.draft
