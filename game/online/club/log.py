"""A club's log, folded entry by entry into its members, its ladder and its tournaments.

`decide` turns a member's message into an entry or refuses it, and changes nothing. `apply` takes in an entry that has
been stored, and refuses nothing.
"""

import hmac
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from game.formats.shapes import types_of
from game.online.club import protocol
from game.online.club.entries import Change, Ended, Entry, InTournament, Joined
from game.online.club.ladder import Ladder, Result
from game.online.club.messages import ByMember, ByOrganiser, Hello
from game.online.club.protocol import LOUNGE_ADDRESS, refusal, require
from game.online.club.tournament import NOBODY, Fixture, MatchResult, Note, Pair, Tournament
from game.online.protocol import MAX_CHAT, MAX_NAME, club_of
from game.rules import MONEY, Terms
from game.rules.json_fields import clean_text

BY_MEMBERS, BY_ORGANISERS = types_of(ByMember), types_of(ByOrganiser)
# Cyrillic, Greek and Turkish letters that pass for Latin ones, and marks that take no room.
_LOOKALIKES = str.maketrans(
    "авекмнорстухіѕјαβεικνορτχı", "abekmhopctyxisjabeikvoptxi", "\u0307\u034f\u1160\u2800\ufe0f"
)


def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    letters = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CPZ")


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


