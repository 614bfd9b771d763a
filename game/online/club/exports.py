"""A club's results, and a tournament's own record, as files for a spreadsheet. Each comes in pieces, to be joined."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain, islice

from game.online.club.log import Club
from game.online.club.tournament import NOBODY, UNKNOWN, Tournament

ROWS_A_PIECE = 200
RESULTS = "time", "winner", "loser", "winner's score", "loser's score", "game", "ladder", "length", "tournament"
MATCHES = "place", "player", "part", "round", "length", "opponent", "result", "how", "score", "opponent's score"


def results_csv(club: Club) -> Iterator[str]:
    """Every rated result."""
    return _pieces(RESULTS, _results(club))


def tournament_csv(club: Club, tournament: Tournament) -> Iterator[str]:
    """A row for each round of each player, in the order of their places."""
    return _pieces(MATCHES, _matches(club, tournament))


def _results(club: Club) -> Iterator[Sequence[object]]:
    for result in club.ladder.results:
        if result.weight and not result.void:
            time, terms = f"{datetime.fromtimestamp(result.at, UTC):%Y-%m-%dT%H:%MZ}", result.terms
            names = [_as_text(club.roster[player].name) for player in (result.winner, result.loser)]
            tournament = club.tournaments.get(result.tournament)
            game = terms.variant.id, terms.ladder, terms.length, _as_text(tournament.title) if tournament else ""
            yield time, *names, *(result.score or ("", "")), *game


def _matches(club: Club, tournament: Tournament) -> Iterator[Sequence[object]]:
    for row in club.standings(tournament):
        who = row.place if tournament.started else "", _as_text(club.roster[row.player].name)
        if not (own := [each for each in tournament.fixtures if row.player in each.players]):
            yield *who, *[""] * (len(MATCHES) - len(who))
        for fixture in own:
            other, outcome, round_ = fixture.other(row.player), tournament.outcome(fixture), fixture.round
            part = (
                ("consolation", round_ - tournament.round_count)
                if tournament.is_consolation(round_)
                else ("main", round_)
            )
            opponent = "" if other in (NOBODY, UNKNOWN) else _as_text(club.roster[other].name)
            ending: Sequence[object] = "", "", "", ""
            if outcome:
                has_won, score = outcome.winner == row.player, outcome.score or ("", "")
                ending = (
                    "won" if has_won else "lost",
                    outcome.cut_short or outcome.how,
                    *(score if has_won else score[::-1]),
                )
            yield *who, *part, tournament.terms_of(round_).length, opponent, *ending


def _pieces(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    remaining = chain([heading], rows)
    while some := list(islice(remaining, ROWS_A_PIECE)):
        file = io.StringIO()
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(some)
        yield file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that begins with anything but a letter for a formula or a number, if it can.

    In many countries it begins a new cell at a semicolon, whatever the quotes say.
    """
    cell = re.sub(r""";(?=[\s"]*[-=+@])""", ";'", cell)
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"
