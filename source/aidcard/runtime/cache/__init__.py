"""Stores results between builds. The key of a result is a digest of all its inputs."""

from aidcard.runtime.cache.digest import digest
from aidcard.runtime.cache.store import Cache, cache_allowed

__all__ = ["Cache", "cache_allowed", "digest"]
