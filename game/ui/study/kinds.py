"""The names of the kinds that mistakes and puzzles are sorted into."""

from game.coach.habits import Habit, habit_name
from game.coach.puzzles import ALL, CUBE, FIRST_ROLLS, NARDY, REPLIES, SCORE, TAKE_POINTS
from game.coach.themes import Theme
from game.i18n import _

KINDS = {*Theme, *Habit}  # Of mistakes.


def kind_name(kind: str) -> str:
    """Of a theme, a habit or a set of stock puzzles."""
    names: dict[str, str] = {
        Theme.OPENING: _("Opening"),
        Theme.BLITZ: _("Blitz"),
        Theme.PRIMING: _("Priming"),
        Theme.HOLDING: _("Holding game"),
        Theme.BACKGAME: _("Backgame"),
        Theme.MIDDLE: _("Other middle game"),
        Theme.RACE: _("Race"),
        Theme.BEAROFF: _("Bear-off"),
        Theme.MISSED_DOUBLE: _("Missed double"),
        Theme.WRONG_DOUBLE: _("Wrong double"),
        Theme.WRONG_TAKE: _("Wrong take"),
        Theme.WRONG_PASS: _("Wrong pass"),
        CUBE: _("Doubling cube"),
        FIRST_ROLLS: _("The opening roll"),
        REPLIES: _("Replies to the opening"),
        TAKE_POINTS: _("Take points at a score"),
        SCORE: _("Playing to the score"),
        NARDY: _("Long nardy"),
    }
    return names.get(kind) or habit_name(Habit(kind))


def difficulty_name(difficulty: str) -> str:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard"), ALL: _("Drill")}[difficulty]
