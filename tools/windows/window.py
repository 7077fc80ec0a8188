"""What the Start menu entry and a double click on a scene run, through pythonw.exe.

pythonw has no console, so a file that cannot be opened would make nothing happen at all. This
script keeps what gdviz prints as an error, and shows it in a message box if gdviz gives up.
"""

import ctypes
import io
import sys
import traceback

ERROR_ICON = 0x10
MOST_CHARACTERS = 2000  # A longer message would push the box's button off the screen.


def open_window() -> int:
    try:
        from gdviz.cli import main

        return main()
    except Exception:
        traceback.print_exc()
        return 1


sys.stderr = errors = io.StringIO()
if status := open_window():
    message = errors.getvalue().removeprefix("gdviz: ")[-MOST_CHARACTERS:]
    ctypes.windll.user32.MessageBoxW(None, message, "gdviz", ERROR_ICON)
sys.exit(status)
