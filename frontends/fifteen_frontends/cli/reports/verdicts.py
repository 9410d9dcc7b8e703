"""The page of `fifteen check` for one board: its distance, its estimates, and any attempt at it."""

from collections.abc import Iterator
from contextlib import suppress

from fifteen_core import (
    FifteenError,
    IllegalMoveError,
    Metric,
    PluginError,
    Puzzle,
    UnsupportedError,
    plugins,
)
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import count_in, count_moves, describe_move
from fifteen_kit import Grade, format_move, grade, parse_attempt
from fifteen_kit.analysis.grading import Bounds
from fifteen_kit.analysis.heuristics.estimates import estimate
from fifteen_kit.formats.bare_moves import other_reading
from fifteen_kit.formats.moves import answer_in, moves_of
from fifteen_kit.formats.replies import Form

_MAX_MISTAKES_SHOWN, _LONGEST_SHOWN = 10, 500


def explain(
    puzzle: Puzzle, text: str | None, notation: str | None, timeout: float | None, metric: Metric
) -> int:
    """Print the page for one board, and for any attempt at it. Returns the exit code."""
    made = illegal = None
    answer = None if text is None else answer_in(text, puzzle.labels)
    try:
        if answer and answer.form is not Form.CLAIM:
            made = moves_of(answer, puzzle, notation)
    except IllegalMoveError as error:
        illegal = error

    _describe(puzzle)
    with ProgressDisplay() as display:
        control = display.control(time_limit=timeout, metric=metric)
        result = grade(puzzle, made or (), control)
    code = exits.UNSOLVABLE
    if result.shortest:
        _say(f"\nShortest solution: {_describe_bounds(result.shortest, metric)}")
        # The heuristics estimate moves.
        code = _show_estimates(puzzle, result.shortest, timeout) if metric is Metric.MOVES else 0
    if answer is None:
        return code
    print()
    if answer.form is not Form.BARE:
        _say(console.plain(f"Graded: {answer.text[:_LONGEST_SHOWN]}"))
    if answer.form is Form.CLAIM:
        verdict = "wrong" if puzzle.solvable else "correct"
        _say(f"The reply says that the board cannot be solved, which is {verdict}.")
        return max(code, exits.UNSOLVABLE) if puzzle.solvable else 0
    if illegal:
        _say(f"The moves cannot all be made: {illegal}.")
    else:
        _say("\n".join(_describe_grade(result, puzzle, answer.text, notation)))
    return max(code, exits.UNSOLVABLE) if illegal or not result.solves else code


def _show_estimates(puzzle: Puzzle, shortest: Bounds, timeout: float | None) -> int:
    """Print a line for each heuristic. Returns the exit code."""
    code, width = 0, max(map(len, plugins().heuristics), default=0)
    print("Estimates:")
    for name in plugins().heuristics:
        try:
            value = estimate(puzzle, name, timeout)
            verdict = f"{round(value, 3):4}  {_describe_estimate(value, shortest)}"
        except UnsupportedError as error:
            verdict = f"{'-':>4}  {error}"
        except PluginError as error:
            console.error(error)
            verdict, code = f"{'-':>4}  failed", exits.exit_code(error)
        print(console.plain(f"  {name:{width}}  {verdict}").rstrip())
    return code


def _say(text: str) -> None:
    print(console.wrapped(text))


def _describe(puzzle: Puzzle) -> None:
    name = puzzle.goal_name
    small = len(puzzle.goal.tiles) <= 25
    print(f"{puzzle.grid(puzzle.start)}\n")
    _say(f"Goal: {f'{name} ({puzzle.goal})' if name and small else name or puzzle.goal_text}")
    _say(f"{'Solvable' if puzzle.solvable else 'Unsolvable'}. {puzzle.explain()}")
    moves, labels = puzzle.start.legal_moves(), puzzle.labels
    legal = ", ".join(f"{format_move(m, labels)} ({describe_move(m, labels)})" for m in moves)
    _say(f"\nA move is one tile going one cell, in the tile's direction.\nLegal moves: {legal}")


def _describe_bounds(bounds: Bounds, metric: Metric) -> str:
    if bounds.exact:
        return count_in(metric, bounds.least)
    if bounds.most is None:
        return f"at least {count_in(metric, bounds.least)}"
    return f"from {bounds.least} to {bounds.most} {metric}"


def _describe_estimate(estimate: float, shortest: Bounds) -> str:
    if shortest.most is not None and estimate > shortest.most:
        return "too high: this heuristic is not admissible"
    if not shortest.exact:
        return ""
    return "exact" if estimate == shortest.least else f"{shortest.least - estimate:g} short"


def _describe_grade(grade: Grade, puzzle: Puzzle, text: str, notation: str | None) -> Iterator[str]:
    length, shortest = grade.cost, grade.shortest
    made = f"Moves: {length} (slides: {grade.slides})."
    if grade.metric is Metric.SLIDES:
        made = f"Slides: {length} (moves: {len(grade.moves)})."
    if not (grade.solves and shortest):
        yield f"{made} They do not solve it, but end at {puzzle.text(grade.end)}."
        if advice := _other_option(grade, puzzle, text, notation):
            yield advice
        elif grade.remaining:
            yield f"Still to go: {_describe_bounds(grade.remaining, grade.metric)}."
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
