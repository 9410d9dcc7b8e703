import subprocess
import sys
from io import StringIO
from itertools import product
from random import Random

import pytest

from fifteen_core import GOALS, Board
from fifteen_frontends.cli.sources import BoardInput
from fifteen_kit import read_puzzles
from in_process import fifteen
from solving import ONE
from third_party import Site


@pytest.mark.parametrize("words", [[], ["solve"], ["scramble"], ["tables"]])
def test_h_is_short_for_help(words):
    done = fifteen(*words, "-h")
    assert (done.returncode, done.stdout) == (0, fifteen(*words, "--help").stdout)


@pytest.mark.parametrize("text", ["1.2.3", "1e", ".", "-1", "0", "nan", "1e999"])
def test_a_bad_timeout_is_explained(text):
    done = fifteen("solve", ONE, "--timeout", text)
    assert done.returncode == 2
    assert "'--timeout': give seconds above 0" in done.stderr


@pytest.mark.parametrize("text", ["90", "90.", ".5h", "9e1", "2min", "90000 ms"])
def test_a_timeout_may_be_written_in_many_ways(text):
    assert fifteen("solve", ONE, "--solver", "bfs", "--timeout", text).returncode == 0


@pytest.mark.parametrize(
    "words", [["scramble"], ["solve", ONE, "--solver", "bfs", "--timeout", "9", "--jobs", "1"]]
)
def test_plain_values_need_no_pydantic(words):
    command = [sys.executable, "-X", "importtime", "-m", "fifteen_frontends", *words]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in report
    assert "pydantic" not in report


@pytest.mark.parametrize(
    ("words", "unneeded"),
    [
        (["--help"], "fifteen_kit"),
        (["solve", "1 2 3/4 5 6/7 0 8", "--solver", "bfs"], "fifteen_kit.formats.boards"),
    ],
)
def test_a_start_imports_only_what_it_needs(words, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "fifteen_frontends", *words]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "fifteen_core" in report
    assert unneeded not in report


@pytest.mark.parametrize("goal", [None, *GOALS])
def test_a_plainly_typed_board_is_read_as_the_readers_would(goal):
    generator, nothing = Random(1), BoardInput(*[None] * len(BoardInput._fields))
    for width, height in 5 * [*product((2, 3, 4, 5, 6, 10), repeat=2)]:
        board = Board(generator.sample(range(width * height), width * height), width)
        for text in (str(board), str(board).replace("/", " ")):
            typed = nothing._replace(board=[text], goal=goal)
            if typed._plainly_typed():
                read = read_puzzles(StringIO(text), goal=goal, wait=True)
                assert (list(typed.entries()), []) == (list(read), read.notes)
            else:
                assert board.size != (4, 4)


def test_an_interruption_while_starting_is_quiet(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    done = Site(tmp_path).fifteen("--help")
    assert (done.returncode, done.stderr) == (130, "")
