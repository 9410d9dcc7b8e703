"""What the readers give for each board. A command can use it without importing them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fifteen_core import InvalidBoardError, Puzzle


@dataclass(frozen=True)
class Entry:
    """One board of the input: a `puzzle`, or else the `error` that says why it is none."""

    line: int
    id: str | None
    puzzle: Puzzle | None
    error: InvalidBoardError | None = None
    notes: tuple[str, ...] = ()
    """What was assumed or skipped since the entry before. No note is given twice."""
    moves: str | None = None
    """The text of the attempt that came with it."""
    fields: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The whole row or record in which it stands, if it is from a table or JSON."""

    @property
    def puzzle_or_error(self) -> Puzzle | InvalidBoardError:
        """As `solve_many` takes it."""
        return self.puzzle or self.error or InvalidBoardError("there is no board")
