"""A club's log, folded entry by entry into its members, its ladder and its tournaments.

`apply` takes in an entry that has been stored, and refuses nothing. What may be stored is decided in `decisions.py`.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from game.online.club import protocol
from game.online.club.entries import Ended, Entry, InTournament
from game.online.club.ladder import Ladder, Result
from game.online.club.members import Member, Roster
from game.online.club.messages import NewTournament, Pair, Rules, Score, read_rules
from game.online.club.protocol import LOUNGE_ADDRESS
from game.online.club.standings import Standing, standings
from game.online.club.tournament import NOBODY, Fixture, MatchResult, Note, Report, Tournament
from game.rules import Terms

_THE_RELAY = Member(NOBODY, "")


class ClubTable(NamedTuple):
    """A match being played."""

    room: str
    players: Pair  # By seat.
    terms: Terms
    fixture: Fixture | None


class Notice(NamedTuple):
    text: str
    by: Member
    pinned: bool


class Club:
    def __init__(self) -> None:
        self.length = 0
        self.address = self.title = self.password = ""
        self.roster, self.ladder = Roster(), Ladder()
        self.notices: dict[int, Notice] = {}
        self.tournaments: dict[int, Tournament] = {}
        self.unfinished: dict[int, Tournament] = {}
        self.tables: dict[str, ClubTable] = {}
        self.command_ids: set[str] = set()  # Of the commands that made the entries.
        self._standings: dict[int, list[Standing]] = {}  # By tournament, until it changes.

    @property
    def is_lounge(self) -> bool:
        return self.address == LOUNGE_ADDRESS

    @property
    def begun(self) -> set[Fixture | None]:
        return {table.fixture for table in self.tables.values()}

    def standings(self, tournament: Tournament) -> list[Standing]:
        if tournament.id not in self._standings:
            self._standings[tournament.id] = standings(tournament)
        return self._standings[tournament.id]

    def has_place(self, tournament: Tournament) -> bool:
        """For one more player."""
        return not tournament.started or tournament.has_late_place(self.begun)

    def may_chat_at(self, room: str, seat: int, name: str) -> bool:
        """A table outlasts its match, and then only the seat's name says whose it is."""
        member = self.roster[self.tables[room].players[seat]] if room in self.tables else self.roster.named(name)
        return member is not None and not (member.muted or member.banned)

    def replay(self, entries: Iterable[Entry]) -> Iterator[None]:
        """Takes in stored entries, and pauses wherever the ladder has much to catch up on."""
        for entry in entries:
            if entry.version == 1 and entry.change["type"] == "start":  # It has no `order`, and goes by the ratings.
                yield from self.ladder.catching_up()
            self.apply(entry)

    def apply(self, entry: Entry) -> None:
        self.length += 1
        self.command_ids.add(entry.id)
        roster, change = self.roster, entry.change
        by = roster[entry.by] if entry.by else _THE_RELAY
        match change["type"]:  # The commonest first, since a restart replays hundreds of thousands.
            case "table":
                terms = _terms(*change["terms"].items())
                self.tables[change["room"]] = ClubTable(change["room"], change["players"], terms, change["fixture"])
                for player in change["players"] if self.is_lounge else ():
                    roster.mark_active(player)
            case "result":
                self._close_table(self.tables.pop(change["room"]), change, entry)
            case "enter" | "add" | "start" | "cancel" | "score" | "report" | "clear" | "round" | "forfeit":
                tournament = self.tournaments[change["tournament"]]
                self._apply_in(tournament, by, change, entry)
                self._changed(tournament, entry)
            case "found":
                self.address, self.title = change["address"], change["title"]
            case "join":
                is_founder = not roster.everybody and not self.is_lounge
                roster.add(change["name"], change["token"]).organiser = is_founder
            case "claim":
                roster.give_token(roster[change["member"]], change["token"])
            case "name":
                roster.rename(by, change["name"])
            case "rename":
                roster.rename(roster[change["member"]], change["name"])
            case "team":
                by.team = change["team"]
            case "block":
                by.blocked = by.blocked | {change["member"]} if change["on"] else by.blocked - {change["member"]}
            case "push":
                others = [each for each in by.devices if each["endpoint"] != change["to"]["endpoint"]]
                by.devices = (*others, change["to"])[-protocol.MAX_DEVICES :]
            case "mute":
                roster[change["member"]].muted = change["on"]
            case "organiser":
                roster[change["member"]].organiser = change["on"]
            case "leave" | "remove":
                member = by if change["type"] == "leave" else roster[change["member"]]
                member.banned = change["type"] == "remove"
                roster.remove(member)
                for tournament in list(self.unfinished.values()):
                    tournament.withdraw(member.id, by.id)
                    self._changed(tournament, entry)
            case "title":
                self.title = change["title"]
            case "password":
                self.password = change["password"] or ""
            case "link":
                self.address = change["address"]
            case "notice":
                self.notices[self.length] = Notice(change["text"], by, pinned=by.organiser)
                posts = [number for number, each in self.notices.items() if not each.pinned]
                for number in posts[: -protocol.MAX_POSTS]:
                    del self.notices[number]
            case "pin":
                self.notices[change["notice"]] = self.notices[change["notice"]]._replace(pinned=change["on"])
            case "unpin":
                self.notices.pop(change["notice"], None)
            case "tournament":
                self.tournaments[self.length] = Tournament(self.length, _rules(change), entry.at)
                self._changed(self.tournaments[self.length], entry)

    def _apply_in(self, tournament: Tournament, by: Member, change: InTournament, entry: Entry) -> None:
        match change["type"]:
            case "add":
                tournament.enter(self.roster.add(change["name"]).id, self.begun)
            case "enter" if change["on"]:
                tournament.enter(change["member"], self.begun)
            case "enter":
                tournament.withdraw(change["member"], by.id)
            case "start":
                tournament.players = list(change.get("order") or self.seeding(tournament))
                tournament.starters, tournament.fair_byes = len(tournament.players), entry.version > 1
            case "cancel":
                del self.tournaments[tournament.id]
            case "round":
                tournament.add_round(change["pairs"])
            case "forfeit":
                fixture = Fixture(tournament.id, change["round"], *change["players"])
                tournament.decide(fixture, MatchResult(change["winner"], "forfeit"))
            case "report":
                report = Report(by.id, change["winner"], change.get("score", ()))
                tournament.reports[tournament.find(change["round"], (change["winner"], change["loser"]))] = report
            case "score":
                self._enter_result(tournament, by, change, entry.at)
            case "clear":
                fixture = tournament.find(change["round"], change["players"])
                tournament.reopen(fixture)
                tournament.notes.append(Note("cleared", by.id, fixture.players))
                self.ladder.set_void(fixture, True)

    def seeding(self, tournament: Tournament) -> list[int]:
        """By rating, and then by the order of signing up."""
        self.ladder.catch_up()
        return sorted(tournament.players, key=lambda player: -self.ladder.rating(player, tournament.terms))

    def _enter_result(self, tournament: Tournament, by: Member, change: Score, at: int) -> None:
        players, score = (change["winner"], change["loser"]), change.get("score", ())
        fixture = tournament.find(change["round"], players)
        if is_correction := bool(tournament.outcome(fixture)):
            tournament.notes.append(Note("corrected", by.id, players))
        tournament.decide(fixture, MatchResult(change["winner"], "corrected" if is_correction else "entered", score))
        self.ladder.record(fixture, Result(at, *players, tournament.terms_of(fixture.round), score, tournament.id))

    def _close_table(self, table: ClubTable, ended: Ended, entry: Entry) -> None:
        """A table that the relay forgot before its match ended has no winner, and both its players forfeit."""
        winner, score, cut_short, fixture = ended["winner"], ended["score"], ended.get("cut_short", ""), table.fixture
        tournament = self.tournaments.get(fixture.tournament) if fixture else None
        if fixture and tournament and tournament.outcome(fixture):
            return  # An organiser has settled it meanwhile.
        if winner:
            loser, cup = table.players[1 if winner == table.players[0] else 0], fixture.tournament if fixture else 0
            result = Result(entry.at, winner, loser, table.terms, score, cup, cut_short, ended.get("weight", 1.0))
            self.ladder.record(fixture or table.room, result)
        if fixture and tournament:
            tournament.decide(fixture, MatchResult(winner, "played" if winner else "forfeit", score, cut_short))
            self._changed(tournament, entry)

    def _changed(self, tournament: Tournament, entry: Entry) -> None:
        tournament.changed = entry.at
        self._standings.pop(tournament.id, None)
        if tournament.finished or tournament.id not in self.tournaments:
            self.unfinished.pop(tournament.id, None)
        else:
            self.unfinished[tournament.id] = tournament
        if tournament.is_knockout and tournament.notes and entry.version > 1:
            # A match that a correction has taken out of the bracket counts again only if another puts it back.
            in_bracket = set(tournament.fixtures)
            for fixture, outcome in tournament.outcomes.items():
                self.ladder.set_void(fixture, fixture not in in_bracket or outcome.how == "forfeit")


def _rules(new: NewTournament) -> Rules:
    new = {"random": False, "consolation": False, "paced": False, "lengths": [], "season": "", **new}
    new["consolation"] &= new["format"] == "knockout"
    new["paced"] &= new["format"] == "swiss"
    return read_rules(new)


@lru_cache(maxsize=1000)
def _terms(*fields: tuple[str, Any]) -> Terms:
    """A long log has the same few terms over and over."""
    return Terms.from_json(dict(fields))
