"""Pictures for the tiles, and images for Solve my puzzle: sent to the page, and taken from it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from PIL import Image
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from fifteen_core import UnsupportedError
from fifteen_frontends.common.art.gallery import GALLERY, gallery_file
from fifteen_frontends.web.limits import UPLOAD_BYTES, UPLOAD_STALL_SECONDS
from fifteen_frontends.web.lobby import Lobby
from fifteen_frontends.web.tab import Tab
from fifteen_kit import (
    MAX_PICTURE_MEGABYTES,
    MOST_SAVES,
    StorageError,
    data_folder,
    load_picture,
    write_whole,
)

_Result = TypeVar("_Result")

_TOO_LARGE = f"Cannot use that picture: it is larger than {MAX_PICTURE_MEGABYTES} MB."


class Pictures:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        # Each tab may send one picture at a time, so that a slow one holds up no other tab.
        self._uploading: set[Tab] = set()

    def thumbnail(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in GALLERY:
            raise HTTPException(404)
        return Response(_jpeg(_load(gallery_file(name)).reduce(3)), media_type="image/jpeg")

    def download(self, request: Request) -> Response:
        if not (path := self._tab(request).session.game.options.get("picture")):
            raise HTTPException(404)
        return Response(_jpeg(_load(path)), media_type="image/jpeg")

    async def download_photo(self, request: Request) -> Response:
        photo = self._tab(request).app.screen.photo()
        if not (photo and photo.image.id == request.path_params["id"]):
            raise HTTPException(404)
        encoded = await run_in_threadpool(_jpeg, Image.fromarray(photo.image.rows))
        return Response(encoded, media_type="image/jpeg")

    async def upload(self, request: Request) -> Response:
        tab = self._tab(request)
        tab.session.set_picture(await self._take(request, tab, _store))
        return Response(status_code=204)

    async def upload_photo(self, request: Request) -> Response:
        tab = self._tab(request)
        image = await self._take(request, tab, _load)
        tab.app.open_image(lambda: image)
        return Response(status_code=204)

    async def _take(self, request: Request, tab: Tab, read: Callable[[Path], _Result]) -> _Result:
        if int(request.headers.get("content-length", 0)) > UPLOAD_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        if tab in self._uploading:
            raise HTTPException(429, "Another picture is being read. Try again in a moment.")
        self._uploading.add(tab)
        try:
            with TemporaryDirectory() as scratch:
                await _receive(request, upload := Path(scratch, "upload"))
                return await run_in_threadpool(read, upload)
        except OSError as error:
            raise StorageError(f"cannot keep the picture: {error.strerror or error}") from error
        finally:
            self._uploading.remove(tab)

    def _tab(self, request: Request) -> Tab:
        if not (tab := self._lobby.find(request.path_params["tab"])):
            raise HTTPException(404)
        return tab


async def _receive(request: Request, path: Path) -> None:
    chunks = request.stream()
    with path.open("wb") as file:
        try:
            while chunk := await asyncio.wait_for(anext(chunks), UPLOAD_STALL_SECONDS):
                if file.tell() + len(chunk) > UPLOAD_BYTES:
                    raise HTTPException(413, _TOO_LARGE)
                file.write(chunk)
        except TimeoutError:
            stalled = "The picture stopped arriving. Try again."
            raise HTTPException(408, stalled, {"Connection": "close"}) from None


def _store(upload: Path) -> Path:
    """Saved games name their picture, so as many pictures are kept as games."""
    encoded, folder = _jpeg(_load(upload)), data_folder() / "pictures" / "uploaded"
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(path := folder / f"{sha256(encoded).hexdigest()[:32]}.jpg", encoded)
    with suppress(OSError):
        for old in sorted(folder.glob("*.jpg"), key=lambda p: -p.stat().st_mtime)[MOST_SAVES:]:
            old.unlink()
    return path


def _load(path: Path) -> Image.Image:
    try:
        return load_picture(path)
    except UnsupportedError as error:
        raise UnsupportedError(str(error).replace(f"the picture {path}", "that picture")) from None


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
    return encoded.getvalue()
