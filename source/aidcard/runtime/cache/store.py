"""The cache's files. An entry is MessagePack with a checksum, so loading it cannot run code.

A failure to read or write counts as a cache miss, and the build continues.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from aidcard.diagnostics import Problem
from aidcard.runtime.cache.digest import digest
from aidcard.runtime.cache.versions import fingerprint

T = TypeVar("T")

_MAX_BYTES = 250_000_000
LARGEST_ENTRY = _MAX_BYTES // 4
# Every file counts as at least this many bytes, which also limits the number of files.
_MIN_ENTRY_BYTES = 40_000
# The user may keep other files in the same folder.
_ENTRY_NAME = re.compile(r"[0-9a-f]{64}(-[0-9a-f]+)?\.aidcard")
_CHECKSUM_BYTES = 32
_is_off = ContextVar("is_off", default=False)


@contextmanager
def cache_allowed(is_allowed: bool) -> Iterator[None]:
    """If it is not allowed, `Cache.usual` stores nothing in the `with` block."""
    token = _is_off.set(not is_allowed)
    try:
        yield
    finally:
        _is_off.reset(token)


@dataclass(frozen=True)
class Cache:
    """A folder of cached results. If `folder` is None, nothing is stored."""

    folder: Path | None = None

    @classmethod
    def usual(cls) -> "Cache":
        """Return the cache in the user's cache folder, or as `AIDCARD_CACHE` says.

        It is not kept in a game's folder, since a downloaded game could bring forged entries.
        """
        setting = os.environ.get("AIDCARD_CACHE")
        if setting == "off" or _is_off.get():
            return cls()
        return cls(Path(setting or platformdirs.user_cache_dir("aidcard", False)).absolute())

    def key(self, *inputs: object) -> str:
        """Return the digest of the inputs, or an empty string if the cache is off."""
        return digest(*inputs) if self.folder else ""

    def get(self, key: str, kind: type[T]) -> T | None:
        if not self.folder:
            return None
        file = _entry_path(self.folder, key)
        try:
            data = memoryview(file.read_bytes())
            if data[:_CHECKSUM_BYTES] != _checksum(file, data[_CHECKSUM_BYTES:]):
                return None
            value = msgspec.msgpack.decode(data[_CHECKSUM_BYTES:], type=kind)
        except (OSError, msgspec.MsgspecError):
            return None
        with suppress(OSError):
            os.utime(file)
        return value

    def put(self, key: str, value: object) -> None:
        if not self.folder:
            return
        file = _entry_path(self.folder, key)
        temporary = file.with_stem(f"{file.stem}-{os.urandom(6).hex()}")
        try:
            data = msgspec.msgpack.encode(value)
            if len(data) < LARGEST_ENTRY:
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                with temporary.open("wb") as stream:
                    stream.writelines((_checksum(file, data), data))
                temporary.replace(file)
        except (OSError, UnicodeError):
            with suppress(OSError):
                temporary.unlink()

    def get_or_create(self, key: str, kind: type[T], create: Callable[[], T]) -> T:
        if (value := self.get(key, kind)) is None:
            self.put(key, value := create())
        return value

    @staticmethod
    def lasts(problems: Iterable[Problem]) -> bool:
        """Return whether a result with these `problems` may be cached.

        Only `overflow` and `unused-layout` are allowed, since others may have a temporary cause.
        """
        return all(problem.code in ("overflow", "unused-layout") for problem in problems)

    def trim(self) -> None:
        """Delete the least recently used entries until the cache is within its size limit."""
        if not self.folder:
            return
        entries, total = [], 0
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in (file for file in files if _ENTRY_NAME.fullmatch(file.name)):
                with suppress(OSError):
                    entries.append((file.stat().st_mtime_ns, file.stat().st_size, file.name))
        for _, size, name in sorted(entries, reverse=True):
            if (total := total + max(size, _MIN_ENTRY_BYTES)) > _MAX_BYTES:
                with suppress(OSError):
                    (self.folder / name).unlink()


def _entry_path(folder: Path, key: str) -> Path:
    return folder / f"{sha256((fingerprint() + key).encode()).hexdigest()}.aidcard"


def _checksum(file: Path, data: bytes | memoryview) -> bytes:
    (hasher := sha256(file.name.encode())).update(data)
    return hasher.digest()
