"""`fifteen scramble`."""

import re
from collections.abc import Iterable
from pathlib import Path

import typer

from fifteen_core import Puzzle, UnsupportedError
from fifteen_frontends.cli import options
from fifteen_frontends.cli.parameters import flag, option
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_kit.analysis.tasks import with_unsolvable
from fifteen_kit.play.dealing.deal import PROVABLE_CELLS, deal
from fifteen_kit.play.dealing.series import Shortfall, deal_series


def _share(text: str) -> float:
    found = re.fullmatch(r"(\d{1,3}(?:\.\d*)?|\.\d+)(%?)", str(text))
    if not found or (share := float(found[1]) / (100 if found[2] else 1)) > 1:
        raise typer.BadParameter("give a share from 0 to 1, such as 0.25 or 25%")
    return share


def command(
    size: str | None = options.SIZE,
    goal: str | None = options.GOAL,
    count: int = option("--count N", "How many boards, at each distance if given.", 1, min=0),
    seed: int | None = options.SEED,
    distance: range | None = options.DISTANCES,
    unique: bool = flag("--unique", "When the different boards run out, print no repeats."),
    unsolvable: float | None = option(
        "--unsolvable SHARE", "Make this share of them unsolvable.", parser=_share
    ),
    format: options.RowFormat | None = option(
        "--format", "Boards alone, or tasks with an id, a goal and the exact distance."
    ),
    solutions: bool = flag("--solutions", "Add a shortest solution to each task."),
    prompt: bool = flag("--prompt", "Add a question for a language model."),
    prompt_file: Path | None = option(
        "--prompt-file FILE", "Your own question, with {board} and {goal} in it."
    ),
    images: Path | None = option("--images DIR", "Draw each task's board into this folder."),
) -> None:
    """Print solvable boards, one a line, or a task set.

    Without --distance, each board is as likely as any other.
    """
    has_columns = solutions or prompt or prompt_file or images
    if has_columns and format == "text":
        raise UnsupportedError("solutions, prompts and images need --format json or csv")
    format = format or ("json" if has_columns else "text")
    example = deal(size or None, goal=goal)
    if not example.is_plain and (unsolvable or prompt or prompt_file):
        raise UnsupportedError("--unsolvable and prompts are for numbered tiles and one goal")
    cells = len(example.goal.tiles)
    if format != "text" and cells > PROVABLE_CELLS and distance is None:
        raise UnsupportedError(
            f"above {PROVABLE_CELLS} cells, the exact distance of a random board can take hours "
            "to prove: give --distance"
        )
    with ProgressDisplay() as display:
        puzzles = dealt(count, size, goal, seed, distance, display, unique)
        if unsolvable:
            puzzles = with_unsolvable(puzzles, unsolvable, seed, unique)
        if format != "text":
            from fifteen_frontends.cli.reports.task_sets import columns_for, print_tasks

            columns = columns_for(unsolvable is not None, solutions, prompt, prompt_file, images)
            print_tasks(puzzles, columns, format, display)
            return
        for puzzle in puzzles:
            display.hide()
            name = puzzle.goal_name if goal else "standard"
            # The name mystic stands for two goals, and every board reaches one of them.
            stated = puzzle.goal_text if not name or (unsolvable and name == "mystic") else name
            print(puzzle.start_text + ("" if name == "standard" else f"  # goal: {stated}"))


def dealt(
    count: int,
    size: str | None,
    goal: str | None,
    seed: int | None,
    distances: range | None,
    display: ProgressDisplay,
    unique: bool = False,
) -> Iterable[Puzzle]:
    def note(shortfall: Shortfall) -> None:
        distance, found, wanted = shortfall
        where = "of this size" if distance is None else f"at distance {distance}"
        boards = "1 board" if found == 1 else f"{found:,} different boards"
        rest = f"not {wanted:,}" if unique else f"so the rest of the {wanted:,} are repeats"
        display.hide()
        console.note(f"Only {boards} {where} can be dealt, {rest}.")

    return deal_series(count, size or None, goal, seed, distances, display.control(), note, unique)
