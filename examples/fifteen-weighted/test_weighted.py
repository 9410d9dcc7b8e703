import io
from unittest import mock

from fifteen_core.testing import check_frontend, check_solver

KEYS = {"n": "w", "w": "a", "s": "s", "e": "d"}


def player(game, moves):
    keys = "".join(KEYS[move.direction] for move in moves)
    return mock.patch("sys.stdin", io.StringIO(f"{keys}\nq\n"))


def test_the_solver_conforms():
    check_solver("weighted-astar")


def test_the_frontend_conforms():
    check_frontend("wasd", player)
