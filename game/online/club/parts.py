"""What a club sends: the named parts that a page is drawn from. The relay writes and the page reads these shapes."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from functools import partial
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from game.formats.shapes import reader
from game.online.club.messages import TermsJson
from game.online.club.protocol import Code
from game.online.club.tournament import Fixture, Format, How, Note, Pair, Standing
from game.rules.json_fields import Json, read_text

Person = TypedDict("Person", {"id": int, "name": str})
Record = TypedDict("Record", {"rating": int, "won": int, "lost": int})
Ranked = TypedDict("Ranked", {"id": int, "name": str, "rating": int, "won": int, "lost": int})
Team = TypedDict("Team", {"name": str, "size": int, "rating": int, "won": int, "lost": int})
Rival = TypedDict("Rival", {"id": int, "name": str, "won": int, "lost": int})
Offer = TypedDict("Offer", {"id": int, "by": Person, "rating": int, "to": Person | None, "terms": TermsJson})
Table = TypedDict("Table", {"room": str, "players": list[Person], "terms": TermsJson})
Result = TypedDict(
    "Result", {"at": int, "won": bool, "opponent": Person, "score": list[int], "terms": TermsJson, "change": float}
)
Notice = NamedTuple("Notice", [("number", int), ("text", str)])  # noqa: UP014
ChatLine = NamedTuple("ChatLine", [("by", Person), ("text", str)])  # noqa: UP014


class Call(TypedDict):
    """To sit down at a table."""

    room: str
    opponent: Person
    terms: TermsJson
    fixture: Fixture | None
    deadline: float
    sat: bool
    head: str  # Of the table's log, once the opponent has sat down.


class Profile(Person):
    team: str
    organiser: bool
    muted: bool
    removed: bool
    guest: bool
    here: bool


class Me(Profile):
    blocked: list[int]
    offer: Offer | None
    challenges: list[Offer]
    calls: list[Call]
    tables: list[Table]
    entered: list[int]  # Unfinished tournaments.
    last: list[Result]


class MemberPage(Profile):
    ratings: dict[str, Record]  # By ladder.
    results: list[Result]
    rivals: list[Rival]


class Heading(TypedDict):
    id: int
    title: str
    format: Format
    terms: TermsJson
    wait: int
    boards: bool
    stage: Literal["open", "running", "finished"]
    players: int
    round: int
    rounds: int


class TournamentPage(Heading):
    notes: list[Note]


class Match(TypedDict):
    round: int
    players: Pair
    room: NotRequired[str | None]  # Until it is decided. Then it has the next three.
    winner: NotRequired[int]
    how: NotRequired[How]
    score: NotRequired[list[int]]


Door = TypedDict("Door", {"title": str, "locked": bool, "members": int})
About = TypedDict("About", {"title": str, "address": str, "locked": bool, "here": int})
Here = TypedDict("Here", {"people": list[Person]})
Offers = TypedDict("Offers", {"list": list[Offer]})
Tables = TypedDict("Tables", {"count": int, "list": list[Table]})
Notices = TypedDict("Notices", {"list": list[Notice], "running": list[Heading]})
Chat = TypedDict("Chat", {"lines": list[ChatLine]})
Ladder = TypedDict("Ladder", {"kinds": list[str], "kind": str, "players": list[Ranked], "teams": list[Team]})
Members = TypedDict("Members", {"list": list[Profile]})
Tournaments = TypedDict("Tournaments", {"list": list[Heading]})
Entrants = TypedDict("Entrants", {"names": dict[str, str], "players": list[int], "withdrawn": list[int]})
Standings = TypedDict("Standings", {"rows": list[Standing]})
Matches = TypedDict("Matches", {"rounds": list[list[Match]]})


class Parts(TypedDict, total=False):
    door: Door
    club: About
    me: Me
    here: Here
    offers: Offers
    tables: Tables
    notices: Notices
    chat: Chat
    ladder: Ladder
    members: Members
    member: MemberPage | None  # On the wire, None is an empty object.
    tournaments: Tournaments
    tournament: TournamentPage | None
    entrants: Entrants
    standings: Standings
    matches: Matches


Welcome = TypedDict("Welcome", {"type": Literal["welcome"], "site": str | None})
Update = TypedDict("Update", {"type": Literal["parts"], "now": float, "at": str, "parts": Json})
Export = TypedDict("Export", {"type": Literal["results"], "csv": str})
Pong = TypedDict("Pong", {"type": Literal["pong"]})
# A later relay may have codes that are not listed.
Error = TypedDict("Error", {"type": Literal["error"], "code": Annotated[Code, partial(read_text, longest=40)]})

read_reply = reader(Welcome | Update | Export | Pong | Error, skip_unknown_fields=True)
read_parts = reader(Parts, skip_unknown_fields=True)
