"""A run as it plays: GIF, MP4 or numbered PNG frames. Only a frame or two is in memory."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QImage

from gdviz.export import atomic
from gdviz.export.composition import Composition
from gdviz.export.encoder import encode
from gdviz.export.labels import stage_count
from gdviz.export.options import COUNTER, Options
from gdviz.model.base.arrays import Progress
from gdviz.model.base.pacing import duration, position_at
from gdviz.model.documents.document import Document
from gdviz.model.labs.base import Result

# The end stays on show for a second, but for no more than this share of a short animation.
REST_SECONDS, REST_SHARE = 1.0, 0.15
STAGE_SECONDS = 2.0
PALETTE_SAMPLES = 5
MP4 = (
    *("-vf", "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"),
    *("-c:v", "libx264", "-preset", "superfast", "-crf", "14", "-movflags", "+faststart"),
)  # fmt: skip
GIF = ("-i", "palette.png", "-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-loop", "0")


def length(options: Options, steps: int, stages: int = 0) -> float:
    """How many seconds the animation lasts: of a run's steps, or of a figure's stages."""
    return options.seconds or stages * STAGE_SECONDS or round(duration(steps) + REST_SECONDS, 1)


def length_of(document: Document, result: Result, options: Options) -> float:
    """`length`, for the figure that the options choose."""
    return length(options, result.steps, stage_count(document, result, options))


def frame_count(seconds: float, fps: float) -> int:
    return max(round(seconds * fps), 1)


def positions(steps: int, seconds: float, fps: float, stages: int = 0) -> list[float]:
    """Each frame's place in the run, paced as in the window, or else the index of its stage."""
    count = frame_count(seconds, fps)
    if stages:
        return [frame * stages // count for frame in range(count)]
    moving = count - 1 - int(min(REST_SECONDS * fps, REST_SHARE * count))
    return [position_at(frame / moving if moving else 1, steps) for frame in range(count)]


def write_animation(composition: Composition, target: Path, progress: Progress) -> None:
    """Paint the frames and pipe them to ffmpeg. The files appear only once all is done."""
    options, steps = composition.options, composition.result.steps
    seconds = length(options, steps, composition.stages)
    places = positions(steps, seconds, options.fps, composition.stages)
    width, height = options.size
    if options.format == "mp4":
        # yuv420p stores colour for two by two pixels at a time.
        width, height = width + width % 2, height + height % 2

    def frames() -> Iterator[QImage]:
        for index, position in enumerate(places):
            progress(index / len(places))
            if not index or position != places[index - 1]:
                image = composition.image(position, (width, height))
            yield image

    with atomic.workspace(target) as folder:
        made = f"new.{options.format}"
        files = {folder / made: target}
        output: tuple[str, ...]
        if options.format == "gif":
            # ffmpeg would hold every frame in memory to make the palette in the same pass.
            sample = {*places[:: len(places) // PALETTE_SAMPLES + 1], places[-1]}
            images = (composition.image(position, options.size) for position in sorted(sample))
            encode(
                images, options.fps, ("-vf", "palettegen", "-update", "1", "palette.png"), folder
            )
            output = (*GIF, made)
        elif options.format == "mp4":
            output = (*MP4, made)
        else:
            output = ("-compression_level", "3", "-start_number", "0", "%d.png")
            names = enumerate(frame_paths(target, len(places)))
            files = {folder / f"{index}.png": name for index, name in names}
        encode(frames(), options.fps, output, folder)
        progress(1.0)
        atomic.publish(files)


def frame_paths(target: Path, count: int) -> Iterator[Path]:
    """Each frame's file. Its number, from 1, replaces ### or %03d in the name, or else ends it."""
    stem = target.stem if COUNTER.search(target.stem) else f"{target.stem}-####"
    *_, counter = COUNTER.finditer(stem)
    digits = len(counter["hashes"] or "") or int(counter["digits"] or 1)
    before, after = stem[: counter.start()], stem[counter.end() :] + target.suffix
    for number in range(1, count + 1):
        yield target.with_name(f"{before}{number:0{digits}}{after}")
