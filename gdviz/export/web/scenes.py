"""Recording a scene: its pictures at many steps, for each value of the lab's key slider.

The run for one value is a take, and a step whose pictures are recorded is a stop.
"""

import contextlib
import functools
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from gdviz.export.composition import Composition
from gdviz.export.labels import figure_named
from gdviz.export.options import Options
from gdviz.export.web.engine import RecordingDevice
from gdviz.export.web.prose import formula_parts
from gdviz.export.web.tape import Tape
from gdviz.figures.figure import Figure, Frame, chosen, offered
from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, number
from gdviz.model.base.pacing import duration, position_at, share_at
from gdviz.model.documents.document import Document
from gdviz.model.labs import lab_named
from gdviz.model.labs.base import Result
from gdviz.model.labs.key_slider import KeySlider
from gdviz.render.text.language import say
from gdviz.render.theme import LIGHT
from gdviz.render.viewport import ask_now

SLIDER_VALUES = 25
# A take may overspend to have this many stops, but for more than two only by so many seconds.
FEWEST_STOPS, GRACE_SECONDS = 7, 5
OWN_SHARE = 0.4  # of an allowance, at most, for the scene's own take
SLOWEST_SHARE = 0.5  # of the time that is left, after which another take is given up
# The size of each kind of picture, and a text size that is still legible on a phone.
MAIN_SIZE, MAIN_TEXT = (1280, 1024), 1.35
PAIR_SIZE, PAIR_TEXT = (1280, 1160), 1.2  # tall enough that one chart goes above the other
SIDE_SIZE, SIDE_TEXT = (840, 680), 1.8
STACK_SIZE, STACK_TEXT = (840, 1020), 1.45

# Texts that go with each stop, from the document at that step and its result.
Readings = Callable[[Document, Result], list[str]]


@dataclass(frozen=True)
class Allowance:
    """What one scene may take. Past its bytes or its time it gets fewer stops, then fewer takes."""

    bytes: float
    seconds: float  # of processor time
    own_stops: int  # in the scene's own take
    other_stops: int  # in each of the others; with none, there is no slider


class _OutOfTime(Exception):
    pass


class _Budget:
    """The bytes and the processor time that are left."""

    def __init__(self, tape: Tape, bytes: float, seconds: float) -> None:
        self._tape = tape
        self._last_byte, self._deadline = tape.size() + bytes, time.process_time() + seconds

    def _left(self) -> tuple[float, float]:
        return self._last_byte - self._tape.size(), self._deadline - time.process_time()

    @property
    def spent(self) -> bool:
        return min(self._left()) <= 0

    @property
    def overdue(self) -> bool:
        return time.process_time() > self._deadline + GRACE_SECONDS

    def restart_clock(self, seconds: float) -> None:
        """Leave at least this many seconds."""
        self._deadline = max(self._deadline, time.process_time() + seconds)

    def part(self, share: float) -> "_Budget":
        return _Budget(self._tape, *(share * each for each in self._left()))

    def enforcing(self, progress: Progress) -> Progress:
        """`progress`, which also stops the work that reports to it once the time is up."""

        def report(share: float) -> None:
            progress(share)
            if time.process_time() > self._deadline:
                raise _OutOfTime

        return report


