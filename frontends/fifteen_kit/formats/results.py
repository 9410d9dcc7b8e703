"""The record of what came of one board, and its rows in JSON and CSV.

`solve`, `label`, `compare` and `check` all make a `Result`, and each prints the columns of its
own `Layout`. `--resume` reads the rows back as results.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from fifteen_core import (
    Board,
    Control,
    FifteenError,
    GaveUpError,
    InvalidBoardError,
    Metric,
    Move,
    PluginError,
    Puzzle,
    Solution,
    Step,
    UnsolvableError,
    __version__,
)
from fifteen_kit.formats.notations import format_moves
from fifteen_kit.formats.writing import csv_line, csv_record, describe_error, json_line

if TYPE_CHECKING:
    from fifteen_kit.formats.entry import Entry


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    INVALID = "invalid"
    UNSUPPORTED = "unsupported"
    GAVE_UP = "gave-up"
    ERROR = "error"
    # The rest are for an attempt that someone else has made.
    UNFINISHED = "unfinished"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    WRONG_CLAIM = "wrong-claim"
    """It says that a solvable board cannot be solved. A right claim is `UNSOLVABLE`."""


_STATUSES = {
    UnsolvableError: Status.UNSOLVABLE,
    InvalidBoardError: Status.INVALID,
    GaveUpError: Status.GAVE_UP,
    PluginError: Status.ERROR,
}
_NOT_IN_ROWS = "metric", "tables", "trace", "best_moves"
"""These options are not recorded as such, because a result shows their effect."""


class Result(NamedTuple):
    """What came of one board. A field that is unknown, or does not apply, is None."""

    status: Status
    id: str | None = None
    line: int = 0
    """Where the board is in the input, or 0 if it has no such place."""
    puzzle: Puzzle | None = None
    solver: str | None = None
    options: Mapping[str, object] = {}
    """The options that the solver was given, as `recorded_options` has them."""
    metric: Metric = Metric.MOVES
    """What `optimal`, `lower_bound`, `shortest` and `excess` count."""
    moves: Sequence[Move] | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    shortest: int | None = None
    excess: int | None = None
    best: Sequence[Move] | None = None
    """Every move that begins a shortest solution."""
    nodes: int | None = None
    seconds: float | None = None
    peak_memory: int | None = None
    tables: Sequence[str] = ()
    iterations: Sequence[tuple[int, int]] = ()
    steps: Sequence[Step] = ()
    message: str | None = None
    correct: bool | None = None
    """Whether an attempt solves the board, or rightly says that nothing does."""
    graded: str | None = None
    """The part of a reply that was taken for its answer."""
    illegal_move: int | None = None
    """The number, from 1, of the first move that cannot be made."""
    remaining: int | None = None
    """How far from the goal the legal moves of a failed attempt end."""
    nearest: int | None = None
    """The least such distance on their way."""
    others: Mapping[str, object] = {}
    """Further columns, such as those of the input."""

    @property
    def cost(self) -> int | None:
        """The length of the moves in the metric."""
        return None if self.moves is None else self.metric.cost(self.moves)


def result_of(
    entry: Entry, answer: Solution | FifteenError, solver: str | None, control: Control
) -> Result:
    """The record of a solver's answer for this entry, or of the error that the entry met."""
    about: dict[str, Any] = {"id": entry.id, "line": entry.line, "puzzle": entry.puzzle}
    about.update(metric=control.metric, options=recorded_options(control))
    if isinstance(answer, Solution):
        return Result(
            Status.SOLVED,
            **about,
            solver=solver,
            moves=answer.moves,
            optimal=answer.optimal,
            lower_bound=answer.lower_bound,
            best=answer.best_moves if control.best_moves else None,
            nodes=answer.nodes,
            seconds=round(answer.seconds, 6),
            tables=answer.tables,
            iterations=answer.iterations,
            steps=answer.steps,
        )
    matches = (status for kind, status in _STATUSES.items() if isinstance(answer, kind))
    status = next(matches, Status.UNSUPPORTED)
    if status not in (Status.INVALID, Status.UNSOLVABLE):
        about["solver"] = solver
    if isinstance(answer, GaveUpError):
        about.update(lower_bound=answer.lower_bound, nodes=answer.nodes, tables=answer.tables)
    place = f"line {entry.line}: " if entry.line and entry.error else ""
    return Result(status, **about, message=place + describe_error(answer, control.metric))


def recorded_options(control: Control) -> dict[str, object]:
    """The options that are not at their defaults, as plain values under the names of columns."""
    return {
        f"option_{name}" if name in _FIELD_NAMES else name: plain_option(value)
        for name, value in control.options.given.items()
        if name not in _NOT_IN_ROWS
    }


def plain_option(value: object) -> object:
    """A value for JSON: an enum's member by its value, and a function by its name."""
    return getattr(value, "__name__", None) if callable(value) else getattr(value, "value", value)


