"""The coach, and other work that must not hold up an interface.

Nothing here calls back: an interface asks again on its own timer, from its own thread.
"""

from fifteen_frontends.coach.advice import Advice, Mistake, Review, count_moves, describe_move
from fifteen_frontends.coach.coach import Coach
from fifteen_frontends.coach.jobs import Job, solve_from_here, solve_stoppably

__all__ = [
    "Advice",
    "Coach",
    "Job",
    "Mistake",
    "Review",
    "count_moves",
    "describe_move",
    "solve_from_here",
    "solve_stoppably",
]
