"""The child process that draws for a Python caller. `child_process` is the caller's side.

The two exchange pickles over the child's standard input and output. The caller sends a function
and its arguments. The child answers with any number of `CALL`s, each of which gets a reply, and
then with one `RETURN` or `RAISE`.
"""

import contextlib
import functools
import io
import os
import pickle
import queue
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import numpy as np

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import InputError
from gdviz.model.documents.document import Document
from gdviz.model.jit.kernel import Kernel
from gdviz.model.labs.base import Result
from gdviz.ui.app import launch

CALL, RETURN, RAISE = "call", "return", "raise"
# Python's start-up hooks may print. Messages begin after this line.
GREETING = b"gdviz is listening\n"

_caller_gone = threading.Event()
_last_subject: list[object] = []


class CallerGone(Exception):
    """The caller has ended, or has stopped waiting."""


def send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """The next message, or None once the other process has closed its end."""
    try:
        return pickle.load(pipe)
    except Exception:  # A message that was cut short can fail in any way.
        return None


class _Caller:
    """The connection to the calling process. Any thread may `call` it."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._messages = queue.SimpleQueue[bytes | None]()
        self._turn = threading.Lock()
        self._stand_ins: dict[int, object] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def answer_request(self) -> None:
        self._stand_ins = {}
        try:
            environment, function, arguments = self._next_message()
            _adopt(environment)
            outcome = RETURN, function(*arguments)
        except CallerGone:
            raise
        except Exception as error:
            if not isinstance(error, InputError):
                error.add_note(f"In gdviz's drawing process:\n{traceback.format_exc()}")
            outcome = RAISE, error
        with self._turn:
            self._send(outcome)

    def call(self, number: int, /, *arguments: object, **keywords: object) -> Any:
        """Call one of the functions that stayed with the caller."""
        with self._turn:
            self._send((CALL, (number, arguments, keywords)))
            return self._next_message()

    def _listen(self) -> None:
        while (message := receive(self._incoming)) is not None:
            self._messages.put(message)
        _caller_gone.set()
        self._messages.put(None)

    def _send(self, message: object) -> None:
        try:
            send(self._outgoing, message)
        except OSError:
            _caller_gone.set()
            raise CallerGone from None

    def _next_message(self) -> Any:
        if (message := self._messages.get()) is None:
            self._messages.put(None)  # for whoever asks next
            raise CallerGone
        unpickler = _Unpickler(io.BytesIO(message))
        unpickler.stand_in = self._stand_in
        return unpickler.load()

    def _stand_in(self, number: int, objective_class: type | None) -> object:
        function = functools.partial(self.call, number)
        made = _RemoteObjective(function, objective_class) if objective_class else function
        return self._stand_ins.setdefault(number, made)


class _Unpickler(pickle.Unpickler):
    stand_in: Callable[..., object]

    def persistent_load(self, reference: Any) -> object:
        return self.stand_in(*reference)


class _RemoteObjective:
    """Stands in for an objective that stayed with the caller, where its methods then run."""

    def __init__(self, fetch: Callable[[str], list[Any]], objective_class: type) -> None:
        self._fetch, self._objective_class = fetch, objective_class

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` takes it for the objective itself."""
        return self._objective_class

    def __getattr__(self, name: str) -> Any:
        if not (found := self._fetch(name)):
            raise AttributeError(name)
        return vars(self).setdefault(name, found[0])

    @functools.cached_property
    def kernel(self) -> Kernel:
        return self._kernel(
            lambda points: np.column_stack(self.evaluate(points)), 1 + self.dimension
        )

    @functools.cached_property
    def hessian_kernel(self) -> Kernel:
        return self._kernel(lambda points: self.hessians(points), self.dimension**2)

    def _kernel(self, function: Callable[[Floats], Floats], outputs: int) -> Kernel:
        def rows(inputs: Floats, *_: object) -> Floats:
            try:
                return function(inputs.T).reshape(-1, outputs).T
            except CallerGone:  # An exception cannot pass through compiled code. NaN ends the run.
                return np.full((outputs, 1), np.nan)

        return Kernel.of_python(rows, self.dimension, outputs)


def _adopt(environment: dict[str, str]) -> None:
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment.items() - os.environ.items())


def draw(
    subject: tuple[Document, Result] | None,
    folder: Path | None,
    function: Callable[..., Any],
    *arguments: object,
) -> Any:
    """Call `function(document, result, *arguments)`. With no `subject`, the last one is meant.

    `folder` is the caller's working folder, if a file is named relative to it.
    """
    if subject:
        _last_subject[:] = subject
    with contextlib.chdir(folder or Path.cwd()):
        return function(*_last_subject, *arguments)


def start_desktop() -> None:
    launch.program()


def show_window(document: Document, needs_caller: bool) -> None:
    launch.show(document, _caller_gone if needs_caller else threading.Event())


def serve() -> None:
    """Answer the caller's requests until it has gone."""
    # Move the pipes out of reach of libraries that print, and of the programs that we start.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(nothing.fileno(), 1)
    with contextlib.suppress(CallerGone, OSError):
        outgoing.write(b"\n" + GREETING)
        outgoing.flush()
        caller = _Caller(incoming, outgoing)
        while True:
            caller.answer_request()
    os._exit(0)  # All is written, and the listening thread may still hold its pipe.
