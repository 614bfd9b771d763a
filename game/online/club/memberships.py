"""What a browser keeps of its clubs."""

import os
from typing import NamedTuple

from game.formats.saved.storage import Storage
from game.formats.shapes import reader
from game.online.club.links import SECRET
from game.online.club.protocol import ADDRESS, MAX_TITLE
from game.online.credentials import Credentials
from game.online.protocol import club_of
from game.rules.json_fields import Json, read_bool, read_list, read_matching, read_object, read_text

# Fields that may be left out do not raise it: a tab of an earlier release would set a member's only key aside.
STORED_VERSION = 1


class Founding(NamedTuple):
    title: str
    name: str  # The founder's.


_read_founding = reader(Founding | None)


def new_address(home: str = "") -> str:
    return f"{home or os.urandom(6).hex()}~{os.urandom(12).hex()}"


class Membership(NamedTuple):
    address: str
    secret: str  # Never sent to the relay, and no dice come from it.
    title: str = ""  # Without one, the club is not on the list: the player has yet to join it, or has left.
    entered: bool = False  # In a tournament, so the page must listen for calls wherever the player is.
    seats: tuple[Credentials, ...] = ()  # Of tables that the member has sat down at, and that have yet to open.
    founding: Founding | None = None  # Until the relay has made the club.
    link_kept: bool = False  # The member says that the private link is safe somewhere else.
    ending_seen: str = ""

    @classmethod
    def new(cls, address: str) -> "Membership":
        return cls(address, os.urandom(16).hex())

    @classmethod
    def from_json(cls, value: object) -> "Membership":
        data = read_object(value, "a membership")
        return cls(
            read_matching(data.get("address"), "the club's address", ADDRESS.pattern),
            read_matching(data.get("secret"), "the secret", SECRET),
            read_text(data.get("title"), "the club's name", MAX_TITLE),
            read_bool(data.get("entered"), "entered"),
            tuple(map(Credentials.from_json, read_list(data.get("seats"), "the seats", 0, 100))),
            _read_founding(data.get("founding")),
            read_bool(data.get("link_kept", False), "link_kept"),
            read_text(data.get("ending_seen", ""), "ending_seen", 40),
        )

    def to_json(self) -> Json:
        return self._asdict() | {"seats": [seat._asdict() for seat in self.seats]}

    @property
    def home(self) -> str:
        return club_of(self.address)


class Memberships:
    """Read afresh each time, since another tab may have joined a club."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def by_home(self) -> dict[str, Membership]:
        def read(data: Json) -> list[Membership]:
            return [Membership.from_json(each) for each in read_list(data.get("clubs"), "the clubs", 0, 10_000)]

        return {each.home: each for each in self.storage.load("clubs", STORED_VERSION, read) or []}

    def save(self, membership: Membership, was: Membership | None = None) -> None:
        """Given what it `was`, only its changes are saved, since another tab may have made others."""
        if was and (stored := self.by_home().get(membership.home)):
            if stored.secret != membership.secret:
                return
            fields: Json = {name: new for name, new in membership._asdict().items() if new != getattr(was, name)}
            membership = stored._replace(**fields)
        clubs = (self.by_home() | {membership.home: membership}).values()
        self.storage.save("clubs", {"version": STORED_VERSION, "clubs": [each.to_json() for each in clubs]})
