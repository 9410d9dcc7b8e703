"""How Python and the kernels lay out the memory that they share.

Each `range` below names the fields of one kind of record, of 64 bits unless it says otherwise.
"""

MOST_CELLS = 25
MOST_TILES = 8
"""In one group, so that three bits name a tile."""

# A group's state is one word: the occupied cells, the tiles in those cells at three bits each, and
# the distance plus one, whose bit 1 is what the table holds for a neighbour that is farther off.
ORDER_SHIFT, DISTANCE_SHIFT = 25, 49
HALF_ORDER_BITS = 12

# A mask is ranked by its two halves. Its record is one word, to stay in the processor's cache: the
# number of its first cohort, then the region of each free cell. That is three bits a cell if they
# fit, or else two, with regions past the fourth counted as one, which can only lower a distance.
REGIONS_SHIFT = 20

# What all groups of one size share. ORDER_BITS and COHORT_BITS are counts padded to whole words.
LOW_BITS, LOW_RANKS, HIGH_RANKS, RECORDS, FIRST_RANKS, LAST_RANKS, COHORT_BITS = range(7)
REGION_BITS, ORDER_BITS, MASKS, MASK_COUNT, TILES, INDEX_FIELDS = range(7, 13)

# A probe is a table seen through a symmetry of the board. It begins with its index's fields.
BITS, MOVES, WORD_OFFSET, LANES = range(13, 17)
CELL_IMAGES, TILE_NUMBERS, HOME_STATE, HOME_CELL, PROBE_FIELDS = range(17, 22)

# A move as one symmetry sees it, in 32-bit fields: its two cells as a mask, the cells before each
# of the two, and the cell that the tile leaves.
FLIP, BEFORE_ORIGIN, BEFORE_TARGET, ORIGIN, MOVE_FIELDS = range(5)

# All that a search reads. SCHEDULE gives, for each stage and tile, the probe to look at.
CELLS, DARK, NEIGHBOURS, AUTOMATON, NODE_SIZE, PROBES, PROBE_COUNT, SCHEDULE, STAGES = range(9)
PLAN_FIELDS = 9
SCHEDULE_ROW = 32

# What a search hands back: the nodes that it generated, and the address of a goal node or 0.
GENERATED, FOUND, REPORT_FIELDS = range(3)

# A node is self-contained, so any slice of a stack is work that any machine can do. Its first word
# is the lanes. At these bytes follow the automaton's state, the depth, the blank's cell, the tiles,
# and the path at two bits a move. A word for each probe ends it.
NODE_STATE, NODE_DEPTH, NODE_BLANK, NODE_TILES, NODE_PATH = 8, 12, 14, 15, 40
NODE_UNIT = 32
"""A node's size is a multiple of this, so that it is copied by whole vector registers."""

LANE_COUNT = 8
"""A lane is a byte with one partition's slack: half the moves that the bound still has to spare."""
LANE_ZERO = 0x80
"""A lane's top bit goes out once its slack is negative, so one test covers all partitions."""
MOST_SLACK = 0x7F

BLOCK = 32
"""Nodes expanded together, so that their table reads overlap."""
SCRATCH_SIZE = 1 << 16
"""Room for a block of the largest nodes, and for the records of their children."""
