"""A child process that calls the functions that its parent sends to it.

The two processes take turns, so a worker reads its pipe only when it has nothing else to do.
`multiprocessing` is not used because it imports the user's script again, which starts the build
again unless the script has a `__main__` guard.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, TypeVar, cast

from aidcard.diagnostics import NOWHERE, Problem
from aidcard.runtime.cancel import Cancelled
from aidcard.runtime.memory import collect_rarely

T = TypeVar("T")

# The pipes are moved away from stdin and stdout. A library may print to stdout, and on Windows
# loading a DLL can hang while stdin is being read.
_BOOTSTRAP = f"""
import os, sys
pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.path[:] = sys.argv[1:]
from {__name__} import serve
serve(*pipes)
"""
_in_worker = False


class WorkerStopped(Exception):
    """A worker process ended before it finished its work."""

    problem = Problem(
        "stopped",
        NOWHERE,
        "a background process stopped before the pages were finished",
        "close other programs to free some memory, and try again",
    )


@dataclass(frozen=True)
class RunInParent:
    """Wraps a callback argument, so that it runs in the parent when the worker calls it."""

    function: Callable[..., Any]

    def __call__(self, *arguments: object) -> Any:
        return self.function(*arguments)


@dataclass(frozen=True)
class _Channel:
    """A pair of pipes. Both methods raise `WorkerStopped` if the other process has ended."""

    incoming: IO[bytes]
    outgoing: IO[bytes]

    def send(self, message: object) -> None:
        # Pickled twice, so that the receiver finishes reading before it imports any module.
        data = pickle.dumps(message)
        try:
            pickle.dump(data, self.outgoing)
            self.outgoing.flush()
        except (OSError, ValueError) as error:
            raise WorkerStopped from error

    def receive(self) -> Any:
        try:
            data = pickle.load(self.incoming)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            raise WorkerStopped from error
        return pickle.loads(data)


class Worker:
    """A running worker process. Creating one raises `OSError` if the process cannot start."""

    def __init__(self) -> None:
        self.killed, self._kill_lock, self._call_lock = False, threading.Lock(), threading.Lock()
        # In a new process group, a worker does not receive Ctrl-C: the parent kills it. A worker's
        # own workers stay in its group, so that they are killed with it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=None if _in_worker else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._channel = _Channel(self._process.stdout, self._process.stdin)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Call `function` in the worker, and return its result or raise its exception.

        The arguments are pickled while other threads may be using them, so they must never
        change. That rules out `cached_property`, unless the class leaves it out of its pickle.
        """
        callbacks = {n: arg for n, arg in enumerate(arguments) if isinstance(arg, RunInParent)}
        values = [None if n in callbacks else arg for n, arg in enumerate(arguments)]
        try:
            with self._call_lock:
                self._channel.send((function, values, list(callbacks)))
                # A reply is a callback's position with its arguments, or None with the result.
                position, reply = self._channel.receive()
                while position is not None:
                    self._channel.send(callbacks[position](*reply))
                    position, reply = self._channel.receive()
        except BaseException:
            self.kill()
            raise
        if isinstance(reply, BaseException):
            raise reply
        return cast(T, reply)

    def kill(self) -> None:
        """End the process. A `call` that is running in another thread raises `WorkerStopped`."""
        with self._kill_lock:
            if self.killed:
                return
            self.killed = True
            if sys.platform != "win32" and not _in_worker:
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            for pipe in (self._channel.incoming, self._channel.outgoing):
                with suppress(OSError):
                    pipe.close()


def serve(incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Run a worker's main loop: answer the parent's calls until the parent ends."""
    global _in_worker
    _in_worker = True
    collect_rarely()
    channel = _Channel(incoming, outgoing)
    with suppress(WorkerStopped):
        while True:
            channel.send((None, _answer_call(channel)))
    # A normal exit would try to flush the broken pipe.
    os._exit(0)


def _answer_call(channel: _Channel) -> object:
    function, arguments, callback_positions = channel.receive()
    lock, finished = threading.Lock(), False

    def call_parent(position: int, *arguments: object) -> object:
        # A thread that is left over from a finished call must not use the pipes.
        with lock, suppress(WorkerStopped):
            if not finished:
                channel.send((position, arguments))
                return channel.receive()
        raise Cancelled

    for position in callback_positions:
        arguments[position] = partial(call_parent, position)
    try:
        return function(*arguments)
    except (Exception, Cancelled) as error:
        return error
    finally:
        with lock:
            finished = True
