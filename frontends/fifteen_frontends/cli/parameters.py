"""Declares a command's parameters for typer: an option, or a group that many commands share."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import typer

Command = Callable[..., None]


def option(usage: str, help: str, default: object = None, **rules: Any) -> Any:
    """A parameter's default, which makes it the option that reads as `-o --output FILE` does."""
    names = usage.split()
    metavar = None if names[-1].startswith("-") else names.pop()
    return typer.Option(default, *names, metavar=metavar, help=help, **rules)


def flag(name: str, help: str) -> Any:
    return option(name, help, False)


def group(
    name: str, collect: Callable[..., object], members: Iterable[inspect.Parameter] | None = None
) -> Callable[[Callable[..., object]], Command]:
    """A decorator that shows typer the members in place of a command's parameter of this name.

    That parameter gets what `collect` makes of their values. By default they are its parameters.
    """
    added = list(inspect.signature(collect).parameters.values() if members is None else members)

    def decorate(command: Callable[..., object]) -> Command:
        own = inspect.signature(command, eval_str=True).parameters

        @wraps(command)
        def wrapper(**arguments: Any) -> None:
            if name in own:
                arguments[name] = collect(**{each.name: arguments.pop(each.name) for each in added})
            command(**arguments)

        shown = [
            each.replace(kind=each.KEYWORD_ONLY)
            for parameter in own.values()
            for each in (added if parameter.name == name else [parameter])
        ]
        vars(wrapper)["__signature__"] = inspect.Signature(shown)
        wrapper.__annotations__ = {
            each.name: each.annotation for each in shown if each.annotation is not each.empty
        }
        return wrapper

    return decorate
