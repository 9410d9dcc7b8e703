"""What the review says of a game as a whole."""

from fifteen_frontends.app.parts import Card
from fifteen_frontends.app.screens.play import PRACTICE
from fifteen_frontends.app.screens.times import describe_new_best
from fifteen_frontends.common.wording import count_in, count_moves, describe_wait, format_time
from fifteen_kit import Mode, Order, ParVerdict, State

# For each order: advice on its outer lines, and advice on its last stage.
_ADVICE = {
    Order.ROWS: (
        "Turn the last two tiles of a row in together.",
        "Fill the last two rows a column at a time, both tiles together.",
    ),
    Order.COLUMNS: (
        "Turn the last two tiles of a column in together.",
        "Fill the last two columns a row at a time, both tiles together.",
    ),
    Order.FRINGE: (
        "Of a fringe's row and column, begin with the one whose tiles are nearer.",
        "Turn the last corner the shorter way round.",
    ),
}


def after_win(state: State) -> Card:
    time, count = format_time(state.elapsed), count_in(state.score.metric, state.score.made)
    past, settings = state.past, state.settings
    if not state.moves_made:
        return Card("Already solved", "This board is the goal.")
    if state.computer_won:
        return Card("The computer solved it", PRACTICE)
    if past and not past.record:
        if state.elapsed:
            return Card(f"Replay: {time}", f"{count} in all. {_beside_perfect(state)}")
        return Card(f"A replay of {count}", _beside_perfect(state))
    if len(boards := state.rounds) > 1:
        whole = format_time(sum(board.seconds for board in boards))
        headline = f"{len(boards)} boards in {whole}"
    else:
        headline = f"Solved in {time if settings.mode.timed and state.elapsed else count}"
    detail = _beside_perfect(state) if settings.mode is Mode.FEWEST else _by_stage(state)
    if detail and len(boards) > 1:
        detail = f"Board {state.round}: {detail[0].lower()}{detail[1:]}"
    if past:
        return Card(headline, detail)
    if state.ghost:
        return Card(headline, f"{_beside_ghost(state.ghost.seconds - state.elapsed)} {detail}")
    return Card(
        headline, f"{detail} {PRACTICE if state.assisted else describe_new_best(state)}".strip()
    )


def advise(state: State) -> str:
    """The solve's method, with advice on the stage that was furthest over par."""
    if not (state.order and state.stages):
        return ""
    worst = max(state.stages, key=lambda stage: stage.moves - (stage.par or 0))
    return f"Solved by {state.order}. {_ADVICE[state.order][worst is state.stages[-1]]}"


def _beside_ghost(lead: float) -> str:
    if not round(lead, 3):
        return "You tied with the ghost."
    gap = format_time(abs(lead))
    return f"You beat the ghost by {gap}!" if lead > 0 else f"The ghost was {gap} ahead."


def _by_stage(state: State) -> str:
    if state.score.efficiency == 1:
        return _beside_perfect(state)
    if not (state.stages and all(stage.verdict for stage in state.stages)):
        return ""
    if over := [stage for stage in state.stages if stage.verdict is ParVerdict.OVER]:
        worst = max(over, key=lambda stage: stage.moves - (stage.par or 0))
        return f"You have the most to gain in {worst.name.lower().replace('last', 'the last')}."
    if wasted := len(state.review.mistakes) if state.review else 0:
        return f"Every stage is near par, though {count_moves(wasted)} led away from the goal."
    return "A clean solve: no move led away." if state.clean else "Every stage is near par."


def _beside_perfect(state: State) -> str:
    score, progress = state.score, state.coach.progress
    if score.shortest is None:
        # A search's bound would be for whichever of the game's boards the coach is on.
        if progress and progress.preparing:
            return f"{describe_wait(progress)}..."
        return "Looking for a shorter way..."
    extra = score.made - score.shortest
    more = f"{count_in(score.metric, extra)} more than the shortest way."
    if not score.exact:
        return f"At least {more}" if extra else "No shorter way is known."
    is_own_work = not (state.assisted or (state.past and not state.past.record))
    return more if extra else "A perfect game!" if is_own_work else "No shorter way exists."
