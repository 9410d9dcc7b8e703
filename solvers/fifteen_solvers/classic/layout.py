"""The memory that the kernel and its driver share. Fields are indexes of 64-bit words."""

MANHATTAN, LINEAR_CONFLICT, WALKING_DISTANCE = range(3)

# What the kernel returns.
PAUSED, EXHAUSTED, FOUND = range(3)

# The blank's moves, in the order that Korf tried them. Opposites add up to DOWN.
UP, LEFT, RIGHT, DOWN = range(4)

# The search as a whole.
DEPTH, NODES, BOUND, NEXT_BOUND, WIDTH, HEIGHT = range(6)

# One frame for each board on the path. MOVE led to it, and took memo[SLOT] from the value SAVED.
BLANK, UNTRIED, ESTIMATE, MOVE, SLOT, SAVED = range(6)
FRAME_WORDS = 6

# One record for each cell and for the tile of the same number. LINE and HOME have a word for each
# axis: the row, then the column. LEGAL has a bit for each move that the blank can make from here.
LINE, HOME, LEGAL = 0, 2, 4
RECORD_WORDS = 8

# Walking distance links have 16 bits: the census that a move leads to, then whether it is farther.
# Each census has one for each way along the axis and each home line.
HOMES = 4
LINKS_PER_CENSUS = 2 * HOMES

UNBOUNDED = 1 << 62
