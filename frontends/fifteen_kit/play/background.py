"""A session's background work, and two ways to run it. `remote_runner.py` has a third."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fifteen_core import Control, FifteenError, Progress, Puzzle, Solution, solve

_STOP_WITHIN = 0.45
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class TaskStatus:
    """How something that was asked for stands."""

    running: bool = False
    progress: Progress | None = None
    error: FifteenError | None = None


class Suspended(BaseException):
    """Raised by `Runner.call` to leave a task unfinished. Its work is called again later."""


class Task(Generic[_Result]):
    """One call of `work(control)`. When it is `done`, it has a `result` or an `error`."""

    def __init__(self, work: Callable[[Control], _Result], warn: Callable[[str], None]) -> None:
        self.done = False
        self.result: _Result | None = None
        self.error: FifteenError | None = None
        self._work, self._control = work, Control(progress=self._note, on_warning=warn)
        self._progress: Progress | None = None

    @property
    def status(self) -> TaskStatus:
        return TaskStatus(error=self.error) if self.done else TaskStatus(True, self._progress)

    def cancel(self) -> None:
        """Ask the work to stop. This does not wait for it."""
        self._control.cancel()

    def run(self) -> None:
        """For a runner. Work that is suspended is left not `done`."""
        try:
            self._control.check()
            self.result = self._work(self._control)
        except Suspended:
            return
        except FifteenError as error:
            self.error = error
        except (OSError, MemoryError) as error:
            self.error = FifteenError(str(error) or "out of memory")
        except BaseException:
            self.error, self.done = FifteenError("the work failed, by a fault in Fifteen"), True
            raise
        self.done = True

    def _note(self, progress: Progress) -> None:
        self._progress = progress


class Runner(ABC):
    """Runs one session's background work."""

    def __init__(self) -> None:
        self.warnings: deque[str] = deque()
        """From the solvers, for the session to pass on."""

    @abstractmethod
    def start(self, work: Callable[[Control], _Result]) -> Task[_Result]:
        """The work may be called more than once, if it was suspended the time before."""

    def search(
        self, function: Callable[..., _Result], *arguments: object, **options: object
    ) -> Task[_Result]:
        """Start work that is one `call`. Its last argument is a control with these options."""

        def work(control: Control) -> _Result:
            for name, value in options.items():
                setattr(control, name, value)
            return self.call(function, *arguments, control)

        return self.start(work)

    def run(self, work: Callable[[Control], _Result]) -> Task[_Result]:
        """Do work here and now, if it is so quick that waiting for it would only flicker."""
        task = Task(work, self.warnings.append)
        task.run()
        return task

    @abstractmethod
    def step(self) -> None:
        """Give the work a turn, if it needs one. A session calls this in each `update`."""

    @abstractmethod
    def close(self) -> None:
        """Stop all work."""

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """For work to call: run a function that searches. All of these must bear pickling.

        A runner may begin the work again for the answer, which must then ask for the same.
        """
        return function(*arguments)

    def solve(self, puzzle: Puzzle, solver: str, control: Control) -> Solution:
        """For work to call: run a solver that the player chose, which may be anyone's."""
        return solve(puzzle, solver, control)


class ThreadRunner(Runner):
    """Each task has a thread, which ends with it."""

    def __init__(self) -> None:
        super().__init__()
        self._threads: dict[Task[Any], threading.Thread] = {}

    def start(self, work: Callable[[Control], _Result]) -> Task[_Result]:
        self.step()
        task = Task(work, self.warnings.append)
        self._threads[task] = threading.Thread(target=task.run, name="task", daemon=True)
        self._threads[task].start()
        return task

    def step(self) -> None:
        self._threads = {task: thread for task, thread in self._threads.items() if not task.done}

    def close(self) -> None:
        for task in self._threads:
            task.cancel()
        deadline = time.monotonic() + _STOP_WITHIN
        for thread in self._threads.values():
            thread.join(deadline - time.monotonic())

    def solve(self, puzzle: Puzzle, solver: str, control: Control) -> Solution:
        """In a child process, where even a solver that ignores its control can be stopped."""
        from fifteen_kit.workers.worker import Worker

        with Worker() as worker:
            return worker.solve(puzzle, solver, control)


class InlineRunner(Runner):
    """Needs no thread or process: each `step` runs the waiting tasks to their ends."""

    def __init__(self) -> None:
        super().__init__()
        self._queue: deque[Task[Any]] = deque()

    def start(self, work: Callable[[Control], _Result]) -> Task[_Result]:
        self._queue.append(task := Task(work, self.warnings.append))
        return task

    def step(self) -> None:
        while self._queue:
            self._queue.popleft().run()

    def close(self) -> None:
        self._queue.clear()
