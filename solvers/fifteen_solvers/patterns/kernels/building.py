"""Kernels that number a group's states and fill its table."""

from fifteen_solvers.native import Kernel
from fifteen_solvers.native.intrinsics import (
    i8,
    i32,
    i64,
    popcount,
    step,
    trailing_zeros,
    u8,
    u16,
    wide,
)
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.kernels.states import (
    append_to_order,
    cohort_of,
    record_of,
    reorder_row,
)


def builder() -> tuple[Kernel, ...]:
    return number_cohorts, list_reorders, grow


@step
def _region_around(cell: int, free: int, neighbours: int) -> int:
    region = waiting = 1 << cell
    while waiting:
        cell = trailing_zeros(waiting)
        waiting &= waiting - 1
        for direction in range(4):
            other = i8(neighbours)[4 * cell + direction]
            if other >= 0 and (free & ~region) >> other & 1:
                region |= 1 << other
                waiting |= 1 << other
    return region


def number_cohorts(index: int, cells: int, neighbours: int) -> int:
    """Fill in an index's masks, ranks and records. Returns the number of cohorts."""
    fields = i64(index)
    mask, cohorts, high, first_of_high = (1 << fields[at.TILES]) - 1, 0, 0, 0
    for rank in range(fields[at.MASK_COUNT]):
        # Masks come in rising order, so a low half has the same place under every high half.
        if mask >> at.LOW_BITS != high:
            high, first_of_high = mask >> at.LOW_BITS, rank
        i32(fields[at.HIGH_RANKS])[high] = first_of_high
        i32(fields[at.LOW_RANKS])[mask & ((1 << at.LOW_BITS) - 1)] = rank - first_of_high
        i32(fields[at.MASKS])[rank] = mask
        record = record_of(index, mask)
        for cell in range(cells):
            u8(record)[cell] = at.OCCUPIED
        free, regions = ((1 << cells) - 1) ^ mask, 0
        while free:
            region = _region_around(trailing_zeros(free), free, neighbours)
            free ^= region
            while region:
                u8(record)[trailing_zeros(region)] = regions
                region &= region - 1
            regions += 1
        u8(record)[at.REGION_COUNT_BYTE] = regions
        i32(record + at.FIRST_COHORT_BYTE)[0] = cohorts
        cohorts += regions
        # Gosper's step to the next number with as many ones.
        carried = mask + (mask & -mask)
        mask = carried | (mask ^ carried) >> (2 + trailing_zeros(mask))
    return cohorts


def list_reorders(index: int, orders: int, count: int, place: int, new_place: int) -> int:
    """Fill in one reorder row. `orders` lists every order by rank, at a byte a tile."""
    tiles, row = i64(index)[at.TILES], reorder_row(index, place, new_place)
    for rank in range(count):
        order, unused = 0, (1 << tiles) - 1
        for position in range(tiles):
            source = position - (position > new_place)
            source = place if position == new_place else source + (source >= place)
            order, unused = append_to_order(order, unused, wide(u8(orders)[rank * tiles + source]))
        u16(row)[rank] = order
    return 0


@step
def _pull(row: int, source: int, words: int, index: int, place: int, new_place: int) -> None:
    if place == new_place:
        for word in range(words):
            i64(row)[word] |= i64(source)[word]
        return
    reorder = reorder_row(index, place, new_place)
    for word in range(words):
        orders = i64(source)[word]
        while orders:
            order = wide(u16(reorder)[64 * word + trailing_zeros(orders)])
            i64(row)[order >> 6] |= 1 << (order & 63)
            orders &= orders - 1


@step
def _keep_new(row: int, seen: int, bits: int, words: int, depth: int) -> int:
    count, bit = 0, -(depth >> 1 & 1)
    for word in range(words):
        new = i64(row)[word] & ~i64(seen)[word]
        i64(row)[word] = new
        i64(seen)[word] |= new
        i64(bits)[word] |= new & bit
        count += popcount(new)
    return count


def grow(
    index: int,
    neighbours: int,
    dark: int,
    home: int,
    front: int,
    seen: int,
    bits: int,
    live: int,
    depth: int,
    first_rank: int,
    end_rank: int,
) -> int:
    """Take some masks one breadth-first level further. Returns how many states are new.

    Each cohort has a row of bits, one for each order, and pulls from its neighbours' rows, so
    threads never write to the same row. A move changes the parity of the tiles on `dark` cells, so
    levels alternate between two halves of the cohorts, and one `front` holds both old and new.
    """
    words, found = i64(index)[at.ROW_BITS] >> 6, 0
    for rank in range(first_rank, end_rank):
        mask = wide(i32(i64(index)[at.MASKS])[rank])
        if (popcount((mask ^ home) & dark) ^ depth) & 1:
            continue
        record = record_of(index, mask)
        for region in range(wide(u8(record)[at.REGION_COUNT_BYTE])):
            cohort = i32(record + at.FIRST_COHORT_BYTE)[0] + region
            offset, pulled, targets = 8 * words * cohort, False, mask
            while targets:
                target = trailing_zeros(targets)
                targets &= targets - 1
                for direction in range(4):
                    origin = wide(i8(neighbours)[4 * target + direction])
                    if origin < 0 or u8(record)[origin] != region:
                        continue
                    before = mask ^ (1 << target) ^ (1 << origin)
                    source = cohort_of(index, before, target)
                    # The row's older level is left in place: `seen` removes it again.
                    if u8(live)[source]:
                        place = popcount(before & ((1 << origin) - 1))
                        new_place = popcount(mask & ((1 << target) - 1))
                        source_row = front + 8 * words * source
                        _pull(front + offset, source_row, words, index, place, new_place)
                        pulled = True
            new = (
                _keep_new(front + offset, seen + offset, bits + offset, words, depth)
                if pulled
                else 0
            )
            u8(live)[cohort] = new > 0
            found += new
    return found
