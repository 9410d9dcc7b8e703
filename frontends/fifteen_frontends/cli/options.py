"""Arguments and options that several commands share."""

from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from fifteen_core import GOALS, Board, Puzzle, parse_size, plugins

_Command = TypeVar("_Command", bound=Callable[..., object])


def takes_board(command: _Command) -> _Command:
    """Let a board's words begin with a dash, as the blanks `-` and `-1` do."""
    command.__dict__["settings"] = {"context_settings": {"ignore_unknown_options": True}}
    return command


def solver_names() -> list[str]:
    return list(plugins().solvers)


BoardWords = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[BOARD]", help="Tiles row by row, 0 for the blank: '1 2 3/4 5 6/7 0 8'."
    ),
]
Goal = Annotated[
    str | None,
    typer.Option(
        "--goal",
        metavar="GOAL",
        help="standard (the default), blank-first, mystic, snail, or a board.",
        autocompletion=lambda: list(GOALS),
    ),
]
Size = Annotated[str | None, typer.Option("--size", metavar="SIZE", help="N or WIDTHxHEIGHT.")]
Seed = Annotated[int | None, typer.Option(help="Draw the same random board again.")]
SolverName = Annotated[
    str,
    typer.Option(
        "--solver",
        metavar="NAME",
        help="A solver that 'fifteen plugins' lists.",
        autocompletion=solver_names,
    ),
]


def given_puzzle(words: list[str], goal: str | None, size: str | None) -> Puzzle:
    """The one puzzle that a command's arguments give."""
    return Puzzle(Board.parse(" ".join(words), parse_size(size)[0] if size else None), goal)
