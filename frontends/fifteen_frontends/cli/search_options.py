"""Takes solvers' options from the command line, as their declarations describe them."""

from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

from fifteen_core import STANDARD_OPTIONS, Control, Option, UnsupportedError, plugins
from fifteen_frontends.cli.parameters import Command, group, option

Given = Mapping[str, str]
"""The text of each option that was given, by its name."""

_PAIRS = option(
    "--option NAME=VALUE",
    "Set one of the solver's options, which 'fifteen plugins' lists. Can be repeated.",
)


def with_flags(*names: str, pairs: bool = True) -> Callable[[Command], Command]:
    """Replace a command's parameter `given` by `--option` and a flag for each option named.

    The command then gets in `given` the text of all that the user has set in either way.
    """
    members = [_member(name, _flag(STANDARD_OPTIONS[name]), str | None) for name in names]
    members += [_member("pairs", _PAIRS, list[str] | None)] * pairs
    return group("given", _collect, members)


def set_option(control: Control, solver: str, name: str, text: str) -> None:
    """Raises `UnsupportedError` if the solver does not take this option, or this value."""
    declared = plugins().solvers[solver].options.get(name) or STANDARD_OPTIONS.get(name)
    if declared is None:
        raise not_taken(name, f"the solver {solver!r} takes no")
    if name == "heuristic":
        from fifteen_kit.analysis.heuristics.loading import heuristic_from

        control[declared] = heuristic_from(text)
    else:
        control[declared] = declared.parse(text)


def not_taken(name: str, opening: str) -> UnsupportedError:
    """The refusal of an option, which names the solvers that do take it."""
    takers = [each.name for each in plugins().solvers.values() if name in each.options]
    advice = f"these do: {', '.join(takers)}" if takers else "'fifteen plugins' lists the options"
    return UnsupportedError(f"{opening} {as_typed(name)}; {advice}")


def as_typed(name: str) -> str:
    is_flag = name in STANDARD_OPTIONS and name != "best_moves"
    return f"--{name}" if is_flag else f"--option {name}"


def heuristic_flag(help: str) -> Any:
    return option(
        "--heuristic NAME|FILE.py:FUNCTION", help, autocompletion=lambda: list(plugins().heuristics)
    )


def _flag(declared: Option[Any]) -> Any:
    if declared.name == "heuristic":
        return heuristic_flag(declared.help)
    usage = f"--{declared.name} {'|'.join(declared.choices) or 'N'}"
    return option(usage, declared.help, autocompletion=lambda: list(declared.choices))


def _member(name: str, default: Any, kind: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)


def _collect(pairs: list[str] | None = None, **flags: str | None) -> Given:
    given = {name: text for name, text in flags.items() if text is not None}
    for pair in pairs or ():
        name, equals, text = pair.partition("=")
        if not (name and equals):
            raise UnsupportedError(f"--option takes NAME=VALUE, not {pair[:40]!r}")
        if given.setdefault(name := name.replace("-", "_"), text) != text:
            raise UnsupportedError(f"the option {name} is given twice: {given[name]} and {text}")
    return given
