"""A socket as the rooms and clubs know it, and what they hand back to be sent to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.formats.friend.entry import VERSION, Refused, encode


@dataclass(eq=False, slots=True)
class Peer:
    """One socket. Until its hello it has no token, and as a visitor or a watcher it has no seat."""

    room: str
    address: str
    site: str | None = None  # Where others reach this relay, told to a browser on the relay's own machine.
    push_key: str | None = None
    token: str | None = None  # Hashed.
    version: int = VERSION
    device: str = ""
    player: str = ""
    greeted_at: float = 0  # By its device's own clock.
    seat: int | None = None
    peeks: bool = False  # It hears what its seat hears, without sitting down.
    hidden: bool = False  # Its page is out of sight.
    command_id: str = ""  # Of the message that is being answered, if it has one.


class Delivery(NamedTuple):
    to: Peer
    texts: Iterable[str]
    last: bool = False  # The socket is closed after it.


def dismissal(peer: Peer, refusal: Refused) -> Delivery:
    return Delivery(peer, [encode(refusal.message())], last=True)


def broadcast(text: str, peers: list[Peer]) -> list[Delivery]:
    return [Delivery(peer, [text]) for peer in peers]
