"""What an entry of a friend table's log may hold, how it is spelt, and why one may be refused."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from game.rules import LENGTHS, GameError
from game.rules.json_fields import Json, read_bool, read_choice, read_int, read_list, read_matching, read_object
from game.rules.terms import OPTIONS

VERSION = 1

Reader = Callable[[object, str], object]
Fields = dict[str, Reader]  # A name that ends in `?` may be left out.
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


def _list(item: Reader, fewest: int, most: int) -> Reader:
    return lambda value, name: [item(each, name) for each in read_list(value, name, fewest, most)]


def _object(fields: Fields) -> Reader:
    return lambda value, name: _check_fields(read_object(value, name), fields)


def _check_fields(value: Json, fields: Fields) -> None:
    for name, item in value.items():
        if name.endswith("?") or not (read := fields.get(name) or fields.get(f"{name}?")):
            raise GameError(f"there is no field {name[:20]!a}")
        try:
            read(item, name)
        except GameError:
            raise GameError(f"the field '{name}' has a value of the wrong kind or size") from None
    if missing := next((name for name in fields if not name.endswith("?") and name not in value), None):
        raise GameError(f"the field '{missing}' is missing")


def _length(value: object, name: str) -> None:
    read_choice(str(COUNT(value, name)), name, list(map(str, LENGTHS)))


COUNT = partial(read_int, lowest=0, highest=10**9)
DIGEST = partial(read_matching, pattern="[0-9a-f]{64}")
SEAL = partial(read_matching, pattern="[0-9a-f]{1,64}")
_word = partial(read_matching, pattern="[a-z0-9-]{1,24}")
_terms = _object({"length": _length, "variant?": _word, **{f"{option}?": read_bool for option in OPTIONS}})
_share: Fields = {"share": DIGEST, "next": _list(DIGEST, 1, 2)}
_reveal = _object(_share)
_opening: Fields = {"terms": _terms, "commit": DIGEST, "seal?": SEAL}
OPENING = _object(_opening)

# What a seat can add to the log.
COMMANDS: dict[str, Fields] = {
    "terms": {"terms": _terms},
    "join": {"commit": DIGEST},
    "rematch": {"commit": DIGEST},
    "reveal": {"reveal": _reveal},
    "play": {"steps": _list(_list(partial(read_int, lowest=0, highest=25), 3, 3), 1, 4), "reveal?": _reveal},
    "double": {},
    "take": {"reveal?": _reveal},
    "pass": {},
    "resign": {"what": partial(read_matching, pattern="game|match")},
}


_NUMBERED: Fields = {"n": COUNT, "seat": partial(read_int, lowest=0, highest=1), "seal?": SEAL, "relay_commit?": DIGEST}
_NUMBERED["roll?"] = _object(_share | {"dice": _list(partial(read_int, lowest=0, highest=6), 2, 2)})
_ENTRIES = {kind: _NUMBERED | fields for kind, fields in (COMMANDS | {"open": _opening}).items()}

_encoder = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


def encode(value: Json) -> str:
    """The one spelling of a value that is sent, stored and hashed: ASCII, keys in order, no spaces."""
    return _encoder.encode(value)


def check_entry(entry: Any) -> Json:
    """Holds an entry that came from a relay or a file to its shape."""
    return checked(entry, _ENTRIES)


def checked(value: Any, kinds: dict[str, Fields]) -> Json:
    """An object whose `type` is one of `kinds`, with just that kind's fields."""
    if not isinstance(value, dict) or not isinstance(kind := value.get("type"), str) or kind not in kinds:
        raise Refused("malformed", "expected an object with a known 'type'")
    try:
        _check_fields(value, {"type": _word} | kinds[kind])
    except GameError as error:
        raise Refused("malformed", f"{kind}: {error}") from None
    return value
