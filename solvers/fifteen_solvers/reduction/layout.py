"""How Python and the placing kernel lay out the memory that they share."""

# A job, in 64-bit fields.
ROWS, COLUMNS, NEIGHBOURS, GROUP, GROUP_SIZE, WIDTH, NODE_SIZE = range(7)
CHILDREN, SEEN, SEEN_MASK, TALLY, GENERATED = range(7, 12)
# The kernel counts levels, and notes which node so far had the least work left on its group.
DEPTH, LEAST_WORK, BEST_DEPTH, BEST_NODE, JOB_FIELDS = range(12, 17)

# A node begins with 32-bit fields. DRIFT is the change in all tiles' Manhattan distance so far.
BLANK, CAME_FROM, DRIFT = range(3)
# Then, at these bytes and in 16 bits each: the group's cells, and the home of each cell's tile.
LARGEST_GROUP = 16
PLACES = 12
TILES = PLACES + 2 * LARGEST_GROUP

# A child that is not yet made, in 32-bit fields. LINK is 4 times its parent plus its direction.
SCORE, LINK, CHILD_DRIFT, SLOT = range(4)
CHILD_SIZE = 16

SCORE_RANGE = 256
FAR = 1 << 10
DONE = 1 << 24
"""Taken off the score of a child that has the whole group home."""
