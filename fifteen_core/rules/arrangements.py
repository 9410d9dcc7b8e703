"""Where many boards count as solved, chooses one that a start can reach, and that lies near it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile

from fifteen_core.rules.board import Board
from fifteen_core.rules.parity import reaches

_NEIGHBOURS_TRIED, _PASSES = 15, 4
"""These keep the choice of a goal linear in the number of cells."""


class Arrangement:
    """A board that counts as solved, and the swaps after which it still does."""

    def __init__(
        self, start: Board, goal: Board, labels: Sequence[str], open_cells: Collection[int]
    ) -> None:
        self._start, self._tiles, self._width = start, list(goal.tiles), goal.width
        self._labels, self._open_cells = labels, open_cells
        self._origin = {tile: cell for cell, tile in enumerate(start.tiles)}
        self._finished: set[int] = set()

    def parity_swaps(self) -> Iterator[tuple[int, int]]:
        """Pairs of cells whose swap changes which half of all boards can reach this one.

        Any swap of two tiles does. A swap with the blank also moves the blank's goal cell, and that
        undoes the change if the distance is odd.
        """
        for cells in self._groups():
            for first, second in _nearby_pairs(cells):
                is_even = sum(self._offset(first, second)) % 2 == 0
                if is_even or (self._tiles[first] and self._tiles[second]):
                    yield first, second

    def reachable(self) -> Board:
        """This board, after the cheapest swap that lets the start reach it, if one is needed."""
        if not reaches(self._start, Board(self._tiles, self._width)) and (
            pair := min(self.parity_swaps(), key=self._harm_of_swap, default=None)
        ):
            self._swap(*pair)
        return Board(self._tiles, self._width)

    def near(self) -> Board:
        """Give each tile a goal cell near the cell that it starts in.

        The blank keeps its goal cell, on which a solver's tables depend. What is finished at the
        top or the bottom of the board stays, so that a tutor does not take it apart.
        """
        cells = range(len(self._tiles))
        self._finished = {
            *takewhile(self._is_right, cells),
            *takewhile(self._is_right, cells[::-1]),
        }
        home = {tile: cell for cell, tile in enumerate(self._tiles)}
        for cell in self._finished:
            other = home[self._start.tiles[cell]]
            self._swap(cell, other)
            home[self._tiles[other]] = other
        for group in self._groups():
            self._assign([c for c in group if self._tiles[c] and c not in self._finished])
        return self.reachable()

    def _is_right(self, cell: int) -> bool:
        """Whether the start has in this cell a tile like the one that the goal asks for."""
        held, wanted = self._start.tiles[cell], self._tiles[cell]
        is_alike = self._labels[held] == self._labels[wanted] if self._labels else held == wanted
        return is_alike and cell not in self._open_cells

    def _assign(self, cells: list[int]) -> None:
        origins = [self._origin[self._tiles[cell]] for cell in cells]
        matched = list(self._matched_by_halves(origins, cells))
        for origin, cell in matched:
            self._tiles[cell] = self._start.tiles[origin]
        for _ in range(_PASSES):
            for pair in _nearby_pairs([cell for _, cell in matched]):
                if self._cost_of_swap(pair) < 0:
                    self._swap(*pair)

    def _matched_by_halves(
        self, origins: list[int], cells: list[int], by_rows: bool = True
    ) -> Iterator[tuple[int, int]]:
        """Match the upper halves and the lower halves, then their left and right, and so on."""
        if len(cells) < 2:
            yield from zip(origins, cells, strict=True)
            return
        in_order = partial(sorted, key=lambda cell: (0 if by_rows else cell % self._width, cell))
        origins, cells, half = in_order(origins), in_order(cells), len(cells) // 2
        yield from self._matched_by_halves(origins[:half], cells[:half], not by_rows)
        yield from self._matched_by_halves(origins[half:], cells[half:], not by_rows)

    def _groups(self) -> Iterator[list[int]]:
        """The cells whose tiles may change places: those of each label, and the open ones."""
        cells = defaultdict(list)
        for cell, tile in enumerate(self._tiles if self._labels else ()):
            cells[self._labels[tile]].append(cell)
        yield from (group for group in cells.values() if len(group) > 1)
        yield sorted(self._open_cells)

    def _harm_of_swap(self, pair: tuple[int, int]) -> tuple[int, bool, int]:
        moves_blank = not (self._tiles[pair[0]] and self._tiles[pair[1]])
        return len(self._finished.intersection(pair)), moves_blank, self._cost_of_swap(pair)

    def _cost_of_swap(self, pair: tuple[int, int]) -> int:
        first, second = pair
        one, other = self._tiles[first], self._tiles[second]
        after = self._cost(one, second) + self._cost(other, first)
        return after - self._cost(one, first) - self._cost(other, second)

    def _cost(self, tile: int, cell: int) -> int:
        """Squared, as it is cheaper for two tiles to go one cell than for one to pass the other."""
        rows, columns = self._offset(self._origin[tile], cell)
        return rows * rows + columns * columns if tile else 0

    def _offset(self, cell: int, other: int) -> tuple[int, int]:
        return cell // self._width - other // self._width, cell % self._width - other % self._width

    def _swap(self, first: int, second: int) -> None:
        self._tiles[first], self._tiles[second] = self._tiles[second], self._tiles[first]


def _nearby_pairs(cells: Sequence[int]) -> Iterator[tuple[int, int]]:
    for place, first in enumerate(cells, 1):
        for second in cells[place : place + _NEIGHBOURS_TRIED]:
            yield first, second