def founding(address: str, token: str, hello: Hello, now: float) -> list[Entry]:
    """A club's first entries. Whoever founds one is its organiser, but the lounge has none."""
    if address == LOUNGE_ADDRESS:
        return [Entry({"type": "found", "address": address, "title": ""}, int(now))]
    found = Entry({"type": "found", "address": address, "title": clean_text(hello["title"], MAX_CHAT)}, int(now))
    return [found, Entry(Club().admit(token, hello.get("name", ""), None), int(now))]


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

    def admit(self, token: str, name: str, password: str | None) -> Joined:
        """The entry that makes a member. The token and the password are hashed."""
        require(token not in self.by_token)
        require(not self.password or hmac.compare_digest(password or "", self.password), "wrong-password")
        return {"type": "join", "token": token, "name": self._newcomers_name(name)}

    def decide(self, by: Member, message: ByMember | ByOrganiser) -> Change:
        require(by.organiser or message["type"] not in BY_ORGANISERS)
        require(self.is_lounge or self.length < protocol.MAX_ENTRIES, "log-full")
        match message["type"]:
            case "enter" | "add" | "start" | "cancel" | "score":
                require(message["tournament"] in self.tournaments)
                return self._decide_in(self.tournaments[message["tournament"]], by, message)
            case "name" | "team" | "title" | "notice" if by.muted:
                raise refusal("muted")
            case "name":
                message["name"] = clean_text(message["name"], MAX_NAME)
                require(name_key(message["name"]))
                require(self.by_name.get(name_key(message["name"]), by) is by, "name-taken")
            case "team":
                message["team"] = clean_text(message["team"], MAX_NAME)
            case "title":
                message["title"] = clean_text(message["title"], protocol.MAX_TITLE)
            case "block" | "mute" | "remove":
                require(self.member(message["member"]) is not by)
            case "leave":
                self._require_another_organiser(by)
            case "organiser":
                require(self.member(message["member"]).token)
                if not message["on"]:
                    self._require_another_organiser(self.member(message["member"]))
            case "link":
                require(club_of(message["address"]) == club_of(self.address))
            case "notice":
                message["text"] = clean_text(message["text"], MAX_CHAT)
                require(message["text"])
                require(len(self.notices) < protocol.MAX_NOTICES, "too-many-notices")
            case "tournament":
                terms = Terms.from_json(message["terms"])
                message["title"], message["terms"] = clean_text(message["title"], protocol.MAX_TITLE), terms.to_json()
                require(terms.length != MONEY, "needs-length")
                unfinished = sum(not each.finished for each in self.tournaments.values())
                require(unfinished < protocol.MAX_TOURNAMENTS, "too-many-tournaments")
        return message

    def apply(self, entry: Entry) -> None:
        self.length += 1
        change, by = entry.change, self.members.get(entry.by) or Member(NOBODY, "")
        match change["type"]:
            case "enter" | "add" | "start" | "cancel" | "score" | "round" | "forfeit":
                self._apply_in(self.tournaments[change["tournament"]], by, change, entry.at)
            case "found":
                self.address, self.title = change["address"], change["title"]
            case "join":
                is_founder = not self.members and not self.is_lounge
                self._add_member(change["name"], change["token"]).organiser = is_founder
            case "name":
                del self.by_name[name_key(by.name)]
                by.name = change["name"]
                self.by_name[name_key(by.name)] = by
            case "team":
                by.team = change["team"]
            case "block":
                (by.blocked.add if change["on"] else by.blocked.discard)(change["member"])
            case "mute":
                self.members[change["member"]].muted = change["on"]
            case "organiser":
                self.members[change["member"]].organiser = change["on"]
            case "leave" | "remove":
                member = by if change["type"] == "leave" else self.members[change["member"]]
                member.removed, member.organiser = True, False
                del self.by_name[name_key(member.name)]
                for tournament in self.tournaments.values():
                    self._withdraw(tournament, member.id, by)
            case "title":
                self.title = change["title"]
            case "password":
                self.password = change["password"] or ""
            case "link":
                self.address = change["address"]
            case "notice":
                self.notices[self.length] = change["text"]
            case "unpin":
                self.notices.pop(change["notice"], None)
            case "tournament":
                rules = change["format"], Terms.from_json(change["terms"]), change["wait"], change["boards"]
                self.tournaments[self.length] = Tournament(self.length, change["title"], *rules)
            case "table":
                terms = Terms.from_json(change["terms"])
                self.tables[change["room"]] = ClubTable(change["room"], change["players"], terms, change["fixture"])
            case "result":
                self._close_table(self.tables.pop(change["room"]), change, entry.at)

    def _require_another_organiser(self, member: Member) -> None:
        has_other = any(each.organiser and each is not member for each in self.by_name.values())
        require(has_other or not member.organiser, "last-organiser")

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

    def _decide_in(self, tournament: Tournament, by: Member, change: InTournament) -> Change:
        if change["type"] == "add" and (known := self.by_name.get(name_key(change["name"]))):
            change = {"type": "enter", "tournament": tournament.id, "member": known.id, "on": True}
        match change["type"]:
            case "add":
                change["name"] = self._newcomers_name(change["name"])
                _require_free_place(tournament)
            case "enter":
                require(self.member(change["member"]) is by or by.organiser)
                require((change["member"] in tournament.players) != change["on"] and not tournament.finished)
                if change["on"]:
                    _require_free_place(tournament)
            case "start":
                require(not tournament.started)
                require(len(tournament.players) >= protocol.FEWEST_PLAYERS, "too-few-players")
            case "score":
                players = change["winner"], change["loser"]
                fixture = tournament.find(change["round"], players)
                require(fixture and NOBODY not in players)
                outcome = fixture and tournament.outcome(fixture)
                require(not outcome or outcome.winner != change["winner"])
        return change

    def _apply_in(self, tournament: Tournament, by: Member, change: InTournament, at: int) -> None:
        match change["type"]:
            case "add":
                tournament.players.append(self._add_member(change["name"]).id)
            case "enter" if change["on"]:
                tournament.players.append(change["member"])
            case "enter":
                self._withdraw(tournament, change["member"], by)
            case "start":
                tournament.started = True
                tournament.players.sort(key=lambda player: -self.ladder.rating(player, tournament.terms))
            case "cancel":
                del self.tournaments[tournament.id]
            case "round":
                tournament.add_round(change["pairs"])
            case "forfeit":
                fixture = Fixture(tournament.id, change["round"], *change["players"])
                tournament.decide(fixture, MatchResult(change["winner"], "forfeit"))
            case "score":
                players = change["winner"], change["loser"]
                found = tournament.find(change["round"], players)
                assert found
                if is_correction := bool(tournament.outcome(found)):
                    tournament.notes.append(Note("corrected", by.id, players))
                tournament.decide(found, MatchResult(change["winner"], "corrected" if is_correction else "entered"))
                self._rate(found, Result(at, *players, tournament.terms, (), tournament.id))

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

    def _close_table(self, table: ClubTable, ended: Ended, at: int) -> None:
        """A table that the relay forgot before its match ended has no winner, and both its players forfeit."""
        winner, score, fixture = ended["winner"], ended["score"], table.fixture
        if fixture and (tournament := self.tournaments.get(fixture.tournament)):
            if tournament.outcome(fixture):
                return  # An organiser has settled it meanwhile.
            tournament.decide(fixture, MatchResult(winner, "played" if winner else "forfeit", score))
        if winner:
            loser = next(player for player in table.players if player != winner)
            result = Result(at, winner, loser, table.terms, score, fixture.tournament if fixture else 0)
            self._rate(fixture or table.room, result)

    def _rate(self, match: str | Fixture, result: Result) -> None:
        if old := self.results.get(match):
            self.results[match] = result._replace(at=old.at)
            self.ladder = Ladder(self.results.values())  # Every rating since depended on it.
        else:
            self.results[match] = result
            self.ladder.add(result)


def _require_free_place(tournament: Tournament) -> None:
    require(not tournament.started)
    require(len(tournament.players) < protocol.MOST_PLAYERS, "too-many-players")
