"""What every benchmark shares: a row of the report, and ways to time."""

import atexit
import functools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        target = verdict = ""
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}", self.value <= self.at_most
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}", self.value >= self.at_least
        if target:
            verdict = "met" if met else "**missed**"
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.what} | {value} {self.unit} | {target} | {verdict} |"


def milliseconds(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def median_ms(action, repeats=5):
    """The median time of `action`, after one call to warm up."""
    action()
    return float(np.median([milliseconds(action) for _ in range(repeats)]))


@functools.cache
def start_program():
    """Set this process up as the app's, off screen and with settings of its own."""
    from gdviz.ui.app.launch import program

    home = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, home)
    os.environ.update(QT_QPA_PLATFORM="offscreen", GDVIZ_HOME=home)
    program()
    # A picture that failed to draw would be timed as a quick one.
    sys.excepthook = lambda *fault: (sys.__excepthook__(*fault), os._exit(1))


def run_fresh(*arguments, **variables):
    """What a new Python prints, with these environment variables and settings of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "GDVIZ_HOME": home}
        return subprocess.run(
            [sys.executable, *arguments],
            env=environment | variables,
            check=True,
            capture_output=True,
        ).stdout


def write_table(folder, rows, seed=0):
    """A CSV file of four features and a noisy linear target."""
    *features, noise = np.random.default_rng(seed).normal(size=(5, rows)).round(4)
    values = np.column_stack([*features, sum(features) + noise])
    path = folder / f"{rows}-{seed}.csv"
    np.savetxt(path, values, fmt="%.4f", delimiter=",", header="a,b,c,d,y", comments="")
    return path
