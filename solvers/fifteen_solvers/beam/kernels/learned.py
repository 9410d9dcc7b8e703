"""One level of a beam search over whole boards: `expand` on any number of threads, then `choose`.

It serves both metrics. A step is one move or, in slides, a move of any tiles of a line at once.
A node's hash is the sum of each tile's key times its cell less its home, so the goal's is 0.
"""

from numba import int8

from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.kernels.network import replace_row
from fifteen_solvers.beam.kernels.score import (
    around_cell,
    blank_of,
    row_of,
    score_of_move,
    tables_of,
    tabulate,
    tiles_of,
)
from fifteen_solvers.runtime.intrinsics import (
    copy,
    i16,
    i32,
    i64,
    inline,
    prefetch,
    trailing_zeros,
    u8,
    widen,
    wrapping_add,
    wrapping_mul,
)
from fifteen_solvers.runtime.machine_code import Kernel

_BUCKET_SHIFT, _BUCKETS_BELOW_BEST = 3, 1024
_NODES_AHEAD, _SLOTS_AHEAD, _CACHE_LINE = 4, 16, 64
_STEP_MASK = (1 << layout.PARENT_SHIFT) - 1


def beam_kernels() -> tuple[Kernel, Kernel, Kernel]:
    return tabulate, choose, expand


@inline
def _offset(stride: int, direction: int) -> int:
    """What a move in this direction adds to the blank's cell. A byte each avoids a branch."""
    offsets = -stride & 0xFF | 0xFF << 8 | 1 << 16 | stride << 24
    return widen(int8(offsets >> 8 * direction))


@inline
def _bucket(score: int, best_parent: int) -> int:
    bucket = (score - best_parent >> _BUCKET_SHIFT) + _BUCKETS_BELOW_BEST
    return max(0, min(bucket, layout.BUCKETS - 1))


@inline
def _node(context: int, number: int) -> int:
    return widen(i64(context)[layout.NODES] + number * i64(context)[layout.NODE_SIZE])


@inline
def _child(context: int, field: int, number: int) -> int:
    return widen(i64(context)[field] + number * layout.CHILD_SIZE)


@inline
def _link(context: int, number: int) -> int:
    return widen(i32(_child(context, layout.CHOSEN, number))[layout.LINK])


@inline
def _parent(context: int, number: int) -> int:
    parent = _link(context, number) >> layout.PARENT_SHIFT
    return widen(i64(context)[layout.PARENTS] + parent * i64(context)[layout.NODE_SIZE])


@inline
def _move(context: int, source: int, node: int, direction: int) -> None:
    """Move a tile in `node`. Its board is read from `source`, which holds the same one."""
    fields, blank = i64(context), blank_of(source)
    origin, span = blank + _offset(fields[layout.STRIDE], direction), fields[layout.SPAN]
    tiles, classes = i16(tiles_of(context, node)), u8(node + layout.CLASS_VIEWS)
    tile = widen(i16(tiles_of(context, source))[origin])
    old, new = row_of(tables_of(context), tile, origin), row_of(tables_of(context), tile, blank)
    replace_row(node + layout.SUMS, source + layout.SUMS, old, new)
    tiles[blank], tiles[origin] = tile, fields[layout.BLANK_HOME]
    classes[blank] = classes[span + tile] = u8(fields[layout.CLASSES])[tile * span + blank]
    classes[origin], i16(node + layout.BLANK)[0] = layout.BLANK_CLASS, origin


@inline
def _make(context: int, number: int) -> None:
    fields, node, parent = i64(context), _node(context, number), _parent(context, number)
    step, trail = _link(context, number) & _STEP_MASK, i64(parent)[0]
    copy(node, parent, fields[layout.NODE_SIZE])
    _move(context, parent, node, step & 3)
    for _ in range(step >> 2):
        _move(context, node, node, step & 3)
    steps = (trail << fields[layout.STEP_BITS] | step) & (1 << layout.TRAIL_BITS) - 1
    trail = trail >> layout.TRAIL_BITS << layout.TRAIL_BITS | steps
    if fields[layout.CHECKPOINT]:
        i64(fields[layout.CHECKPOINT])[number], trail = trail, number << layout.TRAIL_BITS
    i64(node)[0] = trail


