"""The tabs that have a game on this server."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

import msgspec

from fifteen_core import FifteenError, Game, UnsupportedError
from fifteen_frontends.app import Host
from fifteen_frontends.common.art.gallery import GALLERY, gallery_file
from fifteen_frontends.common.wording import sentence
from fifteen_frontends.web.limits import MOST_SEARCHES, MOST_TABS
from fifteen_frontends.web.tab import Tab, page_host
from fifteen_frontends.web.unsent import Unsent
from fifteen_kit import PICTURE_LIMITS

_RELOAD_SECONDS = 5.0
"""A page that is gone for longer has been closed or left, and not just reloaded."""


class Greeting(msgspec.Struct):
    """What a page says first."""

    tab: str
    """The id that it was last given, perhaps by an earlier run of the server."""
    game: str
    """The game that it wants to go on with, if the server does not know that tab."""
    maybe_copy: bool
    """Whether the id may have come with a duplicate of a tab that is still open."""
    number: int = 0
    """Of its last command. The moves among those that no view has shown are in `unsent`."""
    unsent: list[Unsent] = []


class Lobby:
    def __init__(self, game: Game, stop: Callable[[], None]) -> None:
        """The first new tab gets `game`. Calling `stop` ends the server."""
        self._stop = stop
        self._tabs: list[Tab] = []
        self._unclaimed: Tab | None = Tab(game, self._host())
        self._is_saved = bool(game.options.get("save", True))

    def find(self, id: str) -> Tab | None:
        return next((tab for tab in self._tabs if tab.id == id), None)

    def admit(self, greeting: Greeting) -> tuple[Tab, list[str]]:
        """The page's tab, and the ids of the games whose unsent moves it need keep no longer."""
        known = self.find(greeting.tab)
        is_copy = bool(known and known.connection and greeting.maybe_copy)
        tab = None if is_copy else known
        delivered, notices = self._deliver(greeting.unsent, tab)
        if not tab:
            holder = self._tab_with(greeting.game) if greeting.game and not is_copy else None
            if holder and not holder.connection:
                (tab := holder).take_new_id()
            else:
                self.release_absent()
                tab = self._new_tab(is_returning=bool(greeting.game))
            tab.done = greeting.number
        for notice in notices:
            tab.app.notify(notice)
        return tab, delivered

    def disconnect(self, tab: Tab, *, has_closed: bool) -> None:
        """A page that has only lost its connection may be playing on, so its clock runs."""
        tab.connection, tab.left_at = None, time.monotonic()
        if has_closed:
            asyncio.get_running_loop().call_later(_RELOAD_SECONDS, self._rest, tab, tab.left_at)

    def release_absent(self) -> None:
        """Put the unfinished games of tabs without a page where any tab can resume them.

        A killed browser cannot be told from a lost connection, and need not be: a page that comes
        back asks for its game by id, and brings the moves that it has made since.
        """
        for tab in list(self._tabs):
            if not tab.connection and tab.session.view().in_progress and self._is_saved:
                self._release(tab)

    def check_room_to_search(self) -> None:
        if sum(tab.session.view().solving.running for tab in self._tabs) >= MOST_SEARCHES:
            raise UnsupportedError(
                f"{MOST_SEARCHES} searches are running in other tabs: cancel one"
            )

    def close(self) -> None:
        """Save every game, and stop all work."""
        with ExitStack() as closing:
            for tab in filter(None, [self._unclaimed, *self._tabs]):
                closing.callback(tab.close)

    def _host(self) -> Host:
        return page_host(
            {"stop_server": self._stop},
            gallery={name: partial(gallery_file, name) for name in GALLERY},
            picture_limits=PICTURE_LIMITS,
            before_search=self.check_room_to_search,
            before_listing=self.release_absent,
        )

    def _deliver(self, unsent: list[Unsent], known: Tab | None) -> tuple[list[str], list[str]]:
        """Add the moves to their games. Returns the ids of those games, and what to tell."""
        delivered, problems, count = set(), set(), 0
        for part in sorted(unsent, key=lambda part: (part.round, part.cursor, part.elapsed)):
            origin = self.find(part.tab)
            # A page whose tab is still here sends its moves again as commands.
            if origin and origin is known:
                delivered.add(part.game)
            elif not (origin and origin.connection) and (holder := self._tab_with(part.game)):
                delivered.add(part.game)
                try:
                    count += holder.add_unsent(part)
                except FifteenError as error:
                    problems.add(sentence(error))
                if holder is origin:
                    holder.take_new_id()
        kept = ["The moves that you made offline are kept."] if count else []
        return list(delivered), [*kept, *problems]

    def _tab_with(self, game_id: str) -> Tab | None:
        """The tab that has this game, or a new one for it. None if the game cannot be had."""
        for tab in self._tabs:
            if tab.session.id == game_id:
                return tab
        if self._unclaimed and self._unclaimed.session.id == game_id:
            return self._new_tab(is_returning=False)
        if not self._is_saved:
            return None
        self._make_room()
        tab = Tab(Game(), self._host())
        try:
            tab.session.resume(game_id)
        except FifteenError:
            tab.close()
            return None
        self._tabs.append(tab)
        return tab

    def _new_tab(self, *, is_returning: bool) -> Tab:
        """A tab from an earlier run of the server leaves the launcher's game to a new one."""
        self._make_room()
        if self._unclaimed and not is_returning:
            tab, self._unclaimed = self._unclaimed, None
        else:
            tab = Tab(Game(options={"save": self._is_saved}), self._host())
            with suppress(FifteenError):
                tab.session.new_usual_game()
        self._tabs.append(tab)
        return tab

    def _make_room(self) -> None:
        if len(self._tabs) >= MOST_TABS:
            if not (absent := [tab for tab in self._tabs if not tab.connection]):
                raise UnsupportedError(f"{MOST_TABS} tabs are open: close one, and reload this one")
            self._release(min(absent, key=lambda tab: tab.left_at))

    def _rest(self, tab: Tab, left_at: float) -> None:
        if tab in self._tabs and not tab.connection and tab.left_at == left_at:
            tab.rest()

    def _release(self, tab: Tab) -> None:
        self._tabs.remove(tab)
        tab.close()
