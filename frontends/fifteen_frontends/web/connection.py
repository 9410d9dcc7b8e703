"""One page's WebSocket: numbered commands come in, and patches to its view go out.

The page sends a `Greeting`, and is told its tab's id. Then it sends `[number, time, name,
arguments]`. After a break it repeats the commands that the view's `done` has not reached.
"""

import asyncio
import json
import time
import traceback
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from fifteen_core import FifteenError
from fifteen_frontends.common.wording import sentence
from fifteen_frontends.web.limits import MESSAGE_BYTES, UPLOAD_BYTES
from fifteen_frontends.web.lobby import Greeting, Lobby
from fifteen_frontends.web.patches import patch
from fifteen_frontends.web.tab import Tab

_Message = TypeVar("_Message")

_GOING_AWAY, _REFUSED, _FAULT = 1001, 4000, 1011
_LONGEST_SILENCE = 2.0
"""The page takes a much longer silence for a broken connection."""
_SHORTEST_INTERVAL = 0.008


class _Command(msgspec.Struct, array_like=True):
    number: int
    time: float
    name: str
    arguments: list[Any]


async def converse(socket: WebSocket, lobby: Lobby) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _attend(socket, await _receive(socket, Greeting, "greeting"), lobby)
        except FifteenError as error:
            await socket.send_json({"refusal": sentence(error)})
            await socket.close(_REFUSED)


async def _attend(socket: WebSocket, greeting: Greeting, lobby: Lobby) -> None:
    tab, delivered = lobby.admit(greeting)
    tab.connection = socket
    changed, has_closed = asyncio.Event(), False
    sending = asyncio.create_task(_send_views(socket, tab, delivered, changed))
    try:
        while True:
            command = await _receive(socket, _Command, "command")
            if tab.connection is not socket:
                raise FifteenError("this game has gone on in another tab")
            tab.run(command.number, command.time, command.name, command.arguments)
            changed.set()
    except WebSocketDisconnect as ending:
        has_closed = ending.code == _GOING_AWAY or ending.reason == "leaving"
        raise
    finally:
        sending.cancel()
        if tab.connection is socket:
            lobby.disconnect(tab, has_closed=has_closed)


async def _receive(socket: WebSocket, shape: type[_Message], name: str) -> _Message:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"], message.get("reason"))
    try:
        return msgspec.json.decode(message.get("text") or "", type=shape)
    except (msgspec.DecodeError, RecursionError):
        raise FifteenError(f"that message is not a {name}") from None


async def _send_views(
    socket: WebSocket, tab: Tab, delivered: list[str], changed: asyncio.Event
) -> None:
    limits = {"message": MESSAGE_BYTES, "upload": UPLOAD_BYTES}
    greeting = {"tab": tab.id, "now": time.monotonic(), "delivered": delivered, **limits}
    sent, sent_at = None, 0.0
    # The socket may close under a send, which `_attend` hears of too.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_json({"greeting": greeting})
        while tab.connection is socket:
            changed.clear()
            try:
                view = tab.view()
            except Exception:
                traceback.print_exc()
                await socket.close(_FAULT)
                return
            changes, notices = patch(sent, view), tab.app.take_notices()
            if changes or notices or time.monotonic() > sent_at + _LONGEST_SILENCE:
                # Escaped, as a notice may quote a file name that is not Unicode.
                await socket.send_text(json.dumps({"patch": changes, "notices": notices}))
                sent, sent_at = view, time.monotonic()
            # A burst of moves gets one answer.
            await asyncio.sleep(_SHORTEST_INTERVAL)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), tab.app.poll_seconds)
