import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import astuple

import pytest

import published
from fifteen_core import Board, Control, Game, Puzzle, solve
from fifteen_frontends.app.screens.records import bests_table, games_table
from fifteen_frontends.common.wording import format_time
from fifteen_kit import FileStore, Record, Session, StorageError, deal, read_records
from fifteen_kit.play.measuring import measure_shortest
from fifteen_kit.storage import database, records, save_format, saves
from stored import read_preferences, recording, resumable
from waiting import wait_for

EASY = Puzzle(Board.parse("1 2 3/4 5 6/0 7 8"))


def play(ways, puzzle=EASY):
    game = Game(puzzle)
    with recording(game):
        for way in ways:
            game.push(way)
    return game


def catch_up():
    saves.Saves(FileStore()).record_wins()


def recorded_boards(id):
    return [board.as_played() for board in records.find(FileStore(), id).boards]


def resumed():
    """A recorder whose game is the latest that was left."""
    recorder = recording(Game())
    recorder.resume(resumable()[0].id)
    return recorder


def python(code):
    start = "from fifteen_core import *; from fifteen_kit import FileStore; import os\n"
    start += "from fifteen_kit.play.recorder import Recorder\n"
    start += "record = lambda game: Recorder(game, FileStore())\n"
    start += f"game = Game(Puzzle({EASY.start!r}))\n"
    return subprocess.Popen([sys.executable, "-c", start + code], stderr=subprocess.PIPE, text=True)


def errors_of(process):
    return process.communicate(timeout=120)[1]


def test_a_game_comes_back_with_its_history_clock_and_mark():
    now = [0.0]
    game = Game(EASY, clock=lambda: now[0])
    with recording(game):
        game.move(0, 0)
        game.push("w")
        game.undo()
        game.mark_assisted()
        now[0] = 7.5
    with resumed() as recorder:
        again = recorder.game
    assert (again.puzzle, again.history, again.cursor) == (EASY, game.history, 1)
    assert (again.elapsed, again.assisted) == (7.5, True)


def test_a_win_is_recorded_at_once_and_once_and_leaves_no_save(data_dir):
    game = Game(EASY)
    with Session(game) as session:
        game.move(2, 2)
        assert [result.moves for result in read_records()] == [2]
        game.push("e")
        game.pause()
        wait_for(lambda: session.state().statistics.solves[0].shortest == 2, "the shortest length")
    assert list((data_dir / "saves").iterdir()) == []


def test_each_game_on_one_game_object_is_kept_apart():
    game = Game(EASY)
    with recording(game):
        game.move(2, 2)
        game.restart()
        game.move(2, 2)
        game.start(Puzzle.random(seed=1))
        game.play(game.board.legal_moves()[0])
        game.start(Puzzle.random(seed=2))
        game.start(Puzzle(EASY.goal))
    assert len(read_records()) == 2
    assert [saved.puzzle for saved in resumable()] == [Puzzle.random(seed=1)]


def test_a_resumed_game_carries_on_in_the_same_save():
    play("s")
    with resumed() as recorder:
        assert resumable() == []
        recorder.game.push("n")
    assert [len(saved.as_played().moves) for saved in resumable()] == [2]


def test_two_windows_keep_both_games_and_do_not_offer_each_others():
    first, second = Game(EASY), Game(EASY)
    with recording(first), recording(second):
        first.push("s")
        second.push("w")
        assert resumable() == []
    assert {saved.entries for saved in resumable()} == {first.history, second.history}


def test_several_processes_keep_all_their_results():
    code = "record(game)\nfor _ in range(10): game.move(2, 2); game.restart()"
    assert [errors_of(process) for process in [python(code) for _ in range(3)]] == [""] * 3
    assert len(read_records()) == 30


def test_a_kill_loses_no_move():
    assert errors_of(python("record(game); game.push('s'); game.push('w'); os._exit(9)")) == ""
    assert [len(saved.as_played().moves) for saved in resumable()] == [2]


@pytest.mark.parametrize("step", ["records.add", "saves.Saves.discard"])
def test_a_kill_in_the_midst_of_recording_leaves_exactly_one_result(step):
    code = "from fifteen_kit.storage import records, saves\n"
    process = python(f"{code}{step} = lambda *_: os._exit(9); record(game); game.move(2, 2)")
    assert (errors_of(process), process.returncode) == ("", 9)
    assert resumable() == []
    catch_up()
    assert len(read_records()) == 1


