"""A `View` as the JSON that the page draws. `page/types.js` has its shape."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from fifteen_frontends.app import Scene, View
from fifteen_frontends.app.parts import Card, Group, Part
from fifteen_frontends.app.photo import Photo, Pixels
from fifteen_frontends.common.keyboards import KEY_NAMES
from fifteen_frontends.web.colours import painted_goal


def encode(view: View, picture: str | None, address: Callable[[Pixels], str]) -> dict[str, Any]:
    """picture: the address of the scene's, as the page must not learn of any file.
    address: gives that of a photo's image.
    """
    return vars(view) | {
        **{place: _parts(getattr(view, place)) for place in ("tools", "top", "panel", "bar")},
        "key_names": KEY_NAMES,
        "question": view.question and _part(view.question),
        "zoom": view.zoom and _part(view.zoom),
        "scene": view.scene and _scene(view.scene, picture),
        "photo": view.photo and _photo(view.photo, address(view.photo.image)),
    }


def _photo(photo: Photo, address: str) -> dict[str, Any]:
    return vars(photo) | {"image": address, "extent": photo.image.box}


def _scene(scene: Scene, picture: str | None) -> dict[str, Any]:
    return {name: value for name, value in vars(scene).items() if name != "puzzle"} | {
        "goal": painted_goal(scene.puzzle, scene.scheme),
        "picture": scene.picture and picture,
        "labels": {str(cell): text for cell, text in scene.labels.items()},
        "marks": [asdict(mark) for mark in scene.marks],
    }


def _parts(parts: Sequence[Part]) -> list[dict[str, Any]]:
    return [_part(part) for part in parts]


def _part(part: Part) -> dict[str, Any]:
    inner = {"parts": _parts(part.parts)} if isinstance(part, Card | Group) else {}
    return {"kind": type(part).__name__, **msgspec.to_builtins(part), **inner}
