"""The hot loop: make the children of a block of nodes, and keep those within the bound.

Waiting for memory is the main cost, so the block goes through the probes in stages. Each stage
works out where all its bits are and prefetches them before it reads any, and a child that one
stage prunes costs the later stages nothing. No branch depends on a table's contents, since the
processor could not predict it.
"""

from collections.abc import Callable

from fifteen_solvers.native.intrinsics import copy, i8, i16, i32, i64, prefetch, step, u8, wide
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.kernels.states import advance, is_uphill

Expand = Callable[[int, int, int, int, int, int], int]

_TOP_BITS = -0x7F7F7F7F7F7F7F80  # 0x80 in every byte

# The record of a child that may yet be pruned. Its lanes follow, then each stage's new word.
_PARENT, _MOVE, _TILE, _STATE, _PROBE, _BYTE, _SHIFT, _LANES = range(8)


def expander(node: at.NodeLayout) -> Expand:
    lane_words, size = node.lane_words, node.size
    state_at, depth_at, blank_at = node.state, node.depth, node.blank
    tiles_at, path_at = node.tiles, node.path
    first_word = _LANES + lane_words
    record_size = 8 * (first_word + node.probes)

    @step
    def list_children(plan: int, parents: int, count: int, records: int, alive: int) -> int:
        neighbours, automaton = i8(i64(plan)[at.NEIGHBOURS]), i32(i64(plan)[at.AUTOMATON])
        listed = 0
        for parent in range(parents, parents + count * size, size):
            first_move, state = 4 * wide(u8(parent)[blank_at]), i32(parent + state_at)[0]
            for direction in range(4):
                origin, following = neighbours[first_move + direction], automaton[state + direction]
                child = records + listed * record_size
                i64(child)[_PARENT] = parent
                i64(child)[_MOVE] = first_move + direction
                i64(child)[_TILE] = u8(parent + tiles_at)[origin]
                i64(child)[_STATE] = following
                for word in range(lane_words):
                    i64(child)[_LANES + word] = i64(parent)[word]
                i64(alive)[listed] = child
                listed += (origin | following) >= 0
        return listed

    @step
    def ask(probes: int, stage: int, alive: int, count: int) -> None:
        for number in range(count):
            child = i64(i64(alive)[number])
            probe = i64(probes)[child[_TILE]]
            move = i32(i64(probe)[at.MOVES] + 4 * at.MOVE_FIELDS * child[_MOVE])
            word, bit = advance(
                probe,
                i64(child[_PARENT] + i64(probe)[at.WORD_OFFSET])[0],
                wide(move[at.FLIP]),
                wide(move[at.BEFORE_ORIGIN]),
                wide(move[at.BEFORE_TARGET]),
                wide(move[at.ORIGIN]),
            )
            child[_BYTE] = prefetch(i64(probe)[at.BITS] + (bit >> 3))
            child[_SHIFT], child[_PROBE], child[first_word + stage] = bit & 7, probe, word

    @step
    def prune(stage: int, alive: int, count: int) -> int:
        """A move uphill costs one unit of slack in every partition that has the probe's group."""
        kept = 0
        for number in range(count):
            record = i64(alive)[number]
            child = i64(record)
            word = child[first_word + stage]
            uphill = is_uphill(word, wide(u8(child[_BYTE])[0]) >> child[_SHIFT])
            child[first_word + stage] = word + ((2 * uphill - 1) << at.DISTANCE_SHIFT)
            in_bound = _TOP_BITS
            for lanes in range(lane_words):
                child[_LANES + lanes] -= i64(child[_PROBE])[at.LANES + lanes] & -uphill
                in_bound &= child[_LANES + lanes]
            i64(alive)[kept] = record
            kept += in_bound == _TOP_BITS
        return kept

    @step
    def write_node(plan: int, record: int, target: int) -> None:
        child = i64(record)
        parent, move, tile = child[_PARENT], child[_MOVE], child[_TILE]
        copy(target, parent, size)
        for word in range(lane_words):
            i64(target)[word] = child[_LANES + word]
        for stage in range(i64(plan)[at.STAGES]):
            probe = i64(i64(plan)[at.SCHEDULE])[at.SCHEDULE_ROW * stage + tile]
            i64(target + i64(probe)[at.WORD_OFFSET])[0] = child[first_word + stage]
        depth, origin = i16(parent + depth_at)[0], i8(i64(plan)[at.NEIGHBOURS])[move]
        i32(target + state_at)[0] = child[_STATE]
        i16(target + depth_at)[0] = depth + 1
        u8(target)[blank_at] = origin
        u8(target + tiles_at)[origin] = u8(parent + tiles_at)[move >> 2]
        u8(target + tiles_at)[move >> 2] = tile
        path = u8(parent + path_at)[depth >> 2]
        u8(target + path_at)[depth >> 2] = path | (move & 3) << 2 * (depth & 3)

    @step
    def expand(
        plan: int, parents: int, count: int, children: int, scratch: int, report: int
    ) -> int:
        """Write the children that are within the bound, and return how many they are."""
        alive, records = scratch, scratch + 8 * (4 * at.BLOCK + 1)
        count = list_children(plan, parents, count, records, alive)
        i64(report)[at.GENERATED] += count
        for stage in range(i64(plan)[at.STAGES]):
            ask(i64(plan)[at.SCHEDULE] + 8 * at.SCHEDULE_ROW * stage, stage, alive, count)
            count = prune(stage, alive, count)
        for number in range(count):
            write_node(plan, i64(alive)[number], children + number * size)
        return count

    return expand
