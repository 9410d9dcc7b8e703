"""`fifteen render`."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Literal

from fifteen_core import Move, Puzzle, UnsupportedError, plugins
from fifteen_frontends.cli import given_moves, options, sources
from fifteen_frontends.cli.destinations import check_ending, save
from fifteen_frontends.cli.parameters import option
from fifteen_frontends.cli.solving.single import solve_alone
from fifteen_frontends.common import console
from fifteen_frontends.common.art.animation import gif
from fifteen_frontends.common.art.colours import PALETTES
from fifteen_frontends.common.art.strips import Strip, as_svg, strip_image
from fifteen_frontends.common.art.tiles import TileArt, cell_for, legible_cell
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_kit import load_picture, parse_attempt
from fifteen_kit.formats.replay import TooManyMovesError

MAX_MOVES = 10_000
MAX_GIF_PIXELS = 2000
MAX_STRIP_MOVES, MAX_STRIP_TILES, MAX_STRIP_PIXELS = 500, 100_000, 50_000_000
_DEFAULT_PIXELS, _DEFAULT_IN_STRIP = 480, 140
_SOLUTION = "solution"
_DEFAULT_SPEED, _TOP_SPEED = 4, 25
_LONGEST_SHOW = 60


@sources.takes_board
def command(
    boards: sources.BoardInput,
    output: Path = option(
        "--output -o FILE", "A .png or .svg for the board, a .gif for its solution.", ...
    ),
    moves: str | None = option(
        "--moves TEXT",
        "Show these moves: played in a GIF, and else as a strip of boards. They are read "
        "as by 'fifteen check'; the word 'solution' stands for the solver's.",
    ),
    notation: options.Notation | None = options.NOTATION,
    solver: str = options.SOLVER,
    timeout: float | None = options.timeout(),
    theme: Literal["light", "dark"] = option("--theme", "The colours.", "light"),
    picture: Path | None = option("--picture FILE", "Cut the tiles from this picture."),
    numbers: bool = option("--numbers/--no-numbers", "Put them on a picture's tiles.", True),
    pixels: int | None = option(
        "--pixels N", "The most that the board's longer side may measure.", min=64, max=5000
    ),
    speed: float | None = option("--speed N", "Moves a second in a GIF.", min=0.1, max=_TOP_SPEED),
) -> None:
    """Draw a board or a strip of boards as a PNG or SVG, or moves as an animated GIF."""
    moves, puzzle = given_moves.text_of(moves, boards), boards.puzzle()
    kind = check_ending("--output", output, ".png", ".svg", ".gif")
    if kind == ".svg" and picture:
        raise UnsupportedError("--picture needs a .png or a .gif")
    animated = kind == ".gif"
    is_strip = moves is not None and not animated
    cell = _cell(puzzle, pixels, animated, _DEFAULT_IN_STRIP if is_strip else _DEFAULT_PIXELS)
    image = load_picture(picture) if picture else None
    if picture and output.exists() and output.samefile(picture):
        raise UnsupportedError(f"{output} is the picture too: choose another --output")
    made: Sequence[Move] = ()
    if moves is not None and moves != _SOLUTION:
        most = MAX_MOVES if animated else MAX_STRIP_MOVES
        try:
            made = parse_attempt(moves, puzzle, notation, limit=most)
        except TooManyMovesError:
            raise _too_long(animated, "--moves has more") from None
    elif (animated or is_strip) and not puzzle.solved:
        made = _solution(puzzle, solver, timeout, animated)
    strip = _strip(puzzle, made, cell) if is_strip else None
    if kind == ".svg":
        save(output, as_svg(puzzle, cell, PALETTES[theme], strip or puzzle.start).encode())
        return
    art = TileArt(puzzle, cell, PALETTES[theme], image, numbers)
    if animated and made:
        if speed is None or not speed > 0:
            speed = min(_TOP_SPEED, max(_DEFAULT_SPEED, len(made) / _LONGEST_SHOW))
        save(output, b"".join(gif(art, puzzle.start, made, speed)))
        return
    draw = art.finished if animated and puzzle.solved else art.board
    still = strip_image(art, strip) if strip else draw(puzzle.start)
    still.save(content := BytesIO(), kind[1:])
    save(output, content.getvalue())


def _strip(puzzle: Puzzle, moves: Sequence[Move], cell: int) -> Strip:
    strip = Strip(puzzle.start, moves, cell, puzzle.labels)
    width, height = strip.size
    if width * height > MAX_STRIP_PIXELS or len(moves) * len(puzzle.start.tiles) > MAX_STRIP_TILES:
        raise UnsupportedError(
            f"a strip holds at most {MAX_STRIP_PIXELS:,} pixels and {MAX_STRIP_TILES:,} tiles: "
            "give fewer moves or --pixels, or write a .gif"
        )
    return strip


def _cell(puzzle: Puzzle, pixels: int | None, animated: bool, usual: int) -> int:
    columns, rows = puzzle.goal.width, puzzle.goal.height
    if pixels is None:
        cell = max(cell_for(usual, usual, columns, rows), legible_cell(puzzle))
        largest = cell_for(MAX_GIF_PIXELS, MAX_GIF_PIXELS, columns, rows)
        return min(cell, largest) if animated else cell
    if animated and pixels > MAX_GIF_PIXELS:
        raise UnsupportedError(f"a GIF may be at most {MAX_GIF_PIXELS} pixels on a side")
    if pixels < (least := 2 * max(columns, rows) + 6):
        raise UnsupportedError(f"a {columns}x{rows} board needs at least {least} pixels")
    return cell_for(pixels, pixels, columns, rows)


def _solution(puzzle: Puzzle, solver: str, timeout: float | None, animated: bool) -> Sequence[Move]:
    # This spares a long search for a solution that would be refused.
    least = plugins().heuristics["manhattan"].function(puzzle)
    _check_length(least, animated, "this board needs at least")
    solution = solve_alone(puzzle, solver, ProgressDisplay().control(time_limit=timeout))
    _check_length(len(solution.moves), animated, "this board was solved in")
    quality = "the shortest" if solution.optimal else "not proven shortest"
    console.note(f"Moves: {len(solution.moves)}, {quality}")
    return solution.moves


def _check_length(length: int, animated: bool, what: str) -> None:
    if length > (MAX_MOVES if animated else MAX_STRIP_MOVES):
        raise _too_long(animated, f"{what} {length:,}")


def _too_long(animated: bool, fact: str) -> UnsupportedError:
    form, most = ("GIF", MAX_MOVES) if animated else ("strip", MAX_STRIP_MOVES)
    return UnsupportedError(
        f"a {form} shows at most {most:,} moves, and {fact}; "
        "a .png without --moves shows the board alone"
    )
