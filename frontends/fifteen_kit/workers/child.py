"""The program that a `Worker` runs: calls come on standard input, and messages go back."""

import io
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from fifteen_core import Control, FifteenError, GaveUpError, UnsupportedError, plugins
from fifteen_kit.workers.remote_control import Send, remote_control

READY = b"\0fifteen's messages follow\n"
"""The messages follow this line, since code that Python runs at start-up may print before it."""


def peak_memory(pid: int) -> int | None:
    """The most bytes that a process has held, where the system tells."""
    with suppress(OSError, IndexError):
        return 1024 * int(Path(f"/proc/{pid}/status").read_bytes().split(b"VmHWM:")[1].split()[0])
    if sys.platform not in ("win32", "emscripten") and pid == os.getpid():
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return None


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A plugin's own class of error might not unpickle, so it goes as the core's."""
        if not isinstance(value, FifteenError):
            return NotImplemented
        kind = next(k for k in type(value).__mro__ if k.__module__ == FifteenError.__module__)
        if isinstance(value, GaveUpError):
            return kind, (str(value), value.lower_bound, value.nodes), {"tables": value.tables}
        return kind, (str(value),)


def answer_call(pickled: bytes, post: Callable[[bytes], object]) -> None:
    """Run a function with its arguments. Its messages are posted, and last of all its outcome."""

    def send(kind: str, value: object) -> None:
        _Pickler(message := io.BytesIO()).dump((kind, value))
        post(message.getvalue())

    try:
        send("done", (_call(pickled, send), None, peak_memory(os.getpid())))
    except Exception as error:
        send("done", (None, error, peak_memory(os.getpid())))


def _call(pickled: bytes, send: Send) -> Any:
    try:
        function, given = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        raise UnsupportedError(
            f"a worker process can run only what it can import: {error}"
        ) from None
    arguments = [remote_control(a, send) if isinstance(a, Control) else a for a in given]
    send("started", None)
    return function(*arguments)


def _read_calls(pipe: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, even if it is killed. This process then ends too."""
    with suppress(Exception):
        while True:
            calls.put(pickle.load(pipe))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _serve() -> None:
    # A solver that prints or reads must not disturb the messages.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    outgoing.write(READY)
    if sys.platform != "win32":
        # The terminal takes this process for a background job, and would stop it for printing.
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    lock = threading.Lock()

    def post(message: bytes) -> None:
        with lock, suppress(BrokenPipeError):
            outgoing.write(message)
            outgoing.flush()

    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_calls, args=(incoming, calls), daemon=True).start()
    try:
        plugins()  # Loading them must not count against the first call's time limit.
        while True:
            answer_call(calls.get(), post)
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve()
