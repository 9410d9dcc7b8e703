"""The killable processes as a script meets them. The command's tests cover plugins' faults."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from fifteen_core import CancelledError, Control, PluginError, Puzzle, Solution, sharing, solve_many
from fifteen_kit import ProcessPool
from fifteen_kit.workers import worker
from tasks import deaf_solver, dying_solver, prepare_for, quitting_solver, sleep_for
from waiting import PATIENCE, is_alive, wait_for

SOLVED, UNSOLVED = Puzzle(Puzzle.random(2).goal), Puzzle.random(2, seed=1)


def test_it_is_an_executor_whose_failures_cost_one_task():
    with ProcessPool(1) as pool:
        assert pool.submit(int, "ff", base=16).result() == 255
        assert isinstance(pool.submit(int, "ff").exception(), ValueError)
        assert "exited with code 7" in str(pool.submit(os._exit, 7).exception())
        assert pool.submit(os.getpid).result() != os.getpid()
    with pytest.raises(RuntimeError, match="after shutdown"):
        pool.submit(int)


def test_a_search_that_gave_up_comes_back_with_its_figures():
    with ProcessPool(1) as pool:
        [error] = solve_many([UNSOLVED], quitting_solver, Control(executor=pool))
    assert (error.lower_bound, error.nodes, error.tables) == (3, 40, ("mine",))


def test_a_running_task_can_be_cancelled():
    with ProcessPool(1) as pool:
        pid, sleeping = pool.submit(os.getpid).result(), pool.submit(time.sleep, 600)
        wait_for(lambda: not pool._idle)
        time.sleep(0.1)
        assert sleeping.cancel()
        wait_for(lambda: not is_alive(pid))
        assert pool.submit(int).result() == 0


def test_a_crash_is_blamed_on_its_own_puzzle_in_a_chunk():
    puzzles = [*[SOLVED] * 300, UNSOLVED, *[SOLVED] * 300]
    with ProcessPool(2) as pool:
        answers = list(solve_many(puzzles, dying_solver, Control(executor=pool, jobs=2)))
    error = answers.pop(300)
    assert isinstance(error, PluginError)
    assert str(error) == "the solver 'dying_solver' crashed: its process exited with code 7"
    assert [type(answer) for answer in answers] == [Solution] * 600


def test_cancelling_stops_a_solver_that_never_looks_at_its_control(tmp_path):
    mark = tmp_path / "pid"
    with ProcessPool(1) as pool:
        control = Control(executor=pool)
        answers = solve_many([SOLVED, UNSOLVED], partial(deaf_solver, mark), control)
        next(answers)
        pid = int(wait_for(lambda: mark.exists() and mark.read_text()))
        control.cancel()
        wait_for(lambda: not is_alive(pid))
        with pytest.raises(CancelledError):
            next(answers)


@pytest.mark.parametrize("kind", [ProcessPool, ThreadPoolExecutor])
def test_a_search_s_clock_stops_while_its_shared_tasks_prepare(kind):
    with kind(2) as pool:
        control, began = Control(executor=pool, time_limit=100), time.perf_counter()
        with sharing(control) as submit:
            wait([submit(prepare_for, seconds) for seconds in (0.5, 1)])
        on_the_clock = control.elapsed
        assert 0 < on_the_clock < time.perf_counter() - began - 0.5
        wait_for(lambda: control.elapsed > on_the_clock)


def test_time_spent_suspended_is_not_held_against_a_solver(monkeypatch):
    monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=count(step=10**6).__next__))
    with worker.Worker() as child:
        assert child.call(sleep_for, 0.3, Control(time_limit=1000)) == "rested"


def run(program):
    start = "from fifteen_core import *; from fifteen_kit import *; pool = ProcessPool(2)\n"
    command = [sys.executable, "-c", start + program]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_a_script_needs_no_main_guard_and_can_end_in_the_middle_of_a_batch():
    done = run(
        "puzzles = [deal(2, distance=3), deal(distance=80)]\n"
        "answers = solve_many(puzzles, 'ida-manhattan', Control(executor=pool, jobs=2))\n"
        "print(len(next(answers).moves))"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "3\n", "")


def test_a_solver_that_a_worker_cannot_import_is_refused_with_the_reason():
    done = run("def mine(*_): ...\nnext(solve_many([deal()], mine, Control(executor=pool)))")
    assert "UnsupportedError: a worker process can run only what it can import" in done.stderr