@inline
def _sum_rows(context: int, node: int) -> None:
    """Fill in the root's sums, as if each tile had moved from its home, whose row is zeros."""
    tables, sums = tables_of(context), node + layout.SUMS
    for cell in range(i64(context)[layout.SPAN]):
        tile = widen(i16(tiles_of(context, node))[cell])
        if tile != layout.WALL_TILE and cell != blank_of(node):
            replace_row(sums, sums, row_of(tables, tile, tile), row_of(tables, tile, cell))


@inline
def _open_directions(context: int, node: int, link: int, in_slides: int) -> int:
    """A bit for each. Direction 3 - d undoes d, and a slide must also turn a corner."""
    directions, around = 0, i16(tiles_of(context, node) + 2 * blank_of(node))
    for direction in range(4):
        directions |= (
            around[_offset(i64(context)[layout.STRIDE], direction)] != layout.WALL_TILE
        ) << direction
    if link != layout.ROOT_LINK:
        directions &= ~(8 >> (link & 3) | in_slides << (link & 3))
    return directions


@inline
def _list_children(context: int, number: int, child: int, in_slides: int) -> int:
    """Write a node's children from this address on, and return where they end."""
    fields, node = i64(context), _node(context, number)
    chosen, tiles = _child(context, layout.CHOSEN, number), i16(tiles_of(context, node))
    directions = _open_directions(context, node, i32(chosen)[layout.LINK], in_slides)
    tables, first_blank = tables_of(context), blank_of(node)
    stride = fields[layout.STRIDE]
    first_around = around_cell(node, first_blank, stride)
    while directions:
        direction = trailing_zeros(directions)
        directions &= directions - 1
        key, base = i64(chosen)[0], widen(i32(chosen)[layout.BASE])
        offset, blank, around, further = _offset(stride, direction), first_blank, first_around, 0
        while True:
            origin = blank + offset
            tile = widen(tiles[origin])
            key = wrapping_add(key, wrapping_mul(-offset, i64(fields[layout.KEYS])[tile]))
            change, rest = score_of_move(tables, node, around, tile, blank, origin, direction)
            base += change
            score = base + rest if key else layout.GOAL_SCORE
            i64(child)[0], i32(child)[layout.SCORE], i32(child)[layout.BASE] = key, score, base
            i32(child)[layout.LINK] = number << layout.PARENT_SHIFT | further << 2 | direction
            child += layout.CHILD_SIZE
            if not in_slides or tiles[origin + offset] == layout.WALL_TILE:
                break
            # A longer slide is scored from the board that the shorter one leaves.
            _move(context, node, node, direction)
            blank, around, further = origin, around_cell(node, origin, stride), further + 1
        for _ in range(further):
            _move(context, node, node, 3 - direction)
    return child


@inline
def _tally(context: int, slice_number: int) -> int:
    return widen(i64(context)[layout.TALLIES] + 4 * layout.TALLY_FIELDS * slice_number)