class Layout(NamedTuple):
    """The columns that a command prints. Its JSON has the same keys, but for those that are empty.

    Any option that has no column here gets one at the end, if it was given.
    """

    columns: tuple[str, ...]
    json_extras: tuple[str, ...] = ()
    keeps_nulls: bool = False
    others: tuple[str, ...] = ()
    """Those of a result's further columns that the CSV has. JSON has them all."""

    def with_options(self, names: Sequence[str]) -> Layout:
        return self._replace(columns=tuple(dict.fromkeys([*self.columns, *names])))

    def csv_header(self) -> str:
        return csv_line(self.columns + self.others)

    def csv(self, result: Result) -> str:
        fields = _fields(result)
        if result.moves is not None and {"moves", "slides"}.intersection(self.columns):
            fields["moves"] = format_moves(result.moves, "letters")
            fields["slides"] = Metric.SLIDES.cost(result.moves)
        line = csv_line(map(fields.get, self.columns))
        if self.others:
            line += csv_record([None, *map(result.others.get, self.others)])
        return line

    def json(self, result: Result) -> str:
        fields = _fields(result)
        labels = result.puzzle.labels if result.puzzle else ()
        if result.moves is not None and "moves" in self.columns:
            fields["moves"] = moves = list(map(_move_object, result.moves))
            for at, move in enumerate(result.moves if labels else ()):
                moves[at] = moves[at] | {"tile": _tile_value(labels[move.tile])}
            if result.optimal and not self.keeps_nulls:
                del fields["lower_bound"]
        if result.metric is Metric.MOVES:
            del fields["metric"], fields["slides"]
        else:
            fields["slides"] = result.cost
        fields["iterations"] = [{"bound": b, "nodes": n} for b, n in result.iterations] or None
        fields["steps"] = [_step_object(step, labels) for step in result.steps] or None
        return json_line(
            {
                name: fields[name]
                for name in self.columns + self.json_extras
                if name in fields and (fields[name] is not None or self.keeps_nulls)
            }
            | dict(result.others)
        )


def _layout(columns: str, json_extras: str = "", keeps_nulls: bool = False) -> Layout:
    return Layout(tuple(columns.split()), tuple(json_extras.split()), keeps_nulls)


SOLVE = _layout(
    "id board goal metric status length slides optimal lower_bound moves solver nodes seconds "
    "heuristic weight effort tables version message",
    json_extras="best iterations steps",
)
LABEL = _layout("id board goal status distance best message")
COMPARE = _layout(
    "id board goal solver status length optimal excess lower_bound nodes seconds peak_memory "
    "message heuristic weight tables version metric slides"
)
CHECK = _layout(
    "id line board goal status length shortest lower_bound message metric slides moves "
    "correct optimal excess illegal_move remaining nearest graded",
    keeps_nulls=True,
)
TASK = _layout("id board goal distance", keeps_nulls=True)


@dataclass
class _Stated:
    status: Status
    id: str | None = None
    board: str | None = None
    goal: str | None = None
    solver: str | None = None
    metric: Metric = Metric.MOVES


def result_in(row: Mapping[str, Any]) -> Result:
    """What a printed row says was asked, and its status. Raises `ValueError` if it is not ours."""
    import msgspec

    filled = {name: value for name, value in row.items() if value not in (None, "")}
    stated = msgspec.convert(filled, _Stated)
    puzzle = None
    if stated.board and stated.goal:
        puzzle = parse_printed(stated.board, stated.goal)
    options = {name: value for name, value in filled.items() if name not in _FIELD_NAMES}
    return Result(stated.status, stated.id, 0, puzzle, stated.solver, options, stated.metric)


def parse_printed(start: str, goal: str | None = None) -> Puzzle:
    """As `Puzzle.parse`, but quicker for the plain boards of a long batch."""
    with suppress(InvalidBoardError):
        return Puzzle(Board.parse(start), goal and _parse_goal(goal))
    return Puzzle.parse(start, goal)


def table_names(tables: Sequence[str]) -> str:
    """Such as `small`, or `small+large` for a search that changed over."""
    return "+".join(tables) or "none"


def _fields(result: Result) -> dict[str, object]:
    """The value of every column, as far as JSON and CSV agree on it."""
    puzzle, moves = result.puzzle, result.moves
    length = None if moves is None else len(moves)
    return {
        **result._asdict(),
        **result.options,
        "board": puzzle and puzzle.start_text,
        "goal": puzzle and (_goal_text(puzzle.goal) if puzzle.is_plain else puzzle.goal_text),
        "length": length,
        "distance": length,
        "slides": None,
        "best": None if result.best is None else format_moves(result.best, "letters"),
        "tables": table_names(result.tables),
        "version": __version__,
    }


_FIELD_NAMES = frozenset(_fields(Result(Status.ERROR)))
# The boards of a batch nearly always share their goal.
_goal_text, _parse_goal = lru_cache(8)(Board.__str__), lru_cache(8)(Board.parse)


def _step_object(step: Step, labels: Sequence[str]) -> dict[str, object]:
    tiles = [_tile_value(labels[tile]) for tile in step.tiles] if labels else step.tiles
    return vars(step) | {"tiles": tiles}


def _tile_value(label: str) -> int | str:
    """A label that is a number stays one in JSON."""
    return int(label) if label.isdecimal() and str(int(label)) == label else label


@cache
def _move_object(move: Move) -> dict[str, object]:
    """Making a new one for each move of a batch would cost as much as solving a small board."""
    return {"tile": move.tile, "direction": move.direction.value}
