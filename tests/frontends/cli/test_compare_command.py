import csv
import json
import sys

import pytest
from PIL import Image

from fifteen_core import Move, Puzzle, plugins
from fifteen_kit.analysis.devices import lacks_device
from fifteen_kit.formats.results import Result, Status
from in_process import fifteen
from third_party import Site

BOARD = "3 8 1/6 5 4/0 2 7"
RIVALS = """
import os, time
from dataclasses import replace

def detour(puzzle, control):
    there = puzzle.start.legal_moves()[0]
    back = Move(there.tile, there.direction.opposite)
    return Solution([there, back, *solve(puzzle, "bfs").moves])

def hungry(puzzle, control):
    if puzzle.start.tiles[0] == 3:
        b"x" * 100_000_000
    return solve(puzzle, "bfs")

def refuses(puzzle, control):
    raise UnsupportedError("=cmd|\\x1b[2J")

def quits(puzzle, control):
    raise GaveUpError("too hard", 1, 34)

def on_the_hard_board(solver):
    return lambda p, control: solver(p, control) if p.start.tiles[0] == 3 else solve(p, "bfs")

def boasts(puzzle, control):
    return replace(detour(puzzle, control), optimal=True)

@hookimpl
def fifteen_add_solvers(register):
    register("fibs", on_the_hard_board(boasts))
    register("shirks", on_the_hard_board(quits))
    register("hangs", lambda puzzle, control: time.sleep(1000))
    register("dies", lambda puzzle, control: os._exit(7))
    register("raises", lambda puzzle, control: 1 / 0)
    register("[red]refuses", refuses)
    for solver in (boasts, detour, hungry, quits):
        register(solver.__name__, solver)
"""


