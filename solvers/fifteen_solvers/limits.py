"""Keeping to a control's limits."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from fifteen_core import CancelledError, Control, GaveUpError

_Item = TypeVar("_Item")
_ITEMS_PER_CHECK = 4096


def checking(items: Iterable[_Item], control: Control) -> Iterator[_Item]:
    """The items, for a loop of quick steps that is too long to run unchecked."""
    for number, item in enumerate(items, 1):
        if not number % _ITEMS_PER_CHECK:
            control.check()
        yield item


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
