"""Beam search: breadth-first, keeping only the most promising nodes of each level."""

from array import array
from collections.abc import Callable
from functools import partial

from fifteen_solvers.optimal.ida.context import Root, SearchContext
from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.runtime.memory import address, allocate

_MAX_BYTES = 200_000_000


def max_width(context: SearchContext, room: int | None) -> int:
    """The widest beam that fits in so many bytes."""
    return max(
        1, min(_MAX_BYTES, _MAX_BYTES if room is None else room) // (4 * context.node_size + 88)
    )


def beam_search(
    context: SearchContext,
    root: Root,
    width: int,
    shorter_than: int | None,
    on_nodes: Callable[[int], None],
) -> list[int] | None:
    """A path to the goal, if the beam finds one. `on_nodes` is called with each level's nodes."""
    bound = min(context.partition_set.grid.longest_path, min(root.estimates) + 2 * layout.MAX_SLACK)
    if shorter_than is not None:
        bound = min(bound, shorter_than - 1)
    bound -= (bound - root.estimate) % 2
    if bound < root.estimate:
        return None
    size, slots = context.node_size, 1 << (8 * width + 4096).bit_length()
    level, children = allocate(width * size), allocate((3 * width + 4) * size)
    seen, scratch = bytearray(4 * slots), bytearray(layout.SCRATCH_SIZE)
    result = array("q", [0] * layout.RESULT_FIELDS)
    next_level = partial(context.kernels.beam_level, context.address, address(level))
    scores = allocate(8 * (3 * width + 4))
    rest = (
        address(children),
        address(scores),
        width,
        bound,
        address(seen),
        slots - 1,
        address(scratch),
    )
    level[:size], count = root.with_bound(bound), 1
    while count:
        count = next_level(count, *rest, address(result))
        context.check_tables()
        on_nodes(result[layout.GENERATED])
    found = result[layout.FOUND]
    return context.path_of(children, found - address(children)) if found else None
