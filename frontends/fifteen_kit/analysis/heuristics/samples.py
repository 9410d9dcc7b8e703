"""The boards on which heuristics are graded, with their true distances."""

from collections.abc import Iterator
from heapq import nsmallest
from random import Random
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from fifteen_core import Board, Control, Puzzle, solve
from fifteen_kit.play.dealing.cells import neighbours, pick, shuffled
from fifteen_kit.play.dealing.walks import boards_by_distance, next_layer

_ENUMERATED_CELLS = 9
_RADIUS, _WALKS, _LONGEST_WALK, _RANDOM_BOARDS = 10, 600, 50, 100
_SEARCHES, _SEARCH_DISTANCE = 20, 18
"""Near enough for A* in Python to finish with a weak heuristic."""


class Sample(NamedTuple):
    goal: Board
    boards: list[bytes]
    """Those of known distance, nearest first, and after them their other neighbours."""
    distances: NDArray[numpy.int64]
    moves: NDArray[numpy.int64]
    """A row for each move from a board of known distance: the places of its two boards."""
    uniform: list[int]
    """The places of boards that are all the size's, or are drawn evenly from them."""
    searched: list[bytes]
    """The boards for A* to solve."""


def sample_for(goal: Board, seed: int, control: Control) -> Sample:
    """Every board of a small size. Else all near the goal, and some at each greater distance."""
    generator = Random(seed)
    if len(goal.tiles) <= _ENUMERATED_CELLS:
        distance = _by_board(boards_by_distance(goal, control))
        uniform = list(distance)
    else:
        size = goal.size
        drawn = (Puzzle.random(*size, goal=goal, seed=generator) for _ in range(_RANDOM_BOARDS))
        uniform = [bytes(puzzle.start.tiles) for puzzle in drawn]
        layers = [[], [bytes(goal.tiles)]]
        for _ in range(_RADIUS):
            layers.append(next_layer(goal, *layers[-2:]))
        distance = _by_board(layers[1:])
        for tiles in [*uniform, *(_walked(goal, generator) for _ in range(_WALKS))]:
            puzzle = Puzzle(Board(tiles, goal.width), goal)
            distance[tiles] = len(solve(puzzle, "ida", control).moves)
    mixed = shuffled(list(distance), generator)
    searched = nsmallest(_SEARCHES, mixed, key=lambda b: abs(distance[b] - _SEARCH_DISTANCE))
    known = sorted(distance, key=lambda tiles: (distance[tiles], tiles))
    place = {tiles: number for number, tiles in enumerate(known)}
    moves = [
        (number, place.setdefault(child, len(place)))
        for number, tiles in enumerate(known)
        for child in _children(tiles, goal)
    ]
    distances = numpy.array([distance[tiles] for tiles in known])
    places = [place[tiles] for tiles in uniform]
    return Sample(goal, list(place), distances, numpy.array(moves), places, searched)


def _by_board(layers: list[list[bytes]]) -> dict[bytes, int]:
    return {tiles: distance for distance, layer in enumerate(layers) for tiles in layer}


def _walked(goal: Board, generator: Random) -> bytes:
    """The end of a random walk from the goal that never undoes its last move."""
    before = tiles = bytes(goal.tiles)
    for _ in range(pick(range(_RADIUS + 1, _LONGEST_WALK + 1), generator)):
        onward = [child for child in _children(tiles, goal) if child != before]
        before, tiles = tiles, pick(onward, generator)
    return tiles


def _children(tiles: bytes, goal: Board) -> Iterator[bytes]:
    blank = tiles.index(0)
    for cell in neighbours(goal.width, goal.height)[blank]:
        moved = bytearray(tiles)
        moved[blank], moved[cell] = moved[cell], 0
        yield bytes(moved)
