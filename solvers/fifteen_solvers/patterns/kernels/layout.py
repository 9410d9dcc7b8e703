"""How Python and the kernels lay out the memory that they share.

Each `range` below names the 64-bit fields of one kind of record.
"""

from typing import NamedTuple

MOST_TILES = 8
"""In one group. Their 40,320 orders still fit 16 bits."""

# A group's state is one word: the occupied cells, the rank of the tiles' order in those cells, and
# the distance plus one, whose bit 1 is what the table holds for a neighbour that is farther off.
ORDER_SHIFT, DISTANCE_SHIFT = 32, 48

# A mask is ranked by its two halves. Its record has the free region of each cell, a byte each, and
# then the number of its first cohort.
LOW_BITS, HIGH_BITS = 13, 12
RECORD_BYTES, REGION_COUNT_BYTE, FIRST_COHORT_BYTE = 32, 27, 28
OCCUPIED = 255

# What all groups of one size share. ROW_BITS is the orders of a cohort, padded to whole words.
LOW_RANKS, HIGH_RANKS, RECORDS, REORDERS, ROW_BITS, MASKS, MASK_COUNT, TILES, INDEX_FIELDS = range(
    9
)

# A probe is a table seen through a symmetry of the board. It begins with its index's fields.
(
    BITS,
    MOVES,
    WORD_OFFSET,
    CELL_IMAGES,
    TILE_NUMBERS,
    HOME_MASK,
    HOME_CELL,
    LANES,
) = range(INDEX_FIELDS, INDEX_FIELDS + 8)
MOST_LANE_WORDS = 4
PROBE_FIELDS = LANES + MOST_LANE_WORDS

# A move as one symmetry sees it, in 32-bit fields: its two cells as a mask, the cells before each
# of the two, and the cell that the tile leaves.
FLIP, BEFORE_ORIGIN, BEFORE_TARGET, ORIGIN, MOVE_FIELDS = range(5)

# All that a search reads. SCHEDULE gives, for each stage and tile, the probe to look at.
CELLS, NEIGHBOURS, AUTOMATON, PROBES, SCHEDULE, STAGES, DARK, PLAN_FIELDS = range(8)
SCHEDULE_ROW = 32

# What a search hands back: the nodes that it generated, and the address of a goal node or 0.
GENERATED, FOUND, REPORT_FIELDS = range(3)

BLOCK = 32
"""Nodes expanded together, so that their table reads overlap."""

LANE_ZERO = 0x80
"""A lane is a byte with one partition's slack. Its top bit goes out once the slack is negative."""
MOST_SLACK = 0x7F


class NodeLayout(NamedTuple):
    """A node is self-contained, so any slice of a stack is work that any machine can do.

    It holds the lanes, the automaton's state, the depth, the blank's cell, the tiles, the path at
    two bits a move, and a word for each probe. The properties are offsets in bytes.
    """

    lane_words: int
    tile_words: int
    path_words: int
    probes: int

    @property
    def state(self) -> int:
        return 8 * self.lane_words

    @property
    def depth(self) -> int:
        return self.state + 4

    @property
    def blank(self) -> int:
        return self.state + 6

    @property
    def tiles(self) -> int:
        return self.state + 8

    @property
    def path(self) -> int:
        return self.tiles + 8 * self.tile_words

    @property
    def words(self) -> int:
        return self.path + 8 * self.path_words

    @property
    def size(self) -> int:
        return self.words + 8 * self.probes

    @property
    def longest_path(self) -> int:
        return 32 * self.path_words

    @property
    def scratch_size(self) -> int:
        """Room for a block of parents, and for the records of their children."""
        return BLOCK * self.size + (4 * BLOCK + 1) * 8 * (16 + self.lane_words + self.probes)