def expand(context: int, slice_number: int, first: int, end: int) -> int:
    """Make a slice of the chosen nodes, and list their children."""
    fields, tally = i64(context), _tally(context, slice_number)
    for bucket in range(layout.BUCKETS):
        i32(tally)[bucket] = 0
    i32(tally)[layout.FIRST_CHILD] = first * fields[layout.MOST_CHILDREN]
    child = _child(context, layout.CHILDREN, i32(tally)[layout.FIRST_CHILD])
    # Nodes are scored one turn after they are made, by when the copy can be read without a wait.
    for number in range(first, end + 1):
        if number + _NODES_AHEAD < end:
            ahead = number + _NODES_AHEAD
            for offset in range(0, fields[layout.NODE_SIZE] + _CACHE_LINE - 1, _CACHE_LINE):
                prefetch(_parent(context, ahead) + offset)
                prefetch(_node(context, ahead) + offset)
        if number < end and _link(context, number) != layout.ROOT_LINK:
            _make(context, number)
        elif number < end:
            _sum_rows(context, _node(context, number))
        # With the metric as a constant, the compiler drops what only slides need.
        if number > first and fields[layout.IN_SLIDES]:
            child = _list_children(context, number - 1, child, 1)
        elif number > first:
            child = _list_children(context, number - 1, child, 0)
    i32(tally)[layout.END_CHILD] = (child - fields[layout.CHILDREN]) // layout.CHILD_SIZE
    # This is quicker in a loop of its own than while the children are scored.
    best = fields[layout.BEST_SCORE]
    for listed in range(i32(tally)[layout.FIRST_CHILD], i32(tally)[layout.END_CHILD]):
        score = i32(_child(context, layout.CHILDREN, listed))[layout.SCORE]
        i32(tally)[_bucket(score, best)] += 1
    return 0


@inline
def _cutoff(context: int, slices: int) -> tuple[int, int]:
    """The bucket in which the beam fills up, and the room that is left for it."""
    counts, room = i32(_tally(context, 0)), i64(context)[layout.WIDTH]
    for other in range(1, slices):
        for bucket in range(layout.BUCKETS):
            counts[bucket] += i32(_tally(context, other))[bucket]
    bucket = 0
    while bucket < layout.BUCKETS - 1 and counts[bucket] < room:
        room -= counts[bucket]
        bucket += 1
    return bucket, room


@inline
def _copy_child(target: int, source: int) -> None:
    """The two may be the same, which `copy` does not allow."""
    new, old = i64(target), i64(source)
    new[0], new[1], new[2] = old[0], old[1], old[2]


@inline
def _list_best(context: int, slices: int) -> int:
    """List the best children. It writes every child and counts only some, to avoid branches."""
    cutoff, room = _cutoff(context, slices)
    children, chosen = i64(context)[layout.CHILDREN], i64(context)[layout.CHOSEN]
    listed, best_parent = 0, i64(context)[layout.BEST_SCORE]
    for slice_number in range(slices):
        tally = i32(_tally(context, slice_number))
        for number in range(tally[layout.FIRST_CHILD], tally[layout.END_CHILD]):
            child = children + number * layout.CHILD_SIZE
            bucket = _bucket(i32(child)[layout.SCORE], best_parent)
            _copy_child(chosen + listed * layout.CHILD_SIZE, child)
            room -= bucket == cutoff
            listed += (bucket < cutoff) | (bucket == cutoff) & (room >= 0)
    return listed


def choose(context: int, slices: int) -> int:
    """Choose the best of the listed children, less those seen lately. Returns how many."""
    fields, listed = i64(context), _list_best(context, slices)
    first, seen, shift = fields[layout.CHOSEN], fields[layout.SEEN], fields[layout.SEEN_SHIFT]
    mask, kept, best, best_node = (1 << 64 - shift) - 1, 0, layout.WORST_SCORE, 0
    for number in range(listed):
        ahead = first + min(number + _SLOTS_AHEAD, listed) * layout.CHILD_SIZE
        prefetch(seen + 4 * (i64(ahead)[0] >> shift & mask))
        child = first + number * layout.CHILD_SIZE
        key, score = i64(child)[0], i32(child)[layout.SCORE]
        # The low bits tell hashes apart within a slot. They are never 0, as an empty slot is.
        slot, mark = i32(seen + 4 * (key >> shift & mask)), key & 0x3FFFFFFF | 0x40000000
        is_new, slot[0] = slot[0] != mark, mark
        if score < best and is_new:
            best, best_node = score, kept
        _copy_child(first + kept * layout.CHILD_SIZE, child)
        kept += is_new
    fields[layout.BEST_SCORE], fields[layout.BEST_NODE] = best, best_node
    return kept
