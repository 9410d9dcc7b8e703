"""What `fifteen check` says of an attempt and of the heuristics."""

from collections.abc import Iterator
from contextlib import suppress

from fifteen_core import FifteenError, Metric, Puzzle
from fifteen_frontends.common.wording import count_in, count_moves, describe_move
from fifteen_kit import Grade, parse_attempt
from fifteen_kit.analysis.grading import Bounds
from fifteen_kit.formats.bare_moves import other_reading

_MAX_MISTAKES_SHOWN = 10


def describe_bounds(bounds: Bounds, metric: Metric) -> str:
    if bounds.exact:
        return count_in(metric, bounds.least)
    if bounds.most is None:
        return f"at least {count_in(metric, bounds.least)}"
    return f"from {bounds.least} to {bounds.most} {metric}"


def describe_estimate(estimate: float, shortest: Bounds) -> str:
    if shortest.most is not None and estimate > shortest.most:
        return "too high: this heuristic is not admissible"
    if not shortest.exact:
        return ""
    return "exact" if estimate == shortest.least else f"{shortest.least - estimate:g} short"


def describe_grade(grade: Grade, puzzle: Puzzle, text: str, notation: str | None) -> Iterator[str]:
    length, shortest = grade.cost, grade.shortest
    made = f"Moves: {length} (slides: {grade.slides})."
    if grade.metric is Metric.SLIDES:
        made = f"Slides: {length} (moves: {len(grade.moves)})."
    if not (grade.solves and shortest):
        yield f"{made} They do not solve it, but end at {puzzle.text(grade.end)}."
        if advice := _other_option(grade, puzzle, text, notation):
            yield advice
        elif grade.remaining:
            yield f"Still to go: {describe_bounds(grade.remaining, grade.metric)}."
    elif grade.excess is None:
        excess = f"from {length - (shortest.most or length)} to {length - shortest.least}"
        yield f"{made} They solve it, with {excess} more than the shortest."
    elif grade.excess:
        excess = f"{grade.excess} more than the shortest: {shortest.least / length:.0%} efficient"
        yield f"{made} They solve it, with {excess}."
        yield from _mistakes(grade, puzzle)
    else:
        yield f"{made} They solve it, and no solution is shorter."


def _other_option(grade: Grade, puzzle: Puzzle, text: str, notation: str | None) -> str:
    """The option under which the moves would solve the board, if there is one."""
    blank = notation == "blank-letters"
    with suppress(FifteenError):
        moves = parse_attempt(text, puzzle, "letters" if blank else "blank-letters")
        if puzzle.solved_by(moves):
            return f"These letters do solve it {other_reading(blank)}."
    name = puzzle.is_plain and Puzzle(grade.end, grade.end).goal_name
    return f"That is another goal (--goal {name})." if name else ""


def _mistakes(grade: Grade, puzzle: Puzzle) -> Iterator[str]:
    if grade.solved_after is not None and grade.solved_after < len(grade.moves):
        yield f"They are at the goal after {count_moves(grade.solved_after)}, and go on."
    if grade.mistakes and puzzle.blank_is_free:
        yield "Each of these led no nearer to the goal:"
    elif grade.mistakes:
        yield "Each of these led away from the goal, and so cost 2:"
    for mistake in grade.mistakes[:_MAX_MISTAKES_SHOWN]:
        made, better = (describe_move(m, puzzle.labels) for m in (mistake.move, mistake.better))
        yield f"  move {mistake.number}: {made}, where {better} was best"
    if unshown := len(grade.mistakes[_MAX_MISTAKES_SHOWN:]):
        yield f"  and {unshown} more"
