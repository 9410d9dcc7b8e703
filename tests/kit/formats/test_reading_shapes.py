"""Files in the shapes that people use: goals, other columns, sentences, scrambles and refusals."""

import io
import json

import pytest

from fifteen_core import Board, Puzzle
from fifteen_kit import read_puzzles

A, B = "4 1 3/7 2 6/0 5 8", "1 4 2/3 0 5/6 7 8"
NEAR_A = "4 1 3/0 2 6/7 5 8"
FIRST, LAST, SNAIL = "0 1 2/3 4 5/6 7 8", "1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5"
C = "5 1 3 4/2 0 7 8/9 6 10 12/13 14 11 15"
FIRST_4, LAST_4 = (str(Puzzle(Board.parse(C), name).goal) for name in ("blank-first", "standard"))
NUMBERED = ",".join(f"tile_{at}" for at in range(9))
RESULTS = "Solution: D2LU2L\nTime: 1.32\nMoves: 6\n"


def grid(board, joint=" ", margin=""):
    return "".join(f"{margin}{joint.join(row.split())}\n" for row in board.split("/"))


def flat(board, joint=" "):
    return joint.join(board.replace("/", " ").split())


def rows(board):
    return [list(row) for row in Board.parse(board).rows]


def beside(start, goal, gap, joint=" "):
    pairs = zip(grid(start, joint).splitlines(), grid(goal, joint).splitlines(), strict=True)
    return "".join(f"{left}{gap}{right}\n" for left, right in pairs)


def read(text, **options):
    """Each entry as its start and goal, or as its error; and the notes."""
    entries = read_puzzles(io.StringIO(text), **options)
    found = [
        (str(entry.puzzle.start), str(entry.puzzle.goal)) if entry.puzzle else str(entry.error)
        for entry in entries
    ]
    return found, " ".join(entries.notes)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{comment}\n{flat(B)}" for comment in (f"# GOAL = {FIRST}", f"// target {rows(FIRST)}")),
        f"% The goal state is {flat(FIRST, '')}.\n{grid(B)}",
        f"# 8-puzzle, goal {flat(FIRST, ',')}\n3\n{grid(B)}",
        f"# {flat(FIRST)} is the goal\n{B}",
        f"# Goal:\n{grid(FIRST, margin='#  ')}\n{grid(B)}",
        f"# goal: blank first\n{B}",
        *(f"{mark} {flat(FIRST)}\n{B}" for mark in ("; goal:", "-- Goal", "/* goal:", "# solved:")),
        f"Start:\n{rows(B)}\nGoal:\n{rows(FIRST)}",
        f"# goal: {FIRST}\nid,board\n1,{B}",
        f"{flat(B)}  # goal: {flat(FIRST)}",
        f"{grid(B)}# goal: {FIRST}",
        f"# start\n{grid(B)}# goal\n{grid(FIRST)}",
        f"# goal: snail\nStart: {B}\nGoal: {FIRST}",
        f"{grid(B)}\nTARGET\n{grid(FIRST)}",
        f"Board: {B}\nGoal state: {FIRST}",
        f"Puzzle: {B}\nGoal: blank-first",
        f"{grid(B)}Goal: blank-first",
        f"**Start:** {B}\n**Goal:** {FIRST}",
        f"## Start\n```text\n{grid(B)}```\n__Goal__\n```\n{grid(FIRST)}```",
        json.dumps({"task": f"Reach this:\n{grid(FIRST)}\nYou are at:\n{grid(B)}", "y": rows(B)}),
        f'id,layout,goal\n1,"{grid(B)}","  1 2\n3 4 5\n6 7 8"',
        f"A puzzle.\n{grid(B)}Slide the tiles to reach this goal state:\n{grid(FIRST)}Go on!",
        *(f"{flat(B, '')}{joint}{flat(FIRST, '')}" for joint in (",", "; ", "\t", " -> ", " to ")),
        *(f"{flat(B)}{joint}{flat(FIRST)}" for joint in (",", ";", "\t", " | ", " => ", "    ")),
        f'7,"{flat(B, ",")}","{flat(FIRST, ",")}",2',
        f"{flat(B, ',')},{flat(FIRST, ',')}",
        f"{flat(B, '')},12345678",
        *(f"{start},012345678" for start in ("1.42305678E+08", '"142,305,678"')),
        *(f"{start};012345678" for start in ("142.305.678", "142 305 678")),
        f"{rows(B)} -> {rows(FIRST)}",
        f"goal={flat(FIRST, '')} start={flat(B, '')}",
        f"Get from {rows(B)} to {rows(FIRST)}, please.",
        "Initial state   Goal state\n" + beside(B, FIRST, " " * 11),
        "START\tTARGET\n" + beside(B, FIRST, "\t"),
        "Goal:   Start:\n" + beside(FIRST, B, "   "),
        "Start,,,,Goal,,\n" + beside(B, FIRST, ",,", ","),
        "Start  Goal\n1 4 2    1 2\n3   5  3 4 5\n6 7 8  6 7 8",
        *(beside(B, FIRST, gap) for gap in ("     ", " | ", " -> ")),
        json.dumps({"Puzzle": B, "solved_state": rows(FIRST)}),
        json.dumps({"start": int(flat(B, "")), "goal": 12345678}),
        f"goal: {rows(FIRST)}\nstart: {rows(B)}",
        ",".join(f"{name}{at}" for name in ("s", "goal_") for at in range(9))
        + f"\n{flat(B, ',')},{flat(FIRST, ',')}",
        f"board;solution\n{B};{FIRST}",
        f"int[] initial = {{{flat(B, ', ')}}};\nint[] goal = {{{flat(FIRST, ', ')}}};",
        f"start({flat(B, '/')}).\ngoal({flat(FIRST, '/')}).",
    ],
)
def test_a_goal_is_found_wherever_it_stands(text):
    assert read(text)[0] == [(B, FIRST)]


