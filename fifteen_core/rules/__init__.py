"""The rules of the puzzle. Read `move`, `board`, `parity`, `puzzle` and `game`, in that order.

The rest can wait: `validation` words the errors, `history` is a tuple that is quick to extend, and
`labels` and `arrangements` serve tiles that are not just numbers.
"""
