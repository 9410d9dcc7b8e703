"""The hot loop: make the children of a block of nodes, and keep those within the bound.

Waiting for memory is the main cost, so the block goes through the lookups in stages, and each stage
prefetches what all its children need before it reads any. A child that one stage prunes skips the
later stages. No branch depends on a table's contents, which the processor cannot predict.

Loops that read from scattered addresses take one child at a time. Those that only calculate take a
vector of children, and may run past the last one into values that nothing uses.
"""

from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.optimal.pdb.kernels import layout as pdb
from fifteen_solvers.optimal.pdb.kernels import states
from fifteen_solvers.runtime.intrinsics import (
    copy,
    i8,
    i16,
    i32,
    i64,
    inline,
    prefetch,
    u8,
    widen,
    wrapping_mul,
)
from fifteen_solvers.runtime.lanes import LANES, load, store

_EVERY_BYTE = 0x0101010101010101
_TOP_BITS = -0x7F7F7F7F7F7F7F80  # 0x80 in every byte
_MOST_UNSORTED = 40
_NEAR_BOUND, _MIN_BLOCK = 19, 3

# The workspace has a row for each child that may yet be pruned. It is stored by columns, so that
# adjacent rows fill a vector. The spare rows take a vector's overrun, and keep columns from
# starting 4 KB apart, where they would compete for the same lines of the processor's cache.
_ROWS = 4 * layout.BLOCK + 11 * LANES
(
    _CHILD,  # See `_unpack`.
    _SLACKS,
    _LOOKUP,  # This and the next five hold for one stage.
    _COST,  # What the slacks lose if the group moves farther from home.
    _MOVE,  # The lookup's entry for the move.
    _RECORD,  # The address of the new mask's record, and then the record.
    _BIT,  # The address of the table's entry, in bits.
    _BYTE,  # The byte that holds that entry.
    _PLACE,  # Where the child goes among the block's children.
    _WORDS,  # The moved group's new state, in one column for each stage.
) = range(0, 10 * _ROWS, _ROWS)
_TILE_BYTE = 8 * _CHILD + 3
_HISTOGRAM = 8 * (_WORDS + _ROWS * layout.MAX_PARTITIONS)
_KEYS = 16
# The histogram moves with the first row that is sorted.
WORKSPACE = _HISTOGRAM + 8 * _ROWS + 4 * _KEYS


@inline
def node_size(context: int) -> int:
    return widen(i64(context)[layout.NODE_SIZE])


@inline
def copy_node(target: int, source: int, size: int) -> None:
    for offset in range(0, size, layout.NODE_UNIT):
        copy(target + offset, source + offset, layout.NODE_UNIT)


@inline
def _group_at(schedule: int, stage: int, tile: int) -> int:
    return schedule + 8 * layout.GROUP_FIELDS * (layout.SCHEDULE_ROW * stage + tile)


@inline
def _unpack(child: int) -> tuple[int, int, int, int]:
    """The parent's offset in the block, the move, the tile that moves and the automaton's entry."""
    return child & 0xFFFF, child >> 16 & 0xFF, child >> 24 & 0xFF, child >> 32


@inline
def list_children(context: int, parents: int, first: int, end: int, rows: int) -> int:
    """Write a row for each child of these parents, and return how many they are."""
    neighbours, automaton = i8(i64(context)[layout.NEIGHBOURS]), i32(i64(context)[layout.AUTOMATON])
    listed, size = 0, node_size(context)
    for number in range(first, end):
        parent = parents + number * size
        first_move = 4 * widen(u8(parent)[layout.NODE_BLANK])
        slacks, state = i64(parent)[0], widen(i32(parent + layout.NODE_STATE)[0])
        first_child = number * size + (first_move << 16) + (state << 32)
        # The automaton keeps the first of equal paths, so most solutions use the low directions.
        # Listed last, those are searched first.
        for direction in range(3, -1, -1):
            row, origin = rows + 8 * listed, widen(neighbours[first_move + direction])
            i64(row)[_CHILD] = first_child + (direction << 16) + (direction << 32)
            u8(row)[_TILE_BYTE] = u8(parent + layout.NODE_TILES)[origin]
            i64(row)[_SLACKS] = slacks
            is_banned = (origin | widen(automaton[state + direction])) >> 63 & 1
            listed += 1 - is_banned
    return listed


@inline
def _move_groups(schedule: int, stage: int, parents: int, count: int, rows: int) -> None:
    words = _WORDS + stage * _ROWS
    for number in range(count):
        row = i64(rows + 8 * number)
        parent, move, tile, _ = _unpack(row[_CHILD])
        group = i64(_group_at(schedule, stage, tile))
        lookup, word = group[layout.LOOKUP], i64(parents + parent + group[layout.WORD_OFFSET])[0]
        row[_LOOKUP], row[_COST], row[words] = lookup, group[layout.IN_PARTITIONS], word
        row[_MOVE] = i32(lookup + 8 * pdb.MOVES)[move]
    for first in range(0, count, LANES):
        row = i64(rows + 8 * first)
        origin, target, _ = states.unpack_move(load(row, _MOVE))
        store(row, words, states.after_move(load(row, words), origin, target))


@inline
def _read_tables(stage: int, count: int, rows: int) -> None:
    words = _WORDS + stage * _ROWS
    for number in range(count):
        row = i64(rows + 8 * number)
        lookup, word = row[_LOOKUP], row[words]
        record = prefetch(states.record_of(lookup, word & states.MASK))
        row[_RECORD], row[_BIT] = record, 8 * i64(lookup)[pdb.BITS] + states.row_of(lookup, word)
    for number in range(count):
        row = i64(rows + 8 * number)
        row[_RECORD] = i64(row[_RECORD])[0]
    for first in range(0, count, LANES):
        row = i64(rows + 8 * first)
        blank, _, region_bits = states.unpack_move(load(row, _MOVE))
        cohort = states.cohort_from(load(row, _RECORD), region_bits, load(row, words), blank)
        store(row, _BIT, load(row, _BIT) + cohort)
    for number in range(count):
        prefetch(i64(rows + 8 * number)[_BIT] >> 3)
    for number in range(count):
        row = i64(rows + 8 * number)
        row[_BYTE] = u8(row[_BIT] >> 3)[0]


