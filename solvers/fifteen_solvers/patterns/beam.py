"""Beam search: breadth-first, keeping only the most promising nodes of each level."""

from array import array
from collections.abc import Callable

from fifteen_solvers.native import address
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.machine import allocate
from fifteen_solvers.patterns.plan import Plan, Root

_MEMORY = 200_000_000


def widest(plan: Plan, memory_limit: int | None) -> int:
    room = _MEMORY if memory_limit is None else min(_MEMORY, memory_limit - plan.catalogue.size)
    return max(1, room // (4 * plan.node.size + 64))


def beam(
    plan: Plan, root: Root, width: int, shorter_than: int | None, count: Callable[[int], None]
) -> list[int] | None:
    """A path to the goal, if the beam finds one. `count` hears of each level's nodes."""
    node = plan.node
    bound = min(node.longest_path, min(root.sums) + 2 * at.MOST_SLACK)
    if shorter_than is not None:
        bound = min(bound, shorter_than - 1)
    bound -= (bound - root.estimate) % 2
    if bound < root.estimate:
        return None
    slots = 1 << (8 * width + 4096).bit_length()
    level, children = allocate(width * node.size), allocate((3 * width + 4) * node.size)
    seen, scratch = bytearray(4 * slots), bytearray(node.scratch_size)
    tally = bytearray(4 * (8 * node.lane_words * at.MOST_SLACK + 1))
    report = array("q", [0] * at.REPORT_FIELDS)
    first = plan.address, address(level)
    rest = address(children), width, bound, address(seen), slots - 1
    rest_too = address(tally), address(scratch), address(report)
    level[: node.size], alive = root.under(bound), 1
    while alive:
        alive = plan.beam_level(*first, alive, *rest, *rest_too)
        count(report[at.GENERATED])
    if not report[at.FOUND]:
        return None
    offset = report[at.FOUND] - address(children)
    return plan.path_of(children[offset : offset + node.size])
