"""The library as the player reads it: a few figures, their trends, and the weak spots."""

from markupsafe import Markup

from game.coach.puzzles import CUBE
from game.coach.themes import Theme
from game.history.library import Library
from game.history.weak_spots import WeakSpot, weak_spots
from game.i18n import _, ngettext
from game.ui.analysis.figures import percent, pr_text, tile
from game.ui.shell.markup import joined, share, tag
from game.ui.study.charts import trend

RECENT = 10  # Reviewed matches in the average PR.


def theme_name(theme: str) -> str:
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
    }
    return names[theme]


def overview(library: Library) -> Markup:
    own = library.own_sides()
    ratings = [library.profile.earlier.rating, *(after for _before, after in library.ratings().values())]
    prs = [side.pr for _entry, side in own if side.pr is not None]
    won = sum(entry.winner == library.own_seat(entry) for entry, _side in own)
    recent = len(prs[-RECENT:])
    pr_note = ngettext("Last {n} review", "Last {n} reviews", recent).format(n=recent) if prs else _("No review yet")
    tiles = tag(
        "div.tiles",
        tile(_("Rating"), f"{ratings[-1].value:.0f}", _("Experience {n}").format(n=ratings[-1].experience)),
        tile(_("PR"), pr_text(sum(prs[-RECENT:]) / recent if prs else None), pr_note),
        tile(_("Matches"), str(len(own)), _("Won: {n}").format(n=won)),
    )
    trends = [trend(_("Rating over time"), [rating.value for rating in ratings], 10)] if len(ratings) > 1 else []
    trends += [trend(_("PR over time (lower is better)"), prs, 5)] if len(prs) > 1 else []
    return joined([tiles, tag("div.trends", *trends) if trends else ""])


def spots(library: Library) -> Markup:
    found = weak_spots([side for _entry, side in library.own_sides()])
    lost = sum(spot.whole.loss for spot in found)
    return joined(_spot(spot, spot.whole.loss / lost if lost else 0) for spot in found)


def _spot(spot: WeakSpot, part: float) -> Markup:
    whole, name = spot.whole, theme_name(spot.theme)
    counts = _("Mistakes: {mistakes} of {decisions}").format(
        mistakes=int(whole.mistakes), decisions=int(whole.decisions)
    )
    rate = f"{_('PR {pr}').format(pr=pr_text(whole.pr))} ± {whole.margin:.1f}" if whole.is_enough else ""
    spoken = _("Drill: {theme}").format(theme=name)
    drill = tag("a.button", _("Drill"), href=f"#study/drill/{spot.theme}", aria_label=spoken)
    return tag(
        "li",
        tag("h3", name, tag("span.note", _("{share} of all you lost").format(share=percent(part, 0)))),
        tag("svg.meter", tag("rect", width=share(part), height="100%"), aria_hidden="true"),
        tag("p", counts, " ", tag("b", rate)),
        _trend(spot),
        drill if whole.mistakes else "",
    )


def _trend(spot: WeakSpot) -> Markup:
    if not spot.whole.is_enough:
        return tag("p.note", _("Too few decisions to judge."))
    if not spot.has_trend:
        return tag("p.note", _("Too few decisions to show a trend."))
    if not spot.is_change_clear:
        kind, sentence = "note", _("From {older} to {newer}, which may be chance.")
    elif spot.newer.pr < spot.older.pr:
        kind, sentence = "note.won", _("Getting better: from {older} to {newer}.")
    else:
        kind, sentence = "note.lost", _("Getting worse: from {older} to {newer}.")
    return tag(f"p.{kind}", sentence.format(older=pr_text(spot.older.pr), newer=pr_text(spot.newer.pr)))
