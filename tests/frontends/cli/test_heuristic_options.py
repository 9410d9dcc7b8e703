"""`--heuristic`, `--weight` and `--trace`, and `fifteen grade`."""

import csv
import json
from pathlib import Path

import pytest

from in_process import fifteen
from third_party import Site

BOARD, OTHER = "1 3 5/4 2 6/7 8 0", "1 2 3/4 5 6/0 7 8"
SOURCE = """
import os
print("loading")
def heuristic(puzzle): return 0.5 * (puzzle.start != puzzle.goal)
def dies(puzzle): return os._exit(5) if puzzle.start.tiles[1] == 3 else 0
def two(puzzle): return 2
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(SOURCE)


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_what_a_file_prints_stays_out_of_the_results(tmp_path):
    done = Site(tmp_path).fifteen("solve", BOARD, "--heuristic", "mine.py", "--format", "json")
    [row] = rows(done)
    assert (row["solver"], row["length"], row["optimal"]) == ("astar", 6, False)
    assert done.stderr == "loading\n"


def test_a_heuristic_that_ends_its_process_costs_one_board_of_a_batch():
    arguments = "--solver", "ida", "--heuristic", "mine.py:dies", "--jobs", 1, "--format", "json"
    done = fifteen("solve", *arguments, input=f"{BOARD}\n{OTHER}\n")
    first, second = rows(done)
    assert "or the heuristic given to it, crashed" in first["message"]
    assert (done.returncode, second["length"]) == (4, 2)


def test_the_iterations_are_printed_and_the_tree_is_drawn():
    arguments = "solve", BOARD, "--solver", "ida", "--heuristic", "manhattan"
    assert "\nNodes:   3 at bound 4, 9 at bound 6\n" in fifteen(*arguments).stdout
    [row] = rows(fifteen(*arguments, "--format", "json", "--trace", "tree.svg"))
    assert row["iterations"] == [{"bound": 4, "nodes": 3}, {"bound": 6, "nodes": 9}]
    assert "ida, iteration 2: bound 6" in Path("tree.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", BOARD, "--heuristic", "manhatan"], "is not a heuristic: give manhattan,"),
        (["solve", BOARD, "--heuristic", "yours.py:h"], "there is no file yours.py"),
        (["solve", BOARD, "--heuristic", "mine.py:h"], "defines no function 'h'"),
        (["solve", BOARD, "--weight", 0], "weight takes a number from 1 up"),
        (["solve", BOARD, "--weight", 2, "--solver", "bfs"], "these do: ida, astar"),
        (["solve", BOARD, "--weight", 1e308], "up to 1,000,000"),
        (["solve", BOARD, "--effort", 2, "--solver", "ida"], "no --effort; these do: auto, fast"),
        (["solve", BOARD, "--all", "--metric", "slides"], "--all does not go with --metric"),
        (["compare", BOARD, "--weight", 2, "--metric", "slides"], "are for --metric moves"),
        (["solve", BOARD, "--trace", "tree.png"], "must end in .svg"),
        (["solve", BOARD, OTHER, "--trace", "tree.svg"], "one board, not a batch"),
        (["solve", "--seed", 1, "--solver", "bfs", "--trace", "tree.svg"], "at most 500 nodes"),
        (["compare", BOARD, "--weight", 0], "weight takes a number from 1 up"),
        (["compare", BOARD, "--weight", 2, "--solver", "bfs"], "none of these solvers takes"),
        (["grade", "mine.py", "--size", 5, "--format", "csv"], "up to 16 cells"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(arguments, message):
    done = fifteen(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert [path.name for path in Path().iterdir()] == ["mine.py"]


def test_compare_races_each_heuristic_beside_the_solvers_that_take_none():
    arguments = "--solver", "astar,bfs", "--heuristic", "manhattan", "--heuristic", "mine.py"
    found = rows(fifteen("compare", BOARD, *arguments, "--weight", 2, "--format", "json"))
    assert [(r["solver"], r.get("heuristic"), r.get("weight"), r["optimal"]) for r in found] == [
        ("astar", "manhattan", 2, False),
        ("astar", "mine.py", 2, False),
        ("bfs", None, None, True),
    ]
    assert {row["excess"] for row in found} == {0}


def test_compare_chooses_the_solvers_that_take_a_heuristic():
    lines = fifteen("compare", BOARD, "--heuristic", "manhattan").stdout.splitlines()
    names = [line.partition(" manhattan ")[0] for line in lines[1:5]]
    assert names == ["ida", "astar", "beam-search", ""]


def test_compare_races_a_batch_heuristic_in_both_searches_against_ours():
    Path("model.py").write_text(
        "from fifteen_kit import batch_heuristic\n"
        "heuristic = batch_heuristic(lambda boards, goal: (boards != goal.tiles).sum(axis=1))"
    )
    arguments = "--solver", "astar,beam-search,auto", "--heuristic", "model.py", "--format", "json"
    found = rows(fifteen("compare", BOARD, *arguments, "--option=width=50", "--option=batch=9"))
    assert [(r["solver"], r.get("batch"), r.get("width"), r["optimal"]) for r in found] == [
        ("astar", 9, None, False),
        ("beam-search", None, 50, False),
        ("auto", None, None, True),
    ]
    assert {row["length"] - row["excess"] for row in found} == {found[-1]["length"]}


def test_grades_as_json_and_as_csv_for_a_spreadsheet():
    Path("mine.py").rename("=mine.py")
    arguments = "grade", "=mine.py:two", "nobody.py", "--size", 2, "--format"
    done = fifteen(*arguments, "json")
    two, nobody = rows(done)
    assert (done.returncode, nobody["status"], nobody["admissible"]) == (2, "invalid", None)
    wanted = {"boards_2x2": 12, "overestimates_2x2": 3, "overestimate_board": "1 2/3 0"}
    assert wanted.items() <= two.items()
    row, _ = csv.DictReader(fifteen(*arguments, "csv").stdout.splitlines())
    assert list(row) == list(two)
    assert (row["file"], row["admissible"]) == ("'=mine.py:two", "false")


def test_results_record_the_options_that_change_them():
    options = "--heuristic", "manhattan", "--weight", 2
    [result] = rows(fifteen("solve", BOARD, *options, "--format", "json"))
    assert (result["heuristic"], result["weight"], "effort" in result) == ("manhattan", 2, False)
    table = fifteen("solve", BOARD, OTHER, "--effort", 0.5, "--format", "csv").stdout
    assert [row["effort"] for row in csv.DictReader(table.splitlines())] == ["0.5", "0.5"]


def test_a_syntax_error_is_placed_in_the_user_s_file_alone():
    Path("mine.py").write_text("def heuristic(puzzle)\n")
    message = fifteen("solve", BOARD, "--heuristic", "mine.py").stderr
    assert "mine.py, line 1" in message and "loading.py" not in message
