"""Kernels that evaluate a root, search depth first for IDA*, and make a beam's next level."""

from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.optimal.ida.kernels.expansion import (
    WORKSPACE,
    block_size,
    copy_node,
    expand,
    node_size,
)
from fifteen_solvers.optimal.ida.kernels.tracks import first_iterations
from fifteen_solvers.optimal.pdb import MAX_CELLS
from fifteen_solvers.optimal.pdb.kernels import layout as pdb
from fifteen_solvers.optimal.pdb.kernels.distance import ONE_MOVE, distance_of, state_of
from fifteen_solvers.runtime.intrinsics import copy, i32, i64, inline, u8, widen, wrapping_mul
from fifteen_solvers.runtime.machine_code import Kernel
from fifteen_solvers.runtime.selection import cutoff

_HASH_MULTIPLIER = 0x2545F4914F6CDD1D
_SEEN = 1
"""The score of a child that has been in the beam before, which is worse than any other."""


def search_kernels() -> tuple[Kernel, ...]:
    return evaluate_root, depth_first, first_iterations, beam_level


def evaluate_root(context: int, node: int, estimates: int) -> int:
    """Fill in a node's group states from its tiles, and add each partition's h to `estimates`.

    Returns -1 if a table is damaged.
    """
    fields = i64(context)
    for number in range(fields[layout.GROUP_COUNT]):
        group = fields[layout.GROUPS] + 8 * layout.GROUP_FIELDS * number
        lookup = i64(group)[layout.LOOKUP]
        state = state_of(lookup, node + layout.NODE_TILES, fields[layout.CELLS])
        blank = widen(u8(i64(lookup)[pdb.CELL_IMAGES])[u8(node)[layout.NODE_BLANK]])
        distance = distance_of(
            lookup, state, blank, fields[layout.NEIGHBOURS], fields[layout.CHECKERBOARD]
        )
        if distance < 0:
            return -1
        i64(node + i64(group)[layout.WORD_OFFSET])[0] = state + (distance + 1) * ONE_MOVE
        for partition in range(layout.MAX_PARTITIONS):
            i64(estimates)[partition] += distance * u8(group + 8 * layout.IN_PARTITIONS)[partition]
    return 0


def depth_first(
    context: int,
    stack: int,
    height: int,
    room: int,
    bound: int,
    budget: int,
    scratch: int,
    result: int,
) -> int:
    """Search from a stack until the goal, or until budget or room runs out. Returns its height."""
    i64(result)[layout.GENERATED] = i64(result)[layout.FOUND] = 0
    size, parents = node_size(context), scratch + WORKSPACE
    while height and i64(result)[layout.GENERATED] < budget and height + 3 * layout.BLOCK <= room:
        count = min(height, block_size(stack + (height - 1) * size, bound))
        height -= count
        top = stack + height * size
        copy(parents, top, count * size)
        height += expand(context, parents, count, top, bound, scratch, result)
        if i64(result)[layout.FOUND]:
            break
    return height


@inline
def _score(node: int) -> int:
    """Minus the total slack, because the mean estimate guides a beam better than the maximum."""
    total = 0
    for partition in range(layout.MAX_PARTITIONS):
        total -= widen(u8(node)[partition]) - layout.SLACK_BIAS
    return total


@inline
def _is_new(node: int, seen: int, seen_mask: int) -> bool:
    """The set holds only hashes and overwrites them, so it can err. A beam tolerates that."""
    key = 0
    # One cell is left out, since the others determine it.
    for word in range(MAX_CELLS // 8):
        key = wrapping_mul(key ^ i64(node + layout.NODE_TILES + 1)[word], _HASH_MULTIPLIER)
        key ^= key >> 32 & 0xFFFFFFFF
    slot = wrapping_mul(key, _HASH_MULTIPLIER) >> 36 & seen_mask
    known = i32(seen)[slot] & 0xFFFFFFFF == key & 0xFFFFFFFF
    i32(seen)[slot] = key
    return not known


def beam_level(
    context: int,
    level: int,
    count: int,
    children: int,
    scores: int,
    width: int,
    bound: int,
    seen: int,
    seen_mask: int,
    scratch: int,
    result: int,
) -> int:
    """Replace a level by its `width` most promising children, and return how many they are."""
    i64(result)[layout.GENERATED] = made = 0
    size = node_size(context)
    for first in range(0, count, layout.BLOCK):
        block, parents = children + made * size, min(layout.BLOCK, count - first)
        new = expand(context, level + first * size, parents, block, bound, scratch, result)
        if i64(result)[layout.FOUND]:
            return 0
        for number in range(new):
            child = block + number * size
            i64(scores)[made + number] = _score(child) if _is_new(child, seen, seen_mask) else _SEEN
        made += new
    worst, ties = cutoff(scores, made, width)
    kept = 0
    for number in range(made):
        score = i64(scores)[number]
        if score != _SEEN and (score < worst or (score == worst and ties > 0)):
            ties -= score == worst
            copy_node(level + kept * size, children + number * size, size)
            kept += 1
    return kept
