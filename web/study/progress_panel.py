"""The journal as the player reads it: a few figures, their trends, and the list of matches."""

from collections.abc import Callable

from markupsafe import Markup

from game.history.journal import Journal
from game.history.rating import Rating
from game.history.results import Result
from game.i18n import _, ngettext
from game.ui.analysis.figures import pr_text, signed, terms_text, tile
from game.ui.markup import joined, tag
from web.study.charts import trend
from web.study.figures import opponent_name

RECENT = 10  # Reviewed matches in the average PR.


def overview(journal: Journal) -> Markup:
    results, ratings = journal.results, journal.ratings()
    prs = [result.pr for result in results if result.pr is not None]
    rated = [rating.value for rating in dict.fromkeys(ratings)]
    won = sum(result.won for result in results)
    recent = len(prs[-RECENT:])
    pr_note = ngettext("Last {n} review", "Last {n} reviews", recent).format(n=recent) if prs else _("No review yet")
    tiles = tag(
        "div.tiles",
        tile(_("Rating"), f"{ratings[-1].value:.0f}", _("Experience {n}").format(n=ratings[-1].experience)),
        tile(_("PR"), pr_text(sum(prs[-RECENT:]) / recent if prs else None), pr_note),
        tile(_("Matches"), str(len(results)), _("Won: {n}").format(n=won)),
    )
    trends = [trend(_("Rating over time"), rated, 10)] if len(rated) > 1 else []
    trends += [trend(_("PR over time (lower is better)"), prs, 5)] if prs else []
    return joined([tiles, tag("div.trends", *trends) if trends else ""])


def puzzle_count(journal: Journal) -> str:
    if not (journal.puzzles or journal.solved):
        return _("Blunders that a review or the tutor finds come back here as puzzles.")
    return _("To solve: {open}. Solved: {solved}.").format(open=len(journal.puzzles), solved=len(journal.solved))


def history(journal: Journal, count: int, date: Callable[[int], str]) -> Markup:
    """The latest `count` matches, newest first. `date` writes a time as the player's region does."""
    if not journal.results:
        return tag("p.note", _("Finish a match, and it will be listed here."))
    ratings = journal.ratings()
    steps = list(zip(journal.results, ratings, ratings[1:], strict=False))[-count:]
    return tag("ul.history", *(_match(*step, date) for step in reversed(steps)))


def _match(result: Result, before: Rating, after: Rating, date: Callable[[int], str]) -> Markup:
    mine, theirs = result.score
    outcome = tag("span.outcome.won", _("Won")) if result.won else tag("span.outcome.lost", _("Lost"))
    change = signed(after.value - before.value, 1)
    facts = [date(result.ended), terms_text(result.terms)]
    facts += [_("Not rated")] * (not result.rated) + [_("Rating {change}").format(change=change)] * (after != before)
    facts += [] if result.pr is None else [_("PR {pr}").format(pr=pr_text(result.pr))]
    title = tag("span.title", outcome, tag("b", f"{mine} : {theirs}"), tag("span.opponent", opponent_name(result)))
    review = tag("button", _("Review"), value=result.id) if result.moves else ""
    return tag("li", tag("div", title, tag("span.note", " · ".join(facts))), review)
