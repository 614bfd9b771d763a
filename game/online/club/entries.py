"""The entries of a club's log: what its members may add to it, and what the relay adds itself."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from typing import Literal, NamedTuple, NotRequired, TypedDict

from game.formats.shapes import Unknown, reader
from game.online.club import messages as sent
from game.online.club.messages import Pair
from game.online.club.tournament import NOBODY, CutShort, Fixture
from game.rules.json_fields import Json, read_object

VERSION = 2  # Each entry has its own, so new rules need not change what older entries did.

Founded = TypedDict("Founded", {"type": Literal["found"], "address": str, "title": str})
Joined = TypedDict("Joined", {"type": Literal["join"], "token": str, "name": str})
Locked = TypedDict("Locked", {"type": Literal["password"], "password": str | None})
Seated = TypedDict(
    "Seated", {"type": Literal["table"], "room": str, "players": Pair, "terms": Json, "fixture": Fixture | None}
)
Claimed = TypedDict("Claimed", {"type": Literal["claim"], "member": int, "token": str})
Started = TypedDict("Started", {"type": Literal["start"], "tournament": int, "order": NotRequired[list[int]]})
Paired = TypedDict("Paired", {"type": Literal["round"], "tournament": int, "pairs": list[Pair]})
Forfeited = TypedDict(
    "Forfeited", {"type": Literal["forfeit"], "tournament": int, "round": int, "players": Pair, "winner": int}
)


class Ended(TypedDict):
    type: Literal["result"]
    room: str
    winner: int
    score: tuple[int, ...]
    cut_short: NotRequired[CutShort]
    weight: NotRequired[float]


Decided = sent.Add | Started | Paired | sent.Clear | Forfeited | sent.Cancel
InTournament = sent.Enter | sent.Score | Decided
Change = sent.ByMember | sent.AboutClub | Decided | Founded | Joined | Claimed | Locked | Seated | Ended
_read_change = reader(Change)


class Entry(NamedTuple):
    change: Change
    at: int  # Seconds since 1970.
    by: int = NOBODY
    id: str = ""  # Of the command that made it.
    version: int = VERSION

    def to_json(self) -> Json:
        known = {name: value for name, value in (("by", self.by), ("id", self.id)) if value}
        return {**self.change, "at": self.at, "version": self.version, **known}

    @classmethod
    def from_json(cls, value: object) -> "Entry":
        """Raises `Unknown` if a later release wrote it."""
        fields = dict(read_object(value, "an entry"))
        if (version := fields.pop("version", 1)) > VERSION:
            raise Unknown("a later release wrote it")
        at, by, command_id = fields.pop("at"), fields.pop("by", NOBODY), fields.pop("id", "")
        return cls(_read_change(fields), at, by, command_id, version)
