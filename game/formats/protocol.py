"""The messages that a client may send to the relay, their limits, and the errors that answer them."""

import json
import re
from collections.abc import Callable
from typing import Any, Literal

from game.rules import LENGTHS, GameError
from game.rules.json_fields import Json
from game.rules.terms import OPTIONS

VERSION = 1
MAX_MESSAGE = 4096
MAX_CHAT = 300
MAX_NAME = 24
MAX_PASSWORD = 100
ROOM_ID = re.compile(r"[A-Za-z0-9_-]{16,64}")

Check = Callable[[Any], bool]
Code = Literal[
    "malformed",
    "version",
    "no-room",
    "table-full",
    "replaced",
    "not-allowed",
    "wrong-password",
    "out-of-turn",
    "illegal",
    "bad-share",
    "stale",
    "repeat",
    "too-fast",
    "too-many-tries",
    "too-many-rooms",
    "too-many-sockets",
    "log-full",
    "storage",
]


class Refused(GameError):
    """A message that changed nothing, and why."""

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code

    def message(self) -> Json:
        return {"type": "error", "code": self.code, "detail": str(self), "version": VERSION}


def _matching(pattern: str) -> Check:
    compiled = re.compile(pattern)
    return lambda value: isinstance(value, str) and compiled.fullmatch(value) is not None


def _text(shortest: int, longest: int) -> Check:
    return _matching(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


def _number(highest: int) -> Check:
    return lambda value: type(value) is int and 0 <= value <= highest


def _list(item: Check, shortest: int, longest: int) -> Check:
    return lambda value: isinstance(value, list) and shortest <= len(value) <= longest and all(map(item, value))


def _flag(value: Any) -> bool:
    return isinstance(value, bool)


class Shape:
    """The fields of a JSON object, each with its check. A name that ends in `?` may be left out."""

    def __init__(self, fields: dict[str, Check]) -> None:
        self.fields = fields
        self._checks = {name.rstrip("?"): check for name, check in fields.items()}
        self._required = [name for name in fields if not name.endswith("?")]

    def fault(self, value: Json) -> str | None:
        for name, item in value.items():
            if name not in self._checks:
                return f"there is no field {name[:20]!a}"
            if not self._checks[name](item):
                return f"the field '{name}' has a value of the wrong kind or size"
        return next((f"the field '{name}' is missing" for name in self._required if name not in value), None)

    def __call__(self, value: Any) -> bool:
        return isinstance(value, dict) and self.fault(value) is None


_count = _number(10**9)
_digest = _matching("[0-9a-f]{64}")
_word = _matching("[a-z0-9-]{1,24}")
_options: dict[str, Check] = {f"{option}?": _flag for option in OPTIONS}
_terms = Shape({"length": lambda value: _count(value) and value in LENGTHS, "variant?": _word, **_options})
_reveal = Shape({"share": _digest, "next": _list(_digest, 1, 2)})
_seal = _matching("[0-9a-f]{1,64}")
_opening = Shape({"terms": _terms, "commit": _digest, "seal?": _seal})
_roll = Shape(_reveal.fields | {"dice": _list(_number(6), 2, 2)})

# What a seat can add to the log.
COMMANDS: dict[str, dict[str, Check]] = {
    "terms": {"terms": _terms},
    "join": {"commit": _digest},
    "rematch": {"commit": _digest},
    "reveal": {"reveal": _reveal},
    "play": {"steps": _list(_list(_number(25), 3, 3), 1, 4), "reveal?": _reveal},
    "double": {},
    "take": {"reveal?": _reveal},
    "pass": {},
    "resign": {"what": _matching("game|match")},
}


def _shapes(kinds: dict[str, dict[str, Check]], common: dict[str, Check]) -> dict[str, Shape]:
    return {kind: Shape({"type": _word} | common | fields) for kind, fields in kinds.items()}


_MESSAGES = _shapes(
    COMMANDS | {"join": COMMANDS["join"] | {"password?": _text(0, MAX_PASSWORD)}}, {"after": _count, "seal?": _seal}
) | _shapes(
    {
        "hello": {"version": _count, "token": _digest, "have?": _count, "open?": _opening},
        "name": {"name": _text(0, MAX_NAME)},
        "password": {"password": _text(0, MAX_PASSWORD)},
        "chat": {"text": _text(1, MAX_CHAT)},
        "ping": {},
    },
    {},
)
_ENTRIES = _shapes(
    COMMANDS | {"open": _opening.fields},
    {"n": _count, "seat": _number(1), "relay_commit?": _digest, "roll?": _roll, "seal?": _seal},
)

_encoder = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


def encode(value: Json) -> str:
    """The one spelling of a value that is sent, stored and hashed: ASCII, keys in order, no spaces."""
    return _encoder.encode(value)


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
    return _checked(message, _MESSAGES)


def check_entry(entry: Any) -> Json:
    """Holds an entry that came from a relay or a file to its shape."""
    return _checked(entry, _ENTRIES)


def _checked(value: Any, shapes: dict[str, Shape]) -> Json:
    if not isinstance(value, dict) or not _word(value.get("type")) or value["type"] not in shapes:
        raise Refused("malformed", "expected an object with a known 'type'")
    if fault := shapes[value["type"]].fault(value):
        raise Refused("malformed", f"{value['type']}: {fault}")
    return value