class SceneRecorder:
    """Records any number of scenes on one tape, on which they share what they have in common."""

    def __init__(self, options: Options) -> None:
        self.tape, self._options = Tape(), options
        self._device = RecordingDevice(self.tape)

    def record(
        self,
        document: Document,
        result: Result,
        allowance: Allowance,
        progress: Progress,
        readings: Readings | None = None,
        side_plot: bool = True,
    ) -> dict[str, Any]:
        """The scene as the player takes it: its takes, which of them is its own, and its step."""
        record_take = functools.partial(self._take, readings=readings, side_plot=side_plot)
        budget = _Budget(self.tape, allowance.bytes, allowance.seconds)
        slider = lab_named(document.lab).key_slider(result, document.view)
        values = slider.values(SLIDER_VALUES) if slider and allowance.other_stops else []
        others = [values[index] for index in _coarse_to_fine(len(values))]
        others = [value for value in others if slider and value != slider.value]

        def report(done: int) -> Progress:
            return lambda share: progress((done + share) / (1 + len(others)))

        part = budget.part(OWN_SHARE if others else 1)
        own = record_take(document, result, allowance.own_stops, part, report(0))
        scene = {"takes": [own], "own": 0, "step": document.view.step}
        if not (slider and others):
            return scene
        takes = {slider.value: own}
        for done, value in enumerate(others):
            if done and budget.spent:
                break
            part = budget.part(1 / (len(others) - done))
            told = budget.part(SLOWEST_SHARE).enforcing(report(1 + done))
            # A value that the scene refuses, or that is too slow to solve, is not on offer.
            with contextlib.suppress(InputError, _OutOfTime):
                moved = document.changed(slider.changes(value))
                solved = result if moved.scene == document.scene else solve(moved, told)
                takes[value] = record_take(moved, solved, allowance.other_stops, part, told)
            if not done:
                # Until now, a new process has spent most of its time on loading and compiling.
                budget.restart_clock(allowance.seconds * (1 - OWN_SHARE))
        values = sorted(takes)
        return scene | {
            "slider": say(slider.label),
            "takes": [takes[value] | {"value": _value_text(slider, value)} for value in values],
            "own": values.index(slider.value),
        }

    def _take(
        self,
        document: Document,
        result: Result,
        most_stops: int,
        budget: _Budget,
        progress: Progress,
        readings: Readings | None,
        side_plot: bool,
    ) -> dict[str, Any]:
        figures = _figures(document, result, self._options.plot)
        if self._options.plot == "main" and not side_plot:
            del figures[1:]
        choices = (picture_options(each, document, result, self._options) for each in figures)
        compositions = [Composition(document, result, each, progress) for each in choices]
        steps, stops = _steps_to_record(result.steps, document.view.step, most_stops), {}
        for done, step in enumerate(steps):
            if (done >= FEWEST_STOPS and budget.spent) or (done >= 2 and budget.overdue):
                break
            progress(done / len(steps))
            pictures = [
                self._device.record(
                    functools.partial(each.paint, size=each.options.size, position=step)
                )
                for each in compositions
            ]
            texts = readings(document.changed({"view.step": step}), result) if readings else []
            seconds = duration(result.steps) * share_at(step, result.steps) if step else 0
            stops[step] = [step, round(seconds, 3), pictures, self.tape.add(texts)]
        frame = Frame(result, document.view, result.steps, LIGHT, ask=ask_now)
        caption, *verdicts = map(say, figures[0].caption(frame))
        return {
            "formula": formula_parts(self.tape, result.latex(), self._options),
            "caption": caption,
            "verdicts": _toned(verdicts, result),
            "predict": document.view.predict,
            "pictures": [
                {"title": say(figure.title), "size": composition.options.size}
                for figure, composition in zip(figures, compositions, strict=True)
            ],
            "stops": [stops[step] for step in sorted(stops)],
        }


def solve(document: Document, progress: Progress) -> Result:
    """The export is no further on while it solves, but it can be cancelled."""
    return document.solve(lambda share: progress(0.0))


def picture_options(figure: Figure, document: Document, result: Result, page: Options) -> Options:
    """The choices with which `save` makes a PNG of one of a page's pictures."""
    # Nothing is asked: only the number of charts matters.
    frame = Frame(result, document.view, result.steps, LIGHT, ask=lambda *query: None)
    count = len(figure.charts(frame))
    if figure.main or page.plot not in ("main", "all"):
        size, text_size = (PAIR_SIZE, PAIR_TEXT) if count == 2 else (MAIN_SIZE, MAIN_TEXT)
    else:
        size, text_size = (SIDE_SIZE, SIDE_TEXT) if count < 2 else (STACK_SIZE, STACK_TEXT)
    fixed: dict[str, Any] = {"format": "png", "caption": False, "step": None}
    return replace(page, plot=figure.name, size=size, text_size=text_size, **fixed)


def _figures(document: Document, result: Result, plot: str) -> list[Figure]:
    """The main figure and the side one that the window shows, or all, or the one named."""
    lab, view = document.lab, document.view
    main, sides = chosen(lab, result, view, True), offered(lab, result, False)
    if plot in ("main", "all"):
        return [main, *(sides if plot == "all" else [chosen(lab, result, view, False)])]
    return [figure_named(document, result, plot)]


def _toned(verdicts: list[str], result: Result) -> list[tuple[str, str]]:
    """Each verdict with its tone, less those that the one before already quotes."""
    tones = {say(result.verdict(index)): result.tone(index) for index in range(len(result.runs))}
    return [
        (verdict, tones.get(verdict, ""))
        for index, verdict in enumerate(verdicts)
        if not index or verdict not in verdicts[index - 1]
    ]


def _value_text(slider: KeySlider, value: float) -> str:
    name = say(slider.marks.get(value, ""))
    return f"{name} = {number(value)}" if name else number(value)


def _steps_to_record(steps: int, opening: int | None, most: int) -> list[int]:
    """Every step, or `most` of them paced as in the window. Those needed most come first."""
    paced = list(range(steps + 1))
    if len(paced) > most:
        paced = sorted({round(position_at(stop / (most - 1), steps)) for stop in range(most)})
    first = steps if opening is None else min(opening, steps)
    return list(dict.fromkeys([first, *(paced[index] for index in _coarse_to_fine(len(paced)))]))


def _coarse_to_fine(count: int) -> Iterator[int]:
    """The indices below `count`: both ends, the middle, the quarters, and so on."""
    yield from dict.fromkeys([count - 1, 0] if count else [])
    gaps = deque([(0, count - 1)])
    while gaps:
        low, high = gaps.popleft()
        if high - low > 1:
            yield (middle := (low + high) // 2)
            gaps += [(low, middle), (middle, high)]
