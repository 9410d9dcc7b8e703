"""Fits a plugin's command into the launcher."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import typer

from fifteen_core import FifteenError, Registration, blaming
from fifteen_frontends.cli.parameters import group
from fifteen_frontends.common.progress import ProgressDisplay

_WAYS_TO_END = typer.TyperException, typer.Exit, typer.Abort, SystemExit


@contextmanager
def running(plugin: Registration[Any], *expected: type[BaseException]) -> Iterator[None]:
    """Run a frontend or a command, which may end with any error of ours, or by exiting with 0.

    A built-in one's `OSError` is a fault of the machine, such as a full disk, and not its own.
    """
    system_errors = OSError if plugin.built_in else BrokenPipeError
    with blaming(plugin.culprit, FifteenError, system_errors, *expected):
        try:
            yield
        except SystemExit as leaving:
            if leaving.code or SystemExit in expected:
                raise


def guarded_command(registration: Any, build: Callable[[str, Callable[..., object]], Any]) -> Any:
    """The command, with any crash in building or running it blamed on its package."""
    function, display = registration.function, ProgressDisplay()

    @contextmanager
    def guard() -> Iterator[None]:
        with running(registration, *_WAYS_TO_END), display:
            yield

    with guard():
        if not isinstance(function, typer.Typer):
            function = group("control", display.control, members=())(function)
            function.__doc__ = function.__doc__ or registration.summary
        command = build(registration.name, function)
    for step in ("make_context", "invoke"):
        setattr(command, step, guard()(getattr(command, step)))
    return command
