"""What an entry of a friend table's log may hold, how it is spelt, and why one may be refused."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from game.rules import GameError, Terms
from game.rules.json_fields import Json, read_bool, read_int, read_list, read_matching, read_object
from game.rules.terms import LATER_OPTIONS, LONGEST_OFFERED, OPTIONS

VERSION = 2
# The terms that a client of version 1 can read. These lists are history, and never grow.
FIELDS_IN_1 = {"length", "variant", "cube", "koks", "draws", "giveaway"}
LENGTHS_IN_1 = (1, 3, 5, 7)
VARIANTS_IN_1 = (
    "standard", "caucasian", "nackgammon", "hypergammon", "longgammon", "randgammon-1", "randgammon-2", "shootout",
    "sudden-death", "snake", "plakoto",
)  # fmt: skip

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
    "damaged",
    "no-push",
    "phrases-only",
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


def shape(fields: Fields) -> Reader:
    return lambda value, name: _check_fields(read_object(value, name), fields)


def _check_fields(value: Json, fields: Fields) -> None:
    for name, item in value.items():
        if name.endswith("?") or not (read := fields.get(name) or fields.get(f"{name}?")):
            raise GameError(f"there is no field {name[:20]!a}")
        try:
            read(item, name)
        except GameError:
            raise GameError(f"the field '{name}' has a value of the wrong kind or size") from None
    for name in fields:
        if name not in value and not name.endswith("?"):
            raise GameError(f"the field '{name}' is missing")


COUNT = partial(read_int, lowest=0, highest=10**9)
DIGEST = partial(read_matching, pattern="[0-9a-f]{64}")
SEAL = partial(read_matching, pattern="[0-9a-f]{1,64}")
_word = partial(read_matching, pattern="[a-z0-9_-]{1,24}")
_options: Fields = {f"{option}?": read_bool for option in OPTIONS + LATER_OPTIONS if option != "beavers"}
_length = partial(read_int, lowest=0, highest=LONGEST_OFFERED)
_terms = shape({"length": _length, "variant?": _word, "clock?": _word, **_options})
_share: Fields = {"share": DIGEST, "next": _list(DIGEST, 1, 2)}
_reveal = shape(_share)
_opening: Fields = {"terms": _terms, "commit": DIGEST, "seal?": SEAL}
OPENING = shape(_opening)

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
_NUMBERED["roll?"] = shape(_share | {"dice": _list(partial(read_int, lowest=0, highest=6), 2, 2)})
_ENTRIES = {kind: _NUMBERED | fields for kind, fields in (COMMANDS | {"open": _opening, "timeout": {}}).items()}

_encoder = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


def encode(value: Json) -> str:
    """The one spelling of a value that is sent, stored and hashed: ASCII, keys in order, no spaces."""
    return _encoder.encode(value)


def write_terms(terms: Terms) -> Json:
    """Defaults are left out, so that an option which is not in use keeps no older client from the table."""
    return {name: value for name, value in terms.to_json().items() if name in ("length", *terms.changed)}


def version_needed(entry: Json) -> int:
    """The oldest protocol whose clients can read an entry. A `timeout` only follows terms with a clock."""
    if not (terms := entry.get("terms")):
        return 1
    game = terms.get("variant", VARIANTS_IN_1[0])
    return 1 if terms.keys() <= FIELDS_IN_1 and terms["length"] in LENGTHS_IN_1 and game in VARIANTS_IN_1 else 2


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
