"""A start and a goal, and whether one leads to the other."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias

from fifteen_core.rules.arrangements import Arrangement
from fifteen_core.rules.board import Board, BoardLike
from fifteen_core.rules.errors import InvalidBoardError
from fifteen_core.rules.goals import GOALS, goal_boards
from fifteen_core.rules.labels import checked_labels, parse_labelled, solved_text
from fifteen_core.rules.move import MoveLike
from fifteen_core.rules.parity import reaches, reason
from fifteen_core.rules.validation import parse_words

if TYPE_CHECKING:
    from random import Random


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A board and its goal: another board, a goal's text, or a name from `GOALS`.

    Every tile has a number of its own, but may show a label. Tiles with equal labels are
    interchangeable, and an open cell of the goal takes whatever is left over. Many boards then
    count as solved, so ask `is_goal`, and do not compare a board with `goal`.

    >>> puzzle = Puzzle.parse("R G/_ R", "R G/R _")
    >>> move = puzzle.start.legal_moves()[-1]
    >>> puzzle.label(move.tile), puzzle.solved_by([move])
    ('R', True)
    """

    start: Board
    goal: Board
    """A board that counts as solved. If the start can reach any such board, it can reach this."""
    labels: tuple[str, ...] = ()
    """What each tile shows, by its number and with the blank first. Empty for plain numbers."""
    open_cells: frozenset[int] = frozenset()
    """The cells, counted row by row from 0, that may hold anything in the end."""
    one_goal: bool = True
    """Whether `goal` is the only board that counts as solved."""
    deal_id: str | None = field(default=None, compare=False)
    """Names the draw, if `random` made this puzzle without a seed. Its first try is a fair game."""

    def __init__(
        self,
        start: BoardLike,
        goal: BoardLike | Goal | None = None,
        *,
        labels: Mapping[int, str] | None = None,
        open_cells: Iterable[int] = (),
        deal_id: str | None = None,
    ) -> None:
        start = _as_board(start, "start")
        if isinstance(goal := _read_labels(goal, start.width), Puzzle):
            labels = labels or dict(enumerate(goal.labels[1:], 1))
            open_cells = open_cells or goal.open_cells
        first, *others = _goals(goal, start.width, start.height)
        chosen = next((other for other in others if reaches(start, other)), first)
        self.__dict__.update(start=start, goal=chosen, deal_id=deal_id)
        if labels or open_cells:
            self._relax(labels or {}, frozenset(open_cells))

    @classmethod
    def parse(cls, start: str, goal: str | None = None, width: int | None = None) -> Puzzle:
        """Read two texts with rows joined by `/`. Labels need a goal with the same labels.

        The blank is `_`, or `0` among numbers. In the goal, `x` or `*` leaves a cell open.
        """
        if goal is None or len(goal.replace(",", " ").split()) < 2:
            if sum(map(str.isalpha, start.partition("#")[0])) > 1:
                raise InvalidBoardError("labels need a goal with the same labels")
            return cls(Board.parse(start.replace("_", "0"), width), goal)
        board, solved, labels, open_cells = parse_labelled(start, goal, width)
        return cls(board, solved, labels=labels, open_cells=open_cells)

    @classmethod
    def random(
        cls,
        width: int = 4,
        height: int | None = None,
        *,
        goal: BoardLike | Goal | None = None,
        seed: int | Random | None = None,
    ) -> Puzzle:
        """A solvable puzzle that is not yet solved, each as likely as any other.

        For a series, pass one `random.Random(seed)` to every call.
        """
        from random import Random

        # `Random` refuses numpy's integers.
        seed = int(seed) if isinstance(seed, Integral) else seed
        generator = seed if isinstance(seed, Random) else Random(seed)
        goal = _read_labels(goal, width)
        like = goal if isinstance(goal, Puzzle) else None
        goals = _goals(goal, width, width if height is None else height)
        while True:
            tiles = list(range(len(goals[0].tiles)))
            # Python promises the same numbers in every version for random() alone, not shuffle().
            for last in range(len(tiles) - 1, 0, -1):
                other = int(generator.random() * (last + 1))
                tiles[last], tiles[other] = tiles[other], tiles[last]
            start = Board(tiles, width)
            for target in goals:
                if like is None:
                    is_fit = start != target and reaches(start, target)
                else:
                    is_fit = not like.is_goal(start) and like.at(start).solvable
                if is_fit:
                    deal_id = os.urandom(16).hex() if seed is None else None
                    return cls(start, like or target, deal_id=deal_id)

    def is_goal(self, board: Board) -> bool:
        """Whether this board counts as solved."""
        return board == self.goal if self.one_goal else not self.misplaced(board)

    @property
    def solved(self) -> bool:
        """Whether the start needs no move."""
        return self.is_goal(self.start)

    def solved_by(self, moves: Iterable[MoveLike]) -> bool:
        """Whether these moves end at the goal. An illegal one raises `IllegalMoveError`."""
        return self.is_goal(self.start.after(moves))

    @property
    def solvable(self) -> bool:
        """Whether any moves lead to the goal. Half of all boards can reach a given goal."""
        return reaches(self.start, self.goal)

    @property
    def goal_name(self) -> str | None:
        """The goal's name, if it has one. Names are for plain numbers."""
        return next((name for name, board in self._named_goals() if board == self.goal), None)

    def explain(self) -> str:
        """Why the puzzle is or is not solvable, in plain words."""
        if not self.one_goal and (pair := next(self._arrangement().parity_swaps(), None)):
            first, second = (self.label(self.goal.tiles[cell]) for cell in pair)
            swapped = f"two of the tiles {first}" if first == second else "what two open cells hold"
            return (
                "This board can reach the goal, as every board of these tiles can. Parity lets a "
                f"board reach only half of all arrangements, but swapping {swapped} turns a solved "
                "board into one of the other half that is solved too."
            )
        why = reason(self.start, self.goal)
        if self.open_cells:
            why += " The open cells hold the blank and one tile, and either way gives the same."
        if self.solvable:
            return f"This board can reach the goal. {why}"
        reached = [name for name, board in self._named_goals() if reaches(self.start, board)]
        others = f" Named goals that it does reach: {', '.join(reached)}." if reached else ""
        return (
            f"This board cannot reach the goal. {why} "
            f"Swapping any two tiles would make it solvable.{others}"
        )

    # The rest is for tiles with labels, and for goals with open cells.

    def accepts(self, cell: int, tile: int) -> bool:
        """Whether a solved board may have this tile, or the blank, in this cell."""
        wanted = self.goal.tiles[cell]
        if tile == wanted or self.one_goal:
            return tile == wanted
        return cell in self.open_cells or self.label(tile) == self.label(wanted)

    def misplaced(self, board: Board) -> list[int]:
        """The cells of this board that keep it from being solved."""
        return [cell for cell, tile in enumerate(board.tiles) if not self.accepts(cell, tile)]

    def at(self, board: Board) -> Puzzle:
        """The same goal and tiles, with this board as the start."""
        if self.one_goal:
            return self._with(start=Puzzle(board, self.goal).start)
        return Puzzle(board, self)

    def concrete(self) -> Puzzle:
        """The same tiles with one goal: a board that counts as solved, and is near the start."""
        if self.one_goal:
            return self
        return self._with(goal=self._arrangement().near(), open_cells=frozenset(), one_goal=True)

    @property
    def is_plain(self) -> bool:
        """Whether the tiles show their own numbers, and the goal is one board."""
        return not (self.labels or self.open_cells)

    @property
    def blank_is_free(self) -> bool:
        """Whether the blank may end in any open cell. Solutions can then differ by one move."""
        return any(self.goal.tiles[cell] == 0 for cell in self.open_cells)

    def label(self, tile: int) -> str:
        """What this tile shows."""
        return self.labels[tile] if self.labels else str(tile)

    def text(self, board: Board) -> str:
        """A board of this puzzle in its labels, with the rows joined by `/`."""
        return self._joined(map(self.label, board.tiles)) if self.labels else str(board)

    def grid(self, board: Board | None = None) -> str:
        """A board of this puzzle in aligned columns, or else the goal."""
        if not self.labels and (board or not self.open_cells):
            return (board or self.goal).grid()
        labels = list(map(self.label, board.tiles)) if board else self.goal_labels
        width, blank = max(2, *map(len, labels)), self.label(0)
        cells = (("_" if label == blank else label).rjust(width) for label in labels)
        return self._joined(cells).replace("/", "\n")

    @property
    def start_text(self) -> str:
        return self.text(self.start)

    @property
    def goal_text(self) -> str:
        """The goal as `parse` reads it."""
        return self._joined(self.goal_labels) if self.open_cells else self.text(self.goal)

    @property
    def goal_labels(self) -> list[str]:
        """What the goal asks for in each cell. An open cell is `x`, or `*` if a tile is."""
        mark = "*" if {"x", "X"} & set(self.labels) else "x"
        tiles = enumerate(self.goal.tiles)
        return [mark if cell in self.open_cells else self.label(tile) for cell, tile in tiles]

    def __repr__(self) -> str:
        if not self.is_plain:
            return f"Puzzle.parse({self.start_text!r}, {self.goal_text!r})"
        return f"Puzzle(start={self.start!r}, goal={self.goal!r})"

    def _relax(self, labels: Mapping[int, str], open_cells: frozenset[int]) -> None:
        cells = len(self.goal.tiles)
        if not all(cell in range(cells) for cell in open_cells):
            raise InvalidBoardError(f"open cells are counted from 0 to {cells - 1}")
        if len(open_cells) == cells:
            raise InvalidBoardError("the goal leaves every cell open: name a tile in at least one")
        texts = checked_labels(labels, cells)
        # A single open cell can only take the one tile that is left.
        open_cells = open_cells if len(open_cells) > 1 else frozenset()
        one_goal = not open_cells and len(set(texts)) == len(texts)
        self.__dict__.update(labels=texts, open_cells=open_cells, one_goal=one_goal)
        self.__dict__.update(goal=self._arrangement().reachable())

    def _with(self, **changes: object) -> Puzzle:
        other = object.__new__(Puzzle)
        other.__dict__.update(self.__dict__, deal_id=None, **changes)
        return other

    def _arrangement(self) -> Arrangement:
        return Arrangement(self.start, self.goal, self.labels, self.open_cells)

    def _joined(self, labels: Iterable[str]) -> str:
        width, height = self.goal.size
        return "/".join([" ".join(["%s"] * width)] * height) % tuple(labels)

    def _named_goals(self) -> list[tuple[str, Board]]:
        size = self.start.size
        names = [name for name in GOALS if self.is_plain and (name != "mystic" or size == (4, 4))]
        return [(name, board) for name in names for board in goal_boards(name, *size)]


