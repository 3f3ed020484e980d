"""Replaces several files so that either all change or none, and none is left half written."""

import errno
import os
import re
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

# In seconds. A lock is held only while finished files are put in place.
LOCK_TIMEOUT = 60.0
_TEMPORARY_NAME = re.compile(r"\.aidcard-[0-9a-f]{12}\.(new|old)")
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def locked(folders: Iterable[Path]) -> Iterator[None]:
    """Lock the folders against other aidcard processes, and delay Ctrl-C until the block ends."""
    with ExitStack() as stack:
        locks = stack.enter_context(ExitStack())
        for folder in sorted({folder.resolve() for folder in folders}):
            lock = folder / ".aidcard-lock"
            try:
                locks.enter_context(FileLock(lock, timeout=LOCK_TIMEOUT))
            except Timeout:
                reason = "another aidcard is writing there"
                raise OSError(errno.EDEADLK, reason, str(folder)) from None
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(folder)) from error
            # The folder may be published. Only on Windows does filelock delete its file itself.
            locks.callback(_remove, lock)
            remove_temporary_files(folder)
        stack.enter_context(_signals_delayed())
        stack.callback(locks.close)
        yield


def remove_temporary_files(folder: Path) -> None:
    """Delete the temporary files that a killed process left. The folder must be locked."""
    for path in folder.glob(".aidcard-*"):
        if _TEMPORARY_NAME.fullmatch(path.name):
            _remove(path)


def replace_all(files: Mapping[Path, bytes], *, keep_modes: bool = False) -> None:
    """Write all the files, or change none and raise `OSError` with the name of the failing file.

    The folders must be locked. A symbolic link is replaced, not followed.
    """
    new = {path: path.with_name(f".aidcard-{secrets.token_hex(6)}.new") for path in files}
    old = {path: temporary.with_suffix(".old") for path, temporary in new.items()}
    started: list[Path] = []
    path = Path()
    try:
        for path, data in files.items():
            _write(new[path], data, path if keep_modes and path.exists() else None)
            _back_up(path, old[path])
        for path in files:
            started.append(path)
            new[path].replace(path)
    except BaseException as error:
        # In reverse, so that a manifest, which is written first, is restored last.
        for replaced in (file for file in reversed(started) if not new[file].exists()):
            with suppress(OSError):
                if os.path.lexists(old[replaced]):
                    old[replaced].replace(replaced)
                else:
                    replaced.unlink()
        if isinstance(error, OSError):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        for temporary in (*new.values(), *old.values()):
            _remove(temporary)


def _write(path: Path, data: bytes, permissions_from: Path | None) -> None:
    with path.open("xb") as file:
        if permissions_from:
            status = permissions_from.stat()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.chown(path, status.st_uid, status.st_gid)
            shutil.copymode(permissions_from, path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _back_up(path: Path, copy: Path) -> None:
    if path.is_symlink() or not path.is_file():
        return
    # On Windows a hard link cannot be removed while a viewer has the file open.
    if sys.platform != "win32":
        with suppress(OSError):
            os.link(path, copy)
            return
    shutil.copy2(path, copy)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def _signals_delayed() -> Iterator[None]:
    caught: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) is not None:
                handlers[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
