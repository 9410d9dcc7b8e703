"""The hooks that a plugin in the entry-point group `fifteen` may implement."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import pluggy

from fifteen_core._protocols import Frontend, Solver
from fifteen_core._puzzle import Puzzle

PROJECT = "fifteen"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

Heuristic = Callable[[Puzzle], int]
Command = Callable[..., object]
_Function = TypeVar("_Function", contravariant=True)


class Register(Protocol[_Function]):
    """The callback that each hook receives."""

    def __call__(self, name: str, function: _Function, /, *, summary: str = "") -> None: ...


@hookspec
def fifteen_add_solvers(register: Register[Solver]) -> None:
    """Add solvers for `--solver` and `solve()`."""


@hookspec
def fifteen_add_frontends(register: Register[Frontend]) -> None:
    """Add frontends for `fifteen play --ui`."""


@hookspec
def fifteen_add_heuristics(register: Register[Heuristic]) -> None:
    """Add estimates of a puzzle's distance. One that cannot judge raises `UnsupportedError`."""


@hookspec
def fifteen_add_commands(register: Register[Command]) -> None:
    """Add subcommands of `fifteen`: a `typer.Typer`, or a function whose parameters typer reads.

    A function's parameter named `control` is no option: it gets a `Control` that shows progress.
    """
