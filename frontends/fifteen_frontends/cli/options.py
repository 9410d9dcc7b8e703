"""Arguments and options that several commands share."""

import os
import re
from typing import Any, Literal

import typer

from fifteen_core import GOALS, plugins
from fifteen_frontends.cli.parameters import option

_MAX_JOBS = 1024


def solver_names() -> list[str]:
    return list(plugins().solvers)


def _seconds(text: str) -> float:
    number = r"(?:\d{1,12}\.?|\d{0,12}\.\d{1,12})(?:e-?\d{1,3})?"
    found = re.fullmatch(f"({number}) ?(ms|s|m|min|h)?", str(text))
    unit = {"ms": 0.001, "m": 60, "min": 60, "h": 3600}.get(found[2], 1) if found else 1
    if not found or not 0 < float(found[1]) * unit < 1e9:
        raise typer.BadParameter("give seconds above 0, such as 30 or 0.5")
    return float(found[1]) * unit


def _bytes(text: str) -> int:
    found = re.fullmatch(r"(?i)(\d{1,12}(?:\.\d+)?) ?(?:([kmgt])(i?)b?)?", str(text))
    if not found or not float(found[1]):
        raise typer.BadParameter("give a size such as 500MB or 2GB")
    power = " kmgt".index((found[2] or "m").lower())
    return max(1, int(float(found[1]) * (1024 if found[3] else 1000) ** power))


def _distances(text: str) -> range:
    found = re.fullmatch(r" *([0-9]{1,9})(?:-([0-9]{1,9}))? *", text)
    if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise typer.BadParameter("give a length such as 20, or a range such as 2-24")
    return span


GOAL = option(
    "--goal GOAL",
    "standard (the default), blank-first, mystic, snail, or a board.",
    autocompletion=lambda: list(GOALS),
)
SIZE = option("--size SIZE", "N or WIDTHxHEIGHT.")
SEED = option("--seed N", "Draw the same random board again.")
DISTANCES = option(
    "--distance N[-M]",
    "Deal boards whose shortest solution is exactly N moves, or each of N to M.",
    parser=_distances,
)
SOLVER = option(
    "--solver NAME", "A solver that 'fifteen plugins' lists.", "auto", autocompletion=solver_names
)
MEMORY_LIMIT = option(
    "--memory-limit SIZE", "The memory limit for each search, such as 500MB or 2GB.", parser=_bytes
)
NOTATION = option("--notation", "How the moves are written, where the text leaves that open.")
Notation = Literal["list", "lines", "letters", "blank-letters", "slidysim", "actions", "jumanji"]
RowFormat = Literal["text", "json", "csv"]


def timeout(default: int | None = None) -> Any:
    return option("--timeout SECONDS", "The time limit for each search.", default, parser=_seconds)


def jobs(help: str) -> Any:
    return option("--jobs N", help, min=1, max=_MAX_JOBS)


def fresh_seed() -> int:
    """A random seed that is short enough to type again."""
    return int.from_bytes(os.urandom(3))
