"""The computer's five levels as opponents with a name and a line, and whom to play next. Faces are in web/play."""

from typing import NamedTuple

from game.i18n import _
from game.ui.shell.names import level_name

LOSING_RUN = "LLL"  # Results are a letter for each match, W or L, oldest first.


class Character(NamedTuple):
    name: str
    line: str


CHARACTERS = {
    "beginner": Character(_("Chip"), _("Just hatched, and eager to learn.")),
    "casual": Character(_("Pasha"), _("A café cat who plays between naps.")),
    "club": Character(_("Rusty"), _("A fox who knows the club's tricks.")),
    "expert": Character(_("Hugo"), _("An owl who hardly ever blinks.")),
    "master": Character(_("Otto"), _("Eight arms, and a roll ahead of you.")),
}


class Suggestion(NamedTuple):
    label: str
    level: str = ""  # Whom to play. Without one, it leads to the lessons.


def full_name(level: str) -> str:
    return f"{CHARACTERS[level].name} ({level_name(level)})"


def record_line(results: str) -> str:
    return _("Won {won}, lost {lost}").format(won=results.count("W"), lost=results.count("L")) if results else ""


def short_record(results: str) -> str:
    return f"{results.count('W')}–{results.count('L')}" if results else ""


def suggestions(level: str, results: str, *, has_won: bool) -> list[Suggestion]:
    """What to offer after a match against this level."""
    levels = list(CHARACTERS)
    place = levels.index(level)
    if has_won:
        return [_play(_("Next, take on {name}"), stronger) for stronger in levels[place + 1 :][:1]]
    if not results.endswith(LOSING_RUN):
        return []
    warm_up = [_play(_("Warm up with {name}"), gentler) for gentler in levels[:place][-1:]]
    return [*warm_up, Suggestion(_("Try a lesson"))]


def _play(label: str, level: str) -> Suggestion:
    return Suggestion(label.format(name=CHARACTERS[level].name), level)
