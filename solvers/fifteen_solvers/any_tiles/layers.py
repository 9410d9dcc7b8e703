"""Breadth-first search from both ends over boards of kinds, a whole layer at a time with NumPy.

The more tiles are alike, the weaker a heuristic is, but the fewer different boards there are. This
search visits each of them once, and so is at its best where IDA* is at its worst.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from fifteen_core import Board, Control, GaveUpError, Metric, Move
from fifteen_solvers.any_tiles.kinds import Kinds
from fifteen_solvers.geometry.grid import BLANK_STEPS
from fifteen_solvers.geometry.paths import moves_along, path_through
from fifteen_solvers.runtime.limits import at_memory_limit, memory_limit

Keys = np.ndarray[Any, Any]
"""Boards with the same blank cell, each packed into one or more words of 64 bits."""
Layer = dict[int, Keys]
"""For each cell of the blank, its boards in sorted order."""

_COST_OF_A_SOLVED_BOARD = 50
"""Listing one solved board in Python takes as long as generating this many with NumPy."""
_COPIES_WHILE_SORTING = 5


class LayerSearch:
    """`on_progress` gets the nodes since its last call, their cost in words, and a lower bound."""

    def __init__(
        self,
        start: Board,
        kinds: Kinds,
        control: Control,
        on_progress: Callable[[int, int, int], None],
    ) -> None:
        self._start, self._kinds, self._on_progress = start, kinds, on_progress
        self._longest_step = max(start.size) if control.metric is Metric.SLIDES else 1
        self._memory_limit, self._stored, self._bound = memory_limit(control), 0, 0
        # The layer tells where the blank is, so the blank can share the code 0 with kind 1.
        self._bits = max(1, (max(kinds.start) - 1).bit_length())
        self._words = self._place(len(start.tiles) - 1)[0] + 1
        self._dtype = np.dtype(np.uint64 if self._words == 1 else f"S{8 * self._words}")

    def moves(self, most: float) -> list[Move] | None:
        """A shortest solution, unless it would cost more than `most`."""
        forward, backward = [self._layer_of([self._kinds.start])], list[Layer]()
        while not (
            met := _common(forward[-1], backward[-1]) if backward else self._solved(forward[-1])
        ):
            self._bound += 1
            if self._bound > most:
                return None
            size = _size(forward[-1])
            if not backward and self._kinds.solved_count * _COST_OF_A_SOLVED_BOARD <= size:
                backward.append(self._layer_of(self._kinds.solved_boards()))
            side = backward if backward and _size(backward[-1]) < size else forward
            side.append(self._next_layer(side))
        blank, keys = min(met.items())
        before, after = (self._way_back(blank, keys[:1], side) for side in (forward, backward))
        path = path_through([*reversed(before), blank, *after], self._start.width)
        return moves_along(self._start, path)

    def _next_layer(self, side: list[Layer]) -> Layer:
        layer = {}
        for blank, children in self._children(side[-1]):
            keys = np.sort(children)
            keys = keys[np.append(True, keys[1:] != keys[:-1])]
            # Moves can be undone, so a board that was seen before is in one of the last two layers.
            for seen in side[-2:]:
                keys = keys[~_is_in(keys, seen[blank])] if blank in seen else keys
            if len(keys):
                layer[blank] = keys
            self._stored += keys.nbytes
            self._on_progress(len(children), len(children) * self._words, self._bound)
        return layer

    def _children(self, layer: Layer) -> Iterator[tuple[int, Keys]]:
        """The boards one step from this layer, for one cell of the blank at a time."""
        for target in sorted({route[-1] for blank in layer for route in self._routes(blank)}):
            routes = [route[::-1] for route in self._routes(target) if route[-1] in layer]
            needed = _COPIES_WHILE_SORTING * sum(layer[route[0]].nbytes for route in routes)
            if self._stored + needed > self._memory_limit:
                raise GaveUpError(at_memory_limit(self._memory_limit))
            yield target, np.concatenate([self._moved(layer[route[0]], route) for route in routes])

    def _routes(self, blank: int) -> Iterator[list[int]]:
        """The cells that the blank passes in each step that it can take, its own included."""
        width, height = self._start.size
        for down, right in BLANK_STEPS:
            (row, column), route = divmod(blank, width), [blank]
            for _ in range(self._longest_step):
                row, column = row + down, column + right
                if 0 <= row < height and 0 <= column < width:
                    yield (route := [*route, row * width + column])

    def _moved(self, keys: Keys, route: Sequence[int]) -> Keys:
        moved = keys.copy()
        words = self._as_words(moved)
        for blank, cell in pairwise(route):
            (word, shift), (blank_word, blank_shift) = self._place(cell), self._place(blank)
            code = (words[:, word] >> shift) & ((1 << self._bits) - 1)
            words[:, word] ^= code << shift
            words[:, blank_word] ^= code << blank_shift
        return moved

    def _way_back(self, blank: int, key: Keys, side: list[Layer]) -> list[int]:
        """The blank's cells on the way from a board of the side's last layer to its first."""
        cells = []
        for layer in reversed(side[:-1]):
            children = {route[-1]: self._moved(key, route) for route in self._routes(blank)}
            blank, key = min(_common(children, layer).items())
            cells.append(blank)
        return cells

    def _solved(self, layer: Layer) -> Layer:
        wanted = self._kinds.wanted
        mask = self._packed((cell, 1 << self._bits) for cell in wanted)
        values, solved = self._packed(wanted.items()), {}
        for blank, keys in layer.items():
            if wanted.get(blank) == (0 if 0 in wanted.values() else None):
                solved[blank] = keys[((self._as_words(keys) & mask) == values).all(axis=1)]
        return {blank: keys for blank, keys in solved.items() if len(keys)}

    def _layer_of(self, boards: Iterable[Sequence[int]]) -> Layer:
        packed: dict[int, list[Keys]] = {}
        for board in boards:
            packed.setdefault(board.index(0), []).append(self._packed(enumerate(board)))
            self._on_progress(1, self._words, self._bound)
        return {b: np.sort(np.concatenate(each).view(self._dtype)) for b, each in packed.items()}

    def _packed(self, cells_and_kinds: Iterable[tuple[int, int]]) -> Keys:
        words = [0] * self._words
        for cell, kind in cells_and_kinds:
            word, shift = self._place(cell)
            words[word] |= max(0, kind - 1) << shift
        return np.array(words, np.uint64)

    def _place(self, cell: int) -> tuple[int, int]:
        """The word that holds this cell, and its lowest bit there."""
        word, place = divmod(cell, 64 // self._bits)
        return word, place * self._bits

    def _as_words(self, keys: Keys) -> Keys:
        return keys.view(np.uint64).reshape(len(keys), self._words)


def _size(layer: Layer) -> int:
    return sum(map(len, layer.values()))


def _common(layer: Layer, other: Layer) -> Layer:
    shared = {b: keys[_is_in(keys, other[b])] for b, keys in layer.items() if b in other}
    return {blank: keys for blank, keys in shared.items() if len(keys)}


def _is_in(keys: Keys, others: Keys) -> Keys:
    found: Keys = others.take(np.searchsorted(others, keys), mode="clip") == keys
    return found