@inline
def _prune(stage: int, count: int, rows: int) -> int:
    """A move that raises a group's distance costs one slack in every partition with that group."""
    words, kept = _WORDS + stage * _ROWS, 0
    for first in range(0, count, LANES):
        row = i64(rows + 8 * first)
        word = load(row, words)
        farther = states.is_farther(word, load(row, _BYTE) >> (load(row, _BIT) & 7))
        store(row, _SLACKS, load(row, _SLACKS) - (load(row, _COST) & 0 - farther))
        store(row, words, word + ((2 * farther - 1) << pdb.DISTANCE_SHIFT))
    for number in range(count):
        row, target = i64(rows + 8 * number), i64(rows + 8 * kept)
        slacks = row[_SLACKS]
        target[_CHILD], target[_SLACKS], target[_WORDS] = row[_CHILD], slacks, row[_WORDS]
        for column in range(_WORDS + _ROWS, words + 1, _ROWS):
            target[column] = row[column]
        kept += slacks & _TOP_BITS == _TOP_BITS
    return kept


@inline
def _sort_key(slacks: int) -> int:
    """The sum of the slacks' low bits. That is exact enough, since it only orders the search."""
    return min(wrapping_mul(slacks & 15 * _EVERY_BYTE, _EVERY_BYTE) >> 56, _KEYS - 1)


@inline
def _sort_by_slack(count: int, rows: int) -> None:
    """A counting sort, most slack last, so that the next block takes the most promising nodes."""
    histogram = i32(rows + _HISTOGRAM)
    for key in range(_KEYS):
        histogram[key] = 0
    for number in range(count):
        histogram[_sort_key(i64(rows + 8 * number)[_SLACKS])] += 1
    before = 0
    for key in range(_KEYS):
        histogram[key], before = before, before + histogram[key]
    for number in range(count):
        row = i64(rows + 8 * number)
        key = _sort_key(row[_SLACKS])
        row[_PLACE], histogram[key] = histogram[key], histogram[key] + 1


@inline
def write_nodes(
    context: int, parents: int, count: int, rows: int, children: int, bound: int, result: int
) -> None:
    fields, size = i64(context), node_size(context)
    stages, schedule = fields[layout.STAGES], fields[layout.SCHEDULE]
    neighbours, automaton = i8(fields[layout.NEIGHBOURS]), fields[layout.AUTOMATON]
    is_sorted = count > _MOST_UNSORTED
    if is_sorted:
        _sort_by_slack(count, rows)
    for number in range(count):
        row = i64(rows + 8 * number)
        offset, move, tile, entry = _unpack(row[_CHILD])
        parent, node = parents + offset, children + size * (row[_PLACE] if is_sorted else number)
        slacks, depth = row[_SLACKS], widen(i16(parent + layout.NODE_DEPTH)[0])
        state = widen(i32(automaton)[entry])
        prefetch(automaton + 4 * state)
        copy_node(node, parent, size)
        for stage in range(stages):
            group = i64(_group_at(schedule, stage, tile))
            i64(node + group[layout.WORD_OFFSET])[0] = row[_WORDS + stage * _ROWS]
        i64(node)[0] = slacks
        i32(node + layout.NODE_STATE)[0] = state
        i16(node + layout.NODE_DEPTH)[0] = depth + 1
        u8(node)[layout.NODE_BLANK] = origin = neighbours[move]
        u8(node + layout.NODE_TILES)[origin] = u8(parent + layout.NODE_TILES)[move >> 2]
        u8(node + layout.NODE_TILES)[move >> 2] = tile
        path = u8(parent + layout.NODE_PATH)[depth >> 2]
        u8(node + layout.NODE_PATH)[depth >> 2] = path | (move & 3) << 2 * (depth & 3)
        # The depth and any one slack show whether the estimate is zero.
        if depth + 1 + 2 * ((slacks & 0xFF) - layout.SLACK_BIAS) == bound:
            i64(result)[layout.FOUND] = node


@inline
def keep_within_bound(context: int, parents: int, count: int, rows: int) -> int:
    """Look the children up in the tables. Those that are left keep their order."""
    for stage in range(i64(context)[layout.STAGES]):
        _move_groups(i64(context)[layout.SCHEDULE], stage, parents, count, rows)
        _read_tables(stage, count, rows)
        count = _prune(stage, count, rows)
    return count


@inline
def parent_offset(rows: int, number: int) -> int:
    return _unpack(i64(rows + 8 * number)[_CHILD])[0]


@inline
def expand(
    context: int, parents: int, count: int, children: int, bound: int, workspace: int, result: int
) -> int:
    """Write the children that are within the bound, and return how many they are."""
    count = list_children(context, parents, 0, count, workspace)
    i64(result)[layout.GENERATED] += count
    count = keep_within_bound(context, parents, count, workspace)
    write_nodes(context, parents, count, workspace, children, bound, result)
    return count


@inline
def block_size(top: int, bound: int) -> int:
    """Blocks shrink near the bound, where one node often reaches the goal and wastes the rest."""
    moves_left = bound - widen(i16(top + layout.NODE_DEPTH)[0])
    return max(_MIN_BLOCK, min(3 * (moves_left - _NEAR_BOUND), layout.BLOCK))