Goal: TypeAlias = Board | Puzzle | str
"""A board, a goal's text, a name from `GOALS`, or a puzzle that lends its goal and its labels."""


def check_puzzle(puzzle: Puzzle) -> None:
    if not isinstance(puzzle, Puzzle):
        raise InvalidBoardError(
            f"expected a Puzzle, not {type(puzzle).__name__}: "
            "make one with Puzzle(board) or Puzzle(Board.parse(text))"
        )


def _as_board(board: BoardLike, role: str) -> Board:
    if isinstance(board, Board):
        return board
    if not (hasattr(board, "tiles") and hasattr(board, "width")):
        raise InvalidBoardError(
            f"the {role} is not a Board: make one with Board(tiles) or Board.parse(text)"
        )
    return Board(board.tiles, board.width)


def _read_labels(goal: BoardLike | Goal | None, width: int) -> BoardLike | Goal | None:
    """A goal's text that is more than numbers becomes a puzzle. Any other goal stays as it is."""
    if isinstance(goal, str):
        words, own_width = parse_words(goal.partition("#")[0], None)
        is_repeated = len(set(words)) < len(words)
        if words[3:] and (is_repeated or not all(map(str.isdecimal, words))):
            width = own_width or width
            return Puzzle.parse(solved_text(goal, width), goal, width)
    return goal


def _goals(goal: BoardLike | Goal | None, width: int, height: int) -> tuple[Board, ...]:
    goal = goal.goal if isinstance(goal, Puzzle) else goal
    if goal is None or (isinstance(goal, str) and not goal.lstrip()[:1].isdigit()):
        return goal_boards("standard" if goal is None else goal, width, height)
    if isinstance(goal, str):
        flat = "/" not in goal and len(goal.split()) == width * height
        goal = Board.parse(goal, width if flat else None)
    board = _as_board(goal, "goal")
    if (board.width, board.height) != (width, height):
        raise InvalidBoardError(
            f"the goal is {board.width}x{board.height} but the board is {width}x{height}"
        )
    return (board,)
