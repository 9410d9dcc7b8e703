"""After a win, or for a past solve: its stages, and its moves beside perfect play."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fifteen_frontends.app.actions import action, command
from fifteen_frontends.app.parts import (
    Card,
    Cell,
    Chart,
    Choice,
    Figure,
    Group,
    Part,
    Row,
    Table,
    Text,
    Tone,
)
from fifteen_frontends.app.screen import options, pick
from fifteen_frontends.app.screens.moving import MOVE_KEYS, MovingScreen, describe_dealing
from fifteen_frontends.app.screens.playback import PlaybackScreen
from fifteen_frontends.app.screens.summary import advise, after_win
from fifteen_frontends.app.screens.times import NOTHING, TimesScreen, time_or_not
from fifteen_frontends.app.view import Scene
from fifteen_frontends.common.wording import count_moves, describe_move, describe_size, format_share
from fifteen_kit import Mistake, Mode, ParVerdict, Retry, Session, State

_TABS = {"stages": "Stages", "perfect": "Perfect play", "times": "Times"}
_PAR = "Par is what the tutor's steps take, in your order, from where you began a stage."
_VERDICTS: dict[ParVerdict | None, tuple[Tone, str]] = {
    ParVerdict.UNDER: ("good", "tick"),
    ParVerdict.OVER: ("bad", "up"),
}
_MOST_POINTS = 400


def _mistakes(state: State) -> Sequence[Mistake]:
    return state.review.mistakes if state.review else ()


def _can_be_raced(state: State) -> bool:
    return bool(state.moves_made and state.elapsed and not state.computer_won)


class Review(PlaybackScreen, MovingScreen, TimesScreen):
    name, title = "review", "After a win"
    _subject: object = None

    def enter(self) -> None:
        usual = "times" if self.state.preferences.show_times and not self.state.past else "stages"
        self._tab = "perfect" if self.state.settings.mode is Mode.FEWEST else usual
        # A game that begins solved is drawn before the first tick.
        self.follow()

    def follow(self) -> None:
        state = self.state
        if (subject := (state.id, state.puzzle, state.past)) != self._subject:
            self._subject = subject
            self._answered: set[int] = set()
        if state.retry and state.retry.accepted:
            self._answered.add(state.retry.number)

    # The arrows move tiles only during a retry, and otherwise work the replay.
    press_arrow = command(
        Session.press_arrow, "", *MOVE_KEYS, values="nwsenwse", when=lambda state: state.retry
    )

    @action("Next game", "{next}", icon="play")
    def next_game(self) -> None:
        if self.state.past:
            self.session.close_solve()
        else:
            self.session.new_game()

    @action("Play it again", "Ctrl+R", "Backspace", icon="restart", when=lambda s: s.moves_made)
    def restart(self) -> None:
        self.replace_game("Play this one", self.session.restart)

    @action("Race this", "R", when=_can_be_raced)
    def race(self) -> None:
        if solve := self.session.reviewed:
            self.replace_game("Race this one", partial(self.session.race, solve))

    @action("Next tab", "M")
    def choose_tab(self, name: str | None = None) -> None:
        self._tab = pick(_TABS, self._tab, name)
        self.session.cancel()
        if self._tab != "perfect":
            self.session.set_preferences(show_times=self._tab == "times")

    @action()
    def choose_board(self, number: str) -> None:
        if number in self._boards():
            self.session.review_round(int(number))

    @action("Visit the mistakes", "Up", "Down", values=(-1, 1), when=lambda s: not s.just_won)
    def visit_mistake(self, step: int) -> None:
        self._tab = "perfect"
        self.session.visit_mistake(step)

    @action()
    def choose_mistake(self, number: int) -> None:
        if number in self._answered:
            self.playback.seek(number - 1)
        else:
            self.session.retry_mistake(number)

    @action("Try that moment again", "F", icon="restart", when=_mistakes)
    def retry(self) -> None:
        self._tab = "perfect"
        self.session.retry_mistake()

    @action("Show the answer", "{hint}", icon="hint", when=lambda s: s.retry or s.hint)
    def show_answer(self) -> None:
        self._answered.add(self.position + 1)
        self.session.cancel()

    cancel = command(Session.cancel, "", "Esc", when=lambda state: state.retry)

    def scene(self) -> Scene:
        scene = replace(super().scene(), slide_ms=self.slide_ms())
        return scene if self.position + 1 in self._answered else replace(scene, marks=())

    def top(self) -> list[Part]:
        race = [self.button(self.race)] * _can_be_raced(self.state)
        return [Group([Text(after_win(self.state).headline, "heading"), *race], "heading")]

    def panel(self) -> list[Part]:
        state, boards = self.state, self._boards()
        series: list[Part] = [
            Choice(self.choose_board.name, "Board", options(boards), str(state.round))
        ]
        tab = {"stages": self._stages, "perfect": self._perfect, "times": self._times}
        back = {"label": "Back to my game", "icon": ""} if state.past else {}
        again = self.button(self.restart, icon="" if state.past else "restart")
        again = replace(again, label="Race again") if state.ghost else again
        return [
            Text(describe_dealing(state) or after_win(state).detail, "body", "muted"),
            *(series if len(boards) > 1 else []),
            Choice(self.choose_tab.name, "Review", options(_TABS), self._tab, "tabs"),
            *tab[self._tab](),
            Group([again, self.button(self.next_game, look="primary", **back)], "footer"),
        ]

    def _boards(self) -> dict[str, str]:
        """The boards of a relay or marathon, each of which has a review of its own."""
        return {
            str(number): f"{number}: {describe_size(board.size)} in {count_moves(board.moves)}"
            for number, board in enumerate(self.state.rounds, 1)
        }

    def _stages(self) -> list[Part]:
        table = stages_table(self.state, self.seek_playback.name)
        return [Text(advise(self.state), tone="accent"), table, Text(_PAR)]

    def _times(self) -> list[Part]:
        return [self.times()]

    def _perfect(self) -> list[Part]:
        state, score, mistakes = self.state, self.state.score, _mistakes(self.state)
        is_bound = score.shortest is not None and not score.exact
        shortest = "..." if score.shortest is None else str(score.shortest)
        figures = [
            Figure(f"Your {score.metric}", str(score.made)),
            Figure("At most" if is_bound else "Shortest", shortest),
            Figure("Efficiency", format_share(score.efficiency)),
        ]
        upcoming = bisect_left(mistakes, self.position + 1, key=lambda mistake: mistake.number)
        rows = self.rows_near(upcoming, len(mistakes), self._mistake_rows)
        table = Table("Mistakes", ("Move", "You played", "Better"), rows, _no_mistakes(state), 3)
        return [
            Group(figures),
            *([self._retrying(state.retry)] if state.retry else self._chart()),
            table,
            *([self.button(self.retry)] if mistakes and not state.retry else []),
        ]

    def _mistake_rows(self, places: range) -> list[Row]:
        """The better move stays hidden until the player has found it or asked for it."""
        rows, labels = [], self.state.puzzle.labels
        for mistake in _mistakes(self.state)[places.start : places.stop]:
            played, better = mistake.move, mistake.better
            cells = [
                Cell(str(mistake.number), "muted"),
                Cell(describe_move(played, labels), "bad", played.direction),
                Cell(describe_move(better, labels), "good", better.direction)
                if mistake.number in self._answered
                else Cell("?", "muted"),
            ]
            rows.append(Row(cells, self.choose_mistake.name, mistake.number))
        return rows

    def _retrying(self, retry: Retry) -> Card:
        answer = [self.button(self.show_answer)]
        if not retry.tried:
            return Card(
                f"Try move {retry.number} again", "Find a move on a shortest way.", "", answer
            )
        move = describe_move(retry.tried, self.state.puzzle.labels)
        if retry.accepted is None:
            return Card(f"{move}...", "Checking.", "", answer)
        if retry.accepted:
            onward = [self.button(self.retry, label="Try the next one")]
            return Card(f"Yes, {move}", "No move is better.", "good", onward)
        return Card(
            f"Not {move}", "That leads away too. Move again to take it back.", "bad", answer
        )

    def _chart(self) -> list[Part]:
        if not (review := self.state.review):
            return []
        made, distances, position = self.state.moves_made, review.distances, self.position
        line = [(at, distances[at]) for at in (*range(0, made, made // _MOST_POINTS + 1), made)]
        marked = review.mistakes[:: len(review.mistakes) // _MOST_POINTS + 1]
        top = max(distance for _, distance in line)
        chart = Chart(
            "Moves from the goal" if review.exact else "Moves left, at most",
            "dashed: perfect" if review.exact else "dashed: best known",
            (made, top),
            (str(top), "start", f"move {made}"),
            {
                "area": [(0, 0), *line],
                "dashed": [(0, distances[0]), (distances[0], 0)],
                "line": line,
                "faults": [(mistake.number, distances[mistake.number]) for mistake in marked],
                "cursor": [(position, 0), (position, top)] if position < made else [],
            },
            self.seek_playback.name,
        )
        return [chart]


def stages_table(state: State, action: str = "") -> Table:
    position = state.playback.position if state.playback else 0
    rows = [
        Row(
            [
                Cell(stage.name),
                Cell(time_or_not(stage.seconds)),
                Cell(str(stage.moves), *_VERDICTS.get(stage.verdict, ("", ""))),
                Cell(NOTHING if stage.par is None else str(stage.par), "muted"),
            ],
            action,
            stage.first_move,
            current=0 <= position - stage.first_move < stage.moves,
        )
        for stage in state.stages
    ]
    return Table("Stages", ("Stage", "Time", "Moves", "Par"), rows, "Working out par...")


def _no_mistakes(state: State) -> str:
    if not (state.review and state.review.complete):
        return "Looking for moves that led away..."
    return "No move led away" if state.review.exact else "No move is proven to lead away"
