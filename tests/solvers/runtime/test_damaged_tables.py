"""No answer rests on a damaged table, whoever reads it and whenever the damage comes."""

import os
import shutil
from random import Random

import pytest

import published
from fifteen_core import Board, Control, Puzzle, plugins, solve, solve_many
from fifteen_kit import ProcessPool, deal, label
from fifteen_solvers.optimal.ida import anytime, iteration
from fifteen_solvers.optimal.ida.context import load_context
from fifteen_solvers.optimal.ida.opening import Opening
from fifteen_solvers.optimal.ida.preparation import policy_for
from fifteen_solvers.runtime import cache

DEEPEST = Puzzle(Board.parse("8 6 7/2 5 4/3 0 1"))
PUZZLES = [DEEPEST, *(Puzzle.random(3, seed=seed) for seed in range(5))]


def forget_everything():
    """Be like a new process."""
    for memo in (cache._loaded, *cache._memos):
        memo.clear()


@pytest.fixture
def folder(tmp_path, monkeypatch, shared_cache):
    """A cache of its own, in which even the small 3x3 tables are mapped."""
    for metric in ("moves", "slides"):
        solve(DEEPEST, "ida", Control(metric=metric))
    for pattern in ("code-*", "*-3x3-*"):
        for path in shared_cache.glob(pattern):
            if path.suffix in (".fifteen", ".xxh3"):
                shutil.copy(path, tmp_path)
    monkeypatch.setenv("FIFTEEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_LARGEST_COPIED", 1000)
    forget_everything()
    yield tmp_path
    forget_everything()


def damage(folder, patterns=("pattern*.fifteen", "slides*.fifteen")):
    """Overwrite part of each table in place, and leave its size and date as they were."""
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        status = path.stat()
        with path.open("r+b") as file:
            file.seek(status.st_size // 4)
            file.write(Random(1).randbytes(status.st_size // 2))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def solved(solver, **options):
    solutions = solve_many(PUZZLES, solver, Control(**options))
    return [(each.cost, each.optimal, each.lower_bound) for each in solutions]


USERS = {
    "ida": lambda: solved("ida"),
    "fast": lambda: solved("fast"),
    "auto under a limit": lambda: solved("auto", time_limit=100),
    "astar": lambda: solved("astar"),
    "threads": lambda: solved("ida", jobs=3),
    "slides": lambda: solved("ida", metric="slides"),
    "labels": lambda: [part.tolist() for part in label(PUZZLES, control=Control())],
    "heuristic": lambda: list(map(plugins().heuristics["pattern-tables"].function, PUZZLES)),
}


@pytest.mark.parametrize("loaded", [False, True], ids=["on disk", "while loaded"])
@pytest.mark.parametrize("user", USERS)
def test_answers_are_the_same_after_damage(folder, user, loaded):
    expected = USERS[user]()
    if not loaded:
        forget_everything()
    damage(folder)
    assert USERS[user]() == expected


def test_a_deal_is_at_its_distance_after_damage(folder):
    expected = deal("2x5", distance=30, seed=1)
    damage(folder, ["pattern*-2x5-*.fifteen", "automaton*.fifteen"])
    assert deal("2x5", distance=30, seed=1) == expected


def test_damage_during_a_search_gives_no_false_bound(folder, monkeypatch):
    def on_progress(progress):
        if progress.bound:
            bounds.append(progress.bound)
            if len(bounds) == 1:
                damage(folder)

    puzzle, bounds = Puzzle.random(2, 5, seed=1), []
    length = len(solve(puzzle, "bfs").moves)
    monkeypatch.setattr(
        anytime, "open_searches", lambda context, *_: [Opening(context, [], 0, None)]
    )
    solution = solve(puzzle, "ida", Control(progress=on_progress))
    assert (len(solution.moves), solution.optimal, max(bounds)) == (length, True, length)
    assert not all(cache.delete_if_damaged(path, Control()) for path in folder.glob("p*-2x5-*n"))


def test_a_worker_replaces_its_own_damaged_table(folder):
    solve(DEEPEST, "ida")
    tables = policy_for(anytime.canonical_form(DEEPEST.goal).grid, 0).choose(Control()).initial
    tiles = anytime.canonical_form(DEEPEST.goal).tiles(DEEPEST.start.tiles)
    task = tables, load_context(tables, Control()).root(tiles).with_bound(31), 31, 10**6, Control()
    expected = iteration.search_slice(*task)
    damage(folder)
    assert iteration.search_slice(*task) == expected
    assert len(expected.path) == 31


@pytest.mark.slow
def test_a_pool_notices_damage_to_the_tables_that_it_has_mapped(folder, shared_cache):
    puzzles, lengths = zip(*published.boards("korf100").values(), strict=True)
    for path in shared_cache.glob("*-4x4-7*"):
        shutil.copy(path, folder)
    with ProcessPool(2) as pool:
        control = Control(executor=pool, jobs=2, tables="small")
        for _ in range(2):
            assert tuple(len(each.moves) for each in solve_many(puzzles, "ida", control)) == lengths
            damage(folder, ["pattern*-4x4-7-*.fifteen"])