def test_goals_beside_larger_boards():
    assert read(f"Start    Goal\n{beside(C, FIRST_4, '    ')}\n" * 2)[0] == [(C, FIRST_4)] * 2
    assert read(f"{flat(C)},{flat(FIRST_4)}\n" * 2)[0] == [(C, FIRST_4)] * 2


def test_a_goal_at_the_end_serves_the_boards_above_it():
    found, notes = read(f"{grid(A)}{B}\nGoal: {FIRST}")
    assert found == [(A, FIRST), (B, FIRST)]
    assert "the goal is on line 5" in notes


@pytest.mark.parametrize(
    "text",
    [
        *(f"{flat(A, '')}{joint}6\n{flat(B, '')}{joint}21" for joint in ",;\t "),
        *(f"{flat(A)}{joint}6\n{flat(B)}{joint}1" for joint in ",;\t "),
        f"{flat(A, ',')},6\n{flat(B, ',')},1",
        f"11 {flat(A)} 6\n12 {flat(B)} 1",
        f'a,"{rows(A)}",6,easy\nb,"{rows(B)}",21,hard',
        f"20240101,{A},0.5\n20240102,{B},0.25",
        f"0,1\n{flat(A, '')},6\n{flat(B, '')},21",
        *(f"{flat(FIRST, j)}\n{flat(A, j)}\n{flat(B, j)}" for j in ",;\t"),
        f",{flat(FIRST, ',')}\n0,{flat(A, ',')}\n1,{flat(B, ',')}",
        f"{flat(FIRST, ',')},length\n{flat(A, ',')},6\n{flat(B, ',')},21",
        f"1,2,3,4,5,6,7,8,9\n{flat(A, ',')}\n{flat(B, ',')}",
        f"Question,Answer\n{A},{A}\n{B},{B}",
        f"n,layout\n1,{A}\n2,{B}",
        f"1) {flat(A)}\n2) {flat(B)}",
        f"1\t{flat(A, '')}\n2\t{flat(B, '')}".replace("0", "_"),
        f"board,n\n{flat(A, '')}.0,1\n{flat(B, '')}.0,2",
        f'["{A}", 6]\n["{B}", 21]',
        "\n".join(json.dumps({"x": board, "meta": {"seed": 12345678}}) for board in (A, B)),
        "\n".join(json.dumps({"x": rows(board), "y": rows(board)}) for board in (A, B)),
        json.dumps([{"prompt": f"Solve this one:\n{grid(b)}Reply in letters."} for b in (A, B)]),
        f"Two for today.\n{grid(A)}That was easy. Now 1 more:\n{grid(B)}Good luck with it",
        f"Solve {A} in 6 moves.\nThen solve {rows(B)} if you can.\nSend in both.",
        f"id,{NUMBERED},estimate,depth\n1,{flat(A, ',')},6,6\n2,{flat(B, ',')},9,21",
        f"{NUMBERED},depth\n{flat(A, ',')},9\n{flat(B, ',')},1",
        "\n".join(",".join(reversed(x.split(","))) for x in (NUMBERED, flat(A, ","), flat(B, ","))),
        f"{NUMBERED},\n{flat(A, ',')},\n{flat(B, ',')},",
        f"\x1b[1m{A}\x1b[0m\n\x1b[32;1m{B}\x1b[0m",
        f'id,board\n"two\nlines",{A}\nb,{B}',
        f"Level 1\n{A}\nLevel 2\n{B}",
        f"Homework\n1.\n{grid(A)}2.\n{grid(B)}",
        f"6 moves to goal:\n{grid(A)}21 moves to goal:\n{grid(B)}",
        "3x3 ao5: 5.123\n" + "".join(f"Scramble: {b}\n{RESULTS}" for b in (A, B)),
        f"input,target\n{A},DDLUUL\n{B},21",
        "\n".join(json.dumps({"board": b, "solution": [0, 1, 2, 3]}) for b in (A, B)),
        "\n".join(json.dumps({"chat": [{"text": "Hello"}, {"text": grid(b)}]}) for b in (A, B)),
    ],
)
def test_a_record_gives_one_puzzle(text):
    assert read(text)[0] == [(A, LAST), (B, LAST)]


