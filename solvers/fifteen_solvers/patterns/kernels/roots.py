"""Sets up the node that a search starts from."""

from collections.abc import Callable

from fifteen_solvers.native.intrinsics import i8, i64, popcount, step, trailing_zeros, u8, wide
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.kernels.states import (
    advance,
    append_to_order,
    bit_at,
    cohort_of,
    is_uphill,
    record_of,
)

_ONE_MOVE = 1 << at.DISTANCE_SHIFT
_FARTHEST = 256
"""Above any group's distance, and a multiple of 4, so that adding it keeps bits 0 and 1."""


@step
def _state_of(probe: int, tiles: int, cells: int) -> int:
    """The group's cells and order, as the probe's symmetry shows them."""
    images, numbers = u8(i64(probe)[at.CELL_IMAGES]), i8(i64(probe)[at.TILE_NUMBERS])
    mask = 0
    for cell in range(cells):
        mask |= wide(numbers[u8(tiles)[cell]] >= 0) << wide(images[cell])
    in_reading_order = 0
    for cell in range(cells):
        number = wide(numbers[u8(tiles)[cell]])
        place = popcount(mask & ((1 << wide(images[cell])) - 1))
        in_reading_order |= max(number, 0) << 4 * place
    order, unused = 0, (1 << i64(probe)[at.TILES]) - 1
    while unused:
        order, unused = append_to_order(order, unused, in_reading_order & 15)
        in_reading_order >>= 4
    return order << at.ORDER_SHIFT | mask


@step
def _step_down(probe: int, word: int, blank: int, neighbours: int) -> tuple[int, int]:
    """A neighbouring state that is nearer the goal and its blank's cell, or a cell of -1."""
    origins = word & 0xFFFFFFFF
    regions = u8(record_of(probe, origins))
    while origins:
        origin = trailing_zeros(origins)
        origins &= origins - 1
        for direction in range(4):
            target = wide(i8(neighbours)[4 * origin + direction])
            if target >= 0 and regions[target] == regions[blank]:
                leaves, enters = 1 << origin, 1 << target
                moved, bit = advance(probe, word, leaves | enters, leaves - 1, enters - 1, origin)
                if not is_uphill(word, bit_at(probe, bit)):
                    return moved - _ONE_MOVE, origin
    return word, -1


@step
def _distance(probe: int, state: int, blank: int, neighbours: int, dark: int) -> int:
    """The table holds one bit of a distance. The rest comes from counting steps downhill."""
    mask, order = state & 0xFFFFFFFF, state >> at.ORDER_SHIFT
    bit = bit_at(probe, cohort_of(probe, mask, blank) * i64(probe)[at.ROW_BITS] + order)
    parity = popcount((mask ^ i64(probe)[at.HOME_MASK]) & dark) & 1
    word = state + (_FARTHEST + 2 * bit + parity + 1) * _ONE_MOVE
    goal = cohort_of(probe, i64(probe)[at.HOME_MASK], i64(probe)[at.HOME_CELL])
    for distance in range(_FARTHEST):
        if word & (_ONE_MOVE - 1) == i64(probe)[at.HOME_MASK]:
            if cohort_of(probe, i64(probe)[at.HOME_MASK], blank) == goal:
                return distance
        word, blank = _step_down(probe, word, blank, neighbours)
        if blank < 0:
            break
    return -1


def measurer(node_layout: at.NodeLayout) -> Callable[[int, int, int], int]:
    lanes, probes = 8 * node_layout.lane_words, node_layout.probes
    blank_at, tiles_at, words_at = node_layout.blank, node_layout.tiles, node_layout.words

    def measure(plan: int, node: int, sums: int) -> int:
        """From a node's tiles and blank, fill in its words, and each partition's estimate in `sums`.

        Returns the highest estimate, or -1 if a table is damaged.
        """
        fields = i64(plan)
        for lane in range(lanes):
            i64(sums)[lane] = 0
        highest = 0
        for number in range(probes):
            probe = fields[at.PROBES] + 8 * at.PROBE_FIELDS * number
            state = _state_of(probe, node + tiles_at, fields[at.CELLS])
            blank = wide(u8(i64(probe)[at.CELL_IMAGES])[u8(node)[blank_at]])
            distance = _distance(probe, state, blank, fields[at.NEIGHBOURS], fields[at.DARK])
            if distance < 0:
                return -1
            i64(node + words_at)[number] = state + (distance + 1) * _ONE_MOVE
            for lane in range(lanes):
                i64(sums)[lane] += distance * u8(probe + 8 * at.LANES)[lane]
                highest = max(highest, i64(sums)[lane])
        return highest

    return measure
