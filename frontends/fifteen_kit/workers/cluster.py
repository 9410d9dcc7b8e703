"""A Dask cluster as an executor."""

import asyncio
import logging
import pkgutil
import threading
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from fifteen_core import Control, Puzzle, Solution, UnsupportedError, __version__, solve
from fifteen_kit.workers.cluster_tasks import Task, close_idle_children, version_error
from fifteen_kit.workers.remote_control import ControlRelay, control_among

_CONNECT_SECONDS, _CLOSE_SECONDS, _RECOUNT_SECONDS = 3, 0.1, 2
_ATTEMPTS = 3


class Cluster(Executor):
    """Becomes the control's executor, and keeps its `jobs` equal to the workers' threads.

    isolate: run each task in a child of the worker, so that it can neither hang nor kill that.
    """

    def __init__(self, address: str, control: Control, *, isolate: bool = False) -> None:
        self._address, self._control, self._isolate = address, control, isolate
        self._name, self._task_ids = f"fifteen-{uuid.uuid4().hex}", count()
        self._relays: dict[int, ControlRelay] = {}
        self._closed, self._threads = threading.Event(), -1
        self._client = _connect(address)
        self._check_versions()
        self._client.subscribe_topic(self._name, self._receive)
        self._dask = self._client.get_executor(pure=False)
        control.executor = self
        self._count_workers()
        threading.Thread(target=self._keep_counting, daemon=True).start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        id, function, control = next(self._task_ids), partial(fn, **kwargs), control_among(args)
        sends_pauses = control.on_pause is not None
        task = Task(self._name, id, function, args, self._isolate, sends_pauses, __version__)
        self._relays[id] = ControlRelay(control)
        future: Future[Any] = Future()
        future.add_done_callback(lambda _: self._relays.pop(id).close())
        self._attempt(task, future, 1)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        if self._isolate:
            with suppress(Exception):
                self._client.run(close_idle_children, callback_timeout=_CLOSE_SECONDS)
        # A close that times out does no harm, as the scheduler drops the tasks of a lost client.
        with suppress(Exception):
            self._client.close(timeout=_CLOSE_SECONDS)

    def _check_versions(self) -> None:
        """Ask with a standard function, since another version may not even unpickle our tasks.

        A worker that is too busy to answer, or that joins later, is checked by each of its tasks.
        """
        ask, versions = (pkgutil.resolve_name, "fifteen_core:__version__"), {}
        with suppress(OSError):
            versions = self._client.run(*ask, on_error="return", callback_timeout=_CONNECT_SECONDS)
        for worker, version in versions.items():
            if not isinstance(version, OSError) and (
                error := version_error(worker, version, __version__)
            ):
                self.shutdown()
                raise error

    def _receive(self, event: tuple[float, tuple[int, str, Any]]) -> None:
        _, (id, kind, value) = event
        if kind == "warning":
            # This may arrive after the task's result, when its relay is gone.
            self._control.warn(value)
        elif relay := self._relays.get(id):
            relay.receive(kind, value)

    def _count_workers(self) -> None:
        # A lost scheduler need not be reported here, because every task then fails.
        with suppress(Exception):
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._control.jobs = self._threads or 1
            if before and not self._threads:
                self._control.warn(f"waiting for a worker; start one: dask worker {self._address}")

    def _keep_counting(self) -> None:
        while not self._closed.wait(_RECOUNT_SECONDS):
            self._count_workers()

    def _attempt(self, task: Task, future: Future[Any], number: int) -> None:
        from distributed import KilledWorker

        def finished(remote: Future[Any]) -> None:
            with suppress(InvalidStateError):
                if remote.cancelled():
                    future.set_exception(self._lost())
                elif (error := remote.exception()) is None:
                    result, own_error = remote.result()
                    future.set_exception(own_error) if own_error else future.set_result(result)
                # Dask gives up a task that was on three workers that died, even if it only waited.
                elif isinstance(error, KilledWorker) and number < _ATTEMPTS:
                    again = task, future, number + 1
                    threading.Thread(target=self._attempt, args=again, daemon=True).start()
                else:
                    future.set_exception(_failed(error))

        try:
            remote = self._dask.submit(task.run)
        except Exception:
            with suppress(InvalidStateError):
                future.set_exception(self._lost())
            return
        future.add_done_callback(lambda _: future.cancelled() and remote.cancel())
        remote.add_done_callback(finished)

    def _lost(self) -> UnsupportedError:
        return UnsupportedError(f"lost the Dask scheduler at {self._address}")


def solve_on(address: str, puzzle: Puzzle, solver: str, control: Control) -> Solution:
    """Solve one board here, with the cluster to share the search."""
    with control.preparing():
        cluster = Cluster(address, control)
    with cluster:
        return solve(puzzle, solver, control)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise UnsupportedError('--scheduler needs Dask: pip install "dask[distributed]"') from None
    dask: Any = distributed

    async def probe() -> None:
        security = dask.Security().get_connection_args("client")
        async with dask.rpc(address, connection_args=security) as scheduler:
            await scheduler.identity()

    # Dask logs a traceback for every fault that we report in one line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            # A client that is interrupted while it connects takes seconds to close, so the
            # scheduler is first probed without one.
            asyncio.run(asyncio.wait_for(probe(), _CONNECT_SECONDS))
            return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = "nothing answers there" if isinstance(error, OSError) else str(error)
        raise UnsupportedError(
            f"cannot reach a Dask scheduler at {address}: {cause}; "
            "give the address that 'dask scheduler' prints, such as tcp://127.0.0.1:8786"
        ) from None


def _failed(error: BaseException) -> UnsupportedError:
    return UnsupportedError(
        f"the cluster could not run a task ({type(error).__name__}: {str(error)[:300]}); its "
        "scheduler and workers need the same Python, Fifteen and plugins as this machine"
    )
