"""How Python and the beam's kernels lay out the memory that they share.

Boards have a border of walls: a row above, a row below, and one column between each row and the
next. Cells are numbered with the walls, and a tile is named by its home cell.
"""

MAX_SIDE = 20
"""The score has weights for the distances on a board up to this size."""
WALL_TILE = 0

# The context of one search, in 64-bit fields. STRIDE is the cells in a row, and SPAN all cells.
STRIDE, SPAN, BLANK_HOME, NODE_SIZE, WIDTH, SEEN_SHIFT = range(6)
# These depend on the metric. STEP_BITS is the room that a step takes in a trail.
IN_SLIDES, MOST_CHILDREN, STEP_BITS = range(6, 9)
# Addresses. COSTS and CLASSES have an entry for each tile in each cell, KEYS one for each tile, and
# REGIONS one for each cell.
WEIGHTS, COSTS, CLASSES, KEYS, REGIONS, PARENTS, NODES, CHOSEN = range(9, 17)
CHILDREN, SEEN, TALLIES, CHECKPOINT = range(17, 21)
# The node of this level with the least score.
BEST_SCORE, BEST_NODE, CONTEXT_FIELDS = range(21, 24)

# The hidden layer has so many units. It sees the board as 8x8 regions, which are single cells on a
# board up to that size. A row is a 16-bit number for each unit.
UNITS, REGIONS_ACROSS = 64, 8
ROW_SIZE, REGION_COUNT = 2 * UNITS, REGIONS_ACROSS**2
OUTPUT_SHIFT = 8

# A node begins with its trail, in 64 bits. The low half holds its steps since the last checkpoint,
# and the high half the number of its ancestor there.
TRAIL_BITS = 32
# Then come the blank's cell in 16 bits, the sum of its tiles' rows, a byte for each class by cell,
# a byte for each class by home, and the tile of each cell in 16 bits.
BLANK, SUMS, CLASS_VIEWS = 8, 16, 16 + ROW_SIZE

# A child has its hash in 64 bits, then these 32-bit fields. A link holds the number of the parent
# and the step, which is the cells that the blank goes after the first, times 4, plus its direction.
# The base is the part of the score that the next step builds on.
SCORE, LINK, BASE = 2, 3, 4
CHILD_SIZE = 24
PARENT_SHIFT = 8
ROOT_LINK = -1

GOAL_SCORE, WORST_SCORE = -(1 << 30), 1 << 30
# Each slice of a level has a tally, in 32-bit fields: a histogram of its children's scores, and
# then their range in CHILDREN.
BUCKETS = 2048
FIRST_CHILD, END_CHILD, TALLY_FIELDS = range(BUCKETS, BUCKETS + 3)

# A tile's class is its way home, up to REACH cells on each axis. The low four bits are its kind:
# its direction, and if that is straight, whether it is one step or more.
REACH = 4
BLANK_CLASS, WALL_CLASS = 13, 14

# The weights, in 16 bits each. Three tables make a view: the kinds in a 2x2 window, and the classes
# of two neighbours in a row and in a column. One view has tiles where they are, and one at home.
WINDOW, ACROSS, DOWN, VIEW_SIZE = range(0, 4 << 16, 1 << 16)
BY_CELL, BY_HOME = 0, VIEW_SIZE
# A tile's longer and shorter distance from home.
DISTANCE = 2 * VIEW_SIZE
# How far a tile's home is from the blank's, and the tile from its home.
ZONE, ZONE_DISTANCES = DISTANCE + MAX_SIDE * MAX_SIDE, 8
# The direction of the last move, which cannot be undone, and the kinds of the blank's neighbours.
LAST_MOVE = ZONE + 2 * MAX_SIDE * ZONE_DISTANCES
# The hidden layer has a row for each region of a tile's home and region of its cell. It has a row
# of biases and a row of output weights for each region of the blank.
TILE_ROWS = LAST_MOVE + (4 << 16)
BIASES = TILE_ROWS + REGION_COUNT**2 * UNITS
OUTPUTS = BIASES + REGION_COUNT * UNITS
WEIGHT_COUNT = OUTPUTS + REGION_COUNT * UNITS
