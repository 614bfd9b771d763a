"""The weak spots that say something: the player's habits first, and then the kinds of position that they play badly."""

from markupsafe import Markup

from game.coach.habits import Habit, habit_words
from game.coach.themes import Theme
from game.history.library import Library
from game.history.weak_spots import WeakSpot, weak_spots
from game.i18n import _
from game.ui.analysis.figures import percent, pr_text
from game.ui.shell.markup import joined, share, tag
from game.ui.study.puzzle_menu import kind_name

FEWEST_MISTAKES = 3  # Fewer are no pattern.
MOST_HABITS = 6
HABITS = set(Habit)


def cards(library: Library) -> Markup:
    found = weak_spots(library.own_sides())
    lost = sum(spot.whole.loss for spot in found if spot.kind not in HABITS)  # Each decision has just one theme.
    patterns = [spot for spot in found if spot.whole.mistakes >= FEWEST_MISTAKES and spot.kind != Theme.MIDDLE]
    habits = [spot for spot in patterns if spot.kind in HABITS][:MOST_HABITS]
    themes = [spot for spot in patterns if spot.kind not in HABITS and (spot.whole.is_enough or not habits)]
    return joined(_card(spot, spot.whole.loss / lost if lost else 0) for spot in habits + themes)


def _card(spot: WeakSpot, part: float) -> Markup:
    name, mistakes = kind_name(spot.kind), int(spot.whole.mistakes)
    to_mistakes = tag("a.button", _("Mistakes: {count}").format(count=mistakes), href=f"#study/mistakes/{spot.kind}")
    spoken = _("Drill: {theme}").format(theme=name)
    to_drill = tag("a.button", _("Drill"), href=f"#study/drill/{spot.kind}", aria_label=spoken)
    return tag(
        "li",
        tag("h3", name, tag("span.note", _("{share} of all you lost").format(share=percent(part, 0)))),
        tag("svg.meter", tag("rect", width=share(part), height="100%"), aria_hidden="true"),
        tag("p", habit_words(Habit(spot.kind))[1]) if spot.kind in HABITS else _rate(spot),
        tag("div.buttons", to_mistakes, to_drill),
    )


def _rate(spot: WeakSpot) -> Markup:
    whole = spot.whole
    rate = f"{_('PR {pr}').format(pr=pr_text(whole.pr))} ± {whole.margin:.1f}" if whole.is_enough else ""
    count = _("Decisions: {count}").format(count=int(whole.decisions))
    return tag("p", count, " ", tag("b", rate), " ", _trend(spot) if spot.has_trend else "")


def _trend(spot: WeakSpot) -> Markup:
    if not spot.is_change_clear:
        kind, sentence = "note", _("From {older} to {newer}, which may be chance.")
    elif spot.newer.pr < spot.older.pr:
        kind, sentence = "note.won", _("Getting better: from {older} to {newer}.")
    else:
        kind, sentence = "note.lost", _("Getting worse: from {older} to {newer}.")
    return tag(f"span.{kind}", sentence.format(older=pr_text(spot.older.pr), newer=pr_text(spot.newer.pr)))
