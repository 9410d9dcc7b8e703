"""`fifteen label -o FILE.npz`: the labels as NumPy's arrays."""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from fifteen_core import Direction, InvalidBoardError, Size
from fifteen_frontends.cli.solving.output_file import FileOutput
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry
from fifteen_kit.formats.results import Result


class ArrayOutput(FileOutput):
    """Gathers the rows, and writes all that it has when the run ends, however that comes about."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._size: Size | None = None
        self._results = 0
        self._tiles, self._numbers, self._masks = array("h"), array("q"), bytearray()
        self.callback(self._save)

    def to_solve(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for entry in entries:
            puzzle, fault = entry.puzzle, ""
            if puzzle and (puzzle.labels or puzzle.open_cells):
                fault = "an .npz file holds no labelled tiles or open cells: write CSV or JSON"
            elif puzzle and puzzle.solvable:
                width, height = self._size = self._size or puzzle.start.size
                if puzzle.start.size != self._size:
                    fault = f"an .npz file holds one size, and the first board is {width}x{height}"
            yield replace(entry, puzzle=None, error=InvalidBoardError(fault)) if fault else entry

    def write(self, result: Result, alone: bool = False) -> None:
        self.exit_code = max(self.exit_code, exits.BY_STATUS[result.status])
        for row in self.format.rows(result):
            if row.puzzle is None or row.moves is None:
                console.note(self.format.note(row))
                continue
            best = [move.direction for move in row.best or ()]
            unknown = list(map(Direction, str(row.others.get("unknown", ""))))
            self._tiles.extend(row.puzzle.start.tiles + row.puzzle.goal.tiles)
            self._masks.extend(way in ways for ways in (best, unknown) for way in Direction)
            self._numbers.extend((len(row.moves), self._results))
        self._results += 1

    def _save(self) -> None:
        import numpy as np

        if not (self._size and self._numbers):
            return
        # Ctrl-C may have come between the parts of a row. Its numbers are the last to be added.
        count = len(self._numbers) // 2
        numbers = np.frombuffer(self._numbers, np.int64, 2 * count).reshape(count, 2)
        tiles = np.ndarray((count, 2, *reversed(self._size)), np.int16, self._tiles)
        masks = np.ndarray((count, 2, len(Direction)), np.bool_, self._masks)
        np.savez_compressed(
            content := BytesIO(),
            boards=tiles[:, 0],
            goals=tiles[:, 1],
            distances=numbers[:, 0],
            best=masks[:, 0],
            unknown=masks[:, 1],
            source=numbers[:, 1],
        )
        self._append(content.getvalue())
        console.note(f"Wrote {counted(count, 'labelled board')} to {self.path}")
