"""What `fifteen scramble` prints and draws for a task set."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from fifteen_core import Puzzle, UnsupportedError
from fifteen_frontends.cli.destinations import OutputError
from fifteen_frontends.cli.reports.rows import result_printer
from fifteen_frontends.cli.streams import read_text
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_kit import Result, format_moves
from fifteen_kit.analysis.tasks import PICTURE_PROMPT, PROMPT, check_template, prompt_for, tasks
from fifteen_kit.formats.results import TASK

_PIXELS = 480

Columns = dict[str, Callable[[Any], object]]
"""What a task has besides its board, its goal and its distance, each as a function of the task."""


def columns_for(
    solvable: bool, solution: bool, prompt: bool, prompt_file: Path | None, images: Path | None
) -> Columns:
    columns: Columns = {}
    if solvable:
        columns["solvable"] = lambda task: task.moves is not None
    if solution:
        columns["solution"] = _solution
    if prompt or prompt_file:
        template = _template(prompt_file, bool(images))
        columns["prompt"] = lambda task: prompt_for(task.puzzle, template)
    if images:
        if images.is_file():
            raise OutputError(f"{images} is a file: --images takes a folder")
        images.mkdir(parents=True, exist_ok=True)
        columns["image"] = lambda task: _drawn(task.puzzle, images / f"{task.id}.png")
    return columns


def print_tasks(
    puzzles: Iterable[Puzzle], columns: Columns, format: str, display: ProgressDisplay
) -> None:
    show = result_printer(TASK._replace(others=tuple(columns)), format)
    for task in tasks(puzzles, display.control()):
        display.hide()
        show(task._replace(others={name: value(task) for name, value in columns.items()}))


def _solution(task: Result) -> str:
    return "unsolvable" if task.moves is None else format_moves(task.moves, "letters")


def _template(file: Path | None, has_picture: bool) -> str:
    if file is None:
        return PICTURE_PROMPT if has_picture else PROMPT
    with file.open("rb") as stream:
        template = read_text(stream, 1, "a prompt").rstrip("\n")
    if "\ufffd" in template:
        raise UnsupportedError(f"{file} is not Unicode text: save it as UTF-8")
    check_template(template, has_picture)
    return template


def _drawn(puzzle: Puzzle, path: Path) -> str:
    from fifteen_frontends.common.art.tiles import TileArt, cell_for, legible_cell

    cell = max(cell_for(_PIXELS, _PIXELS, *puzzle.goal.size), legible_cell(puzzle))
    TileArt(puzzle, cell).board(puzzle.start).save(path, "PNG")
    return str(path)
