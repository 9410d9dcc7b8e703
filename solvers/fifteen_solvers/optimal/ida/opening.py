"""The short iterations that open a search. They are all that most small boards need."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from fifteen_solvers.optimal.ida.context import Root, SearchContext
from fifteen_solvers.optimal.ida.duplicate_pruning import START_EACH
from fifteen_solvers.optimal.ida.iteration import workspace
from fifteen_solvers.optimal.ida.kernels import layout

_FIELDS = struct.Struct(f"{layout.SIZES}q")


class Task(NamedTuple):
    root: Root
    bound: int
    last_bound: int


class Opening(NamedTuple):
    context: SearchContext
    failed: list[int]
    """The nodes of each iteration that found no solution."""
    nodes: int
    path: list[int] | None
    best_directions: Sequence[int] = ()
    """With a path, and if they were asked for, all the directions that begin one as short."""


def open_searches(
    context: SearchContext, tasks: Sequence[Task], best_moves: bool = False
) -> list[Opening]:
    """The openings of the first tasks: at least one, and as many as take some 50 ms."""
    memory, (tracks_at, scratch_at, _) = workspace.stack, workspace.addresses
    tracks = range(0, layout.TRACKS * layout.TRACK_SIZE, layout.TRACK_SIZE)[: len(tasks)]
    for track, (root, bound, last_bound) in zip(tracks, tasks, strict=False):
        is_wanted = 0 < root.estimate <= bound <= last_bound
        _FIELDS.pack_into(memory, track, 0, 0, is_wanted, bound, last_bound, 0, 0, 0, best_moves)
        if is_wanted:
            node = (root.starting_at(START_EACH) if best_moves else root).with_bound(bound)
            start = track + layout.TRACK_ROOT
            memory[start : start + 2 * len(node)] = 2 * node
    count = context.kernels.first_iterations(context.address, tracks_at, len(tracks), scratch_at)
    context.check_tables()
    return [_opening_at(context, track) for track in tracks[:count]]


def _opening_at(context: SearchContext, track: int) -> Opening:
    memory = workspace.stack
    fields = _FIELDS.unpack_from(memory, track)
    failed = list(struct.unpack_from(f"{fields[layout.FAILED]}q", memory, track + _FIELDS.size))
    nodes, found = sum(failed) + fields[layout.GENERATED], fields[layout.FIRST_MOVES]
    path = context.path_of(memory, track + layout.TRACK_GOAL) if found else None
    best = [way for way in range(4) if found >> way & 1] if fields[layout.WANTS_ALL] else ()
    return Opening(context, failed, nodes, path, best)
