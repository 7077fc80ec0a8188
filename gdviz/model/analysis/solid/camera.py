"""Looking at the world of a relief: where each of its points lands on a flat picture."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from gdviz.model.analysis.solid.relief import HEIGHT, Relief
from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import tr
from gdviz.model.base.numbers import rounded
from gdviz.model.base.settings import Record, setting

FLOOR = -0.75
_TARGET = np.array([0, 0, (HEIGHT + FLOOR) / 2 - 0.06])
_NEAREST = 9.0
_LEAST_ZOOM, _MOST_ZOOM = 0.4, 6.0


@dataclass(frozen=True)
class Camera(Record):
    turn: float = setting(
        32.0,
        tr("Turn"),
        tr("Degrees round the vertical axis. At 0, x runs to the right."),
        slider=(-180, 180),
    )
    tilt: float = setting(
        36.0,
        tr("Tilt"),
        tr("Degrees above the horizon. At 90 you look straight down."),
        least=0,
        most=90,
        slider=(0, 90),
    )
    zoom: float = setting(
        1.0,
        tr("Zoom"),
        tr("How much the picture is enlarged."),
        least=_LEAST_ZOOM,
        most=_MOST_ZOOM,
        slider=(_LEAST_ZOOM, _MOST_ZOOM),
        log=True,
    )

    def orbited(self, turn: float, tilt: float) -> "Camera":
        turn, tilt = (self.turn + turn + 180) % 360 - 180, min(max(self.tilt + tilt, 0), 90)
        return replace(self, turn=round(turn, 2), tilt=round(tilt, 2))

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, zoom=round(min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM), 4))

    @functools.cached_property
    def frame(self) -> Floats:
        """Rows for the world's directions that are rightwards, upwards and towards the eye."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right = np.array([math.cos(turn), math.sin(turn), 0])
        level, sky = np.array([math.sin(turn), -math.cos(turn), 0]), np.array([0, 0, 1])
        rise, run = math.sin(tilt), math.cos(tilt)
        return np.array([right, run * sky - rise * level, run * level + rise * sky])

    @property
    def distance(self) -> float:
        """The eye draws back as it rises, so that from overhead the surface lies on its map."""
        return _NEAREST / (1 - 0.98 * math.sin(math.radians(self.tilt)) ** 6)

    @property
    def eye(self) -> Floats:
        return np.asarray(_TARGET + self.distance * self.frame[2])

    def project(self, points: Floats) -> Floats:
        """World points (n, 3) as across, up and nearness, which grows towards the eye.

        Nearness is linear across the picture of a flat face, and in the world's units mid-scene.
        """
        with np.errstate(all="ignore"):
            seen = self.frame @ points.T - (self.frame @ _TARGET)[:, None]
            seen *= self.distance / np.maximum(self.distance - seen[2], 1)
            seen[:2] *= self.zoom
        return np.asarray(seen.T)

    def pick(self, relief: Relief, at: tuple[float, float]) -> Floats | None:
        """The (x, y) of the nearest point of the surface that lands at a place of the picture."""
        way = np.array([at[0] / self.zoom, at[1] / self.zoom, -self.distance]) @ self.frame
        ray = self.eye + (1 + np.linspace(-2.2, 2.2, 2000)[:, None] / self.distance) * way
        above = ray[:, 2] - relief.lifted(ray[:, :2])[:, 2]
        crossings = np.flatnonzero((above[:-1] * above[1:] <= 0) & (np.abs(np.diff(above)) < 0.5))
        if not len(crossings):
            return None
        grain = np.subtract(relief.box[1::2], relief.box[::2]) / 500
        return np.array([*map(rounded, relief.to_data(ray[crossings[0], :2]), grain)])
