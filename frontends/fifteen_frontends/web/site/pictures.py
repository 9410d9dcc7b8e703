"""A tab whose pictures come from no server. The page decodes them, as Pyodide has no Pillow."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol

from fifteen_core import Game
from fifteen_frontends.app import Host
from fifteen_frontends.app.photo import Pixels
from fifteen_frontends.web.site.bitmaps import stored_pixels
from fifteen_frontends.web.tab import Tab
from fifteen_kit import Store

_OWN = "pictures"


class Addresses(Protocol):
    """Where the page finds an image."""

    def of_site_file(self, name: str) -> str: ...

    def of_picture(self, content: bytes) -> str:
        """This and the next hold until they are called again."""

    def of_photo(self, name: str) -> str: ...


class PicturedTab(Tab):
    """A game names its picture by a path. Each path has an empty file, to show that it exists."""

    def __init__(
        self, host: Host, now: Callable[[], float], addresses: Addresses, store: Store, **world: Any
    ) -> None:
        super().__init__(Game(), host, now, store=store, **world)
        self._store, self._addresses = store, addresses
        self._picture = self._photo = "", ""
        """The name and the address of the last one that was shown."""
        for name in [str(file()) for file in host.gallery.values()] + store.names(_OWN):
            _touch(name)

    def take_picture(self, jpeg: bytes) -> None:
        """Those that no saved game names are dropped."""
        saves = b"".join(self._store.read(name) or b"" for name in self._store.names("saves"))
        for name in self._store.names(_OWN):
            if name.encode() not in saves:
                self._store.remove(name)
        name = f"{_OWN}/{sha256(jpeg).hexdigest()[:32]}.jpg"
        self._store.write(name, jpeg)
        self.session.set_picture(_touch(name))

    def take_photo(self, name: str, height: int, width: int) -> None:
        self.app.open_image(stored_pixels(name, height, width))

    def picture_address(self, path: str) -> str:
        if (name := path.lstrip("/")) != self._picture[0]:
            own, addresses = self._store.read(name), self._addresses
            address = addresses.of_picture(own) if own else addresses.of_site_file(name)
            self._picture = name, address
        return self._picture[1]

    def photo_address(self, image: Pixels) -> str:
        if image.id != self._photo[0]:
            self._photo = image.id, self._addresses.of_photo(image.id)
        return self._photo[1]


def _touch(name: str) -> Path:
    path = Path("/", name)
    path.parent.mkdir(exist_ok=True)
    path.touch()
    return path
