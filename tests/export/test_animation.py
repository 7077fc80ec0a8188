import subprocess
from dataclasses import replace

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageSequence

from gdviz.export import labels
from gdviz.export.animation import positions
from gdviz.figures.figure import chosen
from gdviz.model.base.drafts import Draft
from tests.export.reading import START, assert_trail_reaches, bowl, frames, picture, trail, write

pytestmark = pytest.mark.usefixtures("qapp")
SHORT = {"size": (960, 540), "seconds": 1, "fps": 10}


@pytest.mark.parametrize("name", ["run.mp4", "run.gif", "step-##.png"])
def test_the_run_plays_from_its_start_to_its_end(tmp_path, name):
    path = write(bowl(**{"view.step": 2}), tmp_path / name, **SHORT)
    if path.suffix == ".png":
        files = sorted(tmp_path.iterdir())
        assert [file.name for file in files] == [f"step-{n:02}.png" for n in range(1, 11)]
        shown = list(map(picture, files))
    else:
        shown = frames(path, SHORT["size"])
    assert len(shown) == 10
    assert np.abs(trail(shown[0]) - START).max() < 0.1
    reached = [trail(frame)[:, 0].max() for frame in shown]
    assert np.diff(reached)[:4].min() > 0.05
    assert_trail_reaches(shown[-1], 99)


def test_an_mp4_is_what_slides_and_browsers_play(tmp_path):
    path = write(bowl(), tmp_path / "-%d a.mp4", size=(321, 181), seconds=2)
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path]
    about = subprocess.run(command, capture_output=True, text=True).stderr
    for fact in ("h264", "yuv420p", "322x182", "25 fps", "00:00:02.00"):
        assert fact in about
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_a_gif_loops_and_lasts_as_long_as_asked(tmp_path):
    with Image.open(write(bowl(), tmp_path / "a.gif", size=(160, 90), seconds=2, fps=20)) as gif:
        assert gif.info["loop"] == 0
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 2000


def test_frames_can_be_transparent(tmp_path):
    write(bowl(), tmp_path / "%03d.png", size=(160, 90), seconds=0.1, theme="transparent")
    with Image.open(tmp_path / "002.png") as image:
        assert (image.getpixel((0, 0))[3], image.getpixel((80, 45))[3]) == (0, 255)


@pytest.mark.parametrize("steps", [0, 1, 10_000])
@pytest.mark.parametrize("count", [1, 2, 120])
def test_frames_cover_the_whole_run(steps, count):
    places = positions(steps, count / 25, 25)
    assert (len(places), places[-1]) == (count, steps)
    assert places == sorted(places)
    assert count == 1 or places[0] == 0


def test_a_slow_query_is_answered_once_and_in_full(tmp_path, monkeypatch):
    asked, answers = [], set()

    def query(argument, progress):
        asked.append(argument)
        return Draft("rough", lambda progress: "final")

    def asking(*arguments):
        figure = chosen(*arguments)
        return replace(figure, draw=lambda f: answers.add(f.ask(query, 7)) or figure.draw(f))

    monkeypatch.setattr(labels, "chosen", asking)
    write(bowl(), tmp_path / "a.gif", size=(160, 90), seconds=0.4)
    assert (asked, answers) == ([7], {"final"})
