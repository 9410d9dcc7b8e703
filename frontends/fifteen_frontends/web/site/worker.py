"""The server's part in an exported site. `page/site/game-worker.js` calls it."""

import json
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from fifteen_core import FifteenError, plugins
from fifteen_frontends.web.clock import PageClock
from fifteen_frontends.web.patches import patch
from fifteen_frontends.web.site.bitmaps import Bitmap
from fifteen_frontends.web.site.opening import Opening, save_name, site_host
from fifteen_frontends.web.site.pictures import Addresses, PicturedTab
from fifteen_frontends.web.site.store import BrowserStore
from fifteen_frontends.web.unsent import Unsent
from fifteen_kit import Remote, RemoteRunner

_SEARCH_MEMORY = 65_000_000
"""This has room for the small tables of up to 16 cells. Those of 5x5 would take a phone minutes."""
_QUIET_SECONDS, _BUSY_POLL = 1.5, 0.1


class _Greeting(msgspec.Struct):
    game: str
    number: int
    unsent: list[Unsent]
    save: str
    """Of the game, if it is an opening that the store has yet to hear of."""
    draft: str
    time: float


class GameWorker:
    def __init__(
        self, searcher: Remote, addresses: Addresses, now: Callable[[], float], host: str
    ) -> None:
        """now: the page's own clock. host: the arguments of `site_host`, as JSON."""
        self.store, self._runner = BrowserStore(), RemoteRunner(searcher, _SEARCH_MEMORY)
        self._clock, self._addresses = PageClock(now), addresses
        self._host = site_host(*json.loads(host))
        self._sent: dict[str, Any] | None = None
        self._changed_at = 0.0
        self._opening: Opening | None = None
        self._opening_settings: bytes | None = b""
        solvers = plugins().solvers
        for name in [name for name in solvers if solvers[name].check_device]:
            del solvers[name]

    def admit(self, text: str) -> str:
        """Take up the game that the page has been playing on its own. Returns the tab's id."""
        greeting = msgspec.json.decode(text, type=_Greeting)
        name = save_name(greeting.game)
        is_known = self.store.read(name) or self.store.rows_of(greeting.game)
        self.tab = tab = PicturedTab(
            self._host, self._clock, self._addresses, self.store, runner=self._runner
        )
        if greeting.save and not is_known:
            self.store.write(name, greeting.save.encode())
        tab.done = greeting.number
        # The game's clock must not lose the time that this takes.
        with self._clock.held_at(greeting.time):
            self._resume(greeting)
        tab.session.refresh_offer()
        if greeting.draft:
            screen, draft = pickle.loads(b64decode(greeting.draft))
            tab.app.screens[screen].restore(draft)
        return tab.id

    def run(self, text: str) -> None:
        self.tab.run(*json.loads(text))

    def take_message(self, pickled: Any) -> None:
        """This and the next take a typed array of JavaScript's."""
        self._runner.receive(pickled.to_bytes())

    def take_picture(self, jpeg: Any) -> None:
        self.tab.take_picture(jpeg.to_bytes())

    def photos_in_use(self) -> list[str]:
        """The names of those that a call may need."""
        return [bitmap.name for bitmap in Bitmap.in_use]

    def lose_search(self, reason: str) -> None:
        self._runner.fail(f"that failed in this browser: {reason}")

    @property
    def poll_seconds(self) -> float:
        """A game in which nothing has happened for a while takes fewer turns, for the battery."""
        is_quiet = self._clock() > self._changed_at + _QUIET_SECONDS
        seconds = self.tab.app.poll_seconds
        return _QUIET_SECONDS if is_quiet and seconds > _BUSY_POLL else seconds

    def news(self) -> str | None:
        """A message for the page, if anything has changed."""
        view = self.tab.view()
        changes, self._sent = patch(self._sent, view), view
        notices = self.tab.app.take_notices()
        if not (changes or notices):
            return None
        self._changed_at = self._clock()
        return json.dumps({"patch": changes, "notices": notices})

    def draft(self) -> str:
        """The work on the screen in sight, which the page keeps through a reload."""
        screen = self.tab.app.screen
        draft = screen.draft()
        return b64encode(pickle.dumps((screen.name, draft))).decode() if draft else ""

    def next_opening(self) -> str | None:
        """For the next visit. There is a new one whenever the settings have changed."""
        if (settings := self.store.read("settings.json")) != self._opening_settings:
            if self._opening:
                self._opening.cancel()
            self._opening_settings, self._opening = settings, None
            with suppress(FifteenError):
                self._opening = Opening(self._host, self._runner, settings)
        if self._opening and (opening := self._opening.take()):
            self._opening = None
            return json.dumps(opening)
        return None

    def _resume(self, greeting: _Greeting) -> None:
        session = self.tab.session
        try:
            session.resume(greeting.game)
        except FifteenError:
            is_wanted = False
        else:
            for unsent in greeting.unsent:
                try:
                    self.tab.add_unsent(unsent)
                except FifteenError as error:
                    self.tab.app.notify(error)
            # A page that had no opening of the player's own has shown the site's.
            state = session.view()
            is_usual = state.settings == state.preferences.kind
            is_wanted = is_usual or not greeting.save or bool(session.game.entries)
        if not is_wanted:
            with suppress(FifteenError):
                session.new_usual_game()
