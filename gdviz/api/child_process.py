"""Running a function in a child process, which may call back into this one.

Arguments are pickled, except for a `Callback` and for an objective made of the caller's own code.
Those stay here, the child gets stand-ins, and `wait` serves its calls to them.
"""

import contextlib
import functools
import io
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import gdviz
from gdviz.api import child
from gdviz.api.pickling import Pickler
from gdviz.model.base.messages import InputError, tr
from gdviz.model.objectives.objective import Objective

# How long a child that is told to stop may take to autosave, or to remove a half-written file.
STOP_SECONDS = 10
# On Windows, Ctrl+C is noticed only between waits.
WAIT_SECONDS = 0.1


@dataclass(frozen=True)
class Callback:
    """An argument that reaches the child as a function, and runs in this process when called."""

    function: Callable[..., Any]


def holds_callers_code(objective: Objective) -> bool:
    """Whether its class, or a function that it keeps, comes from outside gdviz."""
    parts = type(objective), *vars(objective).values()
    return any(callable(part) and not _is_ours(part) for part in parts)


class ChildProcess:
    """A new Python, for one call at a time. It imports gdviz, and never the caller's script."""

    def __init__(self, folder: Path | None = None) -> None:
        program = f"import {child.__name__} as child; child.{child.serve.__name__}()"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=_environment(),
            # Ctrl+C is for the caller, which decides what becomes of the child.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outgoing = cast(IO[bytes], self._process.stdin)
        self._incoming = cast(IO[bytes], self._process.stdout)
        self._greeted = False
        self._pickler = _RequestPickler()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        self.begin(function, *arguments)
        return self.wait()

    def begin(self, function: Callable[..., Any], *arguments: object) -> None:
        """Have the child start on a function of gdviz's, with our present environment variables."""
        with self._stopped_on_error():
            self._send((_environment(), function, arguments))

    def wait(self) -> Any:
        """Serve the child's calls, and then return or raise what its function did.

        An exception in this process, be it a callback's or Ctrl+C, stops the child and passes on.
        """
        messages = queue.SimpleQueue[Any]()
        with self._stopped_on_error():
            threading.Thread(target=self._listen, args=(messages,), daemon=True).start()
            while True:
                try:
                    message = messages.get(timeout=WAIT_SECONDS)
                except queue.Empty:
                    continue
                if message is None:
                    status = self._process.wait()
                    raise InputError(tr("Drawing ended with status {status}.", status=status))
                kind, content = message
                if kind != child.CALL:
                    break
                number, arguments, keywords = content
                self._send(self._pickler.functions[number](*arguments, **keywords))
        self._pickler = _RequestPickler()  # Let go of the caller's objects.
        if kind == child.RAISE:
            raise content
        return content

    def stop(self, seconds: float = STOP_SECONDS) -> None:
        """Tell the child to tidy up and end. After `seconds`, kill it."""
        try:
            with contextlib.suppress(OSError, ValueError), self._outgoing:
                child.send(self._outgoing, None)  # A forked worker may hold the pipe open.
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
        finally:
            self._process.kill()
            self._process.wait()
            self._incoming.close()

    @contextlib.contextmanager
    def _stopped_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.stop()
            raise

    def _send(self, value: object) -> None:
        message = self._pickler.dumps(value)
        with contextlib.suppress(OSError):  # If the child has ended, `wait` says so.
            child.send(self._outgoing, message)

    def _listen(self, messages: "queue.SimpleQueue[Any]") -> None:
        """Pass on one call's messages. None stands for the end of the child."""
        with contextlib.suppress(ValueError):  # `stop` has closed the pipe.
            self._greeted = self._greeted or child.GREETING in self._incoming
        while (message := child.receive(self._incoming)) and message[0] == child.CALL:
            messages.put(message)
        messages.put(message)


class _RequestPickler(Pickler):
    """Pickles one call's messages, and numbers the `functions` that stay in this process."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file)
        self.functions: list[Callable[..., Any]] = []
        self._objectives: dict[int, tuple[int, type]] = {}  # by `id`

    def dumps(self, value: object) -> bytes:
        self._file.seek(0)
        self._file.truncate()
        self.dump(value)
        self.clear_memo()
        return self._file.getvalue()

    def persistent_id(self, value: Any) -> tuple[int, type | None] | None:
        if isinstance(value, Callback):
            return self._keep(value.function), None
        if not (isinstance(value, Objective) and holds_callers_code(value)):
            return None
        if id(value) not in self._objectives:
            known_class = next(filter(_is_ours, type(value).__mro__))
            number = self._keep(functools.partial(_attribute, value))
            self._objectives[id(value)] = number, known_class
        return self._objectives[id(value)]

    def _keep(self, function: Callable[..., Any]) -> int:
        self.functions.append(function)
        return len(self.functions) - 1


def _attribute(objective: Objective, name: str) -> list[Any]:
    """A list of the attribute, or an empty one if there is none. Methods stay here."""
    try:
        value = getattr(objective, name)
    except AttributeError:
        return []
    return [Callback(value) if callable(value) else value]


def _is_ours(code: object) -> bool:
    return str(getattr(code, "__module__", "")).partition(".")[0] == gdviz.__name__


def _environment() -> dict[str, str]:
    """The caller's, set up to import the same gdviz and the same libraries."""
    folders = [str(Path(entry).absolute()) for entry in sys.path if entry]
    if (home := str(Path(gdviz.__file__).parents[1])) not in folders:
        folders.insert(0, home)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(folders)}
    # Importing OpenCV points this at the plug-ins of its own Qt.
    environment.pop("QT_QPA_PLATFORM_PLUGIN_PATH", None)
    return environment
