"""The entries of a club's log: what its members may add to it, and what the relay adds itself."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from typing import Literal, NamedTuple, TypedDict

from game.formats.shapes import Unknown, reader
from game.online.club import messages as sent
from game.online.club.tournament import NOBODY, Fixture, Pair
from game.rules.json_fields import Json, read_object

VERSION = 1

Founded = TypedDict("Founded", {"type": Literal["found"], "address": str, "title": str})
Joined = TypedDict("Joined", {"type": Literal["join"], "token": str, "name": str})
Locked = TypedDict("Locked", {"type": Literal["password"], "password": str | None})
Seated = TypedDict(
    "Seated", {"type": Literal["table"], "room": str, "players": Pair, "terms": Json, "fixture": Fixture | None}
)
Ended = TypedDict("Ended", {"type": Literal["result"], "room": str, "winner": int, "score": tuple[int, ...]})
Paired = TypedDict("Paired", {"type": Literal["round"], "tournament": int, "pairs": list[Pair]})
Forfeited = TypedDict(
    "Forfeited", {"type": Literal["forfeit"], "tournament": int, "round": int, "players": Pair, "winner": int}
)

InTournament = sent.Enter | sent.Add | sent.Run | sent.Score | Paired | Forfeited
Change = sent.ByMember | sent.ByOrganiser | Founded | Joined | Locked | Seated | Ended | Paired | Forfeited
_read_change = reader(Change)


class Entry(NamedTuple):
    change: Change
    at: int  # Seconds since 1970.
    by: int = NOBODY

    def to_json(self) -> Json:
        version = {"version": VERSION} if self.change["type"] == "found" else {}
        return {**self.change, "at": self.at, **({"by": self.by} if self.by else {}), **version}

    @classmethod
    def from_json(cls, value: object) -> "Entry":
        """Raises `Unknown` if a later release wrote it."""
        fields = dict(read_object(value, "an entry"))
        if fields.pop("version", 1) > VERSION:
            raise Unknown("a later release wrote it")
        at, by = fields.pop("at"), fields.pop("by", NOBODY)
        return cls(_read_change(fields), at, by)
