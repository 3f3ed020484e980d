"""Runs the preview's jobs in a long-lived worker, and cancels a job that is out of date.

If a library crashes or hangs, only that worker has to start again.
"""

import gc
import os
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Event, Lock, Thread, Timer
from time import monotonic
from typing import Any, TypeVar

from aidcard.diagnostics import NOWHERE, Problem
from aidcard.runtime.cancel import Cancelled, cancel_check, check_cancelled
from aidcard.runtime.workers import RunInParent, Worker, WorkerStopped

T = TypeVar("T")
Job = Callable[[], Iterable[T]]
# In seconds: how long a cancelled job may run before its worker is killed.
_CANCEL_TIMEOUT = 2.0
_POLL_INTERVAL, _LONG_JOB, _IDLE = 0.05, 0.2, 0.3
# In a job: passes on a result, as `yield` does, from any function or thread.
send_result: ContextVar[Callable[[Any], None]] = ContextVar("send_result", default=lambda _: None)


class JobRunner:
    """Runs one job at a time. A higher `niceness` gives the worker a lower CPU priority."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness, self._closed = niceness, False
        self._worker: Worker | None = None
        self._job_lock, self._start_lock = Lock(), Lock()

    def run(
        self, job: Job[T], on_result: Callable[[T], None], is_stale: Callable[[], bool]
    ) -> Problem | None:
        """Pass each result that `job` yields to `on_result`, until `is_stale` returns true.

        Return a problem if the job raises an exception, or if its worker dies twice.
        """
        with self._job_lock:
            for _ in range(2):
                with suppress(WorkerStopped):
                    return _try_job(self._running_worker(), job, on_result, is_stale)
        return None if self._closed else WorkerStopped.problem

    def close(self) -> None:
        with self._start_lock:
            self._closed = True
        if self._worker:
            self._worker.kill()

    def _running_worker(self) -> Worker:
        with self._start_lock:
            if self._closed:
                raise WorkerStopped
            if self._worker and not self._worker.killed:
                return self._worker
            try:
                self._worker = worker = Worker()
            except OSError as error:
                raise WorkerStopped from error
        if hasattr(os, "nice"):
            with suppress(OSError):
                worker.call(os.nice, self._niceness)
        return worker


def _try_job(
    worker: Worker, job: Job[T], on_result: Callable[[T], None], is_stale: Callable[[], bool]
) -> Problem | None:
    started, cancelled, finished = Event(), Event(), Event()

    def is_cancelled() -> bool:
        started.set()
        if is_stale():
            cancelled.set()
        return cancelled.is_set()

    def deliver(result: T) -> None:
        if not is_cancelled():
            on_result(result)

    def kill_if_hung() -> None:
        while not finished.wait(_POLL_INTERVAL):
            # A worker's first imports are not timed, or a slow start might never finish.
            if started.is_set() and is_cancelled() and not finished.wait(_CANCEL_TIMEOUT):
                worker.kill()

    watchdog = Thread(target=kill_if_hung, daemon=True)
    watchdog.start()
    try:
        problem = worker.call(_run_in_worker, job, RunInParent(deliver), RunInParent(is_cancelled))
    except (Cancelled, WorkerStopped):
        if cancelled.is_set():
            return None
        raise
    finally:
        finished.set()
        watchdog.join()
    if problem:
        # The exception may have left the worker in a bad state.
        worker.kill()
    return None if cancelled.is_set() else problem


def _run_in_worker(
    job: Job[T], deliver: Callable[[T], None], is_cancelled: Callable[[], bool]
) -> Problem | None:
    cancel_check.set(is_cancelled)
    send_result.set(deliver)
    start = monotonic()
    try:
        check_cancelled()
        for result in job():
            deliver(result)
            check_cancelled()
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        summary = traceback.format_exception_only(error)[0].strip()[:200]
        message = f"aidcard failed with {summary} ({Path(frame.filename).name}:{frame.lineno})"
        hint = "this is a bug in aidcard; please report it, and say what you changed last"
        return Problem("stopped", NOWHERE, message, hint)
    # Collect garbage once the browser has the result, while the worker has nothing else to do.
    if monotonic() - start > _LONG_JOB:
        Timer(_IDLE, gc.collect).start()
    return None
