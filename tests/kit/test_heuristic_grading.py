import sys
from functools import partial

import pytest

from distances import distances_to
from fifteen_core import Board, Control, GaveUpError, Puzzle, UnsupportedError, plugins, solve
from fifteen_kit import grade_heuristics
from fifteen_kit.analysis.heuristics.findings import Examination
from fifteen_kit.analysis.heuristics.grades import goals_for

GOAL = Board.parse("3 0 5/2 4 1")
DISTANCE = distances_to(GOAL)


def graded(heuristic, goal=GOAL, **options):
    [grade] = grade_heuristics([heuristic], goal=goal, **options)
    return grade


def test_the_true_distance_is_perfect_even_with_rounding_errors():
    grade = graded(lambda puzzle: sum([0.1] * 10 * DISTANCE[puzzle.start]))
    [findings] = grade.findings
    assert (grade.status, grade.admissible, grade.consistent) == ("graded", True, True)
    assert findings.boards == 360
    assert findings.mean_estimate == pytest.approx(sum(DISTANCE.values()) / 360)
    assert findings.nodes < graded(lambda _: 0).findings[0].nodes / 4


def test_the_counterexample_is_the_nearest():
    near, far = (next(b for b, d in DISTANCE.items() if d == depth) for depth in (5, 17))
    grade = graded(lambda puzzle: DISTANCE[puzzle.start] + 0.5 * (puzzle.start in (near, far)))
    assert (grade.admissible, grade.findings[0].overestimates) == (False, 2)
    assert vars(grade.overestimate) == {"board": near, "estimate": 5.5, "distance": 5}
    found = grade.inconsistency
    assert (found.board, DISTANCE[found.neighbour], found.neighbour_estimate) == (near, 4, 4)


def test_admissible_but_not_consistent():
    grade = graded(lambda puzzle: far if (far := DISTANCE[puzzle.start]) % 2 else 0)
    assert (grade.admissible, grade.consistent, grade.inconsistency.estimate) == (True, False, 3)


def test_a_consistent_heuristic_is_0_at_the_goal():
    grade = graded(lambda _: 1)
    assert (grade.consistent, grade.inconsistency.neighbour) == (False, None)


def test_the_4x4_sample_finds_a_fault_that_shows_only_far_from_the_goal():
    def heuristic(puzzle):
        estimate = plugins().heuristics["manhattan"].function(puzzle)
        return estimate if estimate < 30 else 2 * estimate

    found = graded(heuristic, "blank-first", sizes=[4]).overestimate
    assert 30 <= found.distance == len(solve(Puzzle(found.board, "blank-first")).moves)
    assert found.estimate > found.distance


def test_a_crash_at_one_size_keeps_the_findings_of_a_smaller():
    grade = graded(lambda puzzle: {4: 0}[len(puzzle.start.tiles)], None, sizes=["3x2", 2])
    assert (grade.status, grade.admissible, len(grade.findings)) == ("error", None, 1)
    assert str(grade.error).startswith("on 1 2 3/4 5 0, the heuristic '<lambda>' crashed: KeyError")


def test_the_verdicts_stand_if_the_time_runs_out_in_the_last_search(monkeypatch):
    def nodes(_):
        raise GaveUpError("gave up at the time limit")

    monkeypatch.setattr(Examination, "nodes", nodes)
    grade = graded(lambda _: 0)
    assert (grade.status, grade.admissible, grade.findings[0].nodes) == ("gave-up", True, None)


FAULTS = {
    "def heuristic(p):\n  while True: pass": ("gave-up", "ignored the time limit"),
    "import os\nos._exit(7)": ("error", "exited with code 7"),
    "def heuristic(p) pass": ("error", "SyntaxError"),
    "def other(p): pass": ("error", "defines no function 'heuristic'"),
    "def heuristic(p): return -1": ("error", "invalid estimate: -1"),
    "input()": ("error", "EOFError"),
}


def test_a_bad_file_costs_only_its_own_grade(tmp_path, capfd):
    files = [tmp_path / f"{number}.py" for number in range(len(FAULTS) + 1)]
    for file, source in zip(
        files, [*FAULTS, "def heuristic(p): return print(1) or 0"], strict=True
    ):
        file.write_text(source)
    grade_all = partial(grade_heuristics, sizes=[2])
    [hung] = grade_all(files[:1], control=Control(time_limit=0.1))
    *bad, good, missing = grade_all([*files[1:], "nobody.py"], control=Control(jobs=2))
    for grade, (status, message) in zip([hung, *bad], FAULTS.values(), strict=True):
        assert grade.status == status and message in str(grade.error)
    assert (good.admissible, missing.status) == (True, "invalid")
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
def test_a_file_cannot_take_more_memory_than_the_limit(tmp_path):
    (tmp_path / "greedy.py").write_text("def heuristic(p): return 0 * len(bytes(300_000_000))")
    grade = graded(tmp_path / "greedy.py", control=Control(memory_limit=200_000_000))
    assert grade.status == "gave-up" and "ran out of memory" in str(grade.error)


@pytest.mark.parametrize(
    ("goal", "cells"), [(None, [9, 16]), ("Snail", [9, 16]), ("mystic", [16]), ("1 0/2 3", [4])]
)
def test_the_sizes_follow_the_goal(goal, cells):
    assert [len(board.tiles) for board in goals_for([], goal)] == cells


def test_a_size_without_exact_distances_is_refused():
    with pytest.raises(UnsupportedError, match="up to 16 cells"):
        graded("manhattan", None, sizes=[5])
