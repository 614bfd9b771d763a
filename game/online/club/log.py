"""A club's log, folded entry by entry into its members, its ladder and its tournaments.

`decide` turns a member's message into an entry or refuses it, and changes nothing. `apply` takes in an entry that has
been stored, and refuses nothing.
"""

import hmac
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from game.online.club import protocol
from game.online.club.ladder import Ladder, Result
from game.online.club.protocol import BY_ORGANISERS, LOUNGE_ADDRESS, refusal
from game.online.club.tournament import NOBODY, Fixture, MatchResult, Note, Pair, Tournament
from game.online.protocol import MAX_CHAT, MAX_NAME, club_of
from game.rules import MONEY, Terms
from game.rules.json_fields import Json, clean_text

VERSION = 1  # Of the entries. A log's first entry has it.
# Cyrillic, Greek and Turkish letters that pass for Latin ones, and marks that take no room.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіѕјαβεικνορτχı", "abekmhopctyxisjabeikvoptxi", "\u0307\u034f\u1160\u2800\ufe0f"
)


def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    letters = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CPZ")


def require(condition: object, code: str = "not-allowed") -> None:
    if not condition:
        raise refusal(code)


@dataclass(eq=False, slots=True)
class Member:
    id: int
    name: str
    token: str = ""  # Hashed. A guest, whom an organiser added by name, has none.
    team: str = ""
    organiser: bool = False
    muted: bool = False
    removed: bool = False
    blocked: set[int] = field(default_factory=set)

    def may_meet(self, other: "Member") -> bool:
        return other is not self and other.id not in self.blocked and self.id not in other.blocked


def founding(address: str, token: str, hello: Json, now: float) -> list[Json]:
    """A club's first entries. Whoever founds one is its organiser, but the lounge has none."""
    title = clean_text(hello.get("title", ""), protocol.MAX_TITLE) * (address != LOUNGE_ADDRESS)
    entries = [{"type": "found", "version": VERSION, "address": address, "title": title}]
    if address != LOUNGE_ADDRESS:
        entries.append(Club().admit(token, hello.get("name", ""), None))
    return [entry | {"at": int(now)} for entry in entries]


class ClubTable(NamedTuple):
    """A match being played."""

    room: str
    players: Pair  # By seat.
    terms: Terms
    fixture: Fixture | None


