"""What a club sends: the named parts that a page is drawn from. The relay writes and the page reads these shapes."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from typing import Literal, NamedTuple, NotRequired, TypedDict

from game.formats.shapes import reader
from game.online.club.messages import Pair, Rules, TermsJson
from game.online.club.protocol import Error
from game.online.club.standings import SeasonRow, Standing
from game.online.club.tournament import CutShort, Fixture, How, Note, Report
from game.online.outbox import Done
from game.rules.json_fields import Json

Person = TypedDict("Person", {"id": int, "name": str})
Record = TypedDict("Record", {"rating": int, "won": int, "lost": int})
Ranked = TypedDict("Ranked", {"id": int, "name": str, "rating": int, "won": int, "lost": int})
Team = TypedDict("Team", {"name": str, "size": int, "rating": int, "won": int, "lost": int})
Rival = TypedDict("Rival", {"id": int, "name": str, "won": int, "lost": int})
Offer = TypedDict("Offer", {"id": int, "by": Person, "rating": int, "to": Person | None, "terms": TermsJson})
Table = TypedDict("Table", {"room": str, "players": list[Person], "terms": TermsJson})
Post = TypedDict("Post", {"number": int, "text": str, "by": Person, "pinned": bool})
ChatLine = NamedTuple("ChatLine", [("by", Person), ("text", str)])  # noqa: UP014


class Result(TypedDict):
    at: int
    won: bool
    opponent: Person
    score: list[int]
    cut_short: CutShort
    terms: TermsJson
    rated: bool
    change: float


class Call(TypedDict):
    """To sit down at a table."""

    room: str
    opponent: Person
    terms: TermsJson
    fixture: Fixture | None
    consolation: bool
    deadline: float
    sat: bool
    seat: str  # Once the member has sat down, the start of their token's hash, which tells on which device.
    head: str  # Of the table's log, once the opponent has sat down.


class Match(TypedDict):
    round: int
    players: Pair
    length: int
    room: NotRequired[str | None]  # Until it is decided, it has these two,
    report: NotRequired[Report | None]
    winner: NotRequired[int]  # and then the rest.
    how: NotRequired[How]
    score: NotRequired[list[int]]
    cut_short: NotRequired[CutShort]


class BoardMatch(TypedDict):
    """One of the member's own, on a real board."""

    tournament: int
    consolation: bool
    opponent: Person
    match: Match


class Ending(TypedDict):
    """How a tournament ended for the member."""

    tournament: int
    title: str
    place: int | None  # None while others play on.
    players: int
    won: bool
    forfeited: bool  # Their last match.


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
    entered: list[int]  # Unfinished tournaments,
    withdrew: list[int]  # and those of them that the member has left.
    last: list[Result]
    boards: list[BoardMatch]
    ending: Ending | None
    devices: list[str]  # The end of each push endpoint that the club has.


class MemberPage(Profile):
    ratings: dict[str, Record]  # By ladder.
    results: list[Result]
    rivals: list[Rival]


class Heading(Rules):
    id: int
    at: int
    has_place: bool  # For one more player.
    stage: Literal["open", "running", "finished"]
    players: int
    round: int
    rounds: int


class TournamentPage(Heading):
    notes: list[Note]
    awaits_pairing: bool
    open_round: int  # The earliest with a match to play, or 0.


class Season(TypedDict):
    title: str
    rows: list[SeasonRow]
    names: dict[str, str]
    tournaments: list[Heading]


Door = TypedDict(
    "Door", {"title": str, "locked": bool, "members": int, "claim": NotRequired[str | None], "former": NotRequired[str]}
)
Claim = TypedDict("Claim", {"name": str, "code": str})
Candidates = TypedDict("Candidates", {"names": list[str]})
About = TypedDict("About", {"title": str, "address": str, "locked": bool, "here": int})
Here = TypedDict("Here", {"people": list[Person]})
Offers = TypedDict("Offers", {"list": list[Offer]})
Tables = TypedDict("Tables", {"count": int, "list": list[Table]})
Notices = TypedDict("Notices", {"list": list[tuple[int, str]], "posts": list[Post], "running": list[Heading]})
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
    claim: Claim
    tournaments: Tournaments
    season: Season | None
    candidates: Candidates
    tournament: TournamentPage | None
    entrants: Entrants
    standings: Standings
    matches: Matches


Welcome = TypedDict("Welcome", {"type": Literal["welcome"], "site": str | None, "push": str | None})
Update = TypedDict("Update", {"type": Literal["parts"], "now": float, "at": str, "parts": Json})
Export = TypedDict("Export", {"type": Literal["results"], "csv": str, "tournament": int})  # 0: the whole club's.
Pong = TypedDict("Pong", {"type": Literal["pong"]})

read_reply = reader(Welcome | Update | Export | Pong | Done | Error, skip_unknown_fields=True)
read_parts = reader(Parts, skip_unknown_fields=True)
