"""A seeded random user at the real window, who fails on anything that a real one must never meet.

    python -m tests.random_user --actions 20000 --seed 1
    python -m tests.random_user --formulas 500

A seed fixes the choices but not the timing of background work, so a fault comes with the actions
that led up to it. A long run also fails if memory does not level off.
"""

import argparse
import faulthandler
import math
import os
import re
import sys
import tempfile
import threading
import time
import traceback
import warnings
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gdviz.ui.app.launch import program

FEWEST_READINGS = 8
MOST_GROWTH = 0.1
# What Qt says off screen and under Wine, as `qt_log_ignore` in pyproject.toml explains.
PLATFORMS_LACKS = "This plugin does not support|PerMonitorVersion2|NonClientDpi|a precise timer"


def listen(fault):
    """Send every exception and warning, Python's or Qt's and from any thread, to `fault`."""

    def report(error):
        fault("".join(traceback.format_exception(error)))

    def qt_said(kind, context, text):
        if not re.search(PLATFORMS_LACKS, text):
            fault(f"Qt: {text}")

    sys.excepthook = lambda kind, error, trace: report(error)
    sys.unraisablehook = threading.excepthook = lambda details: report(details.exc_value)
    qInstallMessageHandler(qt_said)
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", "(path|open_text|read_text|open_binary) is deprecated")


def resident_megabytes():
    """NaN where the system does not say."""
    if sys.platform != "linux":
        return math.nan
    pages = int(Path("/proc/self/statm").read_text("utf-8").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def levels_off(readings):
    """Compare the last quarter with the second. The first is for loading, and filling caches."""
    _, second, _, last = map(np.median, np.array_split(readings, 4))
    level = last <= (1 + MOST_GROWTH) * second
    print(
        f"Memory {'levels off' if level else 'GROWS'}: {second:.0f} MB in the second quarter,",
        f"{last:.0f} MB in the last, and {max(readings):.0f} MB at most.",
    )
    return level


def play(user, count, action, every):
    """Act `count` times, and return the memory in use at each report."""
    began, readings = time.monotonic(), []
    for done in range(1, count + 1):
        user.act(action)
        if done % every == 0 or done == count:
            user.act(user.finish_work)
            readings.append(resident_megabytes())
            print(
                f"{done} actions, {time.monotonic() - began:.0f} s, {readings[-1]:.0f} MB,",
                f"{len(QApplication.allWidgets())} widgets,",
                f"{user.pictures_checked} pictures checked, {user.faults.total()} faults",
                flush=True,
            )
    user.act(user.close_while_busy)
    return readings


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--formulas", type=int, default=0, help="type this many, and do no more")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if sys.platform != "win32":  # There, the off-screen platform has no fonts.
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GDVIZ_HOME"] = str(Path(folder, "home"))
        program().setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        from tests.random_actions import RandomUser

        user = RandomUser(options.seed, Path(folder))
        listen(user.fault)
        if options.formulas:
            readings = play(user, options.formulas, user.type_new_formula, every=50)
        else:
            readings = play(user, options.actions, None, every=500)
    judged = len(readings) >= FEWEST_READINGS and not math.isnan(readings[0])
    grows = judged and not levels_off(readings)
    return 1 if user.faults or grows else 0


if __name__ == "__main__":
    sys.exit(main())
