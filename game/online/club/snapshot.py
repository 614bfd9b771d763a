"""What a member is sent: the few named parts that are on their screen, and then each part again when it changes.

Every part has a bounded size, and a bounded number of members are brought up to date at each tick. So the work of a
tick does not grow with the crowd, and what an idle member receives shrinks with it.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from statistics import fmean

from game.formats.friend.entry import encode
from game.online.club import parts
from game.online.club.ladder import WinsAndLosses
from game.online.club.lobby import Call, Lobby, Offer, Viewer
from game.online.club.log import ClubTable, Member, name_key
from game.online.club.parts import Parts
from game.online.club.protocol import MAX_MEMBERS
from game.online.club.tournament import NOBODY, Fixture, Tournament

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
        encoded = snapshot.encoded(viewer)
        changed = ",".join(f'"{name}":{text}' for name, text in encoded.items() if viewer.sent.get(name) != text)
        texts = [*map(encode, viewer.news)]
        if changed:
            texts.append(f'{{"type":"parts","now":{now:.1f},"at":"{viewer.looking}","parts":{{{changed}}}}}')
        viewer.sent, viewer.news, viewer.version, viewer.updated = encoded, [], version, now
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

    def encoded(self, viewer: Viewer) -> dict[str, str]:
        club = self._club
        if not viewer.member:
            return _encoded(
                {"door": {"title": club.title, "locked": bool(club.password), "members": len(club.by_name)}}
            )
        if viewer.looking not in self._shared:
            here = len(self._lobby.here)
            about = parts.About(title=club.title, address=club.address, locked=bool(club.password), here=here)
            self._shared[viewer.looking] = _encoded({"club": about, **self._page(viewer.looking)})
        return self._shared[viewer.looking] | _encoded({"me": self._me(viewer.member)})

    def _page(self, looking: str) -> Parts:
        club, (page, which, round_, *_) = self._club, f"{looking}//".split("/")
        number = int(which) if which.isdigit() else NOBODY
        match page:
            case "play":
                return self._play()
            case "ladder":
                return {"ladder": self._ladder(which)}
            case "members":
                return {"members": {"list": list(map(self._profile, islice(club.by_name.values(), MAX_MEMBERS)))}}
            case "member":
                return {"member": self._member(club.members[number]) if number in club.members else None}
            case "tournaments":
                return {
                    "tournaments": {"list": list(map(_heading, islice(reversed(club.tournaments.values()), RANKED)))}
                }
            case "tournament":
                return self._tournament(club.tournaments.get(number), round_)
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
            "last": self._results(me, 1),
        }

    def _play(self) -> Parts:
        lobby, club = self._lobby, self._club
        newest = islice(reversed(club.tables.values()), LISTED)
        notices = [parts.Notice(*each) for each in club.notices.items()]
        return {
            "here": {"people": [self._person(member) for member in islice(lobby.here, LISTED)]},
            "offers": {"list": [self._offer(each) for each in self._challenges[NOBODY][:LISTED]]},
            "tables": {"count": len(club.tables), "list": [self._table(table) for table in newest]},
            "notices": {"list": notices, "running": [_heading(each) for each in self._running]},
            "chat": {"lines": [parts.ChatLine(self._person(by.id), text) for by, text in lobby.chat if not by.removed]},
        }

    def _ladder(self, kind: str) -> parts.Ladder:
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

    def _tournament(self, tournament: Tournament | None, round_: str) -> Parts:
        """A knockout's whole bracket; of the others, which may have thousands of matches, one round."""
        if not tournament:
            return {"tournament": None}
        rounds, members = tournament.rounds, self._club.members
        if tournament.format != "knockout":
            rounds = (rounds[int(round_) - 1 : int(round_)] if round_.isdigit() else []) or rounds[-1:]
        rooms = {table.fixture: table.room for table in self._club.tables.values()}

        def match(fixture: Fixture) -> parts.Match:
            where = parts.Match(round=fixture.round, players=fixture.players)
            if outcome := tournament.outcome(fixture):
                return {**where, "winner": outcome.winner, "how": outcome.how, "score": list(outcome.score)}
            return {**where, "room": rooms.get(fixture)}

        named = {*tournament.players, *(note.by for note in tournament.notes)}
        return {
            "tournament": {**_heading(tournament), "notes": tournament.notes[-RANKED:]},
            "entrants": {
                "names": {str(member): members[member].name for member in named},
                "players": tournament.players,
                "withdrawn": sorted(tournament.withdrawn),
            },
            "standings": {"rows": tournament.standings()},
            "matches": {"rounds": [[match(fixture) for fixture in each] for each in rounds]},
        }

    def _person(self, member: int) -> parts.Person:
        return {"id": member, "name": self._club.members[member].name}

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
                "terms": result.terms.to_json(),
                "change": round(change, 1),
            }
            for result, change in islice(reversed(self._club.ladder.histories[member.id]), most)
        ]

    def _offer(self, offer: Offer) -> parts.Offer:
        rating = round(self._club.ladder.rating(offer.member.id, offer.terms))
        by, to = self._person(offer.member.id), self._person(offer.to) if offer.to else None
        return {"id": offer.id, "by": by, "rating": rating, "to": to, "terms": offer.terms.to_json()}

    def _table(self, table: ClubTable) -> parts.Table:
        return {"room": table.room, "players": list(map(self._person, table.players)), "terms": table.terms.to_json()}

    def _call(self, call: Call, me: Member) -> parts.Call:
        has_sat = bool(call.first and call.first.member is me)
        return {
            "room": call.room,
            "terms": call.terms.to_json(),
            "opponent": self._person(next(player for player in call.players if player != me.id)),
            "fixture": call.fixture,
            "deadline": call.deadline,
            "sat": has_sat,
            "head": "" if has_sat else call.head,
        }


def _encoded(page: Parts) -> dict[str, str]:
    return {name: encode(part if isinstance(part, dict) else {}) for name, part in page.items()}


def _heading(tournament: Tournament) -> parts.Heading:
    return {
        "id": tournament.id,
        "title": tournament.title,
        "format": tournament.format,
        "terms": tournament.terms.to_json(),
        "wait": tournament.wait,
        "boards": tournament.boards,
        "stage": "finished" if tournament.finished else "running" if tournament.started else "open",
        "players": len(tournament.players),
        "round": len(tournament.rounds),
        "rounds": tournament.round_count,
    }


def _record(record: WinsAndLosses) -> parts.Record:
    return {"rating": round(record.rating.value), "won": record.won, "lost": record.lost}


def _team(name: str, records: list[WinsAndLosses]) -> parts.Team:
    """A team's rating is the mean of those of its members who have played."""
    rating = round(fmean(each.rating.value for each in records))
    won, lost = sum(each.won for each in records), sum(each.lost for each in records)
    return {"name": name, "size": len(records), "rating": rating, "won": won, "lost": lost}
