"""The solver `ida`: its pruning, and the ways in which it shares and shortens work."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product
from math import inf

import pytest

import published
from fifteen_core import Board, CancelledError, Control, GaveUpError, Puzzle, goal_boards, solve
from fifteen_solvers.geometry.canonical import canonical_form
from fifteen_solvers.geometry.grid import Grid, is_own_mirror_image
from fifteen_solvers.optimal.ida import anytime, context, duplicate_pruning, iteration
from fifteen_solvers.optimal.ida.anytime import AnytimeSearch
from fifteen_solvers.optimal.ida.context import load_context
from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.optimal.ida.opening import Opening, Task, open_searches
from fifteen_solvers.optimal.ida.preparation import prepare
from fifteen_solvers.optimal.pdb.build_policy import BuildPolicy
from fifteen_solvers.optimal.pdb.partition_set import partition_set_for
from fifteen_solvers.optimal.pdb.partitions import Tier
from fifteen_solvers.runtime import cache
from strategies import walked

KORF = published.boards("korf100")
HARD = published.boards("hard70to78")


@pytest.fixture
def small_tables_only(monkeypatch):
    monkeypatch.setattr(BuildPolicy, "_wants_large", lambda *_: False)


def test_korfs_hundred():
    lengths = {number: len(solve(puzzle, "ida").moves) for number, (puzzle, _) in KORF.items()}
    assert lengths == {number: length for number, (_, length) in KORF.items()}
    assert sum(lengths.values()) == 5305


@pytest.mark.parametrize("width", [2, 3])
def test_every_six_cell_board_is_at_its_published_depth(width):
    puzzles = (Puzzle(Board(tiles, width)) for tiles in permutations(range(6)))
    depths = Counter(len(solve(puzzle, "ida").moves) for puzzle in puzzles if puzzle.solvable)
    rows = [row for row in published.rows("depth_distributions") if row["size"] == "2x3"]
    assert depths == {int(row["depth"]): int(row["count"]) for row in rows}


def test_half_a_search_is_enough_for_a_board_that_is_its_own_mirror_image():
    grid, checked = Grid(3, 3), 0
    for tiles in permutations(range(9)):
        puzzle = is_own_mirror_image(grid, tiles, 0) and Puzzle(Board(tiles), "blank-first")
        if puzzle and puzzle.solvable:
            assert len(solve(puzzle, "ida").moves) == len(solve(puzzle, "ida-manhattan").moves)
            checked += 1
    assert checked > 100


@pytest.mark.usefixtures("small_tables_only")
def test_partition_selection_and_beam_searches_keep_every_length_exact(monkeypatch):
    monkeypatch.setattr(anytime, "_LONG_ITERATION", 1000)
    monkeypatch.setattr(anytime, "_TRIAL_SHARE", 2)
    monkeypatch.setattr(anytime, "_MIN_TRIAL_NODES", 1)
    stages = set()
    control = Control(progress=lambda progress: stages.add(progress.stage))
    assert all(len(solve(p, "ida", control).moves) == length for p, length in KORF.values())
    assert {"Choosing tables", "Beam search"} <= stages


@pytest.mark.parametrize("own_executor", [False, True])
def test_sharing_an_iteration_neither_loses_nor_repeats_a_node(monkeypatch, own_executor):
    monkeypatch.setattr(iteration, "_LOCAL_SLICE", 200)
    monkeypatch.setattr(iteration, "_REMOTE_SLICE", 500)
    puzzle, length = KORF[88]
    (canonical, loaded, root), shared = start_of(puzzle), []
    with ThreadPoolExecutor(3) as pool:
        control = Control(jobs=3, executor=pool if own_executor else None)
        assert iteration.iterate(loaded, root, length - 2, control, shared.append) is None
        path = iteration.iterate(loaded, root, length, control, lambda _: None)
    assert sum(shared) == iteration.count_nodes(loaded, root, length - 2, inf, lambda _: None)
    assert sum(shared) > 20_000
    assert puzzle.start.after(canonical.moves(puzzle.start, path)) == puzzle.goal


def start_of(puzzle):
    canonical = canonical_form(puzzle.goal)
    tables = partition_set_for(canonical.grid, canonical.blank_home, Tier.SMALL).initial
    loaded = load_context(tables, Control())
    return canonical, loaded, loaded.root(canonical.tiles(puzzle.start.tiles))


@pytest.mark.parametrize("number", [12, 55, 88])
def test_the_first_iterations_are_those_that_would_run_one_by_one(number):
    puzzle, length = KORF[number]
    _, loaded, root = start_of(puzzle)
    [(_, sizes, nodes, path, _)] = open_searches(loaded, [Task(root, root.estimate, length - 2)])
    bounds = range(root.estimate, length, 2)[: len(sizes)]
    assert sizes == [iteration.count_nodes(loaded, root, b, inf, lambda _: None) for b in bounds]
    assert len(sizes) > 1 and (nodes, path) == (sum(sizes), None)
    assert bounds[-1] == length - 2 or sizes[-1] > 40_000


def test_a_first_iteration_that_is_given_up_proves_nothing():
    puzzle, length = HARD[1]
    _, loaded, root = start_of(puzzle)
    [(_, sizes, nodes, path, _)] = open_searches(loaded, [Task(root, length - 2, length)])
    assert (sizes, path) == ([], None)
    assert nodes > 100_000


@pytest.mark.parametrize("in_the_opening", [True, False])
def test_the_best_moves_are_those_that_lead_nearer(monkeypatch, in_the_opening):
    # Two ways round a square, and a board that is its own mirror image, each have two best moves.
    ties = [Puzzle(Board.parse(board)) for board in ("1 2 3/4 0 8/7 6 5", "0 3/2 1")]
    ties.append(Puzzle(Board.parse("8 7 6/5 4 3/2 1 0"), "blank-first"))
    sizes = (3, 3), (5, 2), (4, 4)
    randoms = [Puzzle.random(*size, seed=seed) for size in sizes for seed in range(15)]
    nearer = {}
    for puzzle in ties + randoms:
        start, length = puzzle.start, solve(puzzle, "ida").cost
        nearer[puzzle] = tuple(
            move
            for move in start.legal_moves()
            if solve(Puzzle(start.after([move]), puzzle.goal), "ida").cost < length
        )
    assert all(len(nearer[puzzle]) > 1 for puzzle in ties)
    if not in_the_opening:
        monkeypatch.setattr(anytime, "open_searches", lambda at, *_: [Opening(at, [], 0, None)])
    assert {p: solve(p, "ida", Control(best_moves=True)).best_moves for p in nearer} == nearer


def test_a_block_of_the_largest_nodes_fits_its_room():
    from fifteen_solvers.optimal.ida.kernels.expansion import WORKSPACE

    path, groups = Grid(2, 12).longest_path // 4, 4 * layout.MAX_PARTITIONS
    block = layout.BLOCK * (layout.NODE_PATH + path + 8 * groups + 2 * layout.NODE_UNIT)
    assert block <= min(1 << 16, layout.SCRATCH_SIZE - WORKSPACE)


def test_a_worker_s_slice_stops_when_cancelled_and_so_does_its_build(tmp_path, monkeypatch):
    puzzle, length = KORF[88]
    _, loaded, root = start_of(puzzle)
    initial, stack = loaded.partition_set, root.with_bound(length)
    control = Control()
    control.cancel()
    assert iteration.search_slice(initial, stack, length, inf, control) == (0, None, stack)
    monkeypatch.setenv("FIFTEEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(context, "_contexts", {})
    with pytest.raises(CancelledError):
        iteration.search_slice(initial, stack, length, inf, control)
    assert not cache.files()


def test_making_the_automaton_s_table_can_be_cancelled():
    control = Control()
    control.cancel()
    with pytest.raises(CancelledError):
        duplicate_pruning._transition_table(
            [bytes(path) for path in product(range(4), repeat=7)], control
        )


@pytest.mark.usefixtures("small_tables_only")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_hard_board_shows_progress_and_can_be_stopped(jobs):
    puzzle, length = HARD[1]

    def stop_once_under_way(progress):
        if progress.stage == "Searching" and progress.done > 2_000_000 and progress.total:
            control.cancel()

    control = Control(progress=stop_once_under_way, jobs=jobs)
    with pytest.raises(CancelledError) as caught:
        solve(puzzle, "ida", control)
    assert 56 <= caught.value.lower_bound <= length


def test_tables_that_do_not_fit_the_memory_limit_are_not_used():
    with pytest.raises(GaveUpError, match=r"4x4 tables need a memory limit of \d+ MB"):
        AnytimeSearch(KORF[1][0], Control(memory_limit=10**6))


@pytest.mark.parametrize("size", [(4, 5), (5, 5), (6, 6), (100, 100)])
def test_a_nearly_solved_board_needs_no_tables(monkeypatch, size):
    monkeypatch.setattr(BuildPolicy, "choose", lambda *_: pytest.fail("asked for tables"))
    puzzle = walked(goal_boards("standard", *size)[0], 8, seed=1)
    for solver in ("ida", "auto"):
        solution = solve(puzzle, solver)
        assert (len(solution.moves), solution.optimal) == (8, True)


@pytest.mark.slow
@pytest.mark.usefixtures("small_tables_only")
@pytest.mark.parametrize(("number", "length"), [(38, 96), (40, 82), (25, 81)])
def test_five_by_five_proofs(number, length):
    solution = solve(published.boards("korf_felner24")[number][0], "ida", Control(jobs=2))
    assert (len(solution.moves), solution.optimal) == (length, True)


@pytest.mark.slow
def test_the_large_tables_are_exact_on_the_hardest_boards(monkeypatch, tmp_path):
    monkeypatch.setenv("FIFTEEN_CACHE_DIR", str(tmp_path))
    policy = BuildPolicy(Grid(4, 4), 0, prepare)
    monkeypatch.setattr(anytime, "policy_for", lambda *_: policy)
    prepare(policy.large, Control())
    for puzzle, length in [*KORF.values(), HARD[1], HARD[5], published.boards("antipodes80")[1]]:
        assert len(solve(puzzle, "ida", Control(jobs=2)).moves) == length
    assert policy.choose(Control()) is policy.large
    cache.clear()
