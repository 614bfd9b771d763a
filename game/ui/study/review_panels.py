"""The parts of the review's screen that are about the whole game: its graph, its moves and each side's figures."""

from markupsafe import Markup

from game.ai.levels import ENGINE, ROLLED_OUT
from game.coach import Mark, Summary
from game.coach.review import Review
from game.i18n import _
from game.ui.analysis.figures import NOTHING, chip, mark_name, mark_sign, percent, pr_text, roll_text, signed, tile
from game.ui.analysis.verdict_panel import choice_name
from game.ui.session.words import points
from game.ui.shell.markup import joined, row, share, table, tag
from game.ui.study import charts, game_report
from game.ui.study.match_list import event_address

WORST_LISTED = 5


def index_at(review: Review, move: str) -> int | None:
    """An address counts decisions from 1 through the whole match, or names an event as `event-N`."""
    if move.startswith("event-"):
        return next((index for index, each in enumerate(review.decisions) if f"event-{each.event}" == move), None)
    return int(move[:9]) - 1 if move.isdecimal() and 1 <= int(move[:9]) <= len(review.decisions) else None


def plain(review: Review, entry_id: str, *, at_summary: bool, trouble: str) -> Markup:
    """Of the game in view, or of the move."""
    subject, verdicts = review.subject, review.game_verdicts()
    if at_summary and verdicts:
        sentence = tag(
            "p.sentence", game_report.summary(verdicts, subject.own_seat, subject.names, helped=subject.helped)
        )
        return joined([sentence, game_report.highlights(verdicts, subject.own_seat, entry_id, helped=subject.helped)])
    if not at_summary and (verdict := review.verdicts.get(review.index)):
        swing = game_report.swing(verdicts or (), verdict, subject.seats[0], subject.names[subject.seats[0]])
        return game_report.move(verdict, subject.names[verdict.decision.seat], helped=subject.helped) + swing
    return tag("p.sentence", trouble or _("Looking back at the game…"))


def graph(review: Review) -> Markup:
    """The bottom side's chance of winning after each move of the game in view."""
    stops, viewer = review.stops(), review.subject.seats[0]
    known = {
        index: (charts.spread(place, len(stops)), review.verdicts[index].wins_for(viewer))
        for place, index in enumerate(stops)
        if index in review.verdicts
    }
    marks = [
        charts.dot(f"{mark}.{'own' if review.decisions[index].seat == viewer else 'other'}", point, 3.5)
        for index, point in known.items()
        if (mark := review.mark(index))
    ]
    x = share(charts.spread(stops.index(review.index), len(stops)))
    cursor = tag("line.cursor", x1=x, x2=x, y1=0, y2="100%")
    chances = charts.line([*known.values()])
    return tag("svg.chart", chances, charts.level("even", 0.5), cursor, *marks, aria_hidden="true")


def standing(review: Review) -> str:
    """The graph's value at the move in view."""
    if (verdict := review.verdicts.get(review.index)) is None:
        return ""
    viewer = review.subject.seats[0]
    chance = percent(verdict.wins_for(viewer), 0)
    return _("{name}: {chance} to win").format(name=review.subject.names[viewer], chance=chance)


def place(review: Review) -> str:
    stops = review.stops()
    return _("Move {number} of {count}").format(number=stops.index(review.index) + 1, count=len(stops))


def spoken(review: Review) -> str:
    """The move in view, for a screen reader."""
    decision, mark = review.decision, review.mark(review.index)
    roll = decision.situation.roll
    name = review.subject.names[decision.seat]
    parts = name, roll and roll_text(roll), choice_name(decision), mark and mark_name(mark)
    return ", ".join(filter(None, parts))


def game_options(review: Review) -> Markup:
    return joined(tag("option", _("Game {number}").format(number=game), value=game) for game in review.games)


def move_list(review: Review) -> Markup:
    """Every decision of the game in view has its row from the start, so that none moves as verdicts come in."""
    moves = (
        tag("button", move(review, index), value=index, tabindex=-1, hidden=not review.is_stop(index))
        for index in review.in_game()
    )
    return joined([*moves, tag("p.note", _ending(review))])


