"""What a browser holds of its seat: one root secret, the keys that come from it, and how far the log had got."""

import hmac
import os
from typing import NamedTuple

from game.dice.shares import derive
from game.formats.friend_log import ADDED_BY_RELAY
from game.formats.protocol import encode
from game.rules.plain import Json


class Ticket(NamedTuple):
    room: str
    secret: str  # Never sent to the relay.
    length: int = 0  # Any history must pass through this entry,
    head: str = ""  # with this hash.
    pending: Json | None = None  # A decision that is made but not yet in the log,
    moment: str = ""  # and the moment of the match that it belongs to.

    @classmethod
    def new(cls, room: str | None = None) -> "Ticket":
        """For a seat in someone's room, or in a new one."""
        return cls(room or os.urandom(12).hex(), os.urandom(16).hex())

    @property
    def token(self) -> str:
        return self._key("token").hex()

    @property
    def dice_key(self) -> bytes:
        return self._key("dice")

    def sealed(self, command: Json, head: str) -> Json:
        """Marks a command as this seat's own, at this place in the log. Only the seat can check the mark."""
        return command | {"seal": derive(self._key("seal"), head + encode(command)).hex()[:32]}

    def made(self, entry: Json, head: str) -> bool:
        command = {name: value for name, value in entry.items() if name not in (*ADDED_BY_RELAY, "seal")}
        return hmac.compare_digest(self.sealed(command, head)["seal"], entry.get("seal", ""))

    def _key(self, purpose: str) -> bytes:
        return derive(bytes.fromhex(self.secret), purpose)
