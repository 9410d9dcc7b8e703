import json

from fifteen_core import Board, Puzzle, Step
from fifteen_frontends.cli.solving.text import page
from fifteen_kit.formats.results import Result, Status
from in_process import fifteen

BOARD = "1 3 5/4 2 0/7 8 6"


def test_text_shows_the_steps_under_their_stages():
    page = fifteen("solve", BOARD, "--solver", "human").stdout
    assert "Row 1\n  1. Turn 2 and 3 in\n     Why:   They are lined up" in page
    assert "     Slide: 5 3 2\n\nLast two rows\n  2. Circle 5, 6 and 8 home\n" in page


def test_json_has_steps_only_when_there_are_some():
    def result(solver):
        return json.loads(fifteen("solve", BOARD, "--solver", solver, "--format", "json").stdout)

    step = result("human")["steps"][0]
    assert list(step) == ["start", "end", "title", "reason", "route", "tiles", "cells", "stage"]
    assert (step["end"], step["tiles"], step["cells"]) == (3, [3, 2], [[0, 2], [0, 1]])
    assert "steps" not in result("bfs")


def test_a_plugins_bare_step_is_shown_as_plain_text():
    puzzle, steps = Puzzle(Board.parse("1 2/0 3")), [Step(0, 1, "Go\x1b[2J")]
    result = Result(
        Status.SOLVED, puzzle=puzzle, moves=puzzle.start.slide(1, 1), seconds=0, steps=steps
    )
    assert "\n\n  1. Go\\x1b[2J\n     Slide: 3\n\nMoves:" in page(result, False)
