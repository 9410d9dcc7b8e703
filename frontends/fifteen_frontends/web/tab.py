"""One browser tab's session, and the screen that it shows. It outlives reloads and breaks."""

import secrets
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta, timezone
from hashlib import sha256
from typing import Any

from fifteen_core import Game
from fifteen_frontends.app import App, Host
from fifteen_frontends.app.photo import Pixels
from fifteen_frontends.web.clock import PageClock
from fifteen_frontends.web.unsent import Unsent
from fifteen_frontends.web.wire import encode
from fifteen_kit import MAX_IMPORT_MEGABYTES, Session

_BROWSER_KEYS = "F11", *(f"Ctrl+{letter}" for letter in "BELNORS")
_DAY = 24 * 60
_DONE_BY_THE_PAGE = "zoom read_out paste choose_picture choose_image take_photo choose_records"


class Tab:
    def __init__(
        self, game: Game, host: Host, now: Callable[[], float] = time.monotonic, **world: Any
    ) -> None:
        """now: the clock by which the page gives its times. world: keywords of `Session`."""
        self.take_new_id()
        game.clock = self._clock = PageClock(now)
        # A page may make all of a game's moves while the server is stopped, the first included.
        self.session = Session(game, save_unplayed=True, **world)
        self.app = App(self.session, replace(host, save_file=self._offer_download))
        self._download: dict[str, str] | None = None
        self.connection: object = None
        self.left_at = now()
        self.done, self._started = 0, 0.0

    def take_new_id(self) -> None:
        """A page that had this tab is then greeted as a stranger, and repeats no command."""
        self.id = secrets.token_hex(8)

    def run(self, number: int, moment: float, name: str, arguments: Sequence[object]) -> None:
        """Each command runs once, however often it is sent."""
        if number <= self.done:
            return
        self.done = number
        try:
            with self._clock.held_at(self._clock.believable(moment)):
                self._dispatch([name, *arguments])
        except Exception as error:
            traceback.print_exc()
            self.app.notify(f"That failed, by a fault in Fifteen: {error!r}")

    def add_unsent(self, unsent: Unsent) -> int:
        with self._clock.held_at(now := self._clock.believable(self._clock.now())):
            self.left_at = now
            return unsent.add_to(self.session)

    def view(self) -> dict[str, Any]:
        """All that the page draws. `page/types.js` has its shape."""
        now, game = self._clock.now(), self.session.game
        with self._clock.held_at(now):
            self.app.tick()
        state = self.app.state
        with self._clock.held_at(now + 1):
            is_running = not state.past and game.elapsed > state.elapsed
        # The game's time is rounded to milliseconds, which must not look like a change.
        if abs(now - state.elapsed - self._started) > 0.001:
            self._started = now - state.elapsed
        picture = state.picture and self.picture_address(state.picture)
        return encode(self.app.view(), picture, self.photo_address) | {
            "done": self.done,
            "route": self.app.route or ("past-solve" if state.past else ""),
            "game": self.session.id,
            "round": state.round,
            "cursor": game.cursor,
            "download": self._download,
            "import_megabytes": MAX_IMPORT_MEGABYTES,
            # The page keeps its own clock running, so that time alone changes nothing here.
            "clock": {
                "started": self._started if is_running else None,
                "stopped": None if is_running else state.elapsed,
                "is_final": state.won,
            },
        }

    def picture_address(self, path: str) -> str:
        return f"picture/{self.id}?{sha256(ascii(path).encode()).hexdigest()[:12]}"

    def photo_address(self, image: Pixels) -> str:
        return f"photo/{self.id}/{image.id}"

    def rest(self) -> None:
        """Stop the searches, and the clock as of when the page left.

        The game stays as fair as one that is closed and later resumed, which this stands for.
        """
        if (state := self.session.state()).solving.running:
            self.session.cancel()
        if state.live:
            self.session.toggle_live()
        if state.in_progress:
            with self._clock.held_at(self._clock.believable(self.left_at)):
                self.session.game.pause(keep_fair=True)

    def close(self) -> None:
        if not self.connection:
            self.rest()
        self.app.close()
        self.session.close()

    def _offer_download(self, name: str, content: bytes) -> None:
        """It stays in the view until the page has saved it."""
        self._download = {"name": name, "text": content.decode()}

    def _dispatch(self, command: list[object]) -> None:
        match command:
            case ["key", str(key)]:
                self.app.key(key)
            case ["tap", int(x), int(y), str(name), *values]:
                self.app.tap(x, y, name, *values)
            case ["describe_device", "light" | "dark" as theme, int(east)] if abs(east) < _DAY:
                self.app.host.usual_theme = str(theme)
                self.session.set_time_zone(timezone(timedelta(minutes=east)))
            case ["forget_download"]:
                self._download = None
            case [str(name), *values]:
                self.app.run(name, *values)


def page_host(own: Mapping[str, Callable[[], object]], **fields: Any) -> Host:
    """What the page can do, together with these actions and other fields of `Host`."""
    by_the_page = dict.fromkeys(_DONE_BY_THE_PAGE.split(), lambda: None)
    return Host(own={**by_the_page, **own}, reserved_keys=_BROWSER_KEYS, **fields)
