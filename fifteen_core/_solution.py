"""What a solver returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from fifteen_core._board import Move


@dataclass(frozen=True)
class Solution:
    """Moves that reach the goal. `solve()` fills in `seconds` and `solver`."""

    moves: Sequence[Move]
    optimal: bool = False
    """Whether no shorter solution exists, by proof."""
    nodes: int = 0
    """Nodes generated."""
    lower_bound: int = 0
    """No solution is shorter than this."""
    seconds: float = 0.0
    """The search's wall time, without building or loading tables."""
    solver: str = ""

    @property
    def slides(self) -> int:
        """The length when a row or column segment that slides at once counts as one."""
        return sum(1 for _ in groupby(move.direction for move in self.moves))
