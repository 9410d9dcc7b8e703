"""What runs on a Dask worker."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import fifteen_core
from fifteen_core import FifteenError, UnsupportedError
from fifteen_kit.workers.remote_control import control_among, remote_control
from fifteen_kit.workers.worker import Worker

_idle_children: list[Worker] = []
"""Each runs the isolated tasks of one of the Dask worker's threads at a time."""


@dataclass
class Task:
    """A call on its way to a worker. It is one object, so that Dask does not search its boards."""

    client: str
    """The topic under which the client listens for the messages of its tasks."""
    id: int
    function: Callable[..., Any]
    arguments: Sequence[Any]
    isolate: bool
    sends_pauses: bool
    version: str

    def run(self) -> tuple[Any, FifteenError | None]:
        """The result, or one of our own errors. Raising those would make Dask log a failure."""
        from distributed import get_worker

        worker: Any = get_worker()
        if error := version_error(worker.address, fifteen_core.__version__, self.version):
            return None, error

        def send(kind: str, value: Any) -> None:
            # Each message goes through the scheduler, so the frequent ones are left out.
            is_search_progress = kind == "progress" and not value[-1]
            if not is_search_progress and (kind != "pause" or self.sends_pauses):
                worker.log_event(self.client, (self.id, kind, value))

        given, state = control_among(self.arguments), worker.state.tasks[worker.get_current_task()]
        control = remote_control(given, send)
        control.stop_when = lambda: state.state == "cancelled" or given.cancelled
        arguments = [control if each is given else each for each in self.arguments]
        try:
            call = _call_in_child if self.isolate else operator.call
            return call(self.function, *arguments), None
        except FifteenError as error:
            return None, error


def version_error(address: str, theirs: object, ours: str) -> UnsupportedError | None:
    """Versions may differ in how they store a search's nodes, so a mix could give a false proof."""
    if theirs == ours:
        return None
    has = f"runs Fifteen {theirs}" if isinstance(theirs, str) else "cannot import Fifteen"
    return UnsupportedError(
        f"the Dask worker at {address} {has}, and this is Fifteen {ours}; "
        "install the same version for every worker, and restart them"
    )


def close_idle_children() -> None:
    with suppress(IndexError):
        while True:
            _idle_children.pop().close()


def _call_in_child(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        child = _idle_children.pop()
    except IndexError:
        child = Worker()
    try:
        return child.call(function, *arguments)
    finally:
        _idle_children.append(child)