@pytest.mark.parametrize(
    "change",
    [
        "finished_at = 1e300",
        "seconds = -1",
        "seconds = 'soon'",
        "moves = -3",
        "moves = 1.5",
        "shortest = 99",
        "width = 0",
        "goal = 'what'",
        "goal = CAST(x'ff' AS TEXT)",
        "goal = x'ff'",
    ],
)
def test_an_impossible_row_costs_only_itself(data_dir, change, caplog):
    play("ww")
    play("snww")
    with closing(sqlite3.connect(data_dir / "records.sqlite3")) as connection, connection:
        connection.execute(f"UPDATE games SET {change}, searched = 1 WHERE moves = 2")
        connection.execute("UPDATE games SET start = 'what' WHERE moves = 4")
    measure_shortest(FileStore(), Control())
    assert [record.moves for record in read_records()] == [4]
    assert "1 of 2 games" in caplog.text
    assert not list(data_dir.glob("*.damaged-*"))


def test_a_database_that_was_dumped_and_restored_opens(data_dir):
    play("ww")
    with closing(sqlite3.connect(path := data_dir / "records.sqlite3")) as connection:
        dump = "\n".join(connection.iterdump())
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump)
    play("snww")
    assert [record.moves for record in read_records()] == [4, 2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
    ],
)
def test_a_damaged_database_is_set_aside_unchanged(data_dir, spoil, caplog):
    play("ww")
    spoil(data_dir / "records.sqlite3")
    damaged = (data_dir / "records.sqlite3").read_bytes()
    assert read_records() == []
    assert "set aside" in caplog.text
    assert [path.read_bytes() for path in data_dir.glob("*.damaged-*")] == [damaged]
    play("ww")
    assert len(read_records()) == 1


def test_a_newer_database_is_refused_and_the_win_waits_for_it(data_dir, caplog):
    def set_version(version):
        with closing(sqlite3.connect(data_dir / "records.sqlite3")) as connection:
            connection.execute(f"PRAGMA user_version = {version}")

    play("ww")
    set_version(database.VERSION + 1)
    with pytest.raises(StorageError, match="newer version"):
        read_records()
    assert play("ww").won
    assert "newer version" in caplog.text
    set_version(database.VERSION)
    catch_up()
    assert len(read_records()) == 2


@pytest.mark.parametrize(
    "change",
    [{"history": ["9n"]}, {"start": 3}, {"seconds": -1}, {"cursor": "x"}, {"version": None}, None],
)
def test_a_damaged_save_is_set_aside_and_the_others_stay(data_dir, change, caplog):
    play("s")
    (path,) = data_dir.glob("saves/*.json")
    spoilt = json.dumps(json.loads(path.read_text()) | change) if change else "[" * 100_000
    path.with_stem("spoilt").write_text(spoilt)
    assert [saved.id for saved in resumable()] == [path.stem]
    assert "set aside" in caplog.text
    assert [path.read_text() for path in data_dir.glob("saves/*.damaged-*")] == [spoilt]


@pytest.mark.parametrize(
    "line", ["[]", "7", "{}", '{"kept": "x", "history": []}', '{"kept": 0, "history": 1}']
)
def test_a_save_with_a_damaged_change_is_set_aside(data_dir, line):
    play("s")
    (path,) = data_dir.glob("saves/*.json")
    path.write_text(spoilt := f"{path.read_text()}{line}\n")
    assert resumable() == []
    assert [path.read_text() for path in data_dir.glob("saves/*.damaged-*")] == [spoilt]


def test_a_newer_save_is_left_alone(data_dir, caplog):
    (data_dir / "saves").mkdir()
    (path := data_dir / "saves" / "later.json").write_text('{"version": 99}')
    assert resumable() == []
    assert "newer version" in caplog.text
    assert path.exists()


def test_a_folder_that_cannot_be_made_costs_one_warning(data_dir, monkeypatch, caplog):
    (data_dir / "file").touch()
    monkeypatch.setenv("FIFTEEN_DATA_DIR", str(data_dir / "file" / "data"))
    assert play("snww").won
    assert [("play goes on" in notice) for notice in caplog.messages] == [True]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_full_disk_costs_one_warning_and_spoils_nothing_stored():
    play("ww")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    process = python(f"record(game); game.push('w'); {full}; game.push('w'); assert game.won")
    assert (errors_of(process).count("play goes on"), process.returncode) == (1, 0)
    assert (len(read_records()), len(resumable())) == (1, 1)


