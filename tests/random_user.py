"""A seeded random user at the real window, who fails on anything that a real one must never meet.

    python -m tests.random_user --actions 20000 --seed 1
    python -m tests.random_user --formulas 500

A seed fixes the choices but not the timing of background work, so a fault comes with the actions
that led up to it.
"""

import argparse
import contextlib
import faulthandler
import gc
import os
import sys
import tempfile
import threading
import time
import traceback
import warnings
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gdviz.ui.launch import program
from tests.random_actions import RandomUser


def listen(fault):
    """Send every exception and warning, Python's or Qt's and from any thread, to `fault`."""

    def report(error):
        fault("".join(traceback.format_exception(error)))

    def qt_said(kind, context, text):
        if "This plugin does not support" not in text:
            fault(f"Qt: {text}")

    sys.excepthook = lambda kind, error, trace: report(error)
    sys.unraisablehook = threading.excepthook = lambda details: report(details.exc_value)
    qInstallMessageHandler(qt_said)
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", "(path|open_text|read_text|open_binary) is deprecated")


def memory():
    with contextlib.suppress(OSError):
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return f"{pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.0f} MB"
    return "memory unknown"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--actions", type=int, default=2000)
    parser.add_argument("--formulas", type=int, default=0, help="type this many, and do no more")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faulthandler.enable()
    began, count = time.monotonic(), options.formulas or options.actions
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GDVIZ_HOME"] = str(Path(folder, "home"))
        with program():
            user = RandomUser(options.seed, Path(folder))
            gc.freeze()
            listen(user.fault)
            for done in range(1, count + 1):
                user.act(user.type_new_formula if options.formulas else None)
                if done % (50 if options.formulas else 500) == 0 or done == count:
                    user.act(user.finish_work)
                    print(
                        f"{done} actions, {time.monotonic() - began:.0f} s, {memory()},",
                        f"{len(QApplication.allWidgets())} widgets,",
                        f"{user.pictures_checked} pictures checked, {user.faults.total()} faults",
                        flush=True,
                    )
            user.act(user.close_while_busy)
    return 1 if user.faults else 0


if __name__ == "__main__":
    sys.exit(main())
