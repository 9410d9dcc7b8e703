"""A child process to run solvers in, so that one that hangs or crashes harms nothing else."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar, cast

from fifteen_core import (
    CancelledError,
    Control,
    GaveUpError,
    PluginError,
    Puzzle,
    Solution,
    plugins,
    solve,
    solver_culprit,
)
from fifteen_kit.workers import child, suspending
from fifteen_kit.workers.remote_control import ControlRelay, control_among

_GRACE = 2.0
"""Seconds past the time limit after which a solver is stopped by force."""
_POLL, _LONGEST_GAP = 0.05, 0.5

_Result = TypeVar("_Result")
Solve = Callable[[Puzzle, str, Control], Solution]


class WorkerLostError(Exception):
    """The process died or was killed in a call. The message lacks its subject, such as a solver."""


class _DiedError(WorkerLostError, PluginError):
    pass


class _OvertimeError(WorkerLostError, GaveUpError):
    pass


class Worker:
    """One child process, started on first use and again after it has been lost.

    Use it as a context manager, or call `close`, which any thread may do.
    """

    def __init__(self) -> None:
        self.peak_memory: int | None = None
        """The most bytes that the process held up to the last call, where the system tells."""
        self._process: subprocess.Popen[bytes] | None = None
        self._messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        suspending.forward_ctrl_z()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._kill()

    def solve(self, puzzle: Puzzle, solver: str, control: Control, run: Solve = solve) -> Solution:
        """Like `fifteen_core.solve`, even for a solver that hangs or ends its process."""
        registration = plugins().solvers[solver]
        try:
            return self.call(run, puzzle, solver, control)
        except WorkerLostError as error:
            error.args = (f"{solver_culprit(registration, control)} {error}",)
            raise

    def call(
        self,
        function: Callable[..., _Result],
        *arguments: object,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> _Result:
        """Call the function in the process, and give back its result or its error.

        A `Control` among the arguments keeps its options, progress and warnings. The process is
        killed when that is cancelled or well past its time limit, or when `cancelled` says so.
        """
        control, portable = control_among(arguments), Control()
        portable.options = control.options

        def is_stopped() -> bool:
            return control.cancelled or cancelled() or self._closed

        if is_stopped():
            raise CancelledError("the search was cancelled")
        self._send(function, [portable if each is control else each for each in arguments])
        try:
            result, error, self.peak_memory = self._wait(control, is_stopped)
        except BaseException:
            # A process that is still at work would send this call's messages to the next one.
            self._kill()
            raise
        if error:
            raise error
        return cast(_Result, result)

    def _wait(self, control: Control, is_stopped: Callable[[], bool]) -> Any:
        """Relay the call's messages until the one that says that it is done, and return that."""
        limit, started = control.time_limit, False
        time_left = math.inf if limit is None else limit + _GRACE
        with closing(ControlRelay(control)) as relay:
            now = time.monotonic()
            while not is_stopped():
                try:
                    kind, value = self._messages.get(timeout=_POLL)
                except Empty:
                    kind, value = "", None
                before, now = now, time.monotonic()
                if started and not relay.pauses:
                    # A long gap means that both processes were suspended, so no solver had it.
                    time_left -= min(now - before, _LONGEST_GAP)
                if kind == "done":
                    return value
                if kind == "ended" and not self._closed:
                    raise _DiedError(f"crashed: {_describe_exit(self._kill(wait=0.2))}")
                started = started or kind == "started"
                relay.receive(kind, value)
                if time_left < 0 and not relay.pauses and self._messages.empty():
                    message = f"ignored the time limit of {limit:g} s and was stopped"
                    raise _OvertimeError(message, relay.bound, relay.nodes)
        raise CancelledError("the search was cancelled", relay.bound, relay.nodes)

    def _send(self, *call: object) -> None:
        # The call is pickled twice, so that the child can read past one that it cannot unpickle.
        pickled, self.peak_memory = pickle.dumps(pickle.dumps(call)), None
        with self._lock:
            if self._closed:
                raise CancelledError("the search was cancelled")
            process = self._process = self._process or self._start()
        assert process.stdin
        # If the process is dead, the thread that reads its messages says so.
        with suppress(OSError, ValueError):
            process.stdin.write(pickled)
            process.stdin.flush()

    def _start(self) -> subprocess.Popen[bytes]:
        # The child leads a process group, so that Ctrl-C does not reach it and whatever it starts
        # can be killed with it. It stays in our session, because Linux may divide the processor
        # among sessions, which would defeat `nice`.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", child.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        suspending.groups.add(process.pid)
        self._messages = SimpleQueue()
        arguments = process.stdout, self._messages
        threading.Thread(target=_read_messages, args=arguments, daemon=True).start()
        return process

    def _kill(self, wait: float = 0) -> int | None:
        """End the process and all that it started. Returns its exit code."""
        with self._lock:
            process, self._process = self._process, None
            if process is None:
                return None
            self.peak_memory = child.peak_memory(process.pid) or self.peak_memory
            with suppress(subprocess.TimeoutExpired):
                process.wait(wait)
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            suspending.groups.discard(process.pid)
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()
            return process.wait()


def _read_messages(pipe: Any, messages: SimpleQueue[tuple[str, Any]]) -> None:
    with pipe, suppress(Exception):
        # What the child printed as it started is skipped, since this process printed it too.
        while (line := pipe.readline()) and not line.endswith(child.READY):
            pass
        while True:
            messages.put(pickle.load(pipe))
    messages.put(("ended", None))


def _describe_exit(code: int | None) -> str:
    if code is not None and code < 0:
        return f"its process was ended by signal {-code} ({signal.strsignal(-code)})"
    return f"its process exited with code {code}"
