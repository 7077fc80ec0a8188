"""Reading a million rows by ten columns, against NumPy's reader of plain numbers."""

import tempfile
import threading
import time
import tracemalloc
from pathlib import Path

import numpy as np

from gdviz.model.tables import read_file
from tests.benchmarks.harness import Row, median_ms


def write_million_rows(path):
    values = 100 * np.random.default_rng(0).normal(size=(1_000_000, 10))
    np.savetxt(path, values, fmt="%.6f", delimiter=",", header=",".join("abcdefghij"), comments="")


def longest_pause_ms(action):
    """The longest that this thread waits to run while another one does `action`."""
    worker = threading.Thread(target=action)
    times = [time.perf_counter()]
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        times.append(time.perf_counter())
    return 1000 * np.diff(times).max()


def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "million.csv")
        write_million_rows(path)

        def load():
            return read_file(path).select().table.digest

        bare = median_ms(lambda: np.loadtxt(path, delimiter=",", skiprows=1), 3)
        ours = median_ms(load, 3)
        yield Row("A million rows by ten columns, `numpy.loadtxt`", bare, "ms")
        yield Row("The same file to a checked, hashed table", ours, "ms", at_most=3000)
        yield Row("Longest pause of another thread meanwhile", longest_pause_ms(load), "ms")
        tracemalloc.start()
        load()
        yield Row("Peak memory in Python and NumPy", tracemalloc.get_traced_memory()[1] / 1e6, "MB")
        tracemalloc.stop()
