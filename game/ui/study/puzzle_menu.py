"""The puzzles on offer: the player's own and the stock ones, and the kinds that they are sorted into."""

from collections import defaultdict

from markupsafe import Markup

from game.coach.habits import Habit, habit_words
from game.coach.puzzles import ALL, CUBE, FIRST_ROLLS, NARDY, REPLIES, SCORE, TAKE_POINTS, Shipped
from game.coach.themes import Theme
from game.history.library import Library
from game.history.practice import difficulty_of, due_cards, new_blunders
from game.history.reminder import Reminder, local_day, streak_text
from game.i18n import _
from game.ui.shell.markup import joined, tag

KINDS = (*Habit, *Theme)  # Of mistakes.


def own_puzzles(library: Library, now: float) -> Markup:
    due, new = len(due_cards(library, now)), len(new_blunders(library))
    if due or new:
        counts = _("Due now: {due}. New from your matches: {new}.").format(due=due, new=new)
        return joined([tag("p", counts), tag("a.button.primary", _("Solve"), href="#study/puzzles/due")])
    if library.cards:
        return tag("p.note", _("Nothing is due. Each puzzle comes back later, at growing intervals."))
    return tag("p.note", _("Blunders that a review or the tutor finds come back here as puzzles."))


def themes(library: Library, shipped: list[Shipped]) -> Markup:
    tried: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for each in shipped:
        tried[each.theme][each.difficulty].append(each.id in library.cards)
    return joined(
        tag("li", tag("h3", kind_name(theme)), tag("div.buttons", *(_link(theme, *each) for each in sets.items())))
        for theme, sets in tried.items()
    )


def _link(theme: str, difficulty: str, tried: list[bool]) -> Markup:
    counts = tag("span.note", _("{done} of {count}").format(done=sum(tried), count=len(tried)))
    name = tag("span.sr-only", kind_name(theme), ": "), difficulty_name(difficulty), " "
    return tag("a.button", *name, counts, href=f"#study/puzzles/{theme}/{difficulty}")


def daily_note(reminder: Reminder, now: float) -> str:
    return " · ".join(filter(None, (difficulty_name(difficulty_of(local_day(now))), streak_text(reminder, now))))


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
    return names.get(kind) or habit_words(Habit(kind))[0]


def difficulty_name(difficulty: str) -> str:
    return {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard"), ALL: _("Drill")}[difficulty]
