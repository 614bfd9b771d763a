"""The messages that a client may send to the relay, and their limits."""

import json
import re
from functools import partial

from game.formats.log_entry import COMMANDS, COUNT, DIGEST, OPENING, SEAL, VERSION, Fields, Reader, Refused, checked
from game.rules.json_fields import Json, read_matching

MAX_MESSAGE = 4096
MAX_CHAT = 300
MAX_NAME = 24
MAX_PASSWORD = 100
ROOM_ID = re.compile(r"[A-Za-z0-9_-]{16,64}")


def _text(shortest: int, longest: int) -> Reader:
    return partial(read_matching, pattern=rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


_MESSAGES: dict[str, Fields] = {
    **{kind: {"after": COUNT, "seal?": SEAL, **fields} for kind, fields in COMMANDS.items()},
    "hello": {"version": COUNT, "token": DIGEST, "have?": COUNT, "open?": OPENING},
    "name": {"name": _text(0, MAX_NAME)},
    "password": {"password": _text(0, MAX_PASSWORD)},
    "chat": {"text": _text(1, MAX_CHAT)},
    "ping": {},
}
_MESSAGES["join"]["password?"] = _text(0, MAX_PASSWORD)


def parse(text: str) -> Json:
    """Reads a client's message. The shapes bound its nesting: none is more than three levels deep."""
    if len(text) > MAX_MESSAGE:
        raise Refused("malformed", f"a message is at most {MAX_MESSAGE} characters")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("malformed", "a message is one JSON object") from None
    # Another version's hello may have other fields, and must still be told what is wrong.
    if isinstance(message, dict) and message.get("type") == "hello" and message.get("version", VERSION) != VERSION:
        raise Refused("version", f"this relay speaks version {VERSION} of the protocol")
    return checked(message, _MESSAGES)
