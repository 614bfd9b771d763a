"""The player's progress: a few figures, their trends, and the milestones."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import TypeVar

from markupsafe import Markup

from game.history.library import Library
from game.history.results import GAMMON, NO_BLUNDER, milestones
from game.history.weak_spots import mean_pr
from game.i18n import _, ngettext
from game.ui.analysis.figures import pr_text, tile
from game.ui.shell.characters import CHARACTERS
from game.ui.shell.markup import joined, tag
from game.ui.study.charts import trend

T = TypeVar("T")
RECENT = 10  # Reviewed matches in the average PR.
MOST_POINTS = 60  # In a trend.


def overview(library: Library) -> Markup:
    own = library.own_sides()
    ratings = [library.profile.earlier.rating, *(after for _before, after in library.ratings().values())]
    reviewed = [side for _entry, side in own if side.pr is not None]
    won = sum(entry.result(library.own_seat(entry)) == "won" for entry, _side in own)
    recent = reviewed[-RECENT:]
    pr_note = ngettext("Last {n} review", "Last {n} reviews", len(recent)).format(n=len(recent))
    tiles = tag(
        "div.tiles",
        tile(_("Rating"), f"{ratings[-1].value:.0f}", _("Experience {n}").format(n=ratings[-1].experience)),
        tile(_("PR"), pr_text(mean_pr(recent) if recent else None), pr_note if recent else _("No review yet")),
        tile(_("Matches"), str(len(own)), _("Won: {n}").format(n=won)),
    )
    trends = []
    if len(ratings) > 1:
        trends.append(trend(_("Rating over time"), list(map(fmean, _groups([each.value for each in ratings]))), 10))
    if len(reviewed) > 1:
        trends.append(trend(_("PR over time (lower is better)"), list(map(mean_pr, _groups(reviewed))), 5))
    return joined([tiles, tag("div.trends", *trends) if trends else ""])


def _groups(values: Sequence[T]) -> list[Sequence[T]]:
    """One for each point of a trend."""
    size = ceil(len(values) / MOST_POINTS)
    return [values[max(0, end - size) : end] for end in reversed(range(len(values), 0, -size))]


def milestone_names() -> dict[str, str]:
    levels = {level: _("A win against {name}").format(name=each.name) for level, each in CHARACTERS.items()}
    return {GAMMON: _("A first gammon"), NO_BLUNDER: _("A match with no blunder")} | levels


def milestone_list(library: Library) -> Markup:
    reached, not_yet = milestones(library.own_sides()), tag("span.sr-only", ": ", _("not yet"))
    return joined(
        tag("li.reached", name) if key in reached else tag("li", name, not_yet)
        for key, name in milestone_names().items()
    )
