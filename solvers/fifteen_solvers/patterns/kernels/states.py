"""The states of one group of tiles: how they are numbered, and how a move changes them.

A state is a cohort and an order. The cohort is the set of occupied cells with the free region that
holds the blank. The order is that of the group's tiles in those cells, read row by row.
"""

from fifteen_solvers.native.intrinsics import i32, i64, popcount, step, u8, u16, wide
from fifteen_solvers.patterns.kernels import layout as at


@step
def record_of(index: int, mask: int) -> int:
    low = i32(i64(index)[at.LOW_RANKS])[mask & ((1 << at.LOW_BITS) - 1)]
    high = i32(i64(index)[at.HIGH_RANKS])[mask >> at.LOW_BITS]
    return wide(i64(index)[at.RECORDS] + (low + high) * at.RECORD_BYTES)


@step
def cohort_of(index: int, mask: int, blank: int) -> int:
    record = record_of(index, mask)
    return wide(i32(record + at.FIRST_COHORT_BYTE)[0] + u8(record)[blank])


@step
def reorder_row(index: int, place: int, new_place: int) -> int:
    """The table that gives the new order when one tile passes others in reading order."""
    row = place * at.MOST_TILES + new_place
    return wide(i64(index)[at.REORDERS] + 2 * row * i64(index)[at.ROW_BITS])


@step
def advance(
    probe: int, word: int, flip: int, before_origin: int, before_target: int, origin: int
) -> tuple[int, int]:
    """The word after a move, its distance not yet changed, and the number of its bit."""
    mask = (word ^ flip) & 0xFFFFFFFF
    reorder = reorder_row(probe, popcount(word & before_origin), popcount(mask & before_target))
    order = wide(u16(reorder)[word >> at.ORDER_SHIFT & 0xFFFF])
    moved = word >> at.DISTANCE_SHIFT << at.DISTANCE_SHIFT | order << at.ORDER_SHIFT | mask
    return moved, cohort_of(probe, mask, origin) * i64(probe)[at.ROW_BITS] + order


@step
def bit_at(probe: int, number: int) -> int:
    return wide(i64(i64(probe)[at.BITS])[number >> 6] >> (number & 63) & 1)


@step
def is_uphill(word: int, bit: int) -> int:
    """1 or 0. Neighbours differ by exactly one move, so bit 1 of the distance tells which way."""
    return (word >> (at.DISTANCE_SHIFT + 1) ^ bit ^ 1) & 1


@step
def append_to_order(order: int, unused: int, tile: int) -> tuple[int, int]:
    """Rank an order one tile at a time. `unused` is the set of the tiles still to come."""
    return order * popcount(unused) + popcount(unused & ((1 << tile) - 1)), unused ^ (1 << tile)
