"""Prunes duplicate paths with a finite-state machine (Taylor and Korf, 1993).

A path is banned when an earlier one, shorter or first in lexicographic order, has the same effect
and stays inside its bounding box. The earlier one is then legal wherever the banned one is.
"""

from array import array

from fifteen_core import Control
from fifteen_solvers.geometry.grid import BLANK_STEPS, Grid
from fifteen_solvers.runtime import cache
from fifteen_solvers.runtime.limits import interruptible

START_ONE_SIDE = 4
"""The start state, in place of 0, for a board that is its own mirror image. It halves a search."""
START_EACH = 8
"""A start state from which no path is banned for one that begins with another move."""
START_ONLY = 12, 16, 20, 24
"""For each direction, a start state like that, but for the paths that begin with it alone."""
_AFTER_FIRST = 28, 32, 36, 40
"""Where those lead. Each is like the state 0, but bans the way back."""

_FORMAT = 4
_MAX_LENGTH = 32


def load(grid: Grid, paths: int, control: Control) -> cache.CachedFile:
    """Four 32-bit entries a state: where each direction's next state begins, or -1 if banned.

    It prunes all duplicates up to the first length at which there are this many paths.
    """
    name = f"automaton{_FORMAT}-{grid}-{paths}"
    return cache.fetch(
        name, lambda: _transition_table(_banned_paths(grid, paths, control), control), control
    )


def _banned_paths(grid: Grid, paths: int, control: Control) -> list[bytes]:
    # The blank starts in the middle of a plane on which it can go a whole board in any direction.
    # The plane is one integer with a byte for each cell, and a box is a mask of rows and columns.
    width, height = 2 * grid.width + 1, 2 * grid.height + 1
    plane = int.from_bytes(bytes(range(width * height)), "little")
    middle = grid.height * width + grid.width
    lines = [1 << cell % width | 1 << width + cell // width for cell in range(width * height)]
    level = {b"": (plane, middle, lines[middle])}
    # These are tuples, since the garbage collector would scan lists and so delay a cancellation.
    boxes: dict[int, tuple[int, ...]] = {plane: (lines[middle],)}
    banned = []
    for _ in range(_MAX_LENGTH):
        if len(level) > paths:
            break
        next_level = {}
        for number, (path, (plane, blank, box)) in enumerate(level.items()):
            if number % 1024 == 0:
                control.report("Listing duplicate paths")
            for direction, (down, right) in enumerate(BLANK_STEPS):
                longer, cell = path + bytes([direction]), blank + down * width + right
                new_box = box | lines[cell]
                columns, rows = (
                    (new_box & (1 << width) - 1).bit_count(),
                    (new_box >> width).bit_count(),
                )
                if longer[1:] not in level or columns > grid.width or rows > grid.height:
                    continue
                swap = (plane >> 8 * cell & 255) ^ middle
                after = plane ^ swap << 8 * cell ^ swap << 8 * blank
                earlier = boxes.get(after, ())
                if any(other | new_box == new_box for other in earlier):
                    banned.append(longer)
                else:
                    boxes[after] = *earlier, new_box
                    next_level[longer] = after, cell, new_box
        level = next_level
    return banned


def _transition_table(banned: list[bytes], control: Control) -> "array[int]":
    """The Aho-Corasick automaton. A state is the longest suffix that begins some banned path."""
    prefixes = {
        path[:length] for path in interruptible(banned, control) for length in range(len(path))
    }
    ends, table, states = set(banned), array("i"), _AFTER_FIRST[-1] // 4 + 1
    pending = [(b"", 0)]
    for path, fallback in interruptible(pending, control):
        for direction in range(4):
            longer = path + bytes([direction])
            shorter = table[fallback + direction] if path else 0
            if longer in prefixes:
                pending.append((longer, shorter))
                table.append(4 * states)
                states += 1
            else:
                table.append(-1 if longer in ends else shorter)
        if not path:
            # Mirroring swaps directions 0 with 1, and 2 with 3. The first of each pair will do.
            table.extend((table[0], -1, table[2], -1))
            table.extend(_AFTER_FIRST)
            for only in range(4):
                table.extend([_AFTER_FIRST[way] if way == only else -1 for way in range(4)])
            for came_by in range(4):
                table.extend([-1 if way == 3 - came_by else table[way] for way in range(4)])
    return table
