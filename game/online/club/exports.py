"""A club's results as a file for a spreadsheet."""

import csv
import io
from datetime import UTC, datetime

from game.online.club.log import Club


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
