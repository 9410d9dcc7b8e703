"""Connects the control of a task in another process with the control that it was given here.

The task's `remote_control` sends messages, each a kind and a plain value. A `ControlRelay` on the
caller's side receives them, and does to the original control what the task did to its own.
"""

import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from fifteen_core import Control, Progress

Send = Callable[[str, Any], None]

_PROGRESS_INTERVAL = 0.1


def control_among(arguments: Iterable[object]) -> Control:
    """The control that a task was given, or else a new one that nobody is watching."""
    return next((each for each in arguments if isinstance(each, Control)), None) or Control()


def remote_control(given: Control, send: Send) -> Control:
    """Has the options of the given control, and sends its progress, warnings and pauses."""
    next_report, last_stage = 0.0, ""

    def send_progress(progress: Progress) -> None:
        nonlocal next_report, last_stage
        stage, done, total, bound, preparing = progress
        if (now := time.monotonic()) >= next_report or (preparing and stage != last_stage):
            next_report, last_stage = now + _PROGRESS_INTERVAL, stage
            # A value of the wrong type must fail here, where the solver is blamed for it.
            numbers = int(done), int(total) if total else None, int(bound) if bound else None
            send("progress", (str(stage), *numbers, bool(preparing)))

    control = Control(progress=send_progress, on_warning=partial(send, "warning"))
    control.options = given.options
    # Without a time limit, nothing depends on the caller's clock being stopped.
    control.on_pause = None if given.time_limit is None else partial(send, "pause")
    return control


class ControlRelay:
    """Receives the messages of a `remote_control`. Close it when the task has ended."""

    def __init__(self, control: Control) -> None:
        self.bound = self.nodes = self.pauses = 0
        self._control, self._closed, self._lock = control, False, threading.Lock()

    def receive(self, kind: str, value: Any) -> None:
        match kind:
            case "warning":
                self._control.warn(value)
            case "progress":
                progress = Progress(*value)
                self.bound = max(self.bound, progress.bound or 0)
                self.nodes = max(self.nodes, 0 if progress.preparing else progress.done)
                if self._control.progress:
                    self._control.progress(progress)
            case "pause":
                with self._lock:
                    if not self._closed:
                        self.pauses += value
                        self._control.pause_clock(value)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._control.pause_clock(-self.pauses)
