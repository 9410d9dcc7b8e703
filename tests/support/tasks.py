"""Work for other processes, which must be able to import it."""

import os
import time

from fifteen_core import GaveUpError, Solution
from waiting import wait_for


def limits(control):
    return control.time_limit, control.memory_limit, control.expected_boards, control.jobs


def until_cancelled(mark, control):
    """The mark exists while this runs. It stays if no cancellation comes."""
    mark.touch()
    wait_for(lambda: control.cancelled, "a cancellation")
    mark.unlink()
    control.check()


def endless_solver(mark, puzzle, control):
    return Solution(()) if puzzle.start == puzzle.goal else until_cancelled(mark, control)


def dying_solver(puzzle, control):
    return Solution(()) if puzzle.start == puzzle.goal else os._exit(7)


def deaf_solver(mark, puzzle, control):
    if puzzle.start != puzzle.goal:
        mark.write_text(str(os.getpid()))
        time.sleep(600)
    return Solution(())


def prepare_for(seconds, control):
    with control.preparing():
        time.sleep(seconds)


def quitting_solver(puzzle, control):
    control.report_tables("mine")
    raise GaveUpError("gave up", 3, 40)


def sleep_for(seconds, control):
    time.sleep(seconds)
    return "rested"