@pytest.fixture(autouse=True)
def font_cache(shared_cache, monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", str(shared_cache / "matplotlib"))


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def rivals(site):
    site.install("rivals", RIVALS)
    return site


def race(site, *arguments, code=0, **settings):
    done = site.fifteen("compare", *arguments, "--format", "json", **settings)
    assert done.returncode == code, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_every_registered_solver_races_by_default(site):
    rows = race(site, BOARD, "--timeout", 60)
    usable = [name for name in plugins().solvers if not lacks_device(name)]
    assert [row["solver"] for row in rows] == usable
    for row in rows:
        assert (row["board"], row["status"], row["length"] - row["excess"]) == (BOARD, "solved", 26)
        assert row["nodes"] > 0
        assert row["seconds"] > 0


@pytest.mark.slow
def test_a_solver_that_fails_is_a_row(rivals):
    names = "hangs,dies,raises,[red]refuses,quits,astar"
    rows = race(rivals, "1 2/0 3", "--solver", names, "--timeout", 0.5)
    statuses = [row["status"] for row in rows]
    assert statuses == ["gave-up", "error", "error", "unsupported", "gave-up", "solved"]
    assert "'hangs' from rivals ignored the time limit" in rows[0]["message"]
    assert "'dies' from rivals crashed" in rows[1]["message"]
    assert (rows[4]["lower_bound"], rows[4]["nodes"]) == (1, 34)


def test_excess_is_known_though_no_racer_proves_the_shortest(rivals):
    [row] = race(rivals, BOARD, "--solver", "detour")
    assert (row["length"], row["excess"], row["optimal"]) == (28, 2, False)


def test_a_false_claim_of_shortest_is_an_error(rivals):
    boaster, honest = race(rivals, BOARD, "--solver", "boasts", "--solver", "bfs")
    assert (boaster["status"], honest["excess"]) == ("error", 0)
    assert "shorter than 28 moves, but another found 26" in boaster["message"]


def test_a_false_claim_is_found_out_with_no_honest_racer(rivals):
    [row] = race(rivals, BOARD, "--solver", "boasts")
    assert (row["status"], row["length"], row["excess"]) == ("error", 28, 2)


def test_failing_on_the_hard_boards_makes_no_row_look_better(rivals):
    boards = f"{BOARD}\n1 2 3/4 5 6/0 7 8\n"
    done = rivals.fifteen("compare", "--solver", "bfs,fibs,shirks", input=boards)
    head, honest, fibber, shirker, *notes = done.stdout.splitlines()
    assert honest.split()[1:4] == ["2/2", "14.0", "0.0"]
    assert fibber.split()[1:4] == ["2/2", "15.0", "1.0"]
    assert (head.endswith("False claims"), fibber.split()[-1]) == (True, "1")
    assert shirker.split()[1:4] == ["1/2", "2.0*", "0.0*"]
    assert ("━" in honest, "━" in shirker) == (True, False)
    assert any(note.startswith("* Over fewer boards") for note in notes)


@pytest.mark.skipif(sys.platform == "win32", reason="no peak is measured there")
def test_one_boards_peak_memory_is_not_charged_to_the_next(rivals):
    first, second = race(rivals, "--solver", "hungry", input=f"{BOARD}\n1 2 3/4 5 6/7 0 8\n")
    assert first["peak_memory"] > 100_000_000 > second["peak_memory"]


def test_a_bad_board_does_not_stop_the_rest(site):
    boards = f"1 2 3/4 5 6/8 7 0\n1 1 3/4 5 6/7 8 0\n{BOARD}\n"
    rows = race(site, "--solver", "bfs", "--file", "-", input=boards, code=2)
    assert [row["status"] for row in rows] == ["unsolvable", "invalid", "solved"]
    assert rows[1]["message"].startswith("line 2: ")


def test_a_seed_gives_the_same_board_as_elsewhere(site):
    rows = race(site, "--solver", "bfs", "--size", "3x2", "--seed", 7, "--count", 3)
    assert len({row["board"] for row in rows}) == 3
    assert rows[0]["board"] == str(Puzzle.random(3, 2, seed=7).start)


def test_an_effort_goes_only_to_the_solvers_that_take_one():
    race = "compare", "--size", "4", "--seed", "1", "--solver", "fast", "--solver", "human"
    less, more = (
        fifteen(*race, "--effort", effort, "--format", "csv").stdout for effort in ("0.1", "1")
    )
    less, more = (list(csv.DictReader(rows.splitlines())) for rows in (less, more))
    assert int(less[0]["nodes"]) < int(more[0]["nodes"])
    assert less[1]["length"] == more[1]["length"] != ""


def test_boards_at_chosen_distances(site):
    rows = race(site, "--solver", "bfs", "--size", "3x2", "--distance", "4-6", "--count", 2)
    assert [row["length"] for row in rows] == [4, 4, 5, 5, 6, 6]


@pytest.mark.parametrize(("encoding", "bar"), [("utf-8", "━"), ("ascii", "-")])
def test_the_table_is_never_cut_and_names_stay_text(rivals, encoding, bar):
    names = "bfs,astar-linear-conflict,[red]refuses"
    settings = {"COLUMNS": "30", "PYTHONIOENCODING": encoding}
    done = rivals.fifteen("compare", BOARD, "--solver", names, **settings)
    head, bfs, astar, refuser, *notes = (line.split() for line in done.stdout.splitlines())
    assert head == ["Solver", "Solved", "Length", "Excess", "Nodes", "Time", "Memory"]
    assert astar[:4] == ["astar-linear-conflict", "1/1", "26", "0"]
    assert (bfs[5], astar[5]) == (6 * bar, bar)
    assert refuser[:3] == ["[red]refuses", "0/1", "-"]
    assert notes[-1] == ["[red]refuses:", r"=cmd|\x1b[2J"]


def test_the_bars_take_the_room_that_there_is(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    done = fifteen("compare", BOARD, "--solver", "bfs,astar-manhattan")
    assert 76 < len(done.stdout.splitlines()[0]) <= 80


def test_no_csv_cell_is_a_formula(rivals):
    boards = json.dumps({"id": "@SUM(A1)", "board": BOARD})
    arguments = "--solver", "bfs,[red]refuses", "--format", "csv"
    done = rivals.fifteen("compare", *arguments, input=boards)
    solved, refused = csv.DictReader(done.stdout.splitlines())
    assert (solved["id"], solved["length"], solved["optimal"]) == ("'@SUM(A1)", "26", "true")
    assert (refused["length"], refused["message"]) == ("", r"'=cmd|\x1b[2J")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--solver", "bfs,nobody"], "no solver named 'nobody'"),
        (["--plot", "figure.txt"], "must end in .png"),
        (["--plot", "no/such/folder.png"], "there is no folder"),
        (["--distance", "9-3"], "a range such as"),
        (["--distance", "40", "--size", "3x2"], "more than 21 moves"),
        ([BOARD, "--count", "2"], "for random boards"),
    ],
)
def test_bad_usage_is_refused_before_the_race(arguments, complaint):
    done = fifteen("compare", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


@pytest.mark.slow
def test_the_plot_is_written(site, tmp_path):
    path = tmp_path / "race.png"
    race(site, BOARD, "--solver", "bfs", "--plot", path)
    with Image.open(path) as figure:
        assert figure.size == (1800, 780)


def test_without_matplotlib_the_message_names_it(site, tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError")
    done = site.fifteen("compare", BOARD, "--plot", tmp_path / "race.png")
    assert done.returncode == 2
    assert "pip install matplotlib" in done.stderr


@pytest.mark.slow
def test_the_figure_has_medians_by_shortest_length_on_log_scales():
    from fifteen_frontends.cli.reports.plots import draw_race as draw

    def run(length, excess, nodes):
        moves = [Move(1, "n")] * length
        return Result(Status.SOLVED, moves=moves, excess=excess, nodes=nodes, seconds=0.0)

    runs = [run(10, 0, 1), run(12, 2, 5), run(10, 0, 900), run(20, 0, 70), Result(Status.GAVE_UP)]
    figure = draw({r"_$\odd$": runs, "none": runs[-1:]})
    figure.draw_without_rendering()
    assert [panel.get_yscale() for panel in figure.axes] == ["log", "log"]
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[10, 5], [20, 70]]
    labels = [label.get_text() for label in figure.legends[0].get_texts()]
    assert labels == [r"_$\odd$ (solved 4 of 5)", "none (solved 0 of 1)"]
