"""What the player's matches add up to: a rating, a record against each level, and milestones."""

from collections.abc import Iterable
from typing import NamedTuple

from game.history.entry import LibraryEntry, PlayerFigures
from game.online.rating import Rating

# Nominal: they follow the levels' error rates, and were not earned on any server.
LEVEL_RATINGS = {"beginner": 1200, "casual": 1500, "club": 1800, "expert": 2000, "master": 2050}
GAMMON, NO_BLUNDER = "gammon", "no-blunder"  # The others are the levels, beaten without help.
FEWEST_DECISIONS = 15  # To get through fewer without a blunder is no feat.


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


def milestones(own_sides: Iterable[tuple[LibraryEntry, PlayerFigures]]) -> dict[str, str]:
    """Each that has been reached, with the id of the first match that did it."""
    reached: dict[str, str] = {}
    for entry, side in own_sides:
        if entry.seat is None or entry.outline.set_up:
            continue
        if entry.outline.gammons[entry.seat]:
            reached.setdefault(GAMMON, entry.id)
        if entry.rated and entry.level and entry.winner == entry.seat:
            reached.setdefault(entry.level, entry.id)
        is_unaided = entry.rated or entry.is_with_friend
        if is_unaided and not side.blunders and side.decisions >= FEWEST_DECISIONS:
            reached.setdefault(NO_BLUNDER, entry.id)
    return reached


def results_by_level(entries: Iterable[LibraryEntry]) -> dict[str, str]:
    """W or L for each match against the computer, oldest first."""
    results: dict[str, str] = {}
    for entry in entries:
        letter = {"won": "W", "lost": "L"}.get(entry.result(entry.seat))
        if entry.level and letter and not entry.outline.set_up:
            results[entry.level] = results.get(entry.level, "") + letter
    return results
