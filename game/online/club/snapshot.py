"""What a member is sent: the few named parts that are on their screen, and then each part again when it changes.

Every part has a bounded size, and a bounded number of members are brought up to date at each tick. So the work of a
tick does not grow with the crowd, and what an idle member receives shrinks with it.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from statistics import fmean

import orjson

from game.formats.friend.entry import encode
from game.online.club import decisions, parts, tournament_parts
from game.online.club.calls import Call
from game.online.club.ladder import WinsAndLosses
from game.online.club.lobby import Lobby, Offer, Viewer
from game.online.club.log import ClubTable
from game.online.club.members import Member, name_keys
from game.online.club.parts import Parts
from game.online.club.protocol import ENDPOINT_TAIL, MAX_MEMBERS, SEAT_MARK
from game.online.club.tournament import NOBODY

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
    snapshot = Snapshot(lobby, now)
    for viewer in due:
        if lobby.club.ladder.is_behind:
            lobby.urgent |= due & lobby.viewers.keys()
            return
        if viewer in lobby.viewers:
            yield viewer, snapshot.update(viewer)


class Snapshot:
    """A lobby at one moment. What many look at is made and encoded once."""

    def __init__(self, lobby: Lobby, now: float) -> None:
        self._lobby, self._club, self._shared = lobby, lobby.club, lobby.pages
        self._version, self._now = lobby.version, now
        self._calls: defaultdict[int, list[Call]] = defaultdict(list)
        self._tables: defaultdict[int, list[ClubTable]] = defaultdict(list)
        self._challenges: defaultdict[int, list[Offer]] = defaultdict(list)
        for call in lobby.calls:
            for player in call.players:
                self._calls[player].append(call)
        for table in lobby.club.tables.values():
            for player in table.players:
                self._tables[player].append(table)
        for offer in lobby.offers.values():
            self._challenges[offer.to].append(offer)
        self._running = list(lobby.club.unfinished.values())
        self._recent = tournament_parts.lately_played(lobby.club, now)

    def update(self, viewer: Viewer) -> list[str]:
        """The messages that bring a viewer up to date."""
        if viewer.version > self._version:
            return []  # It has had a later one meanwhile, with the answer to a command.
        encoded, texts = self._encoded(viewer), [*map(encode, viewer.news)]
        if changed := {name: orjson.Fragment(text) for name, text in encoded.items() if viewer.sent.get(name) != text}:
            update = parts.Update(type="parts", now=round(self._now, 1), at=viewer.looking, parts=changed)
            texts.append(orjson.dumps(update).decode())
        viewer.sent, viewer.news, viewer.version, viewer.updated = encoded, [], self._version, self._now
        self._lobby.viewers[viewer] = self._lobby.viewers.pop(viewer)  # To the back of the queue.
        return texts

    def _encoded(self, viewer: Viewer) -> dict[str, str]:
        club, (page, which, round_, *_) = self._club, f"{viewer.looking}//".split("/")
        if not viewer.member:
            door = parts.Door(title=club.title, locked=bool(club.password), members=len(club.roster.present))
            if former := club.roster.by_token.get(viewer.token):
                door["former"] = former.name
            if page == "claim":
                door["claim"] = guest.name if (guest := decisions.claimed_by(club, which)) else None
            return _encoded({"door": door})
        number = int(which) if which.isdigit() else NOBODY
        if viewer.looking not in self._shared:
            here = len(self._lobby.here)
            about = parts.About(title=club.title, address=club.address, locked=bool(club.password), here=here)
            self._shared[viewer.looking] = _encoded({"club": about, **self._page(page, which, number, round_)})
        own: Parts = {"me": self._me(viewer.member)}
        guest = club.roster.present.get(number) if page == "member" and viewer.member.organiser else None
        if guest and not guest.token:
            own["claim"] = {"name": guest.name, "code": decisions.claim_code(club, guest)}
        return self._shared[viewer.looking] | _encoded(own)

    def _page(self, page: str, which: str, number: int, round_: str) -> Parts:
        club, roster = self._club, self._club.roster
        match page:
            case "play":
                return self._play()
            case "ladder":
                return {"ladder": self._ladder(which)}
            case "members":
                return {"members": {"list": list(map(self._profile, islice(roster.present.values(), MAX_MEMBERS)))}}
            case "member":
                return {"member": self._member(roster[number]) if number in roster.everybody else None}
            case "tournaments":
                return {"tournaments": {"list": tournament_parts.newest(club, club.tournaments.values())}}
            case "tournament":
                return tournament_parts.tournament_page(club, club.tournaments.get(number), round_)
            case "season":
                return {"season": tournament_parts.season(club, club.tournaments.get(number))}
        return {}

    def _me(self, me: Member) -> parts.Me:
        offer, entered = self._lobby.offers.get(me.id), [each for each in self._running if me.id in each.players]
        challenges = [each for each in self._challenges[me.id] if me.may_meet(each.member)]
        return {
            **self._profile(me),
            "blocked": sorted(me.blocked),
            "offer": self._offer(offer) if offer else None,
            "challenges": [self._offer(each) for each in challenges[:LISTED]],
            "calls": [self._call(each, me) for each in self._calls[me.id]],
            "tables": [self._table(each) for each in self._tables[me.id]],
            "entered": [each.id for each in entered if me.id not in each.withdrawn],
            "withdrew": [each.id for each in entered if me.id in each.withdrawn],
            "last": self._results(me, 1),
            "boards": list(tournament_parts.board_matches(self._club, me.id)),
            "ending": tournament_parts.ending(self._club, self._recent, me.id),
            "devices": [each["endpoint"][-ENDPOINT_TAIL:] for each in me.devices],
        }

    def _play(self) -> Parts:
        lobby, club = self._lobby, self._club
        newest = islice(reversed(club.tables.values()), LISTED)
        posts = [
            parts.Post(number=number, text=text, by=self._person(by.id), pinned=pinned)
            for number, (text, by, pinned) in club.notices.items()
            if pinned or not (by.muted or by.banned)
        ]
        notices = [(each["number"], each["text"]) for each in posts]
        running = [tournament_parts.heading(club, each) for each in self._running]
        return {
            "here": {"people": [self._person(member) for member in islice(lobby.here, LISTED)]},
            "offers": {"list": [self._offer(each) for each in self._challenges[NOBODY][:LISTED]]},
            "tables": {"count": len(club.tables), "list": [self._table(table) for table in newest]},
            "notices": {"list": notices, "posts": posts, "running": running},
            "chat": {"lines": [parts.ChatLine(self._person(by.id), text) for by, text in lobby.chat]},
        }

    def _ladder(self, kind: str) -> parts.Ladder:
        kinds, members = self._club.ladder.kinds, self._club.roster
        by_size = sorted(filter(kinds.get, kinds), key=lambda each: -len(kinds[each]))
        kind = kind if kind in by_size else next(iter(by_size), "")
        records = {member: record for member, record in kinds.get(kind, {}).items() if not members[member].removed}
        teams: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for member in records:
            if members[member].team:
                teams[name_keys(members[member].team)[:1]].append(member)
        team_rows = (_team(members[team[0]].team, [records[member] for member in team]) for team in teams.values())
        best = nlargest(RANKED, records, key=lambda member: records[member].rating.value)
        return {
            "kinds": by_size,
            "kind": kind,
            "players": [{**self._person(member), **_record(records[member])} for member in best],
            "teams": nlargest(LISTED, team_rows, key=lambda team: team["rating"]),
        }

    def _member(self, member: Member) -> parts.MemberPage:
        ladder = self._club.ladder
        rivals = ladder.head_to_head(member.id)[:RANKED]
        return {
            **self._profile(member),
            "ratings": {kind: _record(each[member.id]) for kind, each in ladder.kinds.items() if member.id in each},
            "results": self._results(member, LISTED),
            "rivals": [{**self._person(other), "won": won, "lost": lost} for other, won, lost in rivals],
        }

    def _person(self, member: int) -> parts.Person:
        return {"id": member, "name": self._club.roster[member].name}

    def _profile(self, member: Member) -> parts.Profile:
        return {
            **self._person(member.id),
            "team": member.team,
            "organiser": member.organiser,
            "muted": member.muted,
            "removed": member.removed,
            "guest": not member.token,
            "here": member.id in self._lobby.here,
        }

    def _results(self, member: Member, most: int) -> list[parts.Result]:
        return [
            {
                "at": result.at,
                "won": (won := result.winner == member.id),
                "opponent": self._person(result.loser if won else result.winner),
                "score": list(result.score if won else result.score[::-1]),
                "cut_short": result.cut_short,
                "terms": result.terms.to_json(),
                "rated": result.weight > 0,
                "change": round(change, 1),
            }
            for result, change in islice(self._club.ladder.history(member.id), most)
        ]

    def _offer(self, offer: Offer) -> parts.Offer:
        rating = round(self._club.ladder.rating(offer.member.id, offer.terms))
        by, to = self._person(offer.member.id), self._person(offer.to) if offer.to else None
        return {"id": offer.id, "by": by, "rating": rating, "to": to, "terms": offer.terms.to_json()}

    def _table(self, table: ClubTable) -> parts.Table:
        return {"room": table.room, "players": list(map(self._person, table.players)), "terms": table.terms.to_json()}

    def _call(self, call: Call, me: Member) -> parts.Call:
        own_seat = call.first if call.first and call.first.member is me else None
        tournament = self._club.tournaments.get(call.fixture.tournament) if call.fixture else None
        return {
            "room": call.room,
            "terms": call.terms.to_json(),
            "opponent": self._person(next(player for player in call.players if player != me.id)),
            "fixture": call.fixture,
            "deadline": call.deadline,
            "consolation": bool(tournament and call.fixture and tournament.is_consolation(call.fixture.round)),
            "sat": bool(own_seat),
            "seat": own_seat.token[:SEAT_MARK] if own_seat else "",
            "head": "" if own_seat else call.head,
        }


def _encoded(page: Parts) -> dict[str, str]:
    return {name: encode(part if isinstance(part, dict) else {}) for name, part in page.items()}


def _record(record: WinsAndLosses) -> parts.Record:
    return {"rating": round(record.rating.value), "won": record.won, "lost": record.lost}


def _team(name: str, records: list[WinsAndLosses]) -> parts.Team:
    """A team's rating is the mean of those of its members who have played."""
    rating = round(fmean(each.rating.value for each in records))
    won, lost = sum(each.won for each in records), sum(each.lost for each in records)
    return {"name": name, "size": len(records), "rating": rating, "won": won, "lost": lost}
