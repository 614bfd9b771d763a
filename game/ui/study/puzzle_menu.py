"""The puzzles on offer: the player's own that are due, and those that came with the game."""

from collections import defaultdict

from markupsafe import Markup

from game.coach.puzzles import Shipped
from game.history.daily import difficulty_of
from game.history.library import Library
from game.history.practice import due_cards, new_blunders
from game.history.reminder import Reminder, local_day, streak_text
from game.i18n import _
from game.ui.shell.markup import joined, tag
from game.ui.study.kinds import difficulty_name, kind_name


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


def waiting(library: Library, now: float, has_done_daily: bool) -> Markup:
    daily = tag("a.button.primary", _("Today's puzzle"), href="#study/puzzles/daily")
    more = tag("a.button", _("More puzzles"), href="#study/puzzles")
    if due_cards(library, now) or new_blunders(library):
        more = tag("a.button", _("Your puzzles"), href="#study/puzzles/due")
    return joined(["" if has_done_daily else daily, more])


def daily_note(reminder: Reminder, now: float) -> str:
    return " · ".join(filter(None, (difficulty_name(difficulty_of(local_day(now))), streak_text(reminder, now))))
