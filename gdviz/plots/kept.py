"""The bitmaps that a moving plot keeps, so that a frame paints only what has changed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QSize

from gdviz.plots.easel import Easel
from gdviz.plots.header import Header
from gdviz.plots.sheet import Sheet

Paint = Callable[[Easel], None]


class Kept:
    """A `sheet` to paint each frame on, with copies of its backdrop and of its header."""

    def __init__(self, size: QSize, scale: float, opaque: bool) -> None:
        self.size, self.scale = size, scale
        self.sheet = Sheet(size, opaque)
        self.sheet.image.setDevicePixelRatio(scale)
        self._backdrop = np.empty_like(self.sheet.pixels)
        self._subject: object = None
        self._answers: list[tuple[tuple[Any, ...], object]] = []
        self._is_copied = self._is_draft = self._has_just_changed = False
        self._header: Header | None = None
        self._banner = self._backdrop

    def lay_backdrop(self, easel: Easel, subject: object, paint: Paint) -> None:
        """The copy serves while its `subject`, and the answers to what it asks, are the same."""
        viewport, pixels = easel.viewport, self.sheet.pixels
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

        self._subject, self._answers, self._header = None, [], None
        self.sheet.wipe(viewport.theme.paper)
        paint(replace(easel, viewport=replace(viewport, ask=ask)))
        # One that changes with every frame of a drag is not worth copying.
        if not fleeting:
            self._backdrop[:] = pixels
        self._subject, self._is_copied, self._is_draft = subject, not fleeting, viewport.draft

    def lay_header(self, easel: Easel, header: Header, rows: int) -> None:
        """It is kept apart, so that a new rate in the legend leaves the contours as they are."""
        pixels = self.sheet.pixels[:rows]
        if self._header == header:
            pixels[:] = self._banner
        else:
            header.paint(easel)
            self._banner, self._header = pixels.copy(), header
