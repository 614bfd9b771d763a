"""Which puzzles to set: those that are due, the player's mistakes of one theme, or some that came with the game."""

from collections.abc import Iterable
from itertools import islice

from game.coach.puzzles import Puzzle, Shipped
from game.history.library import Library

ROUND = 10  # Puzzles at a sitting.
MATCHES_SEARCHED = 30  # For a drill.


def due_cards(library: Library, now: float) -> list[str]:
    due = {key: card.due for key, card in library.cards.items() if card.due <= now}
    return sorted(due, key=lambda key: due[key])


def new_blunders(library: Library) -> set[str]:
    """A blunder gets its card only when it is first answered, so a late choice of names needs no second review."""
    blunders = {blunder for _entry, side in library.own_sides() for blunder in side.blunders}
    return blunders - library.cards.keys() - set(library.profile.solved)


async def due_round(library: Library, now: float) -> list[Puzzle]:
    """Repeats first, then blunders from the latest matches."""
    puzzles = [Puzzle.from_json(library.cards[key].puzzle) for key in due_cards(library, now)[:ROUND]]
    new = new_blunders(library)
    for entry, side in reversed(library.own_sides()):
        if len(puzzles) < ROUND and not new.isdisjoint(side.blunders):
            puzzles += [each.puzzle for each in await library.mistakes(entry) if each.puzzle.id in new]
            new.difference_update(side.blunders)
    return list(dict.fromkeys(puzzles))[:ROUND]


async def drill(library: Library, theme: str) -> list[Puzzle]:
    """From the latest matches, and further back once those have been answered."""
    erred = (entry for entry, side in reversed(library.own_sides()) if side.themes.get(theme, [0, 0])[1])
    puzzles: dict[str, Puzzle] = {}
    for entry in islice(erred, MATCHES_SEARCHED):
        puzzles |= {each.puzzle.id: each.puzzle for each in await library.mistakes(entry) if each.theme == theme}
        if len(puzzles.keys() - library.cards.keys()) >= ROUND:
            break
    return [puzzles[key] for key in _least_practised(library, puzzles)]


def shipped_round(library: Library, shipped: Iterable[Shipped]) -> list[Puzzle]:
    by_id = {each.id: each for each in shipped}
    return [by_id[key].puzzle for key in _least_practised(library, by_id)]


def _least_practised(library: Library, ids: Iterable[str]) -> list[str]:
    return sorted(ids, key=lambda key: library.cards[key].due if key in library.cards else -1)[:ROUND]
