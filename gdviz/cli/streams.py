"""The encoding of what the command prints."""

import io
import os
import sys


def use_utf8_when_redirected() -> None:
    """Write UTF-8 to pipes and files, where Windows would use a code page without κ or Hangul.

    A terminal keeps its own encoding, and so does everything if PYTHONIOENCODING names one.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Under pythonw there are no streams.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keep else "utf-8", errors="backslashreplace")
