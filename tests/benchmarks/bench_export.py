"""Animations against Matplotlib's FuncAnimation, and how long exporting holds up the window."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import imageio_ffmpeg
import matplotlib
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from gdviz.export.animation import positions
from gdviz.export.composition import Composition
from gdviz.export.options import Options
from gdviz.export.writing import export
from gdviz.model.base.arrays import no_progress
from gdviz.model.base.geometry import along
from gdviz.model.documents.examples import examples
from gdviz.render.theme import LIGHT
from gdviz.ui.dialogs.exporting.subject import Subject, export_to
from tests.benchmarks.frames import longest_pause, open_window
from tests.benchmarks.harness import Row, median_ms, milliseconds, start_program

WIDTH, HEIGHT, FRAMES, FPS = 1280, 720, 120, 25
CHECKED = range(0, FRAMES, 10)


def measure():
    start_program()
    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    document = examples("surface")["valley"].document()
    with tempfile.TemporaryDirectory() as folder:
        for format in ("mp4", "gif"):
            yield from race(document, Path(folder) / f"run.{format}")
        yield from pauses(Path(folder))


def race(document, path):
    """Quality is compared on the very same frames, since what is drawn changes what is lost."""
    result, name = document.solve(), path.suffix[1:].upper()
    options = Options(path.suffix[1:], size=(WIDTH, HEIGHT), seconds=FRAMES / FPS, fps=FPS)
    places = positions(result.steps, options.seconds, FPS)
    ours = median_ms(lambda: export(document, result, path, options), 3)
    figure, draw = matplotlib_scene(result, document.view.box)
    other = path.with_stem("matplotlib")
    writers = ("ffmpeg", "pillow") if path.suffix == ".gif" else ("ffmpeg",)
    theirs, quickest = min(
        (
            milliseconds(partial(FuncAnimation(figure, draw, places).save, other, writer, FPS)),
            writer,
        )
        for writer in writers
    )
    composition = Composition(document, result, options, no_progress, moving=True)

    def frame(position):
        image = composition.image(position, options.size)
        return np.array(image.constBits()).reshape(HEIGHT, WIDTH, 4)[..., 2::-1]

    figure = blank_figure()
    shown = figure.figimage(frame(0))
    replay = FuncAnimation(figure, lambda position: shown.set_data(frame(position)), places)
    replay.save(other, quickest, FPS)
    drawn = [frame(places[index]) for index in CHECKED]
    yield Row(f"{name}, {FRAMES} frames at {WIDTH}×{HEIGHT}", ours, "ms")
    yield Row(f"{name}, the same scene by FuncAnimation ({quickest})", theirs, "ms")
    yield Row(f"{name}, speed against FuncAnimation", theirs / ours, "×", at_least=3)
    floor = round(fidelity(other, drawn), 1)
    label = f"{name}, PSNR; the target is FuncAnimation's on the same frames"
    yield Row(label, fidelity(path, drawn), "dB", at_least=floor)


def fidelity(path, drawn):
    """The peak signal-to-noise ratio of a file's frames against the frames as they were drawn."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", path]
    command += ["-vf", f"fps={FPS},framestep={CHECKED.step}", "-fps_mode", "passthrough"]
    command += ["-sws_flags", "accurate_rnd+full_chroma_int"]
    raw = subprocess.check_output([*command, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    decoded = np.frombuffer(raw, np.uint8).reshape(-1, HEIGHT, WIDTH, 3)
    error = np.mean([(a - b.astype(float)) ** 2 for a, b in zip(decoded, drawn, strict=True)])
    return 10 * np.log10(255**2 / error)


def blank_figure():
    figure = Figure((WIDTH / 128, HEIGHT / 128), 128)
    FigureCanvasAgg(figure)
    return figure


def matplotlib_scene(result, box):
    """The usual recipe: the backdrop is made once, and only the line's data changes."""
    trail, figure = result.runs[0].path, blank_figure()
    axes = figure.add_axes((0.08, 0.1, 0.92, 0.84), xlabel="x", ylabel="y")
    xs, ys = np.meshgrid(np.linspace(*box[:2], 200), np.linspace(*box[2:], 200))
    values, gradients = result.objective.evaluate(np.column_stack([xs.ravel(), ys.ravel()]))
    heights, few = values.reshape(xs.shape), np.s_[12::25, 6::12]
    relief = LinearSegmentedColormap.from_list("relief", LIGHT.relief)
    figure.colorbar(axes.contourf(xs, ys, heights, 20, cmap=relief), label="f")
    axes.contour(xs, ys, heights, 20, colors=LIGHT.ink, linewidths=0.6, alpha=0.25)
    arrows = (-slopes.reshape(xs.shape)[few] for slopes in gradients.T)
    axes.quiver(xs[few], ys[few], *arrows, width=0.0015, alpha=0.36)
    (line,) = axes.plot([], [], "o-", color=LIGHT.runs[0], markersize=3, label="Gradient descent")
    axes.legend(loc="upper left")

    def draw(position):
        line.set_data(*np.vstack([trail[: int(position) + 1], along(trail, position)]).T)

    return figure, draw


def pauses(folder):
    """The longest that the window goes without a turn, while a 10,000-step zigzag is exported."""
    user = open_window()
    window = user.window
    user.editor.change({"scene.runners.0.lr": 0.4999})
    user.settle()
    for format, size in {"png": "3840x2160", "pdf": "1280x720", "mp4": "1280x720"}.items():
        options = Options(format, plot="all", size=size, seconds=2)
        path, subject = folder / f"all.{format}", Subject.of(user.editor)
        save = partial(export_to, window, window.notify, subject, path, options)
        longest = longest_pause(user, save)
        yield Row(f"Longest pause in the window, {format.upper()} at {size}", longest, "ms", 100)
    window.close()
