"""Helps searches to keep to a control's limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import TypeVar

from fifteen_core import CancelledError, Control, GaveUpError, memory_headroom

_Item = TypeVar("_Item")
_ITEMS_PER_CHECK = 4096
_DEFAULT_MEMORY_LIMIT = 10**9


def memory_limit(control: Control) -> int:
    """For a search that stores its boards, and so needs a limit even if it is given none."""
    return _default_memory_limit() if control.memory_limit is None else control.memory_limit


@cache
def _default_memory_limit() -> int:
    """A container's limit must not be met, for the system would then kill the process."""
    return int(round(min(_DEFAULT_MEMORY_LIMIT, memory_headroom()), -6))


def at_memory_limit(limit: int) -> str:
    return f"gave up at the memory limit of {limit / 1e6:,g} MB"


def interruptible(items: Iterable[_Item], control: Control) -> Iterator[_Item]:
    """Yield the items, checking now and then for a cancellation or the time limit."""
    for number, item in enumerate(items, 1):
        if not number % _ITEMS_PER_CHECK:
            control.check()
        yield item


def with_time_limit(control: Control, seconds: float | None) -> Control:
    """A control on the same clock, with another limit."""
    other = copy(control)
    other.time_limit = seconds
    return other


@contextmanager
def suppress_limit_errors() -> Iterator[None]:
    """Leave the block without an error when a limit is met. A cancellation is still raised."""
    try:
        yield
    except CancelledError:
        raise
    except GaveUpError:
        return
