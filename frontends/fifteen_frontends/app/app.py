"""Passes a frontend's input to the screen in sight, and gives it that screen to draw."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from fifteen_core import FifteenError, UnsupportedError
from fifteen_frontends.app.actions import Action
from fifteen_frontends.app.everywhere import Everywhere
from fifteen_frontends.app.host import Host
from fifteen_frontends.app.parts import Button, Card, Group
from fifteen_frontends.app.photo import ImageSource
from fifteen_frontends.app.screen import Context, Screen
from fifteen_frontends.app.screens import SCREENS, game_screen
from fifteen_frontends.app.screens.my_puzzle.check import Check
from fifteen_frontends.app.view import View
from fifteen_frontends.common.wording import describe_kind, format_time
from fifteen_kit import Session

_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.5, 24
_ANSWERS = {"Y": "yes", "N": "no", "Enter": "no", "Esc": "no"}
"""Enter is the safe answer, because a second Enter is the likeliest slip after a first."""


class _Tap(NamedTuple):
    place: tuple[float, float]
    time: float
    target: object

    def repeats(self, last: "_Tap") -> bool:
        is_near = math.dist(self.place, last.place) < _DOUBLE_TAP_PIXELS
        return is_near and self.time - last.time < _DOUBLE_TAP_SECONDS


class App(Context):
    """Call `tick` every `poll_seconds`, and draw `view()` after that and after any input.

    Nothing here waits or calls back. An error in an action becomes a notice: see `take_notices`.
    """

    def __init__(self, session: Session, host: Host | None = None) -> None:
        super().__init__(session, host or Host(), session.state())
        offered = {"", *self.host.own, *self.host.extra_screens}
        self.screens = {kind.name: kind(self) for kind in SCREENS if kind.needs in offered}
        self.screen = self._everywhere = Everywhere(self)
        self.common_actions = list(self._everywhere.actions.values())
        session.notify = self.notify
        self._last_tap: _Tap | None = None
        self._show(self._wanted())

    def close(self) -> None:
        """The session is its owner's to close."""
        self.screen.leave()

    # Input

    def run(self, name: str, *values: object) -> None:
        """An action of another screen does nothing, as it was meant for a screen that has gone."""
        self._attempt(partial(self._run, name, values))

    def tap(self, x: float, y: float, name: str, *values: object) -> None:
        """As `run`, for a click or a tap at this place in the window, in pixels.

        The second half of a double tap is dropped if the first has put something else there.
        """
        target = self.screen.name, name
        last, tap = self._last_tap, _Tap((x, y), self.session.game.clock(), target)
        if not (last and last.target != target and tap.repeats(last)):
            self._last_tap = tap
            self.run(name, *values)

    def key(self, key: str) -> None:
        """`actions.py` says how keys are named."""
        self._attempt(partial(self._take_key, key))

    def open_image(self, source: ImageSource) -> None:
        """For Solve my puzzle: an image that the player has pasted, dropped or chosen."""
        self.question = None
        self.scanner.take_image(source)
        self.run("show", Check.name)

    def tick(self) -> None:
        """Take in the work that has finished."""
        self._attempt(lambda: None)

    # Output

    def view(self) -> View:
        state, screen, everywhere = self.state, self.screen, self._everywhere
        keys = {each.key: each.action.name for each in reversed(self.bindings)}
        return View(
            screen=screen.name,
            title=f"Fifteen - {describe_kind(state.settings)}",
            layout=screen.layout,
            tools=everywhere.tools(),
            top=screen.top(),
            panel=screen.panel(),
            bar=screen.bar(),
            scene=screen.scene_in_sight(),
            photo=screen.photo(),
            wants_image=screen.wants_image,
            question=self._question(),
            zoom=screen.button(everywhere.zoom, look="bare") if "zoom" in self.host.own else None,
            keys=keys | _ANSWERS if self.question else keys,
            awaits_key=screen.awaits_key(),
            clock=self.read_clock(),
            theme=state.preferences.theme,
            celebrating=state.just_won and not (state.past or state.computer_won),
        )

    def read_clock(self) -> str:
        """What `View.clock` would be now, for a frontend that draws it between ticks."""
        if self.state.won:
            return format_time(self.state.elapsed, 3)
        return format_time(self.session.game.elapsed, 1)

    def take_notices(self) -> list[str]:
        """Sentences to be shown for a moment, each once."""
        notices, self.notices = self.notices, []
        return notices

    @property
    def poll_seconds(self) -> float:
        if self.state.playback and self.state.playback.playing:
            return 0.008
        return 0.04 if self.state.busy else 0.2

    def _question(self) -> Card | None:
        if not (question := self.question):
            return None
        no = Button("no", question.no, key="Enter", look="primary")
        yes = Button("yes", question.yes, key="Y")
        return Card(question.headline, question.detail, parts=[Group([no, yes])])

    def _take_key(self, key: str) -> None:
        is_move = key in self.screen.scene().move_keys if self.question else False
        if self.question and key in _ANSWERS and not is_move:
            return self._run(_ANSWERS[key], ())
        if self.screen.awaits_key():
            return self.screen.take_key(key)
        for binding in self.bindings:
            if binding.key == key and binding.action.when(self.state):
                return self._perform(binding.action, binding.values)
        return None

    def _run(self, name: str, values: Sequence[object]) -> None:
        if name in ("yes", "no"):
            question, self.question = self.question, None
            if question and name == "yes":
                question.then()
        elif action := self.screen.actions.get(name) or self._everywhere.actions.get(name):
            action.check(values)
            if action.when(self.state):
                self._perform(action, values)
        elif not any(name in screen.actions for screen in self.screens.values()):
            raise UnsupportedError(f"there is no action {name[:20]!r}")

    def _perform(self, action: Action, values: Sequence[object]) -> None:
        """Playing on, or doing anything else, answers an open question with no."""
        self.question = None
        screen = self.screen if action in self.screen.actions.values() else self._everywhere
        if action.method:
            action.method(self.session if action.is_command else screen, *values)
        else:
            self.host.own[action.name]()

    def _attempt(self, act: Callable[[], None]) -> None:
        for step in (act, self._follow):
            try:
                step()
            except FifteenError as error:
                self.notify(error)

    def _follow(self) -> None:
        """Show the screen that was asked for, or the one that suits the game as it now stands."""
        while True:
            keys, self.state = self.state.preferences.keys, self.session.state()
            if keys != self.state.preferences.keys:
                self.bindings = self.screen.bindings()
            if self._wanted() is self.screen:
                self.screen.follow()
            if (wanted := self._wanted()) is self.screen:
                return
            self._show(wanted)

    def _wanted(self) -> Screen:
        return self.screens[self.route or game_screen(self.state).name]

    def _show(self, screen: Screen) -> None:
        self.screen.leave()
        if not (screen.shows_solution and self.screen.shows_solution and self.session.playback):
            # A screen may ask for a deal, and go to the game to wait for it.
            if self.route or not self.state.dealing.running:
                self.session.cancel()
            self.session.set_away(screen.hides_board)
        self.screen = screen
        self.state = self.session.state()
        self.bindings = screen.bindings()
        screen.enter()
