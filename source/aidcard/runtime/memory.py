"""Controls the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause garbage collection, which would double the time to create many lasting objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def lasting_objects() -> Iterator[None]:
    """Pause garbage collection, and then treat what was made as old, so it is rarely looked at."""
    with gc_paused():
        yield
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
