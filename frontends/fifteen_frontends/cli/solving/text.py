"""A result in words: a page for a single board, and a line for a board of a batch."""

import re
from collections.abc import Iterator
from itertools import groupby

from fifteen_core import Metric, Puzzle, goal_boards
from fifteen_frontends.common import console
from fifteen_frontends.common.wording import count_moves, counted
from fifteen_kit import format_moves
from fifteen_kit.formats.reading.labels import split_pair
from fifteen_kit.formats.results import Result, Status, parse_printed, table_names

LEGEND = "A move slides one tile one cell. Directions are the tile's"
_PAGE_LEGEND = f"""{LEGEND}: n or U is up,
s or D down, e or R right, w or L left. A slide is a run of moves one way."""

_LINE = (
    r"(?:line \d+|(?P<boards>[^:,]+)(?:, in (?P<metric>\w+))?): "
    r"(?:(?P<status>[a-z-]+): |\d)"
)


def describe_puzzle(puzzle: Puzzle) -> str:
    """The start, and the goal unless it is the standard one."""
    is_standard = puzzle.is_plain and puzzle.goal in goal_boards("standard", *puzzle.goal.size)
    return str(puzzle.start) if is_standard else f"{puzzle.start_text} to {puzzle.goal_text}"


def line(result: Result) -> str:
    """It names the metric unless that is moves."""
    subject, message = f"line {result.line}", result.message or ""
    if result.puzzle:
        subject = describe_puzzle(result.puzzle)
        subject += "" if result.metric is Metric.MOVES else f", in {result.metric}"
    if result.moves is None:
        outcome = f"{result.status}: {message.removeprefix(f'{subject}: ')}"
    else:
        letters = format_moves(result.moves, "letters")
        outcome = f"{quality(result)}{letters and ': '}{letters}"
    return console.plain(f"{_id_prefix(result.id)}{subject}: {outcome}")


def result_in_line(text: str, id: str | None) -> Result:
    """What `line` wrote of the board with this id. Raises `ValueError` for any other text."""
    prefix = console.plain(_id_prefix(id))
    if not (text.startswith(prefix) and (found := re.match(_LINE, text[len(prefix) :]))):
        raise ValueError("this is no result")
    puzzle = parse_printed(*split_pair(found["boards"])) if found["boards"] else None
    metric = Metric(found["metric"] or Metric.MOVES)
    return Result(Status(found["status"] or Status.SOLVED), id, puzzle=puzzle, metric=metric)


def quality(result: Result, with_slides: bool = False) -> str:
    """The length, first in the result's metric, and whether it is proven shortest."""
    moves = result.moves or ()
    length = count_moves(len(moves))
    if result.metric is Metric.SLIDES:
        length = f"{counted(Metric.SLIDES.cost(moves), 'slide')} ({length})"
    elif with_slides and (slides := Metric.SLIDES.cost(moves)) != len(moves):
        length += f" in {counted(slides, 'slide')}"
    if result.optimal:
        return f"{length}, proven shortest"
    bound = f" (lower bound {result.lower_bound:,})" if result.lower_bound else ""
    return f"{length}, not proven shortest{bound}"


def page(result: Result, wrap: bool) -> str:
    """With `wrap`, long lines are broken to fit a terminal."""

    def fitted(text: str, indent: int) -> str:
        return console.wrapped(text, indent) if wrap else text

    puzzle, moves = result.puzzle, result.moves or ()
    assert puzzle
    search = f"{counted(result.nodes or 0, 'node')}, {result.seconds:.3f} s"
    search += f", {table_names(result.tables)} tables" if result.tables else ""
    lines = [
        *_boards(result.id, puzzle),
        "",
        *(fitted(*each) for each in _step_lines(result, puzzle)),
        fitted(f"Moves:   {format_moves(moves, 'list', puzzle.labels)}", len("Moves:   [ ")),
        f"Letters: {format_moves(moves, 'letters')}".rstrip(),
        f"Length:  {quality(result, with_slides=True)}",
        f"Search:  {result.solver}, {search}",
    ]
    if result.iterations[1:]:
        iterations = (f"{nodes:,} at bound {bound}" for bound, nodes in result.iterations)
        lines.append(fitted(f"Nodes:   {', '.join(iterations)}", len("Nodes:   ")))
    return "\n".join([*lines, "", _PAGE_LEGEND])


def _id_prefix(id: str | None) -> str:
    return "" if id is None else f"{id}: "


def _boards(id: str | None, puzzle: Puzzle) -> list[str]:
    """The start and the goal, side by side if they fit."""
    left = ["Board" if id is None else f"Board {console.plain(id)}"]
    right = [f"Goal ({name})" if (name := puzzle.goal_name) else "Goal"]
    left += puzzle.grid(puzzle.start).split("\n")
    right += puzzle.grid().split("\n")
    width = max(map(len, left)) + 4
    if 2 * width < 100:
        return [f"{start:{width}}{end}".rstrip() for start, end in zip(left, right, strict=True)]
    return [row.rstrip() for row in (*left, "", *right)]


def _step_lines(result: Result, puzzle: Puzzle) -> Iterator[tuple[str, int]]:
    """Each stage's name and then its numbered steps. A line comes with its hanging indent."""
    digits, moves = len(str(len(result.steps))), result.moves or ()
    margin = " " * (digits + 4)
    for stage, steps in groupby(enumerate(result.steps, 1), key=lambda item: item[1].stage):
        if stage:
            yield console.plain(stage), 0
        for number, step in steps:
            yield f"  {number:>{digits}}. {console.plain(step.title)}", len(margin)
            tiles = " ".join(puzzle.label(move.tile) for move in moves[step.start : step.end])
            for label, text in ("Why:", step.reason), ("How:", step.route), ("Slide:", tiles):
                if text:
                    yield f"{margin}{label:7}{console.plain(text)}", len(margin) + 7
            yield "", 0
