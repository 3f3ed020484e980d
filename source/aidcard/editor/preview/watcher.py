"""Detects saves by polling the files' sizes and dates.

A game has few files, so polling is cheap. Unlike file system events, it also works on a network
drive, for a file that does not exist yet, and for a file that an editor replaces.
"""

import time
from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import NamedTuple

# All in seconds.
_POLL_INTERVAL = 0.01
# How long an editor may take to write a file again after it has emptied or moved it.
_SAVE_TIMEOUT = 0.3
# How far a file's date may be behind the clock.
_DATE_LAG = 0.05
# Some file systems round dates to this step.
_COARSE_DATE_STEP = 2


class _FileStatus(NamedTuple):
    size: int = 0
    inode: int = 0
    mtime: float = 0
    ctime: float = 0
    # A second save might get the same rounded date. This flag clears once that is impossible,
    # which counts as a change, so the file is read once more.
    ambiguous: bool = False


def _status(path: Path) -> _FileStatus:
    try:
        stat = path.stat()
    except (OSError, ValueError):
        return _FileStatus()
    ambiguous = stat.st_mtime.is_integer() and 0 <= time.time() - stat.st_mtime < _COARSE_DATE_STEP
    return _FileStatus(stat.st_size, stat.st_ino, stat.st_mtime, stat.st_ctime, ambiguous)


class Watcher:
    def __init__(self, paths: Iterable[Path]) -> None:
        # A file whose status is None counts as changed.
        self._known: dict[Path, _FileStatus | None] = dict.fromkeys(paths)
        self._reset_time = self._next_poll = 0.0
        # Set this to make `has_changed` true until the next reset.
        self.touched = False

    def reset(self) -> None:
        """Forget all changes so far. Call this just before the files are read."""
        self._reset_time, self.touched = time.time(), False
        self._known = {path: _status(path) for path in self._known}

    def watch(self, paths: Iterable[Path]) -> None:
        """Replace the watched paths. A new path counts as changed if it is newer than `reset`."""

        def first_status(path: Path) -> _FileStatus | None:
            status = _status(path)
            return None if status.ctime > self._reset_time - _DATE_LAG else status

        known = self._known
        self._known = {path: known[path] if path in known else first_status(path) for path in paths}

    def has_changed(self) -> bool:
        """Return whether a file has changed. Polls are skipped to use at most 5% of a core."""
        if self.touched or (start := time.monotonic()) < self._next_poll:
            return self.touched
        cpu_start = time.thread_time()
        if any(_status(path) != old for path, old in self._known.items()):
            return True
        self._next_poll = start + 20 * (time.thread_time() - cpu_start)
        return False

    def wait_for_change(self, stop: Event) -> bool:
        """Wait until a save looks complete. Return false if `stop` is set first."""
        while not self.has_changed():
            if stop.wait(_POLL_INTERVAL):
                return False
        had_content = [path for path, old in self._known.items() if old and old.size]
        deadline = time.monotonic() + _SAVE_TIMEOUT
        while not all(_status(path).size for path in had_content) and time.monotonic() < deadline:
            stop.wait(_POLL_INTERVAL)
        return not stop.is_set()
