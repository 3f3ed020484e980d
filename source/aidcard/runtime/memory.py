"""Controls the garbage collector."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# With Python's usual 10 and 10, old garbage would now wait for ten million new objects.
_THRESHOLD = 100_000, 2, 2


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Look for garbage less often. Python's every 700 objects take a quarter of a chart's time."""
    usual = gc.get_threshold()
    gc.set_threshold(*(_THRESHOLD if usual[0] else usual))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def collect_rarely() -> None:
    """Do as `collecting_rarely` for the rest of one of our own processes."""
    gc.set_threshold(*_THRESHOLD)
    # Collecting at exit would take a tenth of a short build.
    atexit.register(gc.freeze)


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
