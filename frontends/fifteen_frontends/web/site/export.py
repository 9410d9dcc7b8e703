"""Writes the game as a folder that any static host can serve.

All but three files lie in two folders that are named by their contents. So no cache can mix the
files of two exports, and a new game does not download the same Pyodide again.
"""

import json
import re
import shutil
import zlib
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from fifteen_core import Control, UnsupportedError
from fifteen_frontends.common.art.colours import LIGHT
from fifteen_frontends.common.art.gallery import GALLERY
from fifteen_frontends.web.colours import stylesheet
from fifteen_frontends.web.limits import MESSAGE_BYTES, UPLOAD_BYTES
from fifteen_frontends.web.site.bundle import licences, python_bundle, without_tests
from fifteen_frontends.web.site.downloads import NUMPY, WHEELS, runtime_files
from fifteen_frontends.web.site.opening import Opening, site_host
from fifteen_kit import InlineRunner, write_whole

_PAGE = Path(__file__).parents[1] / "page"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'; trusted-types fifteen"
)
_MARK = '<meta name="generator" content="fifteen export-web" />'
_FOLDER = re.compile(r"(game|python)-[0-9a-f]{12}")
_OPENING_DEALS = 100
"""A first visit takes one of these. Each later one has a board that the visit before has dealt."""
_MEGAPIXELS = 70
_PICTURE_LIMITS = f"Up to {UPLOAD_BYTES // 10**6} MB and {_MEGAPIXELS} megapixels."
_ICON_SIDES = 192, 512


class Download(NamedTuple):
    """In bytes."""

    first_visit: int
    compressed: int
    for_images: int


def export(folder: Path, pyodide: Path | None, control: Control) -> Download:
    """An earlier export in the folder is replaced. Any other file there stays."""
    _check_free(folder)
    runtime = runtime_files(pyodide, control)
    game = _game_files(control) | {"licences.txt": licences(runtime)}
    runtime[NUMPY.file] = without_tests(runtime[NUMPY.file])
    python_folder = _named("python", runtime)
    game_folder = _named("game", game | {"python": python_folder.encode()})
    top = {
        "licences.txt": game.pop("licences.txt"),
        "service-worker.js": game.pop("site/service-worker.js"),
    }
    template = game.pop("index.html").decode()
    inner = {python_folder + name: content for name, content in runtime.items()}
    inner |= {game_folder + name: content for name, content in game.items()}
    at_first = {name: content for name, content in inner.items() if not name.endswith(NUMPY.file)}
    index = _index(template, game_folder, python_folder, at_first)
    # The service worker keeps the copy, which is sure to belong to this export.
    _write(folder, inner | {f"{game_folder}index.html": index} | top | {"index.html": index})
    for old in folder.iterdir():
        if _FOLDER.fullmatch(old.name) and f"{old.name}/" not in (game_folder, python_folder):
            shutil.rmtree(old)
    fetched = [*at_first.values(), index, index]
    sizes = sum(map(len, fetched)), sum(len(zlib.compress(content)) for content in fetched)
    return Download(*sizes, len(runtime[NUMPY.file]))


def _check_free(folder: Path) -> None:
    index = folder / "index.html"
    if index.is_file() and _MARK.encode() in index.read_bytes():
        return
    for name in ("index.html", "service-worker.js", "licences.txt"):
        if (folder / name).exists():
            raise UnsupportedError(f"{folder} has another site's {name}: give a folder of its own")


def _game_files(control: Control) -> dict[str, bytes]:
    paths = (path for path in _PAGE.rglob("*") if path.is_file() and path.name != "socket.js")
    files = {path.relative_to(_PAGE).as_posix(): path.read_bytes() for path in paths}
    files["styles/palette.css"] = stylesheet().encode()
    files["fifteen.zip"] = python_bundle(control)
    for name, draw in GALLERY.items():
        files[f"gallery/{name}.jpg"] = _encoded(draw().reduce(2), "JPEG")
    files |= {f"icon-{side}.png": _encoded(_icon(side), "PNG") for side in _ICON_SIDES}
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    manifest = {"name": "Fifteen", "start_url": "../", "scope": "../", "display": "standalone"}
    colours = {"background_color": LIGHT.window, "theme_color": LIGHT.window}
    return files | {"manifest.json": json.dumps(manifest | colours | {"icons": icons}).encode()}


def _icon(side: int) -> Image.Image:
    """Three tiles and the gap, with the margin that a phone may cut off."""
    icon = Image.new("RGB", (2000, 2000), LIGHT.window)
    for (left, top), colour in zip(
        [(420, 420), (1030, 420), (420, 1030)], LIGHT.rows, strict=False
    ):
        ImageDraw.Draw(icon).rounded_rectangle((left, top, left + 550, top + 550), 135, colour)
    return icon.resize((side, side), Image.Resampling.LANCZOS)


def _encoded(image: Image.Image, format: str) -> bytes:
    image.save(encoded := BytesIO(), format, quality=88)
    return encoded.getvalue()


def _named(kind: str, files: Mapping[str, bytes]) -> str:
    digests = sorted((name, sha256(content).hexdigest()) for name, content in files.items())
    return f"{kind}-{sha256(repr(digests).encode()).hexdigest()[:12]}/"


def _index(template: str, game: str, python: str, files: Mapping[str, bytes]) -> bytes:
    """The server's page, with all that `page/site/main.js` must know."""
    site = {
        "game": game,
        "python": python,
        "archives": [*(python + pin.file for pin in WHEELS), f"{game}fifteen.zip"],
        "numpy": python + NUMPY.file,
        "sizes": {name: len(content) for name, content in files.items()},
        "host": [list(GALLERY), _PICTURE_LIMITS],
        "limits": {"message": MESSAGE_BYTES, "upload": UPLOAD_BYTES, "megapixels": _MEGAPIXELS},
        "opening": Opening(site_host(GALLERY, _PICTURE_LIMITS), InlineRunner()).take(
            _OPENING_DEALS
        ),
    }
    # Without these, each module would be asked for only once its importer has come.
    modules = [name for name in files if re.fullmatch(rf"{game}.*(?<!-worker)\.js", name)]
    as_text = json.dumps(site).replace("<", "\\u003c")
    before = [f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />', _MARK]
    after = [
        '<link rel="license" href="licences.txt" />',
        f'<link rel="manifest" href="{game}manifest.json" />',
        f'<link rel="apple-touch-icon" href="{game}icon-{_ICON_SIDES[0]}.png" />',
        *(f'<link rel="modulepreload" href="{name}" />' for name in modules),
        f'<script id="site" type="application/json">{as_text}</script>',
    ]
    page = re.sub(r' (href|src)="', rf' \1="{game}', template.replace("socket.js", "site/main.js"))
    page = page.replace("<title>", "\n    ".join([*before, "<title>"]))
    return page.replace(
        "  </head>", "".join(f"    {line}\n" for line in after) + "  </head>"
    ).encode()


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)
