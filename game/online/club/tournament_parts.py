"""What members are sent of tournaments and seasons."""

from collections.abc import Iterable, Iterator
from itertools import islice

from game.online.club import parts
from game.online.club.log import Club
from game.online.club.standings import season_table
from game.online.club.tournament import Fixture, Tournament

LISTED = 100
ENDING_SECONDS = 3 * 24 * 60 * 60  # For so long, a member is told how a tournament ended for them.


def heading(club: Club, tournament: Tournament) -> parts.Heading:
    return {
        **tournament.rules,
        "id": tournament.id,
        "at": tournament.opened,
        "has_place": club.has_place(tournament),
        "stage": tournament.stage,
        "players": len(tournament.players),
        "round": min(len(tournament.rounds), tournament.round_count),
        "rounds": tournament.round_count,
    }


def newest(club: Club, tournaments: Iterable[Tournament]) -> list[parts.Heading]:
    return [heading(club, each) for each in islice(reversed(list(tournaments)), LISTED)]


def tournament_page(club: Club, tournament: Tournament | None, round_: str) -> parts.Parts:
    """A knockout's whole bracket; of the others, which may have thousands of matches, one round."""
    if not tournament:
        return {"tournament": None}
    rounds, notes = tournament.rounds, tournament.notes[-LISTED:]
    if not tournament.is_knockout:
        rounds = (rounds[int(round_) - 1 : int(round_)] if round_.isdigit() else []) or rounds[-1:]
    rooms = {table.fixture: table.room for table in club.tables.values()}
    top, entered = heading(club, tournament), set(tournament.players)
    others = [each for each in club.roster.present.values() if each.id not in entered] if top["has_place"] else []
    open_round = min((each.round for each in tournament.pending), default=0)
    return {
        "tournament": {**top, "notes": notes, "awaits_pairing": tournament.awaits_organiser, "open_round": open_round},
        "entrants": {
            "names": _names(club, {*entered, *(note.by for note in notes if note.by)}),
            "players": tournament.players,
            "withdrawn": sorted(tournament.withdrawn),
        },
        "candidates": {"names": [each.name for each in others if each.token or tournament.rules["boards"]]},
        "standings": {"rows": club.standings(tournament)},
        "matches": {"rounds": [[_match(tournament, each, rooms.get(each)) for each in shown] for shown in rounds]},
    }


def season(club: Club, one_of_it: Tournament | None) -> parts.Season | None:
    """All the tournaments that give the same season's name, in whichever case."""
    if not (one_of_it and (title := one_of_it.rules["season"])):
        return None
    tournaments = [each for each in club.tournaments.values() if each.rules["season"].casefold() == title.casefold()]
    rows = season_table(club.standings(each) for each in tournaments if each.finished)
    names = _names(club, (row.player for row in rows))
    return {"title": title, "rows": rows, "names": names, "tournaments": newest(club, tournaments)}


def board_matches(club: Club, member: int) -> Iterator[parts.BoardMatch]:
    """The member's next one in each tournament."""
    for tournament in club.unfinished.values():
        if tournament.rules["boards"] and (own := [each for each in tournament.pending if member in each.players]):
            other = club.roster[own[0].other(member)]
            yield {
                "tournament": tournament.id,
                "consolation": tournament.is_consolation(own[0].round),
                "opponent": {"id": other.id, "name": other.name},
                "match": _match(tournament, own[0], None),
            }


def lately_played(club: Club, now: float) -> list[Tournament]:
    """The one that changed last comes first."""
    last = {each.id: each for each in islice(reversed(club.tournaments.values()), 10)} | club.unfinished
    recent = [each for each in last.values() if each.started and each.changed > now - ENDING_SECONDS]
    return sorted(recent, key=lambda each: -each.changed)


def ending(club: Club, recent: list[Tournament], member: int) -> parts.Ending | None:
    """Of the member's latest tournament, once it is over for them. A knockout may be so before it is for the others."""
    tournament = next((each for each in recent if member in each.players), None)
    if not tournament or not (tournament.finished or tournament.is_knockout or member in tournament.withdrawn):
        return None
    rounds = tournament.rounds if tournament.is_knockout else tournament.rounds[-1:]
    outcomes = [tournament.outcome(each) for round_ in rounds for each in round_ if member in each.players]
    if not (tournament.finished or member in tournament.withdrawn or (outcomes and all(outcomes))):
        return None
    row, last = next(each for each in club.standings(tournament) if each.player == member), outcomes[-1:]
    has_won = row.place == 1 and row.won > 0 and not (tournament.is_knockout and row.lost)
    return {
        "tournament": tournament.id,
        "title": tournament.rules["title"],
        "place": row.place if tournament.finished else None,
        "players": len(tournament.players),
        "won": has_won and (tournament.finished or member not in tournament.withdrawn),
        "forfeited": any(each and each.how == "forfeit" and each.winner != member for each in last),
    }


def _match(tournament: Tournament, fixture: Fixture, room: str | None) -> parts.Match:
    where = parts.Match(round=fixture.round, players=fixture.players, length=tournament.terms_of(fixture.round).length)
    if outcome := tournament.outcome(fixture):
        winner, how, score, cut_short = outcome
        return {**where, "winner": winner, "how": how, "score": list(score), "cut_short": cut_short}
    return {**where, "room": room, "report": tournament.reports.get(fixture)}


def _names(club: Club, members: Iterable[int]) -> dict[str, str]:
    return {str(member): club.roster[member].name for member in members}
