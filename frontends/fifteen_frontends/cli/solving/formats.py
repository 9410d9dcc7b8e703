"""Each `--format` of `solve` and `label`: how it writes a result, and how it reads one back."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fifteen_core import Metric, Puzzle, goal_boards
from fifteen_frontends.cli.solving import text
from fifteen_kit import Entry, format_moves
from fifteen_kit.formats.paths import along_path
from fifteen_kit.formats.results import Layout, Result, Status, result_in
from fifteen_kit.formats.writing import unguarded

_BARE_MOVES = {"letters": "[UDLR]*", "blank-letters": "[udlr]*", "slidysim": r"(?:[UDLR]\d*)*"}
_LISTED_MOVES = r"(?:\[|1(?::|$))[\d\s\]{},:'nsew]*"


class Format(NamedTuple):
    name: str
    layout: Layout
    paths: bool = False
    """Whether each board on a solution gets a row too."""

    @property
    def can_resume(self) -> bool:
        return not self.paths and self.name != "npz"

    @property
    def is_bare(self) -> bool:
        """Whether it is a notation of moves, with no room for anything else."""
        return self.name not in ("text", "json", "csv")

    @property
    def header(self) -> str:
        return f"{self.layout.csv_header()}\n" if self.name == "csv" else ""

    def rows(self, result: Result) -> Iterable[Result]:
        return along_path(result) if self.paths else [result]

    def write(self, result: Result, alone: bool = False, wrap: bool = False) -> str:
        """For standard output or the file. With `wrap`, long lines are broken to fit a terminal.

        A board that is `alone` gets a whole page of text, and no status word in place of moves.
        """
        result = as_printed(result)
        if self.name in ("json", "csv"):
            line = self.layout.json if self.name == "json" else self.layout.csv
            return "".join(f"{line(row)}\n" for row in self.rows(result))
        if alone and result.moves is None:
            return ""
        if self.name == "text":
            return f"{text.page(result, wrap) if alone else text.line(result)}\n"
        moves: str = result.status
        if result.puzzle and result.moves is not None:
            moves = format_moves(result.moves, self.name, result.puzzle.labels)
        if self.name != "lines":
            return f"{moves}\n"
        # This format has a line for each move, so in a batch an empty line closes each board.
        return (f"{moves}\n" if moves else "") + "\n" * (not alone)

    def note(self, result: Result, alone: bool = False) -> str:
        """For standard error: what the format has no room for."""
        puzzle, remarks = result.puzzle, []
        place = f"line {result.line}: " if puzzle and not alone else ""
        if result.moves is None and (alone or self.is_bare):
            return f"error: {place}{result.message}"
        if not self.is_bare:
            return ""
        if puzzle and puzzle.is_plain and puzzle.goal in goal_boards("mystic", 4, 4):
            remarks.append(f"the goal is {puzzle.goal}")
        if not result.optimal:
            remarks.append(text.quality(result))
        return f"note: {place}{'; '.join(remarks)}" if remarks else ""

    def split(self, lines: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
        """Each result in the lines that follow the header, and whether it is whole."""
        held: list[bytes] = []
        for line in lines:
            held.append(line)
            if line.endswith(b"\n") and (self.name != "lines" or not line.strip()):
                yield b"".join(held), True
                held = []
        if held:
            yield b"".join(held), False

    def read(self, written: str, entry: Entry) -> Result:
        """The result that `write` wrote for this entry. Raises `ValueError` for any other text."""
        if self.name == "text":
            return text.result_in_line(written, entry.id)
        if self.is_bare:
            return self._replayed(written, entry)
        if self.name == "csv":
            cells = map(unguarded, next(csv.reader([written])))
            return result_in(dict(zip(self.layout.columns, cells, strict=True)))
        import json

        row = json.loads(written)
        foreign_keys = {"length", "distance"}.difference(self.layout.columns)
        if not isinstance(row, dict) or row.keys() & foreign_keys:
            raise ValueError("this is no result of this command")
        return result_in(row)

    def could_begin(self, written: str, entry: Entry, metric: Metric) -> bool:
        """Whether this entry's result could have been cut short to this text."""
        if self.is_bare:
            pattern = _BARE_MOVES.get(self.name, _LISTED_MOVES)
            is_status = any(status.startswith(written.rstrip()) for status in Status)
            return is_status or bool(re.fullmatch(pattern, written))
        asked = Result(Status.ERROR, entry.id, entry.line, entry.puzzle, metric=metric)
        opening = self.write(asked).rpartition(Status.ERROR)[0]
        return written.startswith(opening) or opening.startswith(written)

    def _replayed(self, written: str, entry: Entry) -> Result:
        """Bare moves name no board, so they are played on the entry's to see where they lead."""
        from fifteen_kit import parse_attempt

        puzzle = entry.puzzle
        if (word := written.strip()) in list(Status):
            return Result(Status(word), entry.id, puzzle=puzzle)
        if puzzle is None:
            raise ValueError("an invalid board has no moves")
        moves = parse_attempt(written, puzzle, self.name)
        if not puzzle.solved_by(moves):
            end, labels = puzzle.start.after(moves), dict(enumerate(puzzle.labels[1:], 1))
            puzzle = Puzzle(puzzle.start, end, labels=labels)
        result = Result(Status.SOLVED, entry.id, puzzle=puzzle, moves=moves)
        if self.write(result) != written:
            raise ValueError("these moves are in another notation")
        return result


def as_printed(result: Result) -> Result:
    """These commands print a solver's refusal as an error. Its exit code tells the two apart."""
    return result._replace(status=Status.ERROR) if result.status is Status.UNSUPPORTED else result
