"""The search kernels, compiled for one layout of nodes."""

from collections.abc import Callable

from fifteen_solvers.native import Kernel
from fifteen_solvers.native.intrinsics import copy, i16, i32, i64, step, u8, wide
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.kernels.expansion import Expand, expander
from fifteen_solvers.patterns.kernels.roots import measurer

_MIXER = 0x2545F4914F6CDD1D


def searcher(*constants: int) -> tuple[Kernel, ...]:
    node = at.NodeLayout(*constants)
    expand = expander(node)
    return measurer(node), _depth_first(node, expand), _beam(node, expand)


def _goal_finder(node: at.NodeLayout) -> Callable[[int, int, int], int]:
    size, depth_at = node.size, node.depth

    @step
    def find_goal(nodes: int, count: int, bound: int) -> int:
        """The first node whose estimate is zero, which its depth and any one lane show, or 0."""
        for candidate in range(nodes, nodes + count * size, size):
            slack = wide(u8(candidate)[0]) - at.LANE_ZERO
            if i16(candidate + depth_at)[0] + 2 * slack == bound:
                return candidate
        return 0

    return find_goal


def _depth_first(node: at.NodeLayout, expand: Expand) -> Kernel:
    size, find_goal = node.size, _goal_finder(node)

    def descend(
        plan: int,
        stack: int,
        height: int,
        room: int,
        bound: int,
        budget: int,
        scratch: int,
        report: int,
    ) -> int:
        """Work off a stack of nodes until the goal, or the end of budget or room. Returns its height."""
        i64(report)[at.GENERATED] = i64(report)[at.FOUND] = 0
        while height and i64(report)[at.GENERATED] < budget and height + 3 * at.BLOCK <= room:
            count = min(height, at.BLOCK)
            height -= count
            top = stack + height * size
            copy(scratch, top, count * size)
            count = expand(plan, scratch, count, top, scratch + at.BLOCK * size, report)
            height += count
            i64(report)[at.FOUND] = find_goal(top, count, bound)
            if i64(report)[at.FOUND]:
                break
        return height

    return descend


def _beam(node: at.NodeLayout, expand: Expand) -> Kernel:
    size, find_goal = node.size, _goal_finder(node)
    lanes, tile_words, tiles_at = 8 * node.lane_words, node.tile_words, node.tiles

    @step
    def promise(candidate: int) -> int:
        """The slack of all partitions together: their mean says more than their maximum."""
        total = 0
        for lane in range(lanes):
            total += wide(u8(candidate)[lane]) - at.LANE_ZERO
        return total

    @step
    def is_new(candidate: int, seen: int, seen_mask: int) -> bool:
        """The set keeps only hashes, and forgets. A beam can afford either kind of mistake."""
        key = 0
        for word in range(tile_words):
            key = (key ^ key >> 29 ^ i64(candidate + tiles_at)[word]) * _MIXER
        slot = key >> 36 & seen_mask
        known = i32(seen)[slot] & 0xFFFFFFFF == key >> 4 & 0xFFFFFFFF
        i32(seen)[slot] = key >> 4
        return not known

    def beam_level(
        plan: int,
        level: int,
        count: int,
        children: int,
        width: int,
        bound: int,
        seen: int,
        seen_mask: int,
        tally: int,
        scratch: int,
        report: int,
    ) -> int:
        """Replace a level by its `width` most promising children, and return how many they are."""
        i64(report)[at.GENERATED] = made = 0
        for score in range(at.MOST_SLACK * lanes + 1):
            i32(tally)[score] = 0
        for first in range(0, count, at.BLOCK):
            block, parents = children + made * size, min(at.BLOCK, count - first)
            new = expand(plan, level + first * size, parents, block, scratch, report)
            i64(report)[at.FOUND] = find_goal(block, new, bound)
            if i64(report)[at.FOUND]:
                return 0
            for child in range(block, block + new * size, size):
                if is_new(child, seen, seen_mask):
                    i32(tally)[promise(child)] += 1
                else:
                    u8(child)[0] = 0
            made += new
        cutoff, room = at.MOST_SLACK * lanes, width
        while cutoff and i32(tally)[cutoff] < room:
            room -= i32(tally)[cutoff]
            cutoff -= 1
        kept = 0
        for child in range(children, children + made * size, size):
            score = promise(child)
            if u8(child)[0] and (score > cutoff or (score == cutoff and room > 0)):
                room -= score == cutoff
                copy(level + kept * size, child, size)
                kept += 1
        return kept

    return beam_level
