"""What a member is sent: the few named parts that are on their screen, and then each part again when it changes.

Every part has a bounded size, and a bounded number of members are brought up to date at each tick. So the work of a
tick does not grow with the crowd, and what an idle member receives shrinks with it.
"""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from heapq import nlargest
from itertools import islice
from statistics import fmean

from game.formats.friend.entry import encode
from game.online.club.ladder import WinsAndLosses
from game.online.club.lobby import Call, Lobby, Offer, Viewer
from game.online.club.log import Club, ClubTable, Member, name_key
from game.online.club.protocol import MAX_MEMBERS
from game.online.club.tournament import NOBODY, Fixture, Tournament
from game.rules.json_fields import Json

UPDATED_A_TICK = 20  # Besides those whose own affairs have changed.
PAUSE_SECONDS = 0.3  # Between two updates about other people.
LISTED = 20
RANKED = 100


def updates(lobby: Lobby, now: float) -> Iterator[tuple[Viewer, list[str]]]:
    """The messages that are due. The caller may let the lobby change between two of them."""
    oldest = islice(lobby.viewers, UPDATED_A_TICK)
    behind = [each for each in oldest if each.version != lobby.version and each.updated <= now - PAUSE_SECONDS]
    due, lobby.urgent = lobby.urgent.union(behind), set()
    if not due:
        return
    snapshot, version = Snapshot(lobby), lobby.version
    for viewer in due:
        if viewer not in lobby.viewers:
            continue
        parts = snapshot.parts(viewer)
        changed = ",".join(f'"{name}":{text}' for name, text in parts.items() if viewer.sent.get(name) != text)
        texts = [*map(encode, viewer.news)]
        if changed:
            texts.append(f'{{"type":"parts","now":{now:.1f},"at":"{viewer.looking}","parts":{{{changed}}}}}')
        viewer.sent, viewer.news, viewer.version, viewer.updated = parts, [], version, now
        lobby.viewers[viewer] = lobby.viewers.pop(viewer)  # To the back of the queue.
        yield viewer, texts


