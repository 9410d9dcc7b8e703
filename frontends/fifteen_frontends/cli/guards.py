"""Keeps another package's faults from becoming tracebacks or hangs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from fifteen_core import Control, FifteenError, PluginError, Puzzle, Solution, plugins, solve

Solve = Callable[[Puzzle, str, Control], Solution]


class Registered(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def package(self) -> str: ...


def is_ours(registered: Registered) -> bool:
    return registered.package == "fifteen"


def culprit(kind: str, registered: Registered) -> str:
    return f"the {kind} {registered.name!r} from {registered.package}"


@contextmanager
def blaming(kind: str, registered: Registered, *expected: type[BaseException]) -> Iterator[None]:
    """Turn a crash into a `PluginError` that names the plugin."""
    expected += (
        FifteenError,
        KeyboardInterrupt,
        OSError if is_ours(registered) else BrokenPipeError,
    )
    try:
        yield
    except expected:
        raise
    except SystemExit as leaving:
        if leaving.code:
            problem = f"exited with {leaving.code!r}"
            raise PluginError(f"{culprit(kind, registered)} {problem}") from leaving
    except BaseException as error:
        problem = f"crashed: {type(error).__name__}: {error}"
        raise PluginError(f"{culprit(kind, registered)} {problem}") from error


def solve_guarded(puzzle: Puzzle, solver: str, control: Control, run: Solve = solve) -> Solution:
    """Another package's solver runs in a process of its own, where it can be stopped."""
    if is_ours(plugins().solvers[solver]):
        return run(puzzle, solver, control)
    from fifteen_frontends.cli.workers import Worker

    with Worker() as worker:
        return worker.solve(puzzle, solver, control, run)
