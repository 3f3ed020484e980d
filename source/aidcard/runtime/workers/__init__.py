"""Worker processes, which both builds and the preview use."""

from aidcard.runtime.workers.pool import WorkerPool, cores, start_early
from aidcard.runtime.workers.process import RunInParent, Worker, WorkerStopped

__all__ = ["RunInParent", "Worker", "WorkerPool", "WorkerStopped", "cores", "start_early"]
