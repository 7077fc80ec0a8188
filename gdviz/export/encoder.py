"""Streaming frames to the ffmpeg that imageio-ffmpeg installs."""

import errno
import itertools
import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

import imageio_ffmpeg
from PySide6.QtGui import QImage

from gdviz.model.base.messages import InputError, tr


def encode(frames: Iterable[QImage], fps: int, output: Sequence[str], folder: Path) -> None:
    """Run ffmpeg on the frames, with `output` as the end of its command line.

    It runs in `folder` and writes there, so it never reads a user's path as an option or a URL.
    """
    rest = iter(frames)
    first = next(rest)
    arguments = [
        *("-loglevel", "error", "-xerror", "-f", "rawvideo"),
        *("-pixel_format", "bgra" if first.hasAlphaChannel() else "bgr0"),
        *("-video_size", f"{first.width()}x{first.height()}", "-framerate", str(fps)),
        *("-i", "pipe:0", *output),
    ]
    with tempfile.TemporaryFile() as log:
        process = _start_ffmpeg(arguments, log, folder)
        assert process.stdin
        try:
            for frame in itertools.chain([first], rest):
                if frame.hasAlphaChannel():
                    frame.convertTo(QImage.Format.Format_ARGB32)  # not premultiplied
                try:
                    process.stdin.write(frame.constBits())
                except OSError:
                    break  # ffmpeg has stopped early, and its log says why.
            process.communicate()
        finally:
            process.kill()
            process.communicate()
        log.seek(0)
        complaint = log.read().decode(errors="replace").strip()
    if os.strerror(errno.ENOSPC) in complaint:
        raise OSError(errno.ENOSPC, complaint)
    if process.returncode:
        raise OSError(f"ffmpeg: {complaint.splitlines()[-1] if complaint else process.returncode}")


def _start_ffmpeg(arguments: list[str], log: IO[bytes], folder: Path) -> "subprocess.Popen[bytes]":
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), *arguments]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=log, cwd=folder, creationflags=no_console
        )
    except (RuntimeError, OSError) as error:
        raise InputError(
            tr(
                "Animations need ffmpeg, which cannot be started. Install it, or set "
                "IMAGEIO_FFMPEG_EXE to where it is. ({reason})",
                reason=str(error),
            )
        ) from None