class Snapshot:
    """A lobby at one moment. What many look at is made and encoded once."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._club, self._shared = lobby, lobby.club, lobby.pages
        self._calls: defaultdict[int, list[Call]] = defaultdict(list)
        self._tables: defaultdict[int, list[ClubTable]] = defaultdict(list)
        self._challenges: defaultdict[int, list[Offer]] = defaultdict(list)
        for call in lobby.calls.values():
            for player in call.players:
                self._calls[player].append(call)
        for table in lobby.club.tables.values():
            for player in table.players:
                self._tables[player].append(table)
        for offer in lobby.offers.values():
            self._challenges[offer.to].append(offer)
        self._running = [each for each in lobby.club.tournaments.values() if not each.finished]

    def parts(self, viewer: Viewer) -> dict[str, str]:
        club = self._club
        if not viewer.member:
            return {"door": encode({"title": club.title, "locked": bool(club.password), "members": len(club.by_name)})}
        if viewer.looking not in self._shared:
            self._shared[viewer.looking] = {name: encode(part) for name, part in self._page(viewer.looking).items()}
        return self._shared[viewer.looking] | {"me": encode(self._me(viewer.member))}

    def _page(self, looking: str) -> dict[str, Json]:
        club, (page, which, round_, *_) = self._club, f"{looking}//".split("/")
        number = int(which) if which.isdigit() else NOBODY
        pages: dict[str, Callable[[], dict[str, Json]]] = {
            "play": self._play,
            "ladder": lambda: {"ladder": self._ladder(which)},
            "members": lambda: {"members": self._members()},
            "member": lambda: {"member": self._member(club.members[number]) if number in club.members else {}},
            "tournaments": lambda: {"tournaments": self._tournaments()},
            "tournament": lambda: self._tournament(club.tournaments.get(number), round_),
        }
        about = {
            "title": club.title,
            "address": club.address,
            "locked": bool(club.password),
            "here": len(self._lobby.here),
        }
        return {"club": about} | pages.get(page, dict)()

    def _me(self, me: Member) -> Json:
        offer, entered = self._lobby.offers.get(me.id), [each for each in self._running if me.id in each.players]
        challenges = [each for each in self._challenges[me.id] if me.may_meet(each.member)]
        return self._about(me) | {
            "blocked": sorted(me.blocked),
            "offer": offer and self._offer(offer),
            "challenges": [self._offer(each) for each in challenges[:LISTED]],
            "calls": [self._call(each, me) for each in self._calls[me.id]],
            "tables": [self._table(each) for each in self._tables[me.id]],
            "entered": [each.id for each in entered if me.id not in each.withdrawn],
            "last": self._results(me, 1),
        }

    def _play(self) -> dict[str, Json]:
        lobby, club = self._lobby, self._club
        newest = islice(reversed(club.tables.values()), LISTED)
        return {
            "here": {"people": [self._person(member) for member in islice(lobby.here, LISTED)]},
            "offers": {"list": [self._offer(each) for each in self._challenges[NOBODY][:LISTED]]},
            "tables": {"count": len(club.tables), "list": [self._table(table) for table in newest]},
            "notices": {"list": list(club.notices.items()), "running": [self._heading(each) for each in self._running]},
            "chat": {"lines": [[self._person(member.id), text] for member, text in lobby.chat if not member.removed]},
        }

    def _ladder(self, kind: str) -> Json:
        kinds, members = self._club.ladder.kinds, self._club.members
        by_size = sorted(kinds, key=lambda each: -len(kinds[each]))
        kind = kind if kind in kinds else next(iter(by_size), "")
        records = {member: record for member, record in kinds.get(kind, {}).items() if not members[member].removed}
        teams: defaultdict[str, list[int]] = defaultdict(list)
        for member in records:
            if members[member].team:
                teams[name_key(members[member].team)].append(member)
        team_rows = (_team(members[team[0]].team, [records[member] for member in team]) for team in teams.values())
        best = nlargest(RANKED, records, key=lambda member: records[member].rating.value)
        return {
            "kinds": by_size,
            "kind": kind,
            "players": [self._person(member) | _record(records[member]) for member in best],
            "teams": nlargest(LISTED, team_rows, key=lambda team: team["rating"]),
        }

    def _members(self) -> Json:
        return {"list": [self._about(member) for member in islice(self._club.by_name.values(), MAX_MEMBERS)]}

    def _member(self, member: Member) -> Json:
        ladder = self._club.ladder
        rivals = ladder.head_to_head(member.id)[:RANKED]
        return self._about(member) | {
            "ratings": {kind: _record(each[member.id]) for kind, each in ladder.kinds.items() if member.id in each},
            "results": self._results(member, LISTED),
            "rivals": [self._person(other) | {"won": won, "lost": lost} for other, won, lost in rivals],
        }

    def _tournaments(self) -> Json:
        return {"list": [self._heading(each) for each in islice(reversed(self._club.tournaments.values()), RANKED)]}

    def _tournament(self, tournament: Tournament | None, round_: str) -> dict[str, Json]:
        """A knockout's whole bracket; of the others, which may have thousands of matches, one round."""
        if not tournament:
            return {"tournament": {}}
        rounds, members = tournament.rounds, self._club.members
        if tournament.format != "knockout":
            rounds = (rounds[int(round_) - 1 : int(round_)] if round_.isdigit() else []) or rounds[-1:]
        rooms = {table.fixture: table.room for table in self._club.tables.values()}

        def match(fixture: Fixture) -> Json:
            outcome = tournament.outcome(fixture)
            state = outcome._asdict() if outcome else {"room": rooms.get(fixture)}
            return {"round": fixture.round, "players": fixture.players} | state

        named = {*tournament.players, *(note.by for note in tournament.notes)}
        return {
            "tournament": self._heading(tournament) | {"notes": tournament.notes[-RANKED:]},
            "entrants": {
                "names": {str(member): members[member].name for member in named},
                "players": tournament.players,
                "withdrawn": sorted(tournament.withdrawn),
            },
            "standings": {"rows": tournament.standings()},
            "matches": {"rounds": [[match(fixture) for fixture in each] for each in rounds]},
        }

    def _heading(self, tournament: Tournament) -> Json:
        return {name: getattr(tournament, name) for name in ("id", "title", "format", "wait", "boards")} | {
            "terms": tournament.terms.to_json(),
            "stage": "finished" if tournament.finished else "running" if tournament.started else "open",
            "players": len(tournament.players),
            "round": len(tournament.rounds),
            "rounds": tournament.round_count,
        }

    def _person(self, member: int) -> Json:
        return {"id": member, "name": self._club.members[member].name}

    def _about(self, member: Member) -> Json:
        facts = {name: getattr(member, name) for name in ("id", "name", "team", "organiser", "muted", "removed")}
        return facts | {"guest": not member.token, "here": member.id in self._lobby.here}

    def _results(self, member: Member, most: int) -> list[Json]:
        return [
            {
                "at": result.at,
                "won": (won := result.winner == member.id),
                "opponent": self._person(result.loser if won else result.winner),
                "score": result.score if won else result.score[::-1],
                "terms": result.terms.to_json(),
                "change": round(change, 1),
            }
            for result, change in islice(reversed(self._club.ladder.histories[member.id]), most)
        ]

    def _offer(self, offer: Offer) -> Json:
        rating = round(self._club.ladder.rating(offer.member.id, offer.terms))
        to = self._person(offer.to) if offer.to else None
        return {"id": offer.id, "by": self._person(offer.member.id), "rating": rating, "to": to} | _terms(offer)

    def _table(self, table: ClubTable) -> Json:
        return {"room": table.room, "players": [self._person(player) for player in table.players]} | _terms(table)

    def _call(self, call: Call, me: Member) -> Json:
        has_sat = bool(call.first and call.first.member is me)
        return _terms(call) | {
            "room": call.room,
            "opponent": self._person(next(player for player in call.players if player != me.id)),
            "fixture": call.fixture,
            "deadline": call.deadline,
            "sat": has_sat,
            "head": "" if has_sat else call.head,
        }


def _terms(match: Offer | ClubTable | Call) -> Json:
    return {"terms": match.terms.to_json()}


def _record(record: WinsAndLosses) -> Json:
    return {"rating": round(record.rating.value), "won": record.won, "lost": record.lost}


def _team(name: str, records: list[WinsAndLosses]) -> Json:
    """A team's rating is the mean of those of its members who have played."""
    totals = {"won": sum(each.won for each in records), "lost": sum(each.lost for each in records)}
    return {"name": name, "size": len(records), "rating": round(fmean(each.rating.value for each in records))} | totals


def results_csv(club: Club) -> str:
    file = io.StringIO()
    rows = csv.writer(file)
    rows.writerow(
        ["time", "winner", "loser", "winner's score", "loser's score", "game", "ladder", "length", "tournament"]
    )
    for result in club.results.values():
        time, terms = f"{datetime.fromtimestamp(result.at, UTC):%Y-%m-%dT%H:%MZ}", result.terms
        names = [_as_text(club.members[player].name) for player in (result.winner, result.loser)]
        tournament = club.tournaments.get(result.tournament)
        game = terms.variant.id, terms.ladder, terms.length, _as_text(tournament.title) if tournament else ""
        rows.writerow([time, *names, *(result.score or ("", "")), *game])
    return file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that begins with anything but a letter for a formula or a number, if it can."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"
