"""A club's results, and a tournament's own record, as files for a spreadsheet. Each comes in pieces, to be joined."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice

from game.online.club.log import Club
from game.online.club.tournament import NOBODY, UNKNOWN, MatchResult, Tournament

ROWS_A_PIECE = 200
RESULTS = "time", "winner", "loser", "winner's score", "loser's score", "game", "ladder", "length", "tournament"
MATCHES = "place", "player", "part", "round", "length", "opponent", "result", "how", "score", "opponent's score"


def csv_pieces(club: Club, tournament: Tournament | None = None) -> Iterator[str]:
    """A tournament's record, or else every rated result."""
    rows = chain([MATCHES], _matches(club, tournament)) if tournament else chain([RESULTS], _results(club))
    while some := list(islice(rows, ROWS_A_PIECE)):
        file = io.StringIO()
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        yield file.getvalue()


def _results(club: Club) -> Iterator[Sequence[object]]:
    for result in club.ladder.results:
        if result.weight and not result.void:
            time, terms = f"{datetime.fromtimestamp(result.at, UTC):%Y-%m-%dT%H:%MZ}", result.terms
            names = [_as_text(club.roster[player].name) for player in (result.winner, result.loser)]
            tournament = club.tournaments.get(result.tournament)
            title = _as_text(tournament.rules["title"]) if tournament else ""
            yield time, *names, *(result.score or ("", "")), terms.variant.id, terms.ladder, terms.length, title


def _matches(club: Club, tournament: Tournament) -> Iterator[Sequence[object]]:
    """A row for each round of each player, in the order of their places."""
    for row in club.standings(tournament):
        who = row.place if tournament.started else "", _as_text(club.roster[row.player].name)
        if not (own := [each for each in tournament.fixtures if row.player in each.players]):
            yield *who, *[""] * (len(MATCHES) - len(who))
        for fixture in own:
            other, round_ = fixture.other(row.player), fixture.round
            consolation_round = round_ - tournament.round_count
            part = ("consolation", consolation_round) if consolation_round > 0 else ("main", round_)
            opponent = "" if other in (NOBODY, UNKNOWN) else _as_text(club.roster[other].name)
            ending = _ending(tournament.outcome(fixture), row.player)
            yield *who, *part, tournament.terms_of(round_).length, opponent, *ending


def _ending(outcome: MatchResult | None, player: int) -> Sequence[object]:
    if not outcome:
        return "", "", "", ""
    how, (winners, losers) = outcome.cut_short or outcome.how, outcome.score or ("", "")
    return ("won", how, winners, losers) if outcome.winner == player else ("lost", how, losers, winners)


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that begins with anything but a letter for a formula or a number, if it can.

    In many countries it begins a new cell at a semicolon, whatever the quotes say.
    """
    cell = re.sub(r""";(?=[\s"]*[-=+@])""", ";'", cell)
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"
