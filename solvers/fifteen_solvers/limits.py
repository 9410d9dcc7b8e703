"""Trying something for a limited time."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from fifteen_core import CancelledError, Control, GaveUpError


def with_time_limit(control: Control, seconds: float | None) -> Control:
    """A control on the same clock, with another limit."""
    twin = copy(control)
    twin.time_limit = seconds
    return twin


@contextmanager
def until_it_gives_up() -> Iterator[None]:
    """Carry on after a limit is met, but not after the caller has cancelled."""
    try:
        yield
    except CancelledError:
        raise
    except GaveUpError:
        return