@pytest.mark.parametrize(
    "text",
    [
        *(grid(A).replace("0", blank) for blank in ("b", "E", "O", "□", "@", "blank")),
        "r1 4 1 3\nr2 7 2 6\nr3 0 5 8",
        f"The board is:\n{grid(A)}\nYou have 100 moves.\nAnswer:",
        flat(A, "").replace("0", "x"),
        grid(A, "-").replace("0", "x"),
        grid(A, " - "),
        flat(A, "").replace("0", "B"),
        "tensor([[4., 1., 3.],\n        [7., 2., 6.],\n        [0., 5., 8.]], dtype=torch.float64)",
        f"array([{flat(A, ', ')}], dtype=uint8)",
        "[" + ", ".join(f"np.int64({tile})" for tile in flat(A).split()) + "]",
        "   0  1  2\n0  4  1  3\n1  7  2  6\n2  0  5  8",
        ",0,1,2\n0,4,1,3\n1,7,2,6\n2,0,5,8",
        f"0,1,2\n{grid(A, ',')}",
        "  A B C\n1 4 1 3\n2 7 2 6\n3 _ 5 8",
        "a | 4 1 3\nb | 7 2 6\nc |   5 8\n    1 2 3",
        "\\begin{tabular}{ccc}\n4 & 1 & 3 \\\\\n7 & 2 & 6 \\\\ \\hline\n& 5 & 8\n\\end{tabular}",
        "d a c\ng b f\n_ e h",
        "name: one\nstart:\n- [4, 1, 3]\n- [7, 2, 6]\n- [0, 5, 8]",
    ],
)
def test_one_board_with_marks_and_labels(text):
    assert read(text)[0] == [(A, LAST)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"# goal: the blank at the top left\n{A}", "give one with --goal"),
        (f"# goal: {FIRST}\n{A}", "line 1: it is read as the goal"),
        (f"{flat(FIRST, ',')}\n{flat(A, ',')}", "if it is a board, give --input-format grid"),
        (f"{flat(FIRST)}\n{flat(A)}", "if it is a header, put # before it"),
        (f"{A},{B}", "--column 1"),
        (f"{flat(A)} {flat(B)}", "--goal second"),
        (
            json.dumps({"id": 1, "x": A, "y": B}),
            "'y' is ignored; if it holds the goal, give --goal",
        ),
        (json.dumps({"easy": A, "hard": B}), "each key is read as a puzzle"),
        (json.dumps({"grid": A, "solution": B}), "'solution' is read as the goal"),
        ("id,board\n1,13425786", "lost its leading 0"),
        (f"{grid(A)}Type a move.", "'Type a move.' is skipped"),
        ("D R", "--size"),
        (json.dumps([[rows(A), rows(B)]] * 2), "each board of this record is a puzzle"),
        (f"board,end\n{A},{B}", "'end' is ignored"),
        (f"{grid(A)}Slide them to the goal here:\n{grid(B)}", "the goal is on line 5"),
        (json.dumps({"board": A, "prompt": f"Start: {A}\nGoal: {B}"}), "'prompt' is ignored"),
        (f"{A}\nTime: 1.32", "'Time ...' is skipped"),
        ("3\n1 2 3\n0 4 5", "3 is not the boards' size"),
    ],
)
def test_a_guess_gets_a_note(text, note):
    assert note in read(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        f"n,Left Side,right\n1,{A},{B}",
        json.dumps({"cases": [{"left_side": rows(A), "right": B, "board": FIRST}]}),
    ],
)
def test_columns_can_be_chosen(text):
    assert read(text, column="left side", goal_column="RIGHT") == ([(A, B)], "")
    assert read(text, column="right")[0] == [(B, LAST)]
    for options in {"column": "nope"}, {"goal_column": "nope"}:
        [error] = read(text, **options)[0]
        assert "'nope'" in error


