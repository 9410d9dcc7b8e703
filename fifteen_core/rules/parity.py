"""Which boards can reach each other: half of all boards can reach a given goal."""

from fifteen_core.rules.board import Board


def reaches(start: Board, goal: Board) -> bool:
    """The parity test, which `reason` puts in words."""
    return _swaps(start, goal) % 2 == _blank_steps(start, goal) % 2


def reason(start: Board, goal: Board) -> str:
    counts = _swaps(start, goal), _blank_steps(start, goal)
    swaps, steps = (f"{count} ({'odd' if count % 2 else 'even'})" for count in counts)
    return (
        "Every move is one swap with the blank and one step of the blank, so the swaps that "
        "would sort the board and the blank's steps to its goal cell must be both even or both "
        f"odd. Here the swaps are {swaps} and the steps {steps}."
    )


def _swaps(start: Board, goal: Board) -> int:
    """The fewest swaps of any two cells that turn the start into the goal."""
    home = {tile: cell for cell, tile in enumerate(goal.tiles)}
    bound_for = [home[tile] for tile in start.tiles]
    count = 0
    for cell in range(len(bound_for)):
        while (other := bound_for[cell]) != cell:
            bound_for[cell], bound_for[other] = bound_for[other], other
            count += 1
    return count


def _blank_steps(start: Board, goal: Board) -> int:
    (row, column), (goal_row, goal_column) = start.blank, goal.blank
    return abs(row - goal_row) + abs(column - goal_column)
