"""Fits a plugin's command into the launcher."""

import inspect
from collections.abc import Callable
from typing import Any

import typer

from fifteen_core import Control, FifteenError, PluginError
from fifteen_frontends.cli.progress import ProgressDisplay


def adapt(registration: Any) -> Callable[..., object]:
    """The command with its `control` parameter supplied, and its crashes blamed on its package."""
    function: Callable[..., object] = registration.function
    if isinstance(function, typer.Typer):
        return function
    signature = inspect.signature(function, eval_str=True)
    options = [option for option in signature.parameters.values() if option.name != "control"]

    def command(**arguments: object) -> None:
        with ProgressDisplay() as display:
            if "control" in signature.parameters:
                arguments["control"] = Control(progress=display)
            try:
                function(**arguments)
            except (FifteenError, OSError, typer.Exit, typer.Abort, typer.BadParameter):
                raise
            except Exception as error:
                raise PluginError(
                    f"the command {registration.name!r} from {registration.package} crashed: "
                    f"{type(error).__name__}: {error}"
                ) from error

    command.__doc__ = function.__doc__ or registration.summary
    command.__dict__["__signature__"] = signature.replace(parameters=options)
    command.__annotations__ = {
        option.name: option.annotation
        for option in options
        if option.annotation is not option.empty
    }
    return command
