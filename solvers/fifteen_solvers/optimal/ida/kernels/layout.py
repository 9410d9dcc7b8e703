"""The memory that Python and the kernels share. A `range` names a record's 64-bit fields."""

# A search's context. ALL_PARTITIONS has a byte of 1 for each partition. GROUPS lists the groups.
# A move needs STAGES lookups: SCHEDULE has a row for each stage, with a group for each tile.
CELLS, CHECKERBOARD, NEIGHBOURS, AUTOMATON, NODE_SIZE = range(5)
ALL_PARTITIONS, GROUPS, GROUP_COUNT, SCHEDULE, STAGES, CONTEXT_FIELDS = range(5, 11)
SCHEDULE_ROW = 32

# A group: the address of its lookup, the byte at which a node has its state, and a byte of 1 or 0
# for each partition. The size is padded to a power of two.
LOOKUP, WORD_OFFSET, IN_PARTITIONS = range(3)
GROUP_FIELDS = 4

# A search's result: the nodes that it generated, and the address of a goal node or 0.
GENERATED, FOUND, RESULT_FIELDS = range(3)

# A track is the memory of one of several searches that run together. It begins with a result. The
# search has HEIGHT nodes on its stack, or none once it has ended. It goes from BOUND to LAST_BOUND,
# and has had FAILED iterations. TAKEN is how many of its nodes are in the block at hand.
HEIGHT, BOUND, LAST_BOUND, FAILED, TAKEN = range(RESULT_FIELDS, RESULT_FIELDS + 5)
# FIRST_MOVES has a bit for each direction in which a solution has been found to begin. The search
# ends at the first solution, unless it WANTS_ALL of those directions.
FIRST_MOVES, WANTS_ALL, SIZES = range(TAKEN + 1, TAKEN + 4)
# From SIZES on come the nodes of each failed iteration. At these bytes are the first solution's
# node, and the root with the stack after it.
TRACK_GOAL, TRACK_ROOT = 1536, 2048
TRACKS, TRACK_SIZE = 24, 690_112
"""The size is far from a power of two, so that the tracks do not compete for cache lines."""

# A node is self-contained, so any machine can search any part of a stack. Its first word is the
# slacks. At these bytes follow the automaton's state, the depth, the blank's cell, the tiles, and
# the path at two bits a move. A word for each group's state ends it.
NODE_STATE, NODE_DEPTH, NODE_BLANK, NODE_TILES, NODE_PATH = 8, 12, 14, 15, 40
NODE_UNIT = 32
"""A node's size is a multiple of this, so that it is copied by whole vector registers."""

MAX_PARTITIONS = 8
"""A node has a byte for each partition's slack, which is (bound - g - h) / 2."""
SLACK_BIAS = 0x80
"""With this added, a slack's top bit clears once it is negative, so one test covers them all."""
MAX_SLACK = 0x7F

BLOCK = 128
"""This many nodes are expanded together, so that table reads overlap. They must fit in 64 KB."""
SCRATCH_SIZE = 1 << 18
"""Room for a block of the largest nodes, and for a row for each of their children."""
