"""The heuristics of the compiled IDA*, each with what its kernel must know of the start."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from fifteen_core import Control, Puzzle
from fifteen_solvers.heuristics import walking_distance as walking
from fifteen_solvers.heuristics.axes import axes
from fifteen_solvers.heuristics.linear_conflict import conflicts
from fifteen_solvers.heuristics.manhattan import manhattan
from fifteen_solvers.runtime.limits import interruptible
from fifteen_solvers.runtime.memory import address
from fifteen_solvers.textbook.kernels import layout

NAMES = "manhattan", "linear-conflict", "walking-distance"

_tables: dict[int, tuple[dict[int, int], array[int]]] = {}


class KernelHeuristic(NamedTuple):
    kind: int
    estimate: int
    terms: Sequence[int] = (0,)
    extra: Sequence[int] = (0,)
    """Words for the heuristic's own use: scratch space, or the addresses of its tables."""
    table_bytes: int = 0


def kernel_heuristic(name: str, puzzle: Puzzle, control: Control) -> KernelHeuristic:
    if name == "manhattan":
        return KernelHeuristic(layout.MANHATTAN, manhattan(puzzle))
    if name == "linear-conflict":
        terms = conflicts(puzzle.start.tiles, *axes(puzzle.goal))
        estimate, scratch = manhattan(puzzle) + 2 * sum(terms), [0] * max(puzzle.goal.size)
        return KernelHeuristic(layout.LINEAR_CONFLICT, estimate, terms, scratch)
    starts = walking.abstract_states(puzzle.goal, puzzle.start.tiles)
    goals = walking.abstract_states(puzzle.goal, puzzle.goal.tiles)
    with control.preparing():
        for goal in goals:
            control.report("Building the walking distance table")
            if goal not in _tables:
                # Another thread's table must stay, since its kernel may be reading it.
                _tables.setdefault(goal, _transition_table(goal, control))
    numbers, tables = zip(*map(_tables.__getitem__, goals), strict=True)
    return KernelHeuristic(
        layout.WALKING_DISTANCE,
        walking.walking_distance(puzzle),
        terms=[number[start] for number, start in zip(numbers, starts, strict=True)],
        extra=[address(transitions) for transitions in tables],
        table_bytes=sum(len(transitions) * transitions.itemsize for transitions in tables),
    )


def _transition_table(goal: int, control: Control) -> tuple[dict[int, int], array[int]]:
    """A number for each abstract state, and the table by which the kernel follows moves."""
    distance = walking.distances(goal, control)
    number = {state: index for index, state in enumerate(distance)}
    transitions = array("H", [0]) * (len(number) * layout.TRANSITIONS_PER_STATE)
    for state, index in interruptible(number.items(), control):
        for step, home, result in walking.successors(state):
            at = index * layout.TRANSITIONS_PER_STATE + (step > 0) * layout.MAX_LINES + home
            transitions[at] = number[result] << 1 | (distance[result] > distance[state])
    return number, transitions
