"""The messages that a client may send to the relay, and their limits."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from game.formats.friend.entry import (
    COMMANDS,
    COUNT,
    DIGEST,
    OPENING,
    SEAL,
    VERSION,
    Fields,
    Reader,
    Refused,
    checked,
    shape,
)
from game.rules import GameError
from game.rules.json_fields import Json, read_bool, read_matching

MAX_MESSAGE = 4096
MAX_CHAT = 300
MAX_NAME = 24
MAX_PASSWORD = 100
ROOM_ID = re.compile(r"[A-Za-z0-9_-]{16,64}|[a-z0-9]{6,16}~[0-9a-f]{24}")
LOUNGE = "lounge"  # The club where strangers meet.


def club_of(room: str) -> str:
    """A club's table is named `CLUB~TABLE`. Any other has no club."""
    return room.rpartition("~")[0]


def _text(shortest: int, longest: int) -> Reader:
    return partial(read_matching, pattern=rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


_push_key = partial(read_matching, pattern="[A-Za-z0-9_=-]{16,100}")
_SUBSCRIPTION: Fields = {"endpoint": _text(1, 2000), "keys": shape({"p256dh": _push_key, "auth": _push_key})}
_SUBSCRIPTION |= {"joined": _text(1, 100), "waiting": _text(1, 100)}  # What a call says, in its player's language.
_MESSAGES: dict[str, Fields] = {
    **{kind: {"after": COUNT, "seal?": SEAL, **fields} for kind, fields in COMMANDS.items()},
    "hello": {"version": COUNT, "token": DIGEST, "have?": COUNT, "open?": OPENING},
    "name": {"name": _text(0, MAX_NAME)},
    "password": {"password": _text(0, MAX_PASSWORD)},
    "chat": {"text": _text(1, MAX_CHAT)},
    "ping": {},
    "private": {"private": read_bool},
    "free_chat": {"free_chat": read_bool},
    "hidden": {"hidden": read_bool},
    "push": {"to?": shape(_SUBSCRIPTION)},
    "withdraw": {},
}
_MESSAGES["hello"] |= {"device?": SEAL, "again?": read_bool, "peek?": read_bool}
_MESSAGES["join"]["password?"] = _text(0, MAX_PASSWORD)


def parse(text: str, read: Callable[[object], Any] = lambda value: checked(value, _MESSAGES)) -> Json:
    """Reads a client's message. The shapes bound its nesting: none is more than three levels deep."""
    if len(text) > MAX_MESSAGE:
        raise Refused("malformed", f"a message is at most {MAX_MESSAGE} characters")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("malformed", "a message is one JSON object") from None
    # Another version's hello may have other fields, and must still be told what is wrong.
    is_hello = isinstance(message, dict) and message.get("type") == "hello"
    if is_hello and message.get("version", VERSION) not in range(1, VERSION + 1):
        raise Refused("version", f"this relay speaks versions 1 to {VERSION} of the protocol")
    try:
        return dict(read(message))
    except GameError as error:
        raise Refused("malformed", str(error)) from None