def test_columns_without_a_header_go_by_number():
    assert read(f"a,{A},{B}\nb,{B},{A}", column="3", goal_column="2")[0] == [(B, A), (A, B)]
    assert read(f"{A};{B}", column="1")[0] == [(A, LAST)]
    assert "have no effect" in read(A, column="start")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3 4\n5 _ 7 8\n9 10 _ 12\n13 14 6 11", "two blanks"),
        ("x 1 2\n3 x 4\n5 6 x", "3 blanks"),
        ("1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 0", "repeated tiles"),
        ("1 1 1\n1 1 1\n2 2 0", "repeated tiles"),
        (f"Start   Goal\n{beside('2 1 1/3 0 2/1 3 2', '1 1 1/2 2 2/3 2 0', '   ')}", "same tiles"),
        ("R A T E\nY O U R\nM I N D\nP A L _", "labels need a goal"),
        ("NaN,7,5,4,1,2,3,0,6", "in the place of a tile"),
        (",7,5,4,1,2,3,0,6", "a field is empty"),
        ("13425786", "dropped a leading 0"),
        ("id,board\n1,4.13726E+08", "a spreadsheet has taken this board for a number"),
        ("id,board\n1,NaN", "'NaN' is not a board"),
        ("413726055,6", "5 appears twice"),
        ("; a problem\n(DEFINE (problem p)\n (:init (at t1 p1)))", "PDDL"),
        ("start:\n- - 1\n  - 2\n- - 3\n  - 0", "YAML"),
        ("D4 R", "this scramble leaves a 4x4 board"),
        (
            json.dumps({"start": A, "goal": [rows(B), rows(A)]}),
            "list of their own",
        ),
        ('{"session1":[[[0,5210],"D2 R","",1772359200]', "csTimer is cut short"),
        ("1 2 3\n4 5 6\n7 # 8", "a # begins a comment"),
    ],
)
def test_one_unreadable_board_gets_one_message_about_the_cause(text, cause):
    [error] = read(text)[0]
    assert cause in error


@pytest.mark.parametrize(
    "text",
    [
        "D2 R2 U",
        "ddrru",
        "U2L2D",
        "Scramble: D2, R2, U",
        "1. D2 R2 U",
        "1. 5.21  D2 R2 U  @2024-01-01",
        "2. (5.21) D2 R2 U",
        "3. 5.21[so lucky] D2 R2 U",
        "↓2 →2 ↑",
        "Scramble: D2 R2 U\nSolution: D L2 U2",
        "id,scramble\n1,D2 R2 U",
    ],
)
def test_a_scramble_is_a_board(text):
    assert read(text, size=3)[0] == [("4 1 2/0 5 3/7 8 6", LAST)]


