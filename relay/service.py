"""What tables and clubs have in common: how a socket is greeted and refused, and how a stored log is read or fails."""

import hashlib
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

import orjson

from game.formats.friend.entry import OLDEST_VERSION, VERSION, Refused, encode
from game.formats.shapes import Unknown
from game.online.outbox import take_id
from game.online.protocol import MAX_MESSAGE
from game.rules import GameError
from relay import logger
from relay.peer import Delivery, Peer
from relay.store import is_damage

Loaded = TypeVar("Loaded")
ENDS_THE_SOCKET = ("too-fast", "no-club", "removed")


def stretch(password: str, salt: bytes) -> str:
    return hashlib.scrypt(password.encode(), salt=salt, n=2**14, r=8, p=1, dklen=32).hex()


def _take_command_id(peer: Peer) -> dict[str, str]:
    command_id, peer.command_id = peer.command_id, ""
    return {"id": command_id} if command_id else {}


class Service(ABC, Generic[Loaded]):
    """Answers the server with what to send, and sends nothing. A message has the type that its reader gives it."""

    def __init__(self, noun: str, loaded: dict[str, Loaded], read_message: Callable[[object], Any]) -> None:
        self._noun, self._loaded, self._read_message = noun, loaded, read_message
        self.damaged: set[str] = set()  # Those whose stored log cannot be read.
        self.file_damage: str | None = None  # What is wrong with the database's file, once that is known.

    @abstractmethod
    def password_work(self, peer: Peer, message: Any) -> Callable[[], str] | None:
        """The slow hash that this message's password needs, for the caller to run off the event loop."""

    @abstractmethod
    def _name(self, peer: Peer) -> str:
        """Of the table or club that a socket is for."""

    @abstractmethod
    def _has_entered(self, peer: Peer) -> bool: ...

    @abstractmethod
    def _replay(self, name: str) -> Iterator[None]:
        """Brings a stored log into memory, if there is one, in short steps. Another caller may finish first."""

    @abstractmethod
    def _greet(self, peer: Peer, hello: Any) -> list[Delivery]: ...

    @abstractmethod
    def _answer(self, peer: Peer, message: Any) -> list[Delivery]: ...

    def read(self, peer: Peer, text: str) -> Any:
        """It notes the message's `id`, which the answer then carries. The shapes bound the nesting."""
        if len(text) > MAX_MESSAGE:
            raise Refused("malformed", f"a message is at most {MAX_MESSAGE} characters")
        try:
            message = orjson.loads(text)
        except ValueError:
            raise Refused("malformed", "a message is one JSON object") from None
        # Another version's hello may have other fields, and must still be told what is wrong.
        is_hello = isinstance(message, dict) and message.get("type") == "hello"
        if is_hello and message.get("version", VERSION) not in range(OLDEST_VERSION, VERSION + 1):
            spoken = f"{OLDEST_VERSION} to {VERSION}"
            raise Refused("version", f"this relay speaks versions {spoken}: update it or the client")
        try:
            peer.command_id = take_id(message)
            return self._read_message(message)
        except GameError as error:
            raise Refused("malformed", str(error)) from None

    def load(self, peer: Peer) -> Iterator[None]:
        """Prepares for a socket's hello, in short steps, so that the caller can serve others in between."""
        try:
            yield from self.loading(self._name(peer))
        except sqlite3.Error as error:
            raise self.failed(self._name(peer), error) from None

    def find(self, name: str) -> Loaded | None:
        for _ in self.loading(name):
            pass
        return self._loaded.get(name)

    def receive(self, peer: Peer, message: Any) -> list[Delivery]:
        if (message["type"] == "hello") != (peer.token is None):
            raise Refused("not-allowed", "the first message, and only the first, is hello")
        try:
            if peer.token:
                deliveries = self._answer(peer, message)
                if done := _take_command_id(peer):
                    deliveries.insert(0, Delivery(peer, [encode({"type": "done", **done})]))
                return deliveries
            peer.token = hashlib.sha256(message["token"].encode()).hexdigest()
            if not self.find(self._name(peer)) and self._name(peer) in self.damaged:
                raise Refused("damaged", f"the relay's record of this {self._noun} is damaged")
            return self._greet(peer, message)
        except sqlite3.Error as error:
            raise self.failed(self._name(peer), error) from None

    def refuse(self, peer: Peer, refusal: Refused) -> Delivery:
        """A socket that has entered outlives most refusals, and any other none."""
        logger.debug("%s %.6s: refused %s: %s", self._noun, peer.room, peer.address, refusal.code)
        is_last = refusal.code in ENDS_THE_SOCKET or not self._has_entered(peer)
        if is_last and refusal.code.startswith("too-"):
            logger.warning("%s is over a limit: %s", peer.address, refusal)
        return Delivery(peer, [encode(refusal.message() | _take_command_id(peer))], is_last)

    def failed(self, name: str, error: sqlite3.Error) -> Refused:
        """Notes a failure of the database, and gives the refusal for whoever is waiting."""
        logger.error("%s %.6s: the database failed: %.80s", self._noun, name, str(error))
        if is_damage(error):
            self.file_damage = str(error)
        return Refused("storage", f"the relay cannot read or store this {self._noun} just now")

    def loading(self, name: str) -> Iterator[None]:
        """The steps that bring a log into memory. A failure of the database is raised as it is."""
        if name in self._loaded or name in self.damaged:
            return
        try:
            yield from self._replay(name)
        except Unknown:
            raise Refused("version", f"a later relay wrote this {self._noun}: update the relay") from None
        except (ValueError, LookupError, TypeError, RecursionError, sqlite3.Error) as error:
            # An error that SQLite did not name comes from text that cannot be decoded.
            if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorname"):
                if not is_damage(error):
                    raise
                self.failed(name, error)
            logger.error("%s %.6s is damaged: %.80s", self._noun, name, str(error))
            self.damaged.add(name)
