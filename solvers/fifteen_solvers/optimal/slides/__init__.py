"""Solving in the metric of slides, where tiles of one line that move together count as one.

A slide along a row changes neither the blank's row nor the order of the tiles when read by rows.
Those two make a row state, and likewise for columns, so a solution is a path that takes the two
kinds in turn. Solutions that end along a column are searched on the transposed board.
"""

MAX_CELLS = 16
"""Tables, and so proofs, are for boards of up to this many cells."""
