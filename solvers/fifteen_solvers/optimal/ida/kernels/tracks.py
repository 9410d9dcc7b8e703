"""Runs the short iterations of several searches together.

A short search seldom has a full block of nodes to expand, so most of its table reads wait alone.
Here one block takes nodes from as many searches as fit. Each search still expands just the nodes
that it would expand by itself, in the same order, so its answer does not depend on the others.
"""

from fifteen_solvers.optimal.ida.kernels import expansion, layout
from fifteen_solvers.runtime.intrinsics import copy, i16, i64, inline, u8, widen

_SHORT_ITERATION, _ITERATION_BUDGET = 40_000, 600_000
"""A search ends after an iteration with more nodes than the first, or in one with the second."""
_CALL_BUDGET = 1_000_000
"""After so many nodes, no further search is begun."""


@inline
def _stack(track: int, size: int) -> int:
    return track + layout.TRACK_ROOT + size


@inline
def _take_nodes(context: int, track: int, parents: int, taken: int) -> int:
    """Move the search's next nodes to the end of the block, if all of them fit."""
    fields, size = i64(track), expansion.node_size(context)
    top = _stack(track, size) + fields[layout.HEIGHT] * size
    # Smaller blocks come to the goal after fewer nodes, which matters more in a short search.
    usual = expansion.block_size(top - size, fields[layout.BOUND])
    count = min(fields[layout.HEIGHT], usual - usual // 3, layout.BLOCK // 2)
    if taken + count > layout.BLOCK:
        return 0
    copy(parents + taken * size, top - count * size, count * size)
    fields[layout.HEIGHT] -= count
    fields[layout.TAKEN] = count
    return count


@inline
def _first_move(node: int) -> int:
    return 1 << (widen(u8(node)[layout.NODE_PATH]) & 3)


@inline
def _note_solutions(track: int, size: int) -> None:
    """Note how the solutions on the stack begin, and drop the nodes that can add nothing."""
    fields, stack, kept = i64(track), _stack(track, size), 0
    if not fields[layout.FIRST_MOVES]:
        expansion.copy_node(track + layout.TRACK_GOAL, fields[layout.FOUND], size)
    for number in range(fields[layout.HEIGHT]):
        node = stack + number * size
        if i16(node + layout.NODE_DEPTH)[0] == fields[layout.BOUND]:
            fields[layout.FIRST_MOVES] |= _first_move(node)
    for number in range(fields[layout.HEIGHT]):
        node = stack + number * size
        if fields[layout.WANTS_ALL] and not fields[layout.FIRST_MOVES] & _first_move(node):
            expansion.copy_node(stack + kept * size, node, size)
            kept += 1
    fields[layout.HEIGHT], fields[layout.FOUND] = kept, 0


@inline
def _go_on(context: int, track: int) -> None:
    """After a block, end the search or begin its next iteration if it is time to."""
    fields, size = i64(track), expansion.node_size(context)
    nodes, root = fields[layout.GENERATED], track + layout.TRACK_ROOT
    if fields[layout.FOUND]:
        _note_solutions(track, size)
    if fields[layout.HEIGHT]:
        needed = layout.TRACK_ROOT + (1 + fields[layout.HEIGHT] + 3 * layout.BLOCK) * size
        if nodes > _ITERATION_BUDGET or needed > layout.TRACK_SIZE:
            fields[layout.HEIGHT] = fields[layout.FIRST_MOVES] = 0
    elif not fields[layout.FIRST_MOVES]:
        fields[layout.SIZES + fields[layout.FAILED]], fields[layout.GENERATED] = nodes, 0
        fields[layout.FAILED] += 1
        fields[layout.BOUND] += 2
        if nodes <= _SHORT_ITERATION and fields[layout.BOUND] <= fields[layout.LAST_BOUND]:
            i64(root)[0] += i64(context)[layout.ALL_PARTITIONS]
            expansion.copy_node(_stack(track, size), root, size)
            fields[layout.HEIGHT] = 1


@inline
def _push_children(
    context: int, tracks: int, end: int, parents: int, count: int, rows: int
) -> None:
    """Give the block's children back to the searches that their parents came from."""
    size, first, last_offset = expansion.node_size(context), 0, 0
    for track in range(tracks, end, layout.TRACK_SIZE):
        fields, last = i64(track), first
        if fields[layout.TAKEN]:
            last_offset += fields[layout.TAKEN] * size
            while last < count and expansion.parent_offset(rows, last) < last_offset:
                last += 1
            top, bound = _stack(track, size) + fields[layout.HEIGHT] * size, fields[layout.BOUND]
            expansion.write_nodes(
                context, parents, last - first, rows + 8 * first, top, bound, track
            )
            fields[layout.HEIGHT] += last - first
            fields[layout.TAKEN], first = 0, last
            _go_on(context, track)


def first_iterations(context: int, tracks: int, count: int, rows: int) -> int:
    """Run the searches on the first tracks to their ends, and return how many those are."""
    parents, begun, total = rows + expansion.WORKSPACE, 0, 0
    while True:
        number = taken = listed = 0
        while number < begun or (number < count and total < _CALL_BUDGET):
            track = tracks + number * layout.TRACK_SIZE
            if i64(track)[layout.HEIGHT]:
                first, taken = taken, taken + _take_nodes(context, track, parents, taken)
                if taken == first:
                    break
                children = expansion.list_children(
                    context, parents, first, taken, rows + 8 * listed
                )
                i64(track)[layout.GENERATED] += children
                listed += children
            number += 1
        begun, total = max(begun, number), total + listed
        if not taken:
            return begun
        kept = expansion.keep_within_bound(context, parents, listed, rows)
        _push_children(context, tracks, tracks + number * layout.TRACK_SIZE, parents, kept, rows)
