"""Times solvers on the same boards. Each `time` gives every board's length, and CPU seconds."""

import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from fifteen_core import Board, Puzzle, solve

Timing = tuple[list[int], float]


def time_ida(puzzles: Sequence[Puzzle]) -> Timing:
    """Through the public `solve`, so with the parity check and the replay."""
    began = time.process_time()
    lengths = [len(solve(puzzle, "ida").moves) for puzzle in puzzles]
    return lengths, time.process_time() - began


def blank_first(puzzle: Puzzle) -> str:
    """The board as peers take it. Half a turn makes the standard goal blank-first."""
    tiles = puzzle.start.tiles
    if puzzle.goal_name == "standard":
        tiles = tuple(-tile % len(tiles) for tile in reversed(tiles))
    return " ".join(map(str, tiles))


class Yardstick:
    """It reads a TSV file, and prints `id length nodes milliseconds` for each board."""

    def __init__(self, script: Path, folder: Path) -> None:
        self._boards = folder / "yardstick-boards.tsv"
        self._command = [sys.executable, script, self._boards, "--tables", folder]

    def time(self, puzzles: Sequence[Puzzle]) -> Timing:
        rows = [f"{n}\t{blank_first(puzzle)}\tblank-first\n" for n, puzzle in enumerate(puzzles)]
        self._boards.write_text("id\ttiles\tgoal\n" + "".join(rows), "ascii")
        lines = subprocess.check_output(self._command, text=True).splitlines()[: len(puzzles)]
        results = [line.split() for line in lines]
        return [int(row[1]) for row in results], sum(float(row[3]) for row in results) / 1000


class Program:
    """It reads one board from standard input. Its time on a one-move board counts as start-up.

    Its output is not read, so it gives no lengths.
    """

    def __init__(self, command: str) -> None:
        self._command = command

    def time(self, puzzles: Sequence[Puzzle]) -> Timing:
        trivial = Board([1, 0, *range(2, len(puzzles[0].start.tiles))])
        start_up = self._run(Puzzle(trivial, "blank-first"))
        return [], sum(self._run(puzzle) - start_up for puzzle in puzzles)

    def _run(self, puzzle: Puzzle) -> float:
        before = _childrens_seconds()
        board = blank_first(puzzle) + "\n"
        subprocess.run(
            shlex.split(self._command), input=board, text=True, capture_output=True, check=True
        )
        return _childrens_seconds() - before


def _childrens_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
