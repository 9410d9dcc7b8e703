"""Lets one process at a time build a file of the cache."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fifteen_core import Control

_POLL = 0.05
_HEARTBEAT, _STALLED_AFTER = 0.5, 4.0


@contextmanager
def build_lock(path: Path, control: Control) -> Iterator[None]:
    """The system frees this lock when its holder dies, so a killed build blocks nobody.

    A suspended holder keeps it. So the holder touches a file as a heartbeat, for others to watch.
    """
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    lock, heartbeat = filelock.FileLock(f"{path}.lock"), Path(f"{path}.busy")
    last_beat, warn_at = 0, time.monotonic() + _STALLED_AFTER
    while True:
        with suppress(filelock.Timeout):
            held = lock.acquire(timeout=_POLL)
            break
        control.report("Waiting for another run's build")
        with suppress(OSError):
            if (beat := heartbeat.stat().st_mtime_ns) != last_beat:
                last_beat, warn_at = beat, time.monotonic() + _STALLED_AFTER
        if time.monotonic() > warn_at:
            warn_at = math.inf
            control.warn(
                f"waiting for another run to build {path}, but it seems to be suspended; "
                "resume it or end it"
            )
    finished = threading.Event()
    with held:
        (heart := threading.Thread(target=_beat, args=(heartbeat, finished), daemon=True)).start()
        try:
            yield
        finally:
            finished.set()
            heart.join()


def _beat(heartbeat: Path, finished: threading.Event) -> None:
    with suppress(OSError):
        while not finished.wait(_HEARTBEAT):
            heartbeat.touch()
        heartbeat.unlink()
