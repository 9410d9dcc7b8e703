"""The real kernels against the CPU's search: on a GPU, or in numba's simulator.

They skip without either. `tox -e gpu` sets NUMBA_ENABLE_CUDASIM=1.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

import published
from fifteen_core import (
    Board,
    CancelledError,
    Control,
    GaveUpError,
    Puzzle,
    UnsupportedError,
    goal_boards,
    solve,
    solve_many,
)
from fifteen_kit.analysis.devices import lacks_device
from fifteen_solvers.geometry.canonical import canonical_form
from fifteen_solvers.optimal.ida import anytime, iteration
from fifteen_solvers.optimal.ida.context import load_context
from fifteen_solvers.optimal.ida.opening import Opening
from fifteen_solvers.optimal.pdb.partition_set import partition_set_for
from fifteen_solvers.optimal.pdb.partitions import Tier
from fifteen_solvers.runtime.cache import CachedFile
from strategies import walked

if "NUMBA_ENABLE_CUDASIM" not in os.environ and lacks_device("ida-gpu"):
    pytest.skip("needs a GPU, or numba's simulator", allow_module_level=True)

from fifteen_solvers.optimal.gpu import device, encoding, memory, stack
from fifteen_solvers.optimal.gpu.toolkit import SIMULATED, cuda

KORF = published.boards("korf100")
FIVE_BY_FIVE = published.boards("korf_felner24")
EIGHT = Puzzle(Board.parse("3 8 1/6 5 4/0 2 7"))


class Search:
    """One board on both back ends, with every partition of the small tables."""

    def __init__(self, puzzle, node_bytes=1 << 20, **changes):
        self.puzzle, self.canonical = puzzle, canonical_form(puzzle.goal)
        tables = partition_set_for(self.canonical.grid, self.canonical.blank_home, Tier.SMALL)
        self.context = load_context(replace(tables, **changes), Control())
        self.root = self.context.root(self.canonical.tiles(puzzle.start.tiles))
        self.device = device.Device(1 << 27, node_bytes)

    def cpu_nodes(self, bound):
        return iteration.count_nodes(self.context, self.root, bound, inf, lambda _: None)

    def bound_with(self, nodes):
        return next(b for b in count(self.root.estimate, 2) if self.cpu_nodes(b) >= nodes)

    def on_device(self, bound, nodes=None):
        """The path, and what each launch generated."""
        launches, nodes = [], nodes or self.root.with_bound(bound)
        path = self.device.search(self.context, nodes, bound, Control(), launches.append)
        return path, launches

    def leads_home(self, path):
        start = self.puzzle.start
        return start.after(self.canonical.moves(start, path)) == self.puzzle.goal


@pytest.fixture
def all_on_the_device(monkeypatch):
    monkeypatch.setattr(anytime, "open_searches", lambda tables, *_: [Opening(tables, [], 0, None)])
    monkeypatch.setattr(device, "_CPU_NODES", 0)


def scrambled(goal, width, height, steps):
    return walked(goal_boards(goal, width, height)[0], steps, seed=1)


@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(FIVE_BY_FIVE[1][0], id="5x5"),
        pytest.param(KORF[1][0], id="4x4"),
        pytest.param(
            Puzzle(Board.parse("0 2 1 3/8 15 13 14/4 7 5 6/12 11 9 10"), "blank-first"),
            id="mirror image",
        ),
        pytest.param(
            Puzzle.random(4, 3, goal="snail", seed=1), id="4x3 with the blank's home inside"
        ),
        pytest.param(Puzzle.random(5, 3, seed=1), id="5x3"),
    ],
)
def test_a_failing_iteration_has_the_nodes_of_the_cpu_s(puzzle):
    search = Search(puzzle)
    bound = search.bound_with(300)
    path, launches = search.on_device(bound)
    assert (path, sum(launches)) == (None, search.cpu_nodes(bound))


def test_the_most_partitions_and_groups_fit_in_a_node():
    orders = [Random(seed).sample(range(1, 12), 11) for seed in range(19, 27)]
    groups = [tuple(tuple(sorted(order[first::4])) for first in range(4)) for order in orders]
    search = Search(Puzzle.random(3, 4, seed=1), partitions=tuple(groups))
    assert len(search.context.partition_set.groups) == 32
    bound = search.bound_with(100)
    path, launches = search.on_device(bound)
    assert (path, sum(launches)) == (None, search.cpu_nodes(bound))


def test_the_device_carries_on_from_the_cpu_s_stack(monkeypatch):
    monkeypatch.setattr(iteration, "_LOCAL_SLICE", 150)
    monkeypatch.setattr(device, "_CPU_NODES", 150)
    # The stack is then handed over in several parts.
    monkeypatch.setattr(stack, "_MAX_BLOCK", 8)
    search, reports = Search(FIVE_BY_FIVE[2][0]), []
    bound = search.bound_with(500)
    assert device.iterate(search.context, search.root, bound, Control(), reports.append) is None
    assert sum(reports) == search.cpu_nodes(bound) > 2 * reports[0] >= 300


def test_a_path_of_several_words_is_kept():
    puzzle, length = KORF[12]
    search = Search(puzzle)
    nodes = after = search.root.with_bound(length)
    while after:
        nodes, (_, _, after) = after, iteration._search_slice(search.context, after, length, 1)
    path, _ = search.on_device(length, nodes[-3 * search.context.node_size :])
    assert len(path) == length > 32
    assert search.leads_home(path)


def test_a_full_stack_takes_more_launches_and_loses_no_node(monkeypatch):
    monkeypatch.setattr(stack, "_BLOCKS_IN_MEMORY", 9)
    roomy = Search(KORF[2][0])
    bound = roomy.bound_with(300)
    cramped = Search(KORF[2][0], node_bytes=8 * encoding.node_words(bound) * (3 * bound + 9 * 16))
    monkeypatch.setattr(stack, "_MAX_BLOCK", 16)
    (_, few), (path, many) = roomy.on_device(bound), cramped.on_device(bound)
    assert (path, sum(many)) == (None, roomy.cpu_nodes(bound))
    assert len(many) > 2 * len(few)


def test_blocks_shrink_so_that_even_a_tree_without_pruning_fits(monkeypatch):
    monkeypatch.setattr(stack, "_BLOCKS_IN_MEMORY", 10)
    bound, columns = 7, 200
    on_device = stack.Stack(cuda.device_array(columns * encoding.node_words(bound), "i8"), bound)
    depths, most = [0], 0
    while depths:
        parents = [depths.pop() for _ in range(on_device._next_block(len(depths)))]
        depths += [depth + 1 for depth in parents if depth < bound for _ in range(4)]
        most = max(most, len(depths))
    assert on_device._room < most <= columns - on_device._floor


@pytest.mark.usefixtures("all_on_the_device")
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_batch_gets_the_cpu_s_lengths_and_uploads_no_table_twice(monkeypatch, jobs):
    uploads, upload = [], memory.TableStore._upload
    monkeypatch.setattr(
        memory.TableStore, "_upload", lambda *given: (uploads.append(given[1]), upload(*given))
    )
    device._open.cache_clear()
    puzzles = [EIGHT, scrambled("snail", 4, 3, 18), scrambled("blank-first", 3, 2, 14), EIGHT]
    solutions = list(solve_many(puzzles, "ida-gpu", Control(jobs=jobs)))
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        expected = solve(puzzle, "ida")
        assert (len(solution.moves), solution.optimal) == (len(expected.moves), True)
        assert solution.iterations[:-1] == expected.iterations[:-1]
    assert len(uploads) == len(set(map(id, uploads))) > 6


def test_a_small_iteration_stays_on_the_cpu(monkeypatch):
    monkeypatch.setattr(device, "_open", None)
    monkeypatch.setattr(anytime, "open_searches", lambda tables, *_: [Opening(tables, [], 0, None)])
    puzzle, length = KORF[12]
    assert len(solve(puzzle, "ida-gpu").moves) == length


@pytest.mark.usefixtures("all_on_the_device")
def test_a_search_reports_stops_and_frees_the_device():
    def stop_once_under_way(progress):
        if not progress.preparing and progress.done > 100:
            control.cancel()

    (puzzle, length), control = KORF[88], Control(progress=stop_once_under_way)
    with pytest.raises(CancelledError) as caught:
        solve(puzzle, "ida-gpu", control)
    assert 43 < caught.value.lower_bound < length
    with pytest.raises(GaveUpError, match="time limit"):
        solve(FIVE_BY_FIVE[50][0], "ida-gpu", Control(time_limit=0.2))
    assert not device._lock.locked()


def test_a_search_that_waits_for_the_device_is_off_the_clock_and_can_be_cancelled():
    def wait():
        with device._turn(control):
            pass

    control = Control(time_limit=0.1)
    with device._lock, ThreadPoolExecutor() as pool:
        threading.Timer(0.4, control.cancel).start()
        assert isinstance(pool.submit(wait).exception(), CancelledError)


def test_tables_make_way_for_others_when_their_room_is_full():
    store, control = memory.TableStore(1024), Control()
    tables = {name: CachedFile(Path(name), name.encode() * 300) for name in "abc"}

    def holds(*names):
        starts = store.place([tables[name] for name in names], control)
        held = store.words.copy_to_host().tobytes()
        return all(held[starts[tables[name]] :][:300] == tables[name].data for name in names)

    assert holds("a") and holds("a", "b") and holds("c", "a") and holds("b")
    with pytest.raises(GaveUpError, match="MB of the GPU's memory"):
        store.place([*tables.values()], control)


@pytest.mark.usefixtures("all_on_the_device")
def test_a_device_that_others_have_filled_is_a_limit_and_no_crash(monkeypatch):
    def refuse(*_):
        raise cuda.cudadrv.driver.CudaAPIError(2, "cuMemAlloc results in CUDA_ERROR_OUT_OF_MEMORY")

    monkeypatch.setattr(cuda, "device_array", refuse)
    device._open.cache_clear()
    with pytest.raises(GaveUpError, match="too little free memory"):
        solve(KORF[88][0], "ida-gpu")


@pytest.mark.usefixtures("all_on_the_device")
@pytest.mark.parametrize("failing", ["_compile_kernels", "encode_context"])
@pytest.mark.parametrize(
    "error",
    [
        cuda.cudadrv.driver.CudaAPIError(222, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION"),
        cuda.cudadrv.driver.LinkerError("Unsupported .version 8.8;\ncurrent version is '8.2'"),
        cuda.cudadrv.nvvm.NvvmSupportError("libNVVM cannot be found"),
        OSError("libnvJitLink.so.12: cannot open shared object file"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_a_driver_or_compiler_that_fails_is_named_in_one_line(monkeypatch, failing, error):
    monkeypatch.setattr(device, failing, Mock(side_effect=error))
    device._open.cache_clear()
    with pytest.raises(UnsupportedError, match=rf"^[^\n]*{type(error).__name__}.*a driver as new"):
        solve(KORF[88][0], "ida-gpu")


@pytest.mark.parametrize("free", [1.7e9, 3.5e9, 80e9])
def test_the_largest_tables_and_a_stack_fit_in_the_free_memory(free):
    tables, nodes = memory.share_out(free)
    assert tables > 650e6 and nodes > 500e6 and tables + nodes < 0.9 * free


@pytest.mark.skipif(SIMULATED, reason="needs a GPU")
@pytest.mark.parametrize("number", [25, 32, 38, 40, 44])
def test_five_by_five_proofs(number):
    puzzle, length = FIVE_BY_FIVE[number]
    solution = solve(puzzle, "ida-gpu")
    assert (len(solution.moves), solution.optimal) == (length, True)
