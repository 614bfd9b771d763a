"""What an entry of a friend table's log may hold, how it is spelt, and why one may be refused."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from game.formats.shapes import Count, Digest, Seal, reader
from game.rules import GameError, Terms
from game.rules.json_fields import Json, read_int, read_matching, read_object
from game.rules.terms import LONGEST_OFFERED

VERSION = 3  # Of the protocol, and of a saved log.
OLDEST_VERSION = 2  # It has all but slow tables.
Word = Annotated[str, partial(read_matching, pattern="[a-z0-9_-]{1,24}")]
SeatNumber = Annotated[int, partial(read_int, lowest=0, highest=1)]
Step = Annotated[list[Annotated[int, partial(read_int, lowest=0, highest=25)]], range(3, 4)]
Code = Literal[
    "malformed", "version", "no-room", "table-full", "replaced", "not-allowed", "wrong-password", "out-of-turn",
    "illegal", "bad-share", "stale", "repeat", "too-fast", "too-many-tries", "too-many-rooms", "too-many-sockets",
    "log-full", "storage", "damaged", "no-push", "phrases-only", "muted",
]  # fmt: skip


class Refused(GameError):
    """A message that changed nothing, and why."""

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.code = code

    def message(self) -> Json:
        return {"type": "error", "code": self.code, "detail": str(self), "version": VERSION}


class WrittenTerms(TypedDict):
    length: Annotated[int, partial(read_int, lowest=0, highest=LONGEST_OFFERED)]
    variant: NotRequired[Word]
    clock: NotRequired[Word]
    cube: NotRequired[bool]
    koks: NotRequired[bool]
    draws: NotRequired[bool]
    giveaway: NotRequired[bool]
    jacoby: NotRequired[bool]
    open_afresh: NotRequired[bool]
    winner_starts: NotRequired[bool]
    tavli: NotRequired[bool]


class Share(TypedDict):
    share: Digest
    next: Annotated[list[Digest], range(1, 3)]


class RelayRoll(Share):
    dice: Annotated[list[Annotated[int, partial(read_int, lowest=0, highest=6)]], range(2, 3)]


class HeldShare(Share):
    seat: SeatNumber


class Sealed(TypedDict):
    seal: NotRequired[Seal]


class Opening(Sealed):
    terms: WrittenTerms
    commit: Digest


class Open(Opening):
    type: Literal["open"]


class Propose(Sealed):
    type: Literal["terms"]
    terms: WrittenTerms


class Agree(Sealed):
    type: Literal["join", "rematch"]
    commit: Digest


class Show(Sealed):
    type: Literal["reveal"]
    reveal: Share


class Play(Sealed):
    type: Literal["play"]
    steps: Annotated[list[Step], range(1, 5)]
    reveal: NotRequired[Share]


class Take(Sealed):
    type: Literal["take"]
    reveal: NotRequired[Share]


class DoubleOrPass(Sealed):
    type: Literal["double", "pass"]


class Resign(Sealed):
    type: Literal["resign"]
    what: Literal["game", "match"]


class Timeout(Sealed):
    type: Literal["timeout"]


Command = Propose | Agree | Show | Play | Take | DoubleOrPass | Resign  # What a seat may send.
Action = Command | Open | Timeout


class Stamp(TypedDict):
    """What the relay adds to an action."""

    n: Count
    seat: SeatNumber
    relay_commit: NotRequired[Digest]
    held: NotRequired[Annotated[list[HeldShare], range(1, 3)]]
    roll: NotRequired[RelayRoll]


class Entry(NamedTuple):
    """In a log it is one object, with the fields of both."""

    stamp: Stamp
    action: Action


_read_stamp, _read_action = reader(Stamp), reader(Action)
_encoder = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


def encode(value: Mapping[str, object]) -> str:
    """The one spelling of a value that is sent, stored and hashed: ASCII, keys in order, no spaces."""
    return _encoder.encode(value)


def read_entry(value: object) -> Entry:
    fields = dict(read_object(value, "an entry"))
    stamp = {name: fields.pop(name) for name in Stamp.__annotations__ if name in fields}
    return Entry(_read_stamp(stamp), _read_action(fields))


def share_in(action: Action) -> Share | None:
    match action["type"]:
        case "reveal" | "play" | "take":
            return action.get("reveal")
    return None


def version_for(terms: Terms) -> int:
    return VERSION if terms.clock.days else OLDEST_VERSION


def write_terms(terms: Terms) -> WrittenTerms:
    """Defaults are left out, so that an option which is not in use keeps no older client from the table."""
    names = ("length", *terms.changed)
    return reader(WrittenTerms)({name: value for name, value in terms.to_json().items() if name in names})
