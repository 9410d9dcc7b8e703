"""Finds the shortest solutions of recorded games, for their efficiency."""

import math
from collections.abc import Callable

from fifteen_core import (
    CancelledError,
    Control,
    FifteenError,
    GaveUpError,
    Puzzle,
    Solution,
    UnsolvableError,
    solve,
)
from fifteen_kit.play.dealing.routes import known_solution
from fifteen_kit.storage import records
from fifteen_kit.storage.store import StorageError, Store

_MEASURED_CELLS = 25
_SECONDS_EACH = 5.0


def measure_shortest(
    store: Store,
    control: Control,
    solver: str = "auto",
    since: float = -math.inf,
    search: Callable[[Puzzle, str, Control], Solution] = solve,
) -> None:
    """Fill in the shortest length of the won games that lack it, latest first. Each has one try."""
    control.time_limit = _SECONDS_EACH
    won = (record for record in records.load(store, since=since) if record.won)
    for board in (board for record in won for board in record.boards):
        if board.searched or board.width * board.height > _MEASURED_CELLS:
            continue
        try:
            puzzle = board.as_played().puzzle
            solution = known_solution(puzzle) or search(puzzle, solver, control)
        except CancelledError:
            raise
        except (GaveUpError, UnsolvableError, StorageError):
            store.update_row(board.id, {"searched": 1})
        except FifteenError:
            # The solver is missing or broken, which may have been mended by next time.
            return
        else:
            if solution.optimal or not control.cancelled:
                shortest = len(solution.moves) if solution.optimal else None
                store.update_row(board.id, {"searched": 1, "shortest": shortest or board.shortest})
