import io
import os

import pytest

from fifteen_core import Board, InvalidBoardError, Puzzle, UnsolvableError, solve_many
from fifteen_kit import read_puzzles

TEXT = "My boards\r\na: 1 2/0 3\r\nb: 1 2 2 0\r\nc: 2 1/3 0\r\n"


@pytest.mark.parametrize(
    "opened",
    [
        lambda path: str(path),
        lambda path: path,
        lambda path: io.StringIO(TEXT),
        lambda path: io.StringIO(f"\ufeff{TEXT}".replace("\r\n", "\r")),
        lambda path: io.BytesIO(TEXT.encode("utf-16")),
    ],
)
def test_a_path_or_any_stream_gives_ids_notes_and_errors(tmp_path, opened):
    (path := tmp_path / "boards").write_bytes(TEXT.encode())
    good, bad, _ = entries = list(read_puzzles(opened(path)))
    assert [(entry.line, entry.id) for entry in entries] == [(2, "a"), (3, "b"), (4, "c")]
    assert (good.puzzle, good.error) == (Puzzle(Board.parse("1 2/0 3")), None)
    assert good.notes == ("line 1: 'My boards' is skipped as a title",)
    assert (bad.puzzle, str(bad.error), bad.notes) == (None, "2 appears twice and 3 is missing", ())


def test_entries_go_straight_to_solve_many():
    entries = read_puzzles(io.StringIO(TEXT))
    solution, *errors = solve_many((entry.puzzle_or_error for entry in entries), "bfs")
    assert (len(solution.moves), *map(type, errors)) == (1, InvalidBoardError, UnsolvableError)


def test_a_text_pipe_gives_each_board_as_it_comes():
    ends = os.pipe()
    with os.fdopen(ends[0]) as incoming, os.fdopen(ends[1], "w") as outgoing:
        entries = read_puzzles(incoming)
        for board in ("1 2/0 3", "0 2/1 3"):
            print(board, file=outgoing, flush=True)
            assert str(next(entries).puzzle.start) == board


@pytest.mark.parametrize("goal", ["blank-first", "0 1 2 3 4 5", Board(range(6), 3)])
def test_the_size_and_the_goal_can_be_given(goal):
    [entry] = read_puzzles(io.StringIO("1 0 2 3 4 5"), size=(3, 2), goal=goal)
    assert entry.puzzle == Puzzle(Board.parse("1 0 2/3 4 5"), "blank-first")


def test_a_note_about_the_whole_input_comes_at_its_end():
    entries = read_puzzles(io.StringIO("5\n1 2 3 4 5 6 7 0 8\n"))
    assert len(list(entries)) == 1
    assert entries.notes == ["line 1: 5 is not the boards' size, nor their count (1)"]


def test_what_is_neither_a_path_nor_a_stream_is_refused():
    with pytest.raises(InvalidBoardError, match="a path or a stream to read, not list"):
        read_puzzles(["1 2/0 3"])


@pytest.mark.parametrize(
    "text",
    [
        '\n{"board": "1 2/0 3", "goal": "1 1/3 0"}',
        '\n{"board": "1 2/0 3", "goal": "1 2/99 0"}',
        "board,goal\n1 2/0 3,1 1/3 0",
    ],
)
def test_a_bad_goal_in_a_field_is_reported_at_the_line_of_its_board(text):
    [entry] = read_puzzles(io.StringIO(text))
    assert (entry.line, str(entry.error).partition(":")[0]) == (2, "the goal")
