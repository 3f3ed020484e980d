"""Shares work between this process and worker processes, which start only when needed."""

import atexit
import os
import pkgutil
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, LifoQueue, SimpleQueue
from typing import Self, TypeVar

from aidcard.runtime.cancel import check_cancelled
from aidcard.runtime.workers.process import Worker, WorkerStopped

T = TypeVar("T")
# A worker needs about 150 MB, and more workers than this would only wait for each other.
_MAX_CORES = 8
_started_early: list[Worker] = []


def cores() -> int:
    """Return how many processes are worth running at once."""
    if not sys.executable:
        return 1
    affinity = getattr(os, "sched_getaffinity", None)
    return min(len(affinity(0)) if affinity else os.cpu_count() or 1, _MAX_CORES)


def start_early(prepare: str) -> None:
    """Start the first worker of a later pool. It calls the function `prepare`, as `module:name`."""

    def call(worker: Worker) -> None:
        with suppress(Exception):
            worker.call(_call_by_name, prepare)

    if cores() > 1:
        with suppress(OSError):
            _started_early.append(worker := Worker())
            atexit.register(worker.kill)
            threading.Thread(target=call, args=[worker], daemon=True).start()


def _call_by_name(name: str) -> None:
    pkgutil.resolve_name(name)()


class WorkerPool:
    """Up to `size` processes. This process is one of them, unless `run_inline` is false.

    A new worker calls `warm_up` before it gets any work.
    """

    def __init__(
        self, size: int, warm_up: Callable[[], object] = int, run_inline: bool = True
    ) -> None:
        self._size, self._warm_up = size, warm_up
        self._max_workers = size - 1 if run_inline else size
        self._workers: list[Worker] = []
        # None means this process.
        self._idle: LifoQueue[Worker | None] = LifoQueue()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._lock, self._thread_count, self._closed = threading.Lock(), 0, False
        if run_inline:
            self._idle.put(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.kill()
        for _ in range(self._thread_count):
            self._jobs.put(None)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Run `job` in a thread of this process. The job passes its slow work to `call`.

        Jobs start in the order in which they are submitted, so a job may wait for earlier jobs.
        """
        future: Future[T] = Future()
        if self._size < 2:
            future.set_result(job())
            return future

        def run() -> None:
            try:
                if self._closed:
                    raise WorkerStopped
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)

        self._jobs.put(partial(copy_context().run, run))
        if self._thread_count < self._size:
            self._thread_count += 1
            # Unlike a `ThreadPoolExecutor`, daemon threads do not delay the exit after Ctrl-C.
            threading.Thread(target=self._run_jobs, daemon=True).start()
        return future

    def call(self, function: Callable[..., T], *arguments: object, may_spawn: bool = True) -> T:
        """Call `function` in the first process that is free."""
        check_cancelled()
        try:
            worker = self._idle.get_nowait()
        except Empty:
            if may_spawn:
                self.spawn()
            worker = self._idle.get()
        try:
            if self._closed:
                raise WorkerStopped
            return worker.call(function, *arguments) if worker else function(*arguments)
        finally:
            if worker and worker.killed:
                self.spawn(replacing=worker)
            else:
                self._idle.put(worker)

    def spawn(self, replacing: Worker | None = None) -> None:
        """Start another worker, unless the pool is full."""
        with self._lock:
            if self._closed:
                # Wake a waiting `call`, which then fails.
                self._idle.put(None)
                return
            if replacing:
                self._workers.remove(replacing)
            if len(self._workers) < self._max_workers:
                try:
                    worker = _started_early.pop() if _started_early else Worker()
                    self._workers.append(worker)
                except OSError:
                    # This process does the work of a worker that cannot start.
                    self._max_workers -= 1
                    self._idle.put(None)
                else:
                    threading.Thread(target=self._prepare, args=[worker], daemon=True).start()

    def _prepare(self, worker: Worker) -> None:
        # An error here happens again in the real work, which reports it.
        with suppress(Exception):
            worker.call(self._warm_up)
        self._idle.put(worker)

    def _run_jobs(self) -> None:
        while job := self._jobs.get():
            job()
            # Free the job's data before waiting for the next job.
            del job