def test_a_scramble_starts_from_the_goal_that_is_given():
    assert read("D R\nR2 D", size="3x2")[0][1] == ("0 2 3/1 4 5", "1 2 3/4 5 0")
    assert read("U L", size=3, goal="blank-first")[0] == [("3 1 2/4 0 5/6 7 8", FIRST)]
    assert read('{"size": 2, "scramble": "D R"}')[0] == [("0 1/3 2", "1 2/3 0")]


def test_moves_beside_a_board_are_no_scramble():
    assert read(f"Scramble: D R\n{grid(A)}")[0] == [(A, LAST)]
    assert read(f"{grid(A)}Solution: DDLUUL")[0] == [(A, LAST)]


def test_windows_text_after_a_long_run_of_plain_lines():
    data = (f"{A}\n" * 5000 + f"café: {B}\n").encode("cp1252")
    assert list(read_puzzles(io.BytesIO(data)))[-1].id == "café"


def test_a_batch_keeps_its_ids_and_its_faults_after_the_first_line():
    lines = [f"{number} {flat(A)}" for number in range(11, 15)] + [f"15 {flat(A)} 9 9"]
    entries = list(read_puzzles(io.StringIO("\n".join(lines))))
    assert [(entry.id, bool(entry.puzzle)) for entry in entries] == [
        (str(number), number < 15) for number in range(11, 16)
    ]


def test_a_size_above_a_tile_on_each_line():
    for board in B, "1 2 0/3 4 5/6 7 8":
        assert read("3\n" + flat(board, "\n"))[0] == [(board, LAST)]


def test_a_hash_within_a_string_is_the_blank():
    assert read("142\n3#5\n678")[0] == [(B, LAST)]


def test_korf_s_table_has_three_numbers_after_each_board():
    found, notes = read(f"1 {flat(C)} 41 57 276361933\n2 {flat(C)} 43 55 15300442")
    assert found == [(C, LAST_4)] * 2
    assert "the closing 41 57 276361933 is ignored" in notes


def test_a_size_above_a_scramble():
    assert read("3x3\nD2 R2 U") == ([("4 1 2/0 5 3/7 8 6", LAST)], "")


@pytest.mark.parametrize("form", ["csv", "json"])
def test_each_round_of_a_recorded_relay_is_read_back(form):
    starts = [C, A, "1 2/0 3"]
    game = {"id": "7e", "finished_at": "2026-01-01", "size": "4x4", "scramble": "; ".join(starts)}
    text = json.dumps(game) if form == "json" else f"{','.join(game)}\n{','.join(game.values())}"
    assert [start for start, _ in read(text)[0]] == starts


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (text, encoding)
        for text in (
            grid(A, "\xa0"),
            *(grid(A).replace("0", blank) for blank in "\u2013·□"),
            f"Übung “drei”\n{A}",
            grid(A, "│", "│") * 2000,
        )
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
        if text.encode(encoding, "replace").decode(encoding) == text
    ],
    ids=lambda value: value[:12],
)
def test_marks_in_every_encoding(text, encoding):
    assert str(next(read_puzzles(io.BytesIO(text.encode(encoding)))).puzzle.start) == A


@pytest.mark.parametrize("lost", ["", "NaN", "n/a", "inf", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("board", ["123456708", "1 2 3/4 5 6/7 0 8"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_first_row_that_has_lost_its_board_is_no_header(lost, board, delimiter):
    (fault, *others), _ = read(f"{lost}{delimiter}6\n" + f"{board}{delimiter}1\n" * 3)
    assert isinstance(fault, str)
    assert others == [("1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0")] * 3


def test_rows_of_digits_in_a_table_with_no_header_are_all_read():
    first, fault, last = read("123456708,1\n123456788,1\n123456078,2\n", column="1")[0]
    assert (first[0], last[0]) == ("1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/0 7 8")
    assert "8 appears twice" in fault
