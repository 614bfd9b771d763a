"""A command waits until the relay has confirmed it. It outlives a dead line and a reload, and takes effect once.

Each is sent with an `id` of its own, again on every new socket, until the relay answers `done` or an error with that
`id`. The relay remembers the ids that it has carried out, so a second copy changes nothing.
"""

import os
from collections.abc import Callable, Mapping
from typing import Generic, Literal, TypedDict, TypeVar

from game.formats.friend.entry import encode
from game.formats.saved.storage import Storage
from game.rules.json_fields import Json, read_matching, read_object

Command = TypeVar("Command", bound=Mapping[str, object])
STORED_VERSION = 1


class Done(TypedDict):
    type: Literal["done"]
    id: str


def take_id(message: object) -> str:
    """For the relay: removes the `id`, if there is one, from a decoded message."""
    if isinstance(message, dict) and "id" in message:
        return read_matching(message.pop("id"), "the field 'id'", "[0-9a-f]{1,32}")
    return ""


class Outbox(Generic[Command]):
    """Commands go one at a time, so they keep their order, and a long queue stays within the relay's rate."""

    def __init__(self, storage: Storage | None, name: str, read: Callable[[object], Command]) -> None:
        """`name` is the club's or table's. Without a storage, nothing outlives the program."""
        self._storage, self._key, self._read = storage, f"outbox.{name}", read
        self.waiting = self._stored()  # By id, oldest first.
        self._sent = ""  # The id that this socket has carried.

    def add(self, command: Command) -> None:
        """A second tap adds nothing."""
        if command not in list(self.waiting.values())[-1:]:
            added = {os.urandom(8).hex(): command}
            self.waiting |= added
            self._store(self._stored() | added)

    def outgoing(self) -> list[str]:
        oldest = next(iter(self.waiting), "")
        is_due, self._sent = oldest not in ("", self._sent), oldest
        return [encode({**self.waiting[oldest], "id": oldest})] if is_due else []

    def send_again(self) -> None:
        self._sent = ""

    def settle(self, command_id: str) -> Command | None:
        """Takes out the command that the relay has confirmed or refused."""
        if command_id in self.waiting:
            self._store({other: each for other, each in self._stored().items() if other != command_id})
        return self.waiting.pop(command_id, None)

    def _stored(self) -> dict[str, Command]:
        """Read afresh before each change, since another tab may have commands of its own there."""

        def read(data: Json) -> dict[str, Command]:
            return {key: self._read(each) for key, each in read_object(data.get("waiting"), "the commands").items()}

        return (self._storage and self._storage.load(self._key, STORED_VERSION, read)) or {}

    def _store(self, waiting: dict[str, Command]) -> None:
        if self._storage and waiting:
            self._storage.save(self._key, {"version": STORED_VERSION, "waiting": waiting})
        elif self._storage:
            self._storage.remove(self._key)
