"""Spares a command line of plain values the import of pydantic.

typer converts every parameter with pydantic, whose import takes longer than all the rest of a warm
solve. Values that are plainly right are converted here. Any other goes to typer, whose refusals are
reworded.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from typer import BadParameter
from typer.core import TyperCommand


class QuickCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return quickened(super().get_params(ctx))


def quickened(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if hasattr(parameter, "get_runtime_param") and "get_runtime_param" not in vars(parameter):
            coerce = partial(_coerce, parameter.get_runtime_param)
            parameter.get_runtime_param = partial(SimpleNamespace, coerce=coerce)
    return parameters


def _coerce(typers_own: Callable[[], Any], value: Any, param: Any, ctx: Any) -> Any:
    kind = param.type_descriptor
    if value is None:
        return () if param.multiple or param.nargs == -1 else None
    with suppress(ValueError):
        return _convert(value, kind)
    try:
        return typers_own().coerce(value, param=param, ctx=ctx)
    except BadParameter as error:
        if wanted := _in_words(kind):
            error.message = f"{str(value)[:40]!r} is not {wanted}"
        raise


def _convert(value: Any, kind: Any) -> Any:
    """Raises `ValueError` for a value that typer must look at."""
    wanted, rules = kind.annotation, kind.parameter_info
    match value:
        case list() | tuple() if wanted == list[str] and not rules.parser:
            return list(value)
        case str() | int() if rules.parser:
            return rules.parser(value)
        case str() if kind.choices:
            return kind.choices[kind.choices.index(value)]
        case str() if wanted is str:
            return value
        case str() if wanted is Path and rules.file_okay and rules.dir_okay:
            if not (rules.exists or rules.writable or rules.resolve_path):
                return Path(value)
        case str() | int() if wanted in (int, float) and str(value).isdecimal():
            too_low = rules.min is not None and wanted(value) < rules.min
            if not (too_low or (rules.max is not None and wanted(value) > rules.max)):
                return wanted(value)
    raise ValueError


def _in_words(kind: Any) -> str | None:
    """What a parameter takes, unless its own parser says so."""
    rules = kind.parameter_info
    if kind.choices:
        return f"one of {', '.join(str(getattr(each, 'value', each)) for each in kind.choices)}"
    if rules.parser or kind.annotation not in (int, float):
        return None
    number = "a whole number" if kind.annotation is int else "a number"
    if rules.max is None:
        return number if rules.min is None else f"{number} of {rules.min} or more"
    return f"{number}{'' if rules.min is None else f' from {rules.min}'} up to {rules.max}"
