"""What every screen has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from fifteen_core import Board, Puzzle
from fifteen_frontends.app.actions import Action, Binding, Values, action, bind
from fifteen_frontends.app.host import Host
from fifteen_frontends.app.parts import Button, Cell, Group, Option, Part, Row, Switch, Text
from fifteen_frontends.app.photo import Photo
from fifteen_frontends.app.scanner import Scanner
from fifteen_frontends.app.view import Layout, Mark, Scene
from fifteen_frontends.common.art.colours import as_puzzle
from fifteen_frontends.common.wording import count_moves, sentence
from fifteen_kit import Mode, Session, State

_STRIDE, _STRIDES = 25, 5


class Question(NamedTuple):
    headline: str
    detail: str
    no: str
    yes: str
    then: Callable[[], object]


@dataclass(eq=False, repr=False)
class Context:
    """The part of an app that its screens see. The app acts on it after each action."""

    session: Session
    host: Host
    state: State
    screen: "Screen" = field(init=False)
    """The one in sight."""
    route: str = ""
    """The name of the screen that was asked for, or empty for the game."""
    question: Question | None = None
    notices: list[str] = field(default_factory=list)
    screens: dict[str, "Screen"] = field(default_factory=dict)
    common_actions: list[Action] = field(default_factory=list)
    bindings: list[Binding] = field(default_factory=list)
    numbers_on_picture: bool = True
    entered_game: str = ""
    """The id of the last game whose board came from the editor."""
    pasted: tuple[Board, Puzzle | None] | None = None
    """A board, perhaps with its goal, that the editor has yet to take."""
    scanner: Scanner = field(default_factory=Scanner)

    def notify(self, message: object) -> None:
        self.notices.append(sentence(message))


class Screen:
    """There is one object of each screen for as long as the app runs, so it can keep its state."""

    name: ClassVar[str]
    title: ClassVar[str]
    icon: ClassVar[str] = ""
    """A screen with an icon gets a button among the tools."""
    keys: ClassVar[Sequence[str]] = ()
    """The keys that open it."""
    layout: Layout = "side"
    hides_board: ClassVar[bool] = True
    """If so it shows the goal, and the clock stops unless the game could still set a best."""
    shows_solution: ClassVar[bool] = False
    """Between two such screens, a solver's solution stays open."""
    needs: ClassVar[str] = ""
    """If set, the screen exists only where this is among the host's `own` or `extra_screens`."""
    wants_image: ClassVar[bool] = False
    """If so, a paste that holds both an image and text is taken as the image."""

    def __init__(self, context: Context) -> None:
        self.context, self.session, self.host = context, context.session, context.host
        self.notify = context.notify
        members = {
            name: each for kind in type(self).__mro__[::-1] for name, each in vars(kind).items()
        }
        self.actions = {
            each.name: each
            for each in members.values()
            if isinstance(each, Action) and (each.method or each.name in self.host.own)
        }
        self._scrolled: tuple[int, int] | None = None
        self._current_row = 0

    @property
    def state(self) -> State:
        return self.context.state

    # What a screen may override

    def enter(self) -> None:
        """The screen comes into sight."""

    def leave(self) -> None:
        """The screen goes out of sight, or the app closes."""

    def follow(self) -> None:
        """Called after each action and each tick, to keep up with the session."""

    def draft(self) -> Any:
        """The player's work here, which a site pickles, and after a reload gives to `restore`."""
        return None

    def restore(self, draft: Any) -> None:
        """Called before `enter`."""

    def awaits_key(self) -> bool:
        """Whether the next key, whatever it is, goes to `take_key` and to no action."""
        return False

    def take_key(self, key: str) -> None:
        pass

    def take_paste(self, text: str) -> bool:
        """Whether the screen has used this text, which is otherwise read as a board or a link."""
        return False

    def top(self) -> list[Part]:
        return [self.heading()]

    def panel(self) -> list[Part]:
        return []

    def bar(self) -> list[Part]:
        return [Text("This is the goal.")] if self.hides_board and self.layout == "side" else []

    def scene(self) -> Scene:
        return self.goal_scene(self.state.puzzle) if self.hides_board else self.game_scene()

    def photo(self) -> Photo | None:
        """An image to be shown in place of the scene."""
        return None

    def scene_in_sight(self) -> Scene | None:
        return None if self.layout == "page" or self.photo() else self.scene()

    # Going elsewhere

    def open(self, route: str = "") -> None:
        """Show the screen of that name, or the game."""
        self.context.route = route

    def ask(self, question: Question) -> None:
        self.context.question = question

    def replace_game(self, yes: str, start: Callable[[], object], route: str = "") -> None:
        """Start another game and show it, but ask first if that ends one that is under way."""

        def then() -> None:
            start()
            self.open(route)

        if stake := self.stake():
            self.ask(Question("Leave this game?", stake, "Keep my game", yes, then))
        else:
            then()

    def stake(self) -> str:
        """What the player has put into the game in play. Empty if it would be no loss."""
        state = self.state
        if not state.in_progress:
            is_entered = state.id == self.context.entered_game and not self.session.game.won
            return "It is the board that you entered." if is_entered else ""
        if state.round > 1 and not state.past:
            return f"You are on board {state.round} of {state.settings.boards}."
        return f"It is not finished. You have made {count_moves(self.session.game.count())}."

    # Making parts

    def bindings(self) -> list[Binding]:
        actions = *self.actions.values(), *self.context.common_actions
        return bind(actions, self.state.preferences.keys, self.host)

    def button(self, action: Action, *values: str | int, **changes: Any) -> Button:
        """The action's button. `changes` are fields of `Button`, such as `label` and `look`."""
        usual: dict[str, Any] = {
            "label": action.label,
            "icon": action.icon,
            "key": self._key_of(action, values),
            "enabled": bool(action.when(self.state)),
        }
        return Button(action.name, values=values, **(usual | changes))

    def heading(self, *buttons: Button) -> Group:
        back = Button("back", "Back", icon="back", key="Esc", look="tool")
        return Group([Text(self.title, "heading"), *buttons, back], "heading")

    def switch(self, action: Action, on: bool, *values: str | int, label: str = "") -> Switch:
        return Switch(action.name, label or action.label, on, values, self._key_of(action, values))

    def rows_near(self, current: int, count: int, rows: Callable[[range], list[Row]]) -> list[Row]:
        """The part of a long list that lies round its current row, with a way to the rest.

        A view then costs the same however long the list is. The part moves in strides, so that
        most rows are the same from one view to the next.
        """
        self._current_row = current
        middle = self._scrolled[1] if self._scrolled and self._scrolled[0] == current else current
        first = max(0, min(middle, count) // _STRIDE - _STRIDES // 2) * _STRIDE
        end = min(count, first + _STRIDES * _STRIDE)
        earlier = Row([Cell(), Cell(f"{first:,} earlier", "accent")], self.scroll.name, first)
        later = Row([Cell(), Cell(f"{count - end:,} later", "accent")], self.scroll.name, end)
        near = rows(range(first, end))
        if first <= current < end:
            near[current - first] = near[current - first]._replace(current=True)
        return [earlier] * (first > 0) + near + [later] * (end < count)

    @action()
    def scroll(self, row: int) -> None:
        self._scrolled = self._current_row, row

    def goal_scene(self, goal: Board | Puzzle) -> Scene:
        preferences, puzzle = self.state.preferences, as_puzzle(goal)
        return Scene(
            puzzle,
            puzzle.goal.tiles,
            preferences.scheme,
            preferences.animation_ms,
            self.state.picture,
            self.context.numbers_on_picture,
            is_goal=True,
            labels=dict.fromkeys(puzzle.open_cells, ""),
        )

    def game_scene(self) -> Scene:
        state, marks = self.state, []
        is_covered = state.paused and not (state.goal_shown or state.playback)
        if (hint := state.hint) and not (is_covered or state.hidden):
            cell = state.board.tiles.index(hint.tile)
            marks.append(Mark("hint", cell, hint.tile, hint.direction))
        goal = self.goal_scene(state.puzzle)
        return replace(
            goal,
            labels=goal.labels if state.goal_shown else {},
            tiles=state.board.tiles,
            is_goal=state.goal_shown,
            marks=marks,
            face_down=state.hidden,
            turns_face_down=state.settings.mode is Mode.BLIND and not state.assisted,
            cover="Paused" if is_covered else "",
        )

    def _key_of(self, action: Action, values: Values) -> str:
        own = (b.key for b in self.context.bindings if b.action is action and b.values == values)
        return next(own, "")


def options(labels: Mapping[str, str] | Iterable[str]) -> list[Option]:
    """From each value's label, or from values that are their own labels."""
    if isinstance(labels, Mapping):
        return [Option(value, label) for value, label in labels.items()]
    return [Option(str(value), str(value)) for value in labels]


def pick(names: Iterable[str], present: str, wanted: str | None) -> str:
    """The name that a `Choice` sent, or for a key, which sends none, the next in turn."""
    listed = list(names)
    if wanted is not None:
        return wanted if wanted in listed else present
    return listed[(listed.index(present) + 1) % len(listed)] if present in listed else listed[0]