class Club:
    def __init__(self) -> None:
        self.length = 0
        self.address = self.title = self.password = ""
        self.members: dict[int, Member] = {}  # Former ones too, since results name them.
        self.by_token: dict[str, Member] = {}
        self.by_name: dict[str, Member] = {}  # Present ones only, by `name_key`.
        self.notices: dict[int, str] = {}
        self.tournaments: dict[int, Tournament] = {}
        self.tables: dict[str, ClubTable] = {}
        self.results: dict[str | Fixture, Result] = {}  # By fixture or else by room, so that none is there twice.
        self.ladder = Ladder()

    @property
    def is_lounge(self) -> bool:
        return self.address == LOUNGE_ADDRESS

    def member(self, number: int) -> Member:
        require(number in self.members and not self.members[number].removed)
        return self.members[number]

    def admit(self, token: str, name: str, password: str | None) -> Json:
        """The entry that makes a member. The token and the password are hashed."""
        require(token not in self.by_token)
        require(not self.password or hmac.compare_digest(password or "", self.password), "wrong-password")
        return {"type": "join", "token": token, "name": self._newcomers_name(name)}

    def decide(self, by: Member, message: Json) -> Json:
        kind = message["type"]
        entry: Json = message | {"by": by.id}
        require(by.organiser or kind not in BY_ORGANISERS)
        require(self.is_lounge or self.length < protocol.MAX_ENTRIES, "log-full")
        for text in {"name", "team", "title", "text"} & entry.keys():
            entry[text] = clean_text(entry[text], MAX_CHAT)
        member = self.member(entry.get("member", by.id))
        if "tournament" in entry:
            require(entry["tournament"] in self.tournaments)
            return self._decide_in(self.tournaments[entry["tournament"]], by, member, entry)
        match kind:
            case "name" | "team" | "title" | "notice" if by.muted:
                raise refusal("muted")
            case "name":
                require(name_key(entry["name"]))
                require(self.by_name.get(name_key(entry["name"]), by) is by, "name-taken")
            case "block" | "mute" | "remove":
                require(member is not by)
            case "leave" | "organiser" if member.organiser and not entry.get("on"):
                require(sum(each.organiser for each in self.by_name.values()) > 1, "last-organiser")
            case "organiser":
                require(member.token)
            case "link":
                require(club_of(entry["address"]) == club_of(self.address))
            case "notice":
                require(entry["text"])
                require(len(self.notices) < protocol.MAX_NOTICES, "too-many-notices")
            case "tournament":
                entry["terms"] = (terms := Terms.from_json(entry["terms"])).to_json()
                require(terms.length != MONEY, "needs-length")
                unfinished = sum(not each.finished for each in self.tournaments.values())
                require(unfinished < protocol.MAX_TOURNAMENTS, "too-many-tournaments")
        return entry

    def apply(self, entry: Json) -> None:
        self.length += 1
        by = self.members.get(entry.get("by", NOBODY), Member(NOBODY, ""))
        member = self.members.get(entry.get("member", NOBODY), by)
        if "tournament" in entry:
            self._apply_in(self.tournaments[entry["tournament"]], by, entry)
            return
        match entry["type"]:
            case "found":
                self.address, self.title = entry["address"], entry["title"]
            case "join":
                is_founder = not self.members and not self.is_lounge
                self._add_member(entry["name"], entry["token"]).organiser = is_founder
            case "name":
                del self.by_name[name_key(by.name)]
                by.name = entry["name"]
                self.by_name[name_key(by.name)] = by
            case "team":
                by.team = entry["team"]
            case "block":
                (by.blocked.add if entry["on"] else by.blocked.discard)(member.id)
            case "mute":
                member.muted = entry["on"]
            case "organiser":
                member.organiser = entry["on"]
            case "leave" | "remove":
                member.removed, member.organiser = True, False
                del self.by_name[name_key(member.name)]
                for tournament in self.tournaments.values():
                    self._withdraw(tournament, member.id, by)
            case "title":
                self.title = entry["title"]
            case "password":
                self.password = entry["password"] or ""
            case "link":
                self.address = entry["address"]
            case "notice":
                self.notices[self.length] = entry["text"]
            case "unpin":
                self.notices.pop(entry["notice"], None)
            case "tournament":
                rules = entry["format"], Terms.from_json(entry["terms"]), entry["wait"], entry["boards"]
                self.tournaments[self.length] = Tournament(self.length, entry["title"], *rules)
            case "table":
                fixture = entry["fixture"] and Fixture(*entry["fixture"])
                table = ClubTable(entry["room"], tuple(entry["players"]), Terms.from_json(entry["terms"]), fixture)
                self.tables[table.room] = table
            case "result":
                self._close_table(self.tables.pop(entry["room"]), entry)

    def _newcomers_name(self, wanted: str) -> str:
        """Whoever gives no name is numbered."""
        most = protocol.MAX_LOUNGE_MEMBERS if self.is_lounge else protocol.MAX_MEMBERS
        require(len(self.by_name) < most, "club-full")
        require(self.is_lounge or self.length < protocol.MAX_ENTRIES, "log-full")
        if name_key(name := clean_text(wanted, MAX_NAME)):
            require(name_key(name) not in self.by_name, "name-taken")
            return name
        numbered = (f"Player {number}" for number in count(len(self.members) + 1))
        return next(name for name in numbered if name_key(name) not in self.by_name)

    def _decide_in(self, tournament: Tournament, by: Member, member: Member, entry: Json) -> Json:
        match entry["type"]:
            case "add" if known := self.by_name.get(name_key(entry["name"])):
                return self.decide(by, {"type": "enter", "tournament": tournament.id, "member": known.id, "on": True})
            case "add" | "enter" if entry.get("on", True):
                if entry["type"] == "add":
                    entry["name"] = self._newcomers_name(entry["name"])
                else:
                    require((member is by or by.organiser) and member.id not in tournament.players)
                require(not tournament.started)
                require(len(tournament.players) < protocol.MOST_PLAYERS, "too-many-players")
            case "enter":
                require((member is by or by.organiser) and member.id in tournament.players and not tournament.finished)
            case "start":
                require(not tournament.started)
                require(len(tournament.players) >= protocol.FEWEST_PLAYERS, "too-few-players")
            case "score":
                players = entry["winner"], entry["loser"]
                fixture = tournament.find(entry["round"], players)
                require(fixture and NOBODY not in players)
                outcome = fixture and tournament.outcome(fixture)
                require(not outcome or outcome.winner != entry["winner"])
        return entry

    def _apply_in(self, tournament: Tournament, by: Member, entry: Json) -> None:
        match entry["type"]:
            case "add":
                tournament.players.append(self._add_member(entry["name"]).id)
            case "enter" if entry["on"]:
                tournament.players.append(entry["member"])
            case "enter":
                self._withdraw(tournament, entry["member"], by)
            case "start":
                tournament.started = True
                tournament.players.sort(key=lambda player: -self.ladder.rating(player, tournament.terms))
            case "cancel":
                del self.tournaments[tournament.id]
            case "round":
                tournament.add_round(entry["pairs"])
            case "forfeit":
                fixture = Fixture(tournament.id, entry["round"], *entry["players"])
                tournament.decide(fixture, MatchResult(entry["winner"], "forfeit"))
            case "score":
                players = entry["winner"], entry["loser"]
                found = tournament.find(entry["round"], players)
                assert found
                if is_correction := bool(tournament.outcome(found)):
                    tournament.notes.append(Note("corrected", by.id, players))
                tournament.decide(found, MatchResult(entry["winner"], "corrected" if is_correction else "entered"))
                self._rate(found, Result(entry["at"], *players, tournament.terms, (), tournament.id))

    def _add_member(self, name: str, token: str = "") -> Member:
        member = Member(len(self.members) + 1, name, token)
        self.members[member.id] = self.by_name[name_key(name)] = member
        if token:
            self.by_token[token] = member
        return member

    def _withdraw(self, tournament: Tournament, player: int, by: Member) -> None:
        if player not in tournament.players or player in tournament.withdrawn or tournament.finished:
            return
        if tournament.started:
            tournament.withdraw(player)
            tournament.notes.append(Note("withdrew", by.id, (player,)))
        else:
            tournament.players.remove(player)

    def _close_table(self, table: ClubTable, entry: Json) -> None:
        """A table that the relay forgot before its match ended has no winner, and both its players forfeit."""
        winner, score, fixture = entry["winner"], tuple(entry["score"]), table.fixture
        if fixture and (tournament := self.tournaments.get(fixture.tournament)):
            if tournament.outcome(fixture):
                return  # An organiser has settled it meanwhile.
            tournament.decide(fixture, MatchResult(winner, "played" if winner else "forfeit", score))
        if winner:
            loser = next(player for player in table.players if player != winner)
            result = Result(entry["at"], winner, loser, table.terms, score, fixture.tournament if fixture else 0)
            self._rate(fixture or table.room, result)

    def _rate(self, match: str | Fixture, result: Result) -> None:
        if old := self.results.get(match):
            self.results[match] = result._replace(at=old.at)
            self.ladder = Ladder(self.results.values())  # Every rating since depended on it.
        else:
            self.results[match] = result
            self.ladder.add(result)
