"""Trusts nothing that a solver says until its moves have been replayed."""

import operator
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from fifteen_core.plugins.control import Control
from fifteen_core.plugins.solution import Solution, Step
from fifteen_core.rules.board import Board
from fifteen_core.rules.move import Direction, Move
from fifteen_core.rules.puzzle import Puzzle

_MOVES_PER_CHECK = 20_000
_Item = TypeVar("_Item")


def verified(puzzle: Puzzle, answer: Solution, control: Control, solver: str) -> Solution:
    """The answer as plain values, which any process can read. A false one raises."""
    seconds, metric = control.elapsed, control.metric
    tables, wants_best_moves = tuple(control._search.tables), control.best_moves
    if control.cancelled:
        # This is the solver's best so far, which is what a caller who cancels it may be after.
        control = Control()
    if not isinstance(answer, Solution):
        raise TypeError(f"it returned {type(answer).__name__}, not a Solution")
    moves = tuple(chain.from_iterable(map(_plain_moves, _in_pieces(answer.moves, control))))
    if not puzzle.solved_by(chain.from_iterable(_in_pieces(moves, control))):
        raise ValueError("its moves do not end at the goal")
    cost = metric.cost(moves)
    lower_bound = cost if answer.optimal else operator.index(answer.lower_bound)
    if answer.metric not in (None, metric):
        # The solver has passed on another's answer, whose proof is not of what was asked.
        lower_bound = 0
    if not 0 <= lower_bound <= cost:
        raise ValueError(f"its lower bound is {lower_bound}, but it found {cost} {metric}")
    optimal = lower_bound == cost
    whole = operator.index
    return Solution(
        moves,
        optimal=optimal,
        lower_bound=lower_bound,
        nodes=whole(answer.nodes),
        steps=_verified_steps(answer.steps, len(moves), puzzle.goal),
        solver=solver,
        seconds=seconds,
        iterations=tuple([(whole(bound), whole(nodes)) for bound, nodes in answer.iterations]),
        tree=tuple(answer.tree),
        start=puzzle.start,
        labels=puzzle.labels,
        metric=metric,
        best_moves=_best_moves(puzzle, answer, moves, optimal) if wants_best_moves else (),
        tables=tables,
    )


def _plain_moves(moves: list[Move]) -> list[Move]:
    return [
        move
        if type(move) is Move and type(move.tile) is int and type(move.direction) is Direction
        else Move(operator.index(move.tile), Direction(move.direction))
        for move in moves
    ]


def _best_moves(
    puzzle: Puzzle, answer: Solution, moves: tuple[Move, ...], optimal: bool
) -> tuple[Move, ...]:
    """The best moves in the order of `legal_moves`. Like a proof, they are checked only in part."""
    claimed = set(answer.best_moves)
    best = tuple(move for move in puzzle.start.legal_moves() if move in claimed)
    if not optimal or len(best) < len(claimed) or not (moves[0] in best if moves else not best):
        raise ValueError(
            "its best moves must be legal, and include the first of a shortest solution"
        )
    return best


def _in_pieces(moves: Iterable[_Item], control: Control) -> Iterator[list[_Item]]:
    """A million moves take seconds to replay. A cancellation stops that; the clock does not."""
    rest = iter(moves)
    while piece := list(islice(rest, _MOVES_PER_CHECK)):
        yield piece
        if len(piece) < _MOVES_PER_CHECK:
            return
        if control.cancelled:
            control.check()


def _verified_steps(steps: Iterable[Step], length: int, board: Board) -> tuple[Step, ...]:
    if not (plain := tuple(map(_plain, steps))):
        return ()
    rows, columns, reached = range(board.height), range(board.width), 0
    for number, step in enumerate(plain, 1):
        if not reached == step.start < step.end:
            raise ValueError(
                f"its step {number} runs from {step.start} to {step.end}, "
                f"but must start at {reached} and hold a move"
            )
        if not all(0 < tile < len(board.tiles) for tile in step.tiles):
            raise ValueError(f"its step {number} names a tile that the board lacks")
        if not all(row in rows and column in columns for row, column in step.cells):
            raise ValueError(f"its step {number} names a cell that the board lacks")
        if step.cells and len(step.cells) != len(step.tiles):
            raise ValueError(f"its step {number} does not give one cell for each tile")
        reached = step.end
    if reached != length:
        raise ValueError(f"its steps cover {reached} moves, but it found {length}")
    return plain


def _plain(step: Step) -> Step:
    if not isinstance(step, Step):
        raise TypeError(f"one of its steps is {type(step).__name__}, not a Step")
    whole = operator.index
    return Step(
        whole(step.start),
        whole(step.end),
        str(step.title),
        str(step.reason),
        str(step.route),
        tuple(map(whole, step.tiles)),
        tuple((whole(row), whole(column)) for row, column in step.cells),
        str(step.stage),
    )
