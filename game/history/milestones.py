"""What the player has achieved, worked out from their matches."""

from game.history.library import Library

GAMMON, NO_BLUNDER = "gammon", "no-blunder"  # The others are the levels, beaten without help.
FEWEST_DECISIONS = 15  # To get through fewer without a blunder is no feat.


def milestones(library: Library) -> dict[str, str]:
    """Each that has been reached, with the id of the first match that did it."""
    reached: dict[str, str] = {}
    for entry, side in library.own_sides():
        if entry.seat is None:
            continue
        if entry.outline.gammons[entry.seat]:
            reached.setdefault(GAMMON, entry.id)
        if entry.rated and entry.level and entry.winner == entry.seat:
            reached.setdefault(entry.level, entry.id)
        is_unaided = entry.rated or entry.is_with_friend
        if is_unaided and side.themes_text != "{}" and not side.blunders and side.decisions >= FEWEST_DECISIONS:
            reached.setdefault(NO_BLUNDER, entry.id)
    return reached


def results_by_level(library: Library) -> dict[str, str]:
    """W or L for each match against the computer, oldest first."""
    results: dict[str, str] = {}
    for entry in library.oldest_first():
        if entry.level and (letter := {"won": "W", "lost": "L"}.get(entry.result(entry.seat))):
            results[entry.level] = results.get(entry.level, "") + letter
    return results
