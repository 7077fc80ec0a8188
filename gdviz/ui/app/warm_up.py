"""Compiles what the labs will need before they are opened, by solving and drawing their examples.

numba keeps the code on disk. The app runs this module in a background process until it has once
finished, and an installer may run it too: `python -m gdviz.ui.app.warm_up`.
"""

import atexit
import contextlib
import hashlib
import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

import numba

from gdviz.model.base.arrays import no_progress
from gdviz.model.documents.document import Document
from gdviz.model.documents.examples import Example, examples
from gdviz.model.jit.disk_cache import cache_for
from gdviz.model.jit.module import FEATURES, PROCESSOR
from gdviz.model.labs import LAB_TITLES
from gdviz.model.labs.base import Result
from gdviz.render.application import application
from gdviz.render.pixel_buffer import compiling_elsewhere

PACKAGE = Path(__file__).parents[2]
# The line of output which says that the code for drawing is on disk.
DRAWN = "drawn"
NICENESS = 10
PICTURE_SIZE = (320, 180)


def completion_mark() -> Path | None:
    """The file in numba's cache which says that the work is done. None if there is no cache.

    Its name changes with whatever would make numba compile again.
    """
    folder = cache_for(completion_mark).cache_path
    if folder is None:
        return None
    sources = sorted((it.st_mtime, it.st_size) for it in map(Path.stat, PACKAGE.rglob("*.py")))
    setting = sys.version, numba.__version__, PROCESSOR, FEATURES, sources
    return Path(folder) / f"warm-{hashlib.sha256(repr(setting).encode()).hexdigest()[:12]}"


def start_if_cold() -> "subprocess.Popen[str] | None":
    """Start the background process, unless its work is done or could not be kept.

    It ends when this process does.
    """
    mark = completion_mark()
    if mark is None or mark.exists():
        return None
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    try:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=PACKAGE.parent,  # so that it imports this gdviz
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=flags,
            text=True,
            errors="replace",
        )
    except OSError:
        return None
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    atexit.register(process.kill)
    compiling_elsewhere.set()
    threading.Thread(target=_follow, args=(process,), daemon=True).start()
    return process


def _follow(process: "subprocess.Popen[str]") -> None:
    """Let the window use the code for drawing once that is ready, or once the process has ended."""
    assert process.stdout
    with process.stdout as lines:
        for line in lines:
            if line.strip() == DRAWN:
                compiling_elsewhere.clear()
    compiling_elsewhere.clear()
    process.wait()


def warm_up() -> Iterator[str]:
    """Do the work, the most urgent first, and yield a line after each part of it."""
    application(display=False)
    # Every lab's first example, then every lab's second, and so on.
    openers, *later = itertools.zip_longest(*(examples(lab).values() for lab in LAB_TITLES))
    # Qt's pens can stand in for the drawing code, so that waits until every lab can be shown.
    compiling_elsewhere.set()
    for document, result in _solved(openers):
        _draw(document, result)
        yield f"{document.lab} can open"
    compiling_elsewhere.clear()
    for document, result in _solved(itertools.chain(*later)):
        _draw(document, result)
        yield DRAWN


def _solved(some: Iterable[Example | None]) -> Iterator[tuple[Document, Result]]:
    for example in filter(None, some):
        document = example.document()
        yield document, document.solve(no_progress)


def _draw(document: Document, result: Result) -> None:
    """As a frame of an animation, which is painted by the same code as the screen."""
    from gdviz.export.composition import Composition
    from gdviz.export.options import Options

    composition = Composition(document, result, Options(), no_progress, moving=True)
    composition.image(composition.step, PICTURE_SIZE)


def main() -> None:
    mark = completion_mark()
    if mark is None or mark.exists():
        return
    for line in warm_up():
        # If the app has crashed, nobody reads this, and the broken pipe ends the process.
        print(line, flush=True)
    with contextlib.suppress(OSError):
        mark.touch()


if __name__ == "__main__":
    main()