def test_only_the_oldest_unfinished_games_are_dropped(monkeypatch):
    monkeypatch.setattr(saves, "MOST_SAVES", 2)
    for ways in ("s", "ss", "ssw"):
        play(ways)
    assert [len(saved.as_played().moves) for saved in resumable()] == [3, 2]


def test_the_first_stored_formats_still_open(data_dir):
    shutil.copytree(published.DATA / "stored-v1", data_dir, dirs_exist_ok=True)
    measure_shortest(FileStore(), Control())
    assert [astuple(result)[1:-2] for result in read_records()] == [
        ((4, 4), 0.0, 3, True, 3, "standard", "classic", "random", True, False),
        ((3, 3), 12.5, 4, False, 2, "standard", "classic", "random", True, False),
    ]
    assert [len(recorded_boards(record.id)[0].moves) for record in read_records()] == [3, 4]
    with resumed() as recorder:
        game = recorder.game
    assert (str(game.board), game.puzzle.goal_name) == ("3 1 2/4 5 0", "blank-first")
    assert (len(game.history), game.cursor, game.elapsed, game.assisted) == (2, 1, 3.25, True)


def test_the_second_stored_formats_still_open(data_dir):
    shutil.copytree(published.DATA / "stored-v2", data_dir, dirs_exist_ok=True)
    assert [astuple(result)[1:-2] for result in read_records(unfinished=True)] == [
        ((3, 3), 1.5, 2, False, None, "standard", "marathon", "random", False, True),
        ((3, 3), 2.25, 2, False, 2, "standard", "blind", "easy", True, False),
    ]
    assert recorded_boards(read_records()[0].id)[0].times == [0, 2.25]
    saved = resumable()[0]
    assert (saved.round.kind.mode, saved.times, saved.assisted) == ("marathon", (0, 1.5), False)
    preferences = read_preferences()
    assert (preferences.size, preferences.keys["up"]) == ((5, 3), "I")
    assert (preferences.scheme, preferences.drills_passed) == ("fringe", {"pair": 2})


def test_bests_and_averages_are_per_size_and_leave_out_helped_games():
    times = [10, 20, 30, 40, 99, 5, 60, 60, 60, 60, 60, 60]
    results = [Record(0, (4, 4), 1, 50, True, 50), Record(0, (3, 3), 9, 40, False, None)]
    results += [Record(0, (4, 4), seconds, 100, False, 50) for seconds in times]
    assert bests_table(results).texts()[1:] == [
        ["3x3", "1", "0:09.000", "40", "-", "-", "-"],
        ["4x4", "13", "0:05.000", "100", "50%", "0:30.000", "0:46.000"],
    ]
    assert [row[1:] for row in games_table(results, 2).texts()[1:]] == [
        ["4x4", "0:01.000", "50", "50", "100%", "practice"],
        ["3x3", "0:09.000", "40", "-", "-", ""],
    ]


@pytest.mark.parametrize(
    ("seconds", "decimals", "text"),
    [(0.29, 2, "0:00.29"), (59.999, 2, "0:59.99"), (3723.9, 0, "1:02:03"), (61.25, 1, "1:01.2")],
)
def test_times_read_like_a_stopwatch(seconds, decimals, text):
    assert format_time(seconds, decimals) == text


def test_the_theme_that_version_1_stored_opens_and_junk_means_the_default(data_dir):
    assert read_preferences().theme == ""
    shutil.copy(published.DATA / "stored-v1" / "theme.txt", data_dir)
    assert read_preferences().theme == "dark"
    (data_dir / "theme.txt").write_bytes(b"\xff\x00")
    assert read_preferences().theme == ""


@pytest.mark.parametrize("last", ["ADD COLUMN won", "user_version = 2", "COMMIT"])
def test_a_kill_in_the_midst_of_the_migration_loses_nothing(data_dir, last):
    shutil.copytree(published.DATA / "stored-v1", data_dir, dirs_exist_ok=True)
    before = read_records()
    code = f"""
import sqlite3
def connect(*given, connect=sqlite3.connect, **named):
    database = connect(*given, **named)
    database.set_trace_callback(lambda statement: {last!r} in statement and os._exit(9))
    return database
sqlite3.connect = connect
record(game); game.move(2, 2)
"""
    assert (errors_of(process := python(code)), process.returncode) == ("", 9)
    assert read_records() == before
    catch_up()
    assert read_records()[1:] == before


