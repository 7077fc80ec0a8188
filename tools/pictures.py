"""Make the manual's pictures from the real window, and the README's animation by export.

uv run python -m tools.pictures
"""

import os
import tempfile
from pathlib import Path

from gdviz.cli import main as command
from gdviz.render.application import application

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
EXAMPLES = {
    "curve": ("curve", "secant"),
    "surface": ("surface", "bowl"),
    "race": ("surface", "race"),
    "3d": ("surface", "hills"),
    "basins": ("surface", "basins"),
    "sweep": ("surface", "rate-sweep"),
    "constraints": ("surface", "corner"),
    "regression": ("regression", "line"),
    "classification": ("classification", "clouds"),
    "penalty": ("regression", "lasso"),
    "minibatch": ("minibatch", "line"),
    "backprop": ("surface", "deep-chain"),
    "backprop-network": ("network", "backprop"),
    "network": ("network", "moons"),
    "edge-of-stability": ("network", "edge"),
    "conditioning": ("conditioning", "zigzag"),
}


def photograph_the_window():
    from gdviz.ui.app.window import Window
    from tests.user import User

    window = Window()
    window.show()
    user = User(window)

    def take(name):
        window.showNormal()
        window.resize(1280, 800)
        user.settle()
        user.wait(lambda: not window.lessons.active or window.lessons.reader.settled)
        user.settle()
        window.grab().save(str(PICTURES / f"{name}.png"))

    for name, example in EXAMPLES.items():
        window.set_theme("dark" if name == "3d" else "light")
        user.open_example(*example)
        if name == "backprop-network":
            user.editor.change({"view.stage": 16})
        take(name)
    user.open_example("conditioning", "side-by-side")
    window.presenter.toggle()
    user.editor.playback.seek(14)
    take("presenting")
    window.presenter.toggle()
    window.lessons.open_shipped("descent")
    window.lessons.reader.go_to(2)
    window.lessons.answer()
    take("lesson")
    window.lessons.leave()
    window.set_language("ko")
    user.open_example("surface", "valley")
    take("ko")
    window.set_language("en")
    window.close()


def export_the_animation():
    (race,) = (ROOT / "resources" / "examples" / "surface").glob("*-race.gdviz")
    options = ["--size", "880x495", "--seconds", "6", "--fps", "20"]
    assert command(["render", str(race), "-o", str(PICTURES / "race.gif"), *options]) == 0


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GDVIZ_HOME"] = home
        application(display=False)
        photograph_the_window()
        export_the_animation()
