"""Past solves, another try at a mistake, and solves on the clipboard."""

from random import Random

import pytest

from distances import distances_to
from fifteen_core import Board, FifteenError, Move, Puzzle, Solution, solve
from fifteen_kit import format_moves, read_pasted, read_records
from fifteen_kit.play import reviewing
from sessions import THREE_AWAY
from waiting import wait_for

TWO_WAYS = "3 0 4/5 8 1/2 6 7"


def test_a_recorded_solve_is_replayed_at_its_own_pace_while_the_game_waits(play, clock):
    first = play()
    for way, pause in zip("www", (0.1234, 2, 0), strict=True):
        first.push(way)
        clock.now += pause
    session = play(ways="s")
    session.open_record(read_records()[0].id)
    state = session.wait(review=True)
    assert (state.won, state.moves_made, state.stages[-1].seconds) == (True, 3, 2.123)
    session.toggle_pause()
    positions = []
    for seconds in (0.31, 0.1, 0.05, 1.9, 0.1):
        clock.now += seconds
        positions.append(session.state().playback.position)
    assert positions == [1, 1, 2, 2, 3]
    session.close_solve()
    assert (session.state().moves_made, session.state().elapsed, session.state().paused) == (
        1,
        0,
        False,
    )


def test_any_equally_good_move_is_accepted_on_a_second_try(play):
    there = Board.parse(TWO_WAYS)
    best = solve(Puzzle(there)).moves
    distances = {m: len(solve(Puzzle(there.apply(m))).moves) for m in there.legal_moves()}
    assert sorted(distances.values()) == [len(best) - 1] * 2 + [len(best) + 1]
    worst = max(distances, key=distances.get).direction
    session = play(TWO_WAYS, [worst, worst.opposite, *(move.direction for move in best)])
    session.wait(review=True)
    for move, distance in distances.items():
        session.cancel()
        session.retry_mistake()
        assert (session.state().retry.number, session.state().hint) == (1, None)
        session.push(move.direction)
        wait_for(lambda: session.state().retry.accepted is not None)
        assert session.state().retry.accepted == (distance == len(best) - 1)
        assert session.state().board == there.apply(move)
    assert session.game.won


@pytest.mark.parametrize("text", ["L3", f"{THREE_AWAY}\nL3", f"{THREE_AWAY}\nSolution: LLL"])
def test_a_copied_solve_can_be_pasted_and_reviewed(play, text):
    won = play(ways="www").state()
    assert format_moves(won.shared_solve[1], "slidysim") == "L3"
    assert format_moves(won.shared_solve[1], "list") == "[ {13,'w'}, {14,'w'}, {15,'w'} ]"
    session = play() if text == "L3" else play(TWO_WAYS)
    board, goal, moves = read_pasted(text, session.state())
    session.open_solve(Puzzle(board, goal), moves)
    assert session.wait(review=True).review.distances == (3, 2, 1, 0)
    assert session.game.assisted == (text == "L3")


def test_a_pasted_board_alone_has_no_solution_and_junk_is_refused(play):
    state = play().state()
    assert read_pasted(TWO_WAYS, state) == (Board.parse(TWO_WAYS), None, ())
    with pytest.raises(FifteenError):
        read_pasted("hello", state)


def test_the_stages_add_up_to_the_game_after_undoing_to_the_start(play, clock):
    session = play("1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12", "e")
    session.undo()
    for way, seconds in zip("wnnn", (10, 1, 1, 1), strict=True):
        clock.now += seconds
        session.push(way)
    state = session.wait(review=True)
    assert ([stage.seconds for stage in state.stages], state.elapsed) == ([11, 1, 1], 13)


def test_the_stages_keep_their_times_when_a_solver_s_move_is_kept(play, clock):
    session = play("1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12", "w")
    session.solve("bfs")
    session.wait()
    session.playback.seek(1)
    for seconds in (2, 3.86651):
        clock.now += seconds
        session.push("n")
    state = session.wait(review=True)
    assert ([stage.seconds for stage in state.stages], state.elapsed) == ([2, 0, 3.867], 5.867)
    assert read_records()[0].seconds == 5.867


@pytest.mark.parametrize(("ways", "clean"), [("www", True), ("snwww", False)])
def test_a_solve_with_a_wrong_move_is_not_clean(play, ways, clean):
    assert play(ways=ways).wait(review=True).clean == clean


def test_a_retry_shows_its_answer_only_on_request(play):
    session = play(ways="snwsnww")
    session.wait(review=True)
    session.retry_mistake(4)
    assert (session.state().retry.number, session.state().hint) == (4, None)
    session.ask_hint()
    assert session.state().hint.tile == 14


def out_of_memory(*_):
    raise MemoryError


def unproven(puzzle, _, control):
    moves = solve(puzzle).moves
    there_and_back = moves[0], Move(moves[0].tile, moves[0].direction.opposite)
    return Solution((*there_and_back, *moves))


@pytest.mark.parametrize(
    ("search", "cause"), [(out_of_memory, "out of memory"), (unproven, "the search proved nothing")]
)
def test_a_retry_that_cannot_be_judged_is_taken_back(play, monkeypatch, search, cause):
    session, notices = play(ways="snwww"), []
    session.wait(review=True)
    session.notify = notices.append
    monkeypatch.setattr(reviewing, "solve", search)
    session.retry_mistake(1)
    session.push("w")
    wait_for(lambda: session.state() and notices)
    assert notices == [f"that move could not be checked: {cause}"]
    assert (session.state().retry.tried, str(session.state().board)) == (None, THREE_AWAY)


def test_a_solution_from_mid_game_is_shared_with_the_board_that_it_solves(play):
    session = play(ways="ss")
    session.solve("bfs")
    puzzle, moves = session.wait().shared_solve
    assert (puzzle.start, puzzle.solved_by(moves)) == (session.game.board, True)


def test_the_review_of_a_long_game_proves_every_distance(play):
    session, random = play("1 2 3/0 4 5"), Random(1)
    game, true = session.game, distances_to(session.game.puzzle.goal)
    boards = [game.board]
    while not game.won:
        moves = sorted(game.board.legal_moves(), key=lambda move: true[game.board.apply(move)])
        is_wandering = len(boards) < 1500
        game.play(random.choice(moves[true[game.board] == 1 :]) if is_wandering else moves[0])
        boards.append(game.board)
    review = session.wait(review=True).review
    assert (review.distances, review.exact) == (tuple(map(true.get, boards)), True)
