"""What a browser holds of its seat: one root secret, the keys that come from it, and how far the log had got."""

import hmac
import os
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from game.dice.shares import derive
from game.formats.friend.entry import DoubleOrPass, Play, Resign, Stamp, Take, encode
from game.formats.shapes import reader
from game.online.protocol import ROOM_ID
from game.rules import GameError
from game.rules.json_fields import Json, read_int, read_object, read_text


class Intent(TypedDict):
    type: Literal["join", "rematch", "reveal"]


Decision = Intent | Play | Take | DoubleOrPass | Resign  # A command without its commitment, share and seal.
_read_decision = reader(Decision)


class Credentials(NamedTuple):
    room: str
    secret: str  # Never sent to the relay.
    length: int = 0  # Any history must pass through this entry,
    head: str = ""  # with this hash.
    pending: Decision | None = None  # A decision that is made but not yet in the log,
    moment: str = ""  # and the moment of the match that it belongs to.

    @classmethod
    def new(cls, room: str | None = None) -> "Credentials":
        """For a seat in someone's room, or in a new one."""
        return cls(room or os.urandom(12).hex(), os.urandom(16).hex())

    @classmethod
    def from_json(cls, value: object) -> "Credentials":
        data = read_object(value, "a ticket")
        room, secret, head = (read_text(data.get(name), name, 64) for name in ("room", "secret", "head"))
        length = read_int(data.get("length"), "the log's length", 0, 10**9)
        if not (ROOM_ID.fullmatch(room) and re.fullmatch("[0-9a-f]{32}", secret) and len(head) in (0, 64)):
            raise GameError("a ticket's room, secret or hash is damaged")
        if bool(head) != bool(length):
            raise GameError("a ticket has a hash just when it has a log")
        pending = None if data.get("pending") is None else _read_decision(data["pending"])
        return cls(room, secret, length, head, pending, read_text(data.get("moment", ""), "the moment", 200))

    @property
    def token(self) -> str:
        return self._key("token").hex()

    @property
    def dice_key(self) -> bytes:
        return self._key("dice")

    def seal(self, command: Mapping[str, object], head: str) -> str:
        """Marks a command as this seat's own, at this place in the log. Only the seat can check the mark."""
        return derive(self._key("seal"), head + encode(command)).hex()[:32]

    def made(self, entry: Json, head: str) -> bool:
        command = {name: value for name, value in entry.items() if name not in (*Stamp.__annotations__, "seal")}
        return hmac.compare_digest(self.seal(command, head), entry.get("seal", ""))

    def _key(self, purpose: str) -> bytes:
        return derive(bytes.fromhex(self.secret), purpose)
