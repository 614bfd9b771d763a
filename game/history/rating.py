"""The player's rating against the computer's levels."""

from collections.abc import Iterable
from typing import NamedTuple

from game.history.entry import LibraryEntry
from game.online.rating import Rating

# Nominal: they follow the levels' error rates, and were not earned on any server.
LEVEL_RATINGS = {"beginner": 1200, "casual": 1500, "club": 1800, "expert": 2000, "master": 2050}


class Earlier(NamedTuple):
    """The rating left by the matches that version 1 dropped for room, and when the last of them ended."""

    rating: Rating = Rating()
    until: int = 0


def ratings(entries: Iterable[LibraryEntry], earlier: Earlier) -> dict[str, tuple[Rating, Rating]]:
    """Before and after each rated match, oldest first. One that was dropped and has come back counts only once."""
    found, rating = {}, earlier.rating
    for entry in entries:
        if entry.rated and entry.level and entry.ended > earlier.until:
            after = rating.after(LEVEL_RATINGS[entry.level], entry.terms.length, won=entry.winner == entry.seat)
            found[entry.id], rating = (rating, after), after
    return found
