"""The messages between a table's clients and the relay, and their limits."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from game.formats.friend.entry import Command, Opening, SeatNumber, Share
from game.formats.friend.log import Summary
from game.formats.shapes import Count, Digest, Seal, reader, types_of
from game.online.outbox import Done
from game.rules.json_fields import Json, read_matching, read_object

MAX_MESSAGE = 4096
MAX_CHAT = 300
MAX_NAME = 24
MAX_PASSWORD = 100
ROOM_ID = re.compile(r"[A-Za-z0-9_-]{16,64}|[a-z0-9]{6,16}~[0-9a-f]{24}")
LOUNGE = "lounge"  # The club where strangers meet.


def club_of(room: str) -> str:
    """A club's table is named `CLUB~TABLE`. Any other has no club."""
    return room.rpartition("~")[0]


def _text(shortest: int, longest: int) -> Callable[[object, str], str]:
    return partial(read_matching, pattern=rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{{shortest},{longest}}}")


PasswordText = Annotated[str, _text(0, MAX_PASSWORD)]
PushKey = Annotated[str, partial(read_matching, pattern="[A-Za-z0-9_=-]{16,100}")]
PushText = Annotated[str, _text(1, 100)]  # What a notification says, in its player's language.
BySeat = Annotated[list[bool], range(2, 3)]


class Hello(TypedDict):
    type: Literal["hello"]
    version: Count
    token: Digest
    have: NotRequired[Count]
    open: NotRequired[Opening]
    device: NotRequired[Seal]
    again: NotRequired[bool]
    at: NotRequired[float]
    peek: NotRequired[bool]
    hidden: NotRequired[bool]
    player: NotRequired[Seal]


class Name(TypedDict):
    type: Literal["name"]
    name: Annotated[str, _text(0, MAX_NAME)]


class Password(TypedDict):
    type: Literal["password"]
    password: PasswordText


class Chat(TypedDict):
    type: Literal["chat"]
    text: Annotated[str, _text(1, MAX_CHAT)]


class Private(TypedDict):
    type: Literal["private"]
    private: bool


class FreeChat(TypedDict):
    type: Literal["free_chat"]
    free_chat: bool


class Hidden(TypedDict):
    type: Literal["hidden"]
    hidden: bool


class PushKeys(TypedDict):
    p256dh: PushKey
    auth: PushKey


class Subscription(TypedDict):
    endpoint: Annotated[str, _text(1, 2000)]
    keys: PushKeys
    joined: PushText
    waiting: PushText
    hurry: NotRequired[PushText]
    ended: NotRequired[PushText]


class Push(TypedDict):
    type: Literal["push"]
    to: NotRequired[Subscription]


class Bare(TypedDict):
    type: Literal["ping", "withdraw", "leave"]


class Holding(TypedDict):
    """Shares that the relay of a slow table is to hold until they are due."""

    after: Count
    hold_roll: NotRequired[Share]
    hold_opening: NotRequired[Share]


class Hold(Holding):
    type: Literal["hold"]


class Place(Holding):
    password: NotRequired[PasswordText]


class PlacedCommand(Place):
    """On the wire it is one object: the command, with the fields of its place."""

    type: Literal["command"]
    command: Command


Note = Name | Password | Chat | Private | FreeChat  # A page has these confirmed.
Aside = Note | Hello | Hidden | Push | Hold | Bare  # These add nothing to the log.
Message = Aside | PlacedCommand


class Line(TypedDict):
    n: Count
    seat: SeatNumber
    text: str


class Welcome(TypedDict):
    type: Literal["welcome"]
    version: int
    seat: SeatNumber | None
    count: Count
    head: str
    chat: list[Line]
    site: str | None
    push: str | None


class TimeLeft(TypedDict):
    """In milliseconds, so that nobody's time of day comes into it."""

    bank: Count
    delay: Count
    running: bool


class Timed(TypedDict):
    clock: NotRequired[Annotated[list[TimeLeft], range(2, 3)]]


class Entries(Timed):
    type: Literal["log"]
    entries: list[Annotated[Json, read_object]]  # The log judges each for itself.
    state: NotRequired[Summary]


class Seating(Timed):
    type: Literal["seats"]
    names: Annotated[list[str], range(2, 3)]
    online: BySeat
    private: BySeat
    free_chat: BySeat
    left: BySeat
    pair: str
    locked: bool
    watchers: Count


class Heard(Line):
    type: Literal["chat"]


class Pong(Timed):
    type: Literal["pong"]


class Error(TypedDict):
    type: Literal["error"]
    code: str
    detail: str
    id: NotRequired[str]


News = Welcome | Entries | Seating | Heard | Pong | Done | Error  # From the relay.
_COMMANDS, _NEWS = types_of(Command), types_of(News)
_read_aside, _read_place, _read_command = reader(Aside), reader(Place), reader(Command)
_read_news = reader(News, skip_unknown_fields=True)


def read_message(value: object) -> Message:
    if not isinstance(value, dict) or value.get("type") not in _COMMANDS:
        return _read_aside(value)
    names = ("after", "password") if value["type"] == "join" else ("after", "hold_roll", "hold_opening")
    place = _read_place({name: value.pop(name) for name in names if name in value})
    return {"type": "command", "command": _read_command(value), **place}


def read_news(text: str) -> News | None:
    """A later relay may add types, which give None, and fields."""
    news = read_object(json.loads(text), "a message")
    return _read_news(news) if news.get("type") in _NEWS else None