def finish(game):
    for move in solve(Puzzle(game.board, game.puzzle.goal), "bfs").moves:
        game.play(move)


def far_puzzle():
    """A fair deal that one move cannot win."""
    while len(solve(puzzle := deal("3x2"), "bfs").moves) < 4:
        pass
    return puzzle


def rehearse(game):
    game.play(game.board.legal_moves()[0])
    game.restart()


@pytest.mark.parametrize(
    ("prepare", "sets_bests"),
    [
        (lambda game: None, True),
        (Game.restart, True),
        (lambda game: game.start(far_puzzle()), True),
        (rehearse, False),
        (lambda game: (rehearse(game), game.undo()), False),
        (lambda game: game.start(game.puzzle), False),
        (lambda game: game.start(EASY), False),
        (lambda game: game.start(Puzzle.random(3, 2, seed=1)), False),
        (lambda game: game.start(deal("3x2", distance=1)), False),
        (lambda game: game.start(p := far_puzzle(), history=[solve(p, "bfs").moves[:-1]]), False),
    ],
)
@pytest.mark.parametrize("is_resumed", [False, True])
def test_only_a_first_try_at_a_random_deal_sets_bests(prepare, sets_bests, is_resumed):
    with recording(game := Game(far_puzzle())):
        prepare(game)
        if is_resumed:
            game.play(
                next(m for m in game.board.legal_moves() if game.board.apply(m) != game.puzzle.goal)
            )
        else:
            finish(game)
    if is_resumed:
        with resumed() as recorder:
            finish(recorder.game)
    assert [not record.assisted for record in read_records()] == [sets_bests]


def test_bests_are_kept_for_each_goal():
    goals = "0 1/3 2", "1 0/2 3", "blank-first", "standard", "0 1/3 2"
    for goal in goals:
        with recording(game := Game(Puzzle.random(2, goal=goal))):
            finish(game)
    assert [row[:2] for row in bests_table(read_records()).texts()[1:]] == [
        ["2x2", "1"],
        ["2x2 own goal 1", "2"],
        ["2x2 own goal 2", "1"],
        ["2x2 blank-first", "1"],
    ]


def test_the_moves_before_a_restart_are_saved_too():
    with recording(game := Game(EASY)):
        game.push("s")
        game.push("w")
        game.restart()
    with resumed() as recorder:
        assert [move.direction for move in recorder.game.undo()] == ["s", "w"]
    assert [len(saved.as_played().moves) for saved in resumable()] == [2]


def test_a_move_appends_one_short_line_and_a_torn_one_costs_only_itself(data_dir, tmp_path):
    with recording(game := Game(EASY)):
        for way in "sn" * 200:
            game.push(way)
        (path,) = data_dir.glob("saves/*.json")
        before = path.read_bytes()
        game.seek(300)
        game.push("w")
        game.push("s")
        after = path.read_bytes()
    assert after.startswith(before) and len(after) - len(before) < 3 * 250
    assert json.loads(path.read_bytes())["cursor"] == 302
    for content, slides in ((after, 302), (after[:-9], 301)):
        path.write_bytes(content)
        assert resumable()[0].entries == game.history[:slides]


def test_only_the_save_that_is_asked_for_is_replayed(monkeypatch):
    for ways in ("s", "ss", "ssw"):
        play(ways)
    parsed, replay = [], save_format.Document.replay
    monkeypatch.setattr(
        save_format.Document, "replay", lambda *given: parsed.append(given) or replay(*given)
    )
    play("w")
    catch_up()
    assert not parsed
    with Session() as session:
        session.resume_offered()
        assert (session.state().moves_made, len(parsed)) == (1, 1)


def test_the_picture_is_saved_with_the_game(tmp_path, caplog):
    (picture := tmp_path / os.fsdecode(b"cat\xff.png")).touch()
    with recording(game := Game(EASY, options={"picture": picture})):
        game.push("s")
    with resumed() as recorder:
        assert recorder.game.options["picture"] == picture
    picture.unlink()
    with resumed() as recorder:
        assert (recorder.game.options.get("picture"), len(recorder.game.moves)) == (None, 1)
    assert r"cat\udcff.png, is gone" in caplog.text
