"""Iterations of IDA*. A long one runs in slices that any thread or machine can take."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from fifteen_core import Control, sharing
from fifteen_solvers.optimal.ida.context import Root, SearchContext, load_context
from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.optimal.pdb.partition_set import PartitionSet
from fifteen_solvers.runtime.damage import retry_on_damage
from fifteen_solvers.runtime.memory import address, allocate

if TYPE_CHECKING:
    from concurrent.futures import Future

# A local slice has nodes for some 10 ms. A remote one must take far longer than sending it does.
_LOCAL_SLICE, _REMOTE_SLICE = 300_000, 8_000_000
_POLL = 0.05


class SliceResult(NamedTuple):
    generated: int
    path: list[int] | None
    stack: bytes
    """The nodes that remain to be searched."""


class _Workspace(threading.local):
    """Each thread gets its own. The stack holds the deepest search of the largest nodes."""

    def __init__(self) -> None:
        self.stack, self.scratch = allocate(1 << 24), allocate(layout.SCRATCH_SIZE)
        self.result = array("q", [0] * layout.RESULT_FIELDS)
        self.addresses = address(self.stack), address(self.scratch), address(self.result)


workspace = _Workspace()


def _search_slice(context: SearchContext, stack: bytes, bound: int, budget: int) -> SliceResult:
    size, memory = context.node_size, workspace.stack
    stack_at, scratch_at, result_at = workspace.addresses
    memory[: len(stack)] = stack
    height, room = len(stack) // size, len(memory) // size
    height = context.kernels.depth_first(
        context.address, stack_at, height, room, bound, budget, scratch_at, result_at
    )
    context.check_tables()
    generated, found = workspace.result
    if found:
        return SliceResult(generated, context.path_of(memory, found - stack_at), b"")
    return SliceResult(generated, None, memory[: height * size])


def search_slice(
    partition_set: PartitionSet, stack: bytes, bound: int, budget: int, control: Control
) -> SliceResult:
    """Search below these nodes for a while. A worker's first slice loads or builds its tables.

    A worker whose own tables are damaged replaces them and repeats only this slice.
    """
    return retry_on_damage(_load_and_search, partition_set, stack, bound, budget, control)


def _load_and_search(
    partition_set: PartitionSet, stack: bytes, bound: int, budget: int, control: Control
) -> SliceResult:
    context, nodes, path = load_context(partition_set, control), 0, None
    context.check_tables()
    while stack and nodes < budget and not control.cancelled:
        generated, path, stack = _search_slice(context, stack, bound, _LOCAL_SLICE)
        nodes += generated
    return SliceResult(nodes, path, stack)


def count_nodes(
    context: SearchContext, root: Root, bound: int, limit: float, on_nodes: Callable[[int], None]
) -> int:
    """The size of an iteration that is known to fail, counted no further than `limit`."""
    stack, nodes = root.with_bound(bound) if root.estimate <= bound else b"", 0
    while stack and nodes <= limit:
        budget = int(min(limit - nodes + 1, _LOCAL_SLICE))
        generated, _, stack = _search_slice(context, stack, bound, budget)
        nodes += generated
        on_nodes(generated)
    return nodes


def iterate(
    context: SearchContext,
    root: Root,
    bound: int,
    control: Control,
    on_nodes: Callable[[int], None],
) -> list[int] | None:
    """A path of at most `bound` moves, if there is one. `on_nodes` gets each slice's nodes."""
    alone = control.executor is None and control.jobs <= 1
    stack, unshared_slices = root.with_bound(bound), 1 if control.executor is None else 10
    # An iteration that ends within its first slices is not worth sharing.
    while stack and (alone or unshared_slices):
        generated, path, stack = _search_slice(context, stack, bound, _LOCAL_SLICE)
        unshared_slices -= 1
        on_nodes(generated)
        if path is not None:
            return path
    return _iterate_in_parallel(context, stack, bound, control, on_nodes) if stack else None


def _iterate_in_parallel(
    context: SearchContext,
    stack: bytes,
    bound: int,
    control: Control,
    on_nodes: Callable[[int], None],
) -> list[int] | None:
    from concurrent.futures import FIRST_COMPLETED, wait

    budget = _LOCAL_SLICE if control.executor is None else _REMOTE_SLICE
    stacks = [stack]
    running: set[Future[SliceResult]] = set()
    with sharing(control) as submit:
        while stacks or running:
            # There are twice as many tasks as workers, so that none waits for this loop.
            wanted = max(1, (2 * control.jobs - len(running)) // max(1, len(stacks)))
            for part in (
                part
                for whole in stacks
                for part in _split_round_robin(whole, context.node_size, wanted)
            ):
                running.add(submit(search_slice, context.partition_set, part, bound, budget))
            done, running = wait(running, _POLL, FIRST_COMPLETED)
            # This comes first, since a cancelled task's own error would lack the proven bound.
            control.check()
            slices = [task.result() for task in done]
            on_nodes(sum(outcome.generated for outcome in slices))
            for outcome in slices:
                if outcome.path is not None:
                    return outcome.path
            stacks = [outcome.stack for outcome in slices if outcome.stack]
    return None


def _split_round_robin(stack: bytes, size: int, parts: int) -> list[bytes]:
    """Split a stack so that each part gets both big subtrees and small ones."""
    if parts == 1:
        return [stack]
    nodes = [stack[start : start + size] for start in range(0, len(stack), size)]
    return [b"".join(nodes[first::parts]) for first in range(min(parts, len(nodes)))]
