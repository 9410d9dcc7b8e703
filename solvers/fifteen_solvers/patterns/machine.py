"""Memory, from the operating system."""

import mmap
from contextlib import suppress


def allocate(size: int) -> mmap.mmap:
    """Zeroed memory that costs nothing until it is used, in huge pages where there are any."""
    private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    try:
        memory = mmap.mmap(-1, size, **private)
    except OSError:
        raise MemoryError from None
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)