def move(review: Review, index: int) -> Markup:
    decision, mark = review.decisions[index], review.mark(index)
    roll, name = decision.situation.roll, review.subject.names[decision.seat]
    who = chip(decision.seat) + tag("span.sr-only", name)
    what = tag("span.roll", roll_text(roll) if roll else "") + tag("span.what", choice_name(decision))
    cost = tag("span.loss", signed(-review.verdicts[index].loss)) + mark_sign(mark) if mark else ""
    return joined([who, what, cost])


def tiles(review: Review) -> Markup:
    sides = ((seat, review.summary(seat)) for seat in review.subject.seats)
    return joined(
        tile(joined([chip(seat), review.subject.names[seat]]), _("PR {pr}").format(pr=pr_text(side.pr)), _grade(side))
        for seat, side in sides
    )


def worst(review: Review, entry_id: str) -> Markup:
    """The player's costliest mistakes or, if they did not play, both sides'."""
    own = [index for index in review.worst() if review.subject.own_seat in (None, review.decisions[index].seat)]
    addresses = {index: event_address(entry_id, review.decisions[index]) for index in own[:WORST_LISTED]}
    links = [tag("a", move(review, index), href="#" + address) for index, address in addresses.items()]
    return joined(links) or tag("p.note", _("No mistakes were found.") if review.is_complete else _("None so far."))


def figures(review: Review) -> Markup:
    seats, names = review.subject.seats, review.subject.names
    sides = [review.summary(seat) for seat in seats]
    legends = {mark: joined([tag("span", mark_sign(mark), aria_hidden="true"), mark_name(mark)]) for mark in Mark}
    rows = [
        row(_("Luck"), *(signed(side.luck, 2) for side in sides)),
        *(row(legends[mark], *(side.marks[mark] for side in sides)) for mark in Mark),
        row(_("Decisions"), *(side.decisions for side in sides)),
        row(_("Lost on plays"), *(f"{side.play_loss:.2f}" for side in sides)),
    ]
    if review.subject.record.match.terms.cube:
        rows.append(row(_("Lost on the cube"), *(f"{side.cube_loss:.2f}" for side in sides)))
    if len(review.games) > 1:
        game = review.decision.game
        heading = _("PR in game {number}").format(number=game)
        rows.append(row(heading, *(pr_text(review.summary(seat, game).pr) for seat in seats)))
    return table("figures", ["", *(names[seat] for seat in seats)], rows)


def depth(review: Review) -> str:
    """Which engine made the review, and how far it looked."""
    if review.engine < ENGINE:
        return _("An earlier, weaker engine made this review.")
    depths = (each.plays[0].depth for each in review.verdicts.values() if each.plays)
    rolls = max((each for each in depths if each < ROLLED_OUT), default=0)
    text = _("Made by the present engine. Rolls searched ahead, at most: {rolls}. Looked at more deeply: {count}.")
    return text.format(rolls=rolls, count=len(review.deepened))


def move_depth(review: Review) -> str:
    if review.index in review.to_deepen:
        return _("Looking deeper…")
    if review.index in review.deepened:
        return _("The deepest analysis.")
    verdict = review.verdicts.get(review.index)
    return _("Rolls ahead: {rolls}").format(rolls=verdict.plays[0].depth) if verdict and verdict.plays else ""


def _grade(side: Summary) -> str:
    if side.pr is None or side.decisions < game_report.FEWEST_DECISIONS:
        return NOTHING
    grades = {2.5: _("Superb"), 5: _("Excellent"), 10: _("Strong"), 20: _("Fair")}
    return next((grade for limit, grade in grades.items() if side.pr < limit), _("Learning"))


def _ending(review: Review) -> str:
    ended = review.ending
    if ended is None:
        return _("This game was not played to its end.")
    if ended.winner is None:
        return _("A draw")
    return _("Winner: {name}, {points}.").format(name=review.subject.names[ended.winner], points=points(ended.points))
