"""Why one play is better than another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.coach.reasons import claims, later, rolls
from game.coach.reasons.claims import NO_MISTAKE, Act, Change, Event, Figure, Plan, PlayForMoney, Trade, WorstReply
from game.coach.reasons.deeds import BACK, HITTING, MIDPOINT, effect, idea
from game.coach.reasons.plans import BUILDING, CLOSING, LEAST_SEEN, by_the_boards, plan_of, purpose_of
from game.coach.reasons.prices import Prices, figures, for_money, gammon_cause, held_prices, prices
from game.coach.reasons.rolls import SHOTS, Outcome, mean, outcomes, ways
from game.rules import HOME, MONEY, OFF, Position, Situation, rearmost

if TYPE_CHECKING:
    from game.ai.computer import Computer

LEAST_CHANGE = 0.004  # In wins, or their worth in gammons.
LEAST_SHARE = 0.15  # Of the largest change, for another to be worth telling.
PUNISHING = 0.08  # How much more than the average a reply must hurt, and widen the gap.
ONE_ROLL = 4_000  # A budget that looks so far ahead.
CASH_SOON = 0.05
LEADING = (*HITTING, Act.MAKES)  # These are told even before the shots.


def play_reasons(
    computer: "Computer", situation: Situation, ranked: tuple[RankedPlay, ...], other: RankedPlay
) -> Iterator[claims.PlayReason | None]:
    """Why the first of `ranked` beats `other`, in the order of telling. None stands for a reason that did not hold."""
    best, variant = ranked[0], situation.terms.variant
    gap = best.equity - other.equity
    glanced = _at_a_glance(computer, situation)
    losses = _losses(ranked, glanced)
    price = prices(situation, other.equity if other.equity > 0 else best.equity)
    trade = _trade(price, best, other, situation.cube_in_play)
    won = best.chances.win - other.chances.win
    # A win in place of a loss spares a gammon too, as often as losses are gammons. That is no saving.
    spared = won * other.chances.lose_mars / max(other.chances.lose, LEAST_SEEN)
    saved = price[Figure.GAMMONS_LOST] * (best.chances.lose_mars + spared - other.chances.lose_mars)
    saves_gammons = saved > max(won, LEAST_CHANGE)
    money = _for_money(computer, situation, price, glanced, losses, best, other)
    results = best.play.result, other.play.result
    if any(map(variant.ending, results)):
        yield from (idea(situation, best.play, other.play, losses, False, saves_gammons), trade, money)
        return

    faced = [situation.after(each) for each in results]
    to_best, to_other = (outcomes(computer, each) for each in faced)
    after_best, after_other = (outcomes(computer, each.flipped()) for each in faced)
    is_safer = ways(to_best, Event.HIT) < ways(to_other, Event.HIT)
    deeds = idea(situation, best.play, other.play, losses, is_safer, saves_gammons)
    wanted = gap if deeds else gap / 2  # With nothing else to point to, a smaller part of the gap is worth telling.
    replies = rolls.deciding_rolls(to_best, to_other, wanted, are_replies=True)
    if replies and replies.event in SHOTS and trade and {each.figure for each in trade.gains} == {Figure.GAMMONS}:
        replies = None  # Shots that cost neither games nor gammons are no danger.
    is_about_shots = replies and replies.event in SHOTS and replies.target < BACK
    is_about_shots = is_about_shots and not (deeds and deeds.best[0].act in LEADING)
    as_good = (each.play.result for each in ranked if best.equity - each.equity < gap / 4)
    if replies and replies.target and any(each.mine[replies.target] == 1 for each in as_good):
        replies, is_about_shots = replies._replace(target=0), False  # That blot is not what is wrong.
    does = deeds and effect(situation, *results, deeds.best[0])
    replies = replies or (deeds and _consequence(deeds, to_best, to_other))
    is_building = deeds and any(deed.act in BUILDING for deed in deeds.best)
    follow_up = rolls.deciding_rolls(after_best, after_other, wanted, are_replies=False)
    follow_up = follow_up or (rolls.covers(after_best, after_other) if is_building else None)
    risk, is_hit = rolls.risk(to_best, to_other), bool(deeds and deeds.best[0].act in HITTING)
    is_safer_later, to_come = follow_up and follow_up.event == Event.BLOT, None
    if _is_bearing_in(situation, best.play.result) and not (is_hit or does or replies or is_safer_later):
        to_come = later.blot_to_come(computer, after_best, after_other, gap) if risk or not follow_up else None
    plan = plan_of(situation, best, other, deeds, saves_gammons)
    if (is_safer_later or to_come) and won > 0 and not is_hit and variant.has_bar:
        plan = Plan.PAY_NOW if risk else Plan.STAY_SAFE
    yield from (replies, deeds) if is_about_shots else (deeds, does, replies)
    yield purpose_of(situation, best, other, deeds) if deeds and (is_hit or not (plan or does or replies)) else None
    yield plan or by_the_boards(situation, best.play.result, is_hit and bool(risk), bool(is_about_shots))
    yield from (to_come or follow_up, risk)
    yield trade
    yield money
    if variant.in_contact(other.play.result):  # In a race it is just the largest roll.
        worst = _worst_reply(computer, situation, price, to_best, to_other, gap)
        is_as_open = not is_safer and won <= 0  # Other rolls then hit the better play just as hard.
        yield None if worst and worst.event == Event.HIT and is_as_open else worst


def _is_bearing_in(situation: Situation, after: Position) -> bool:
    """With an enemy behind. There are then few plays, so a look two turns ahead is quick."""
    variant = situation.terms.variant
    is_near_home = rearmost(situation.position.mine) < MIDPOINT
    return is_near_home and variant.has_bar and variant.in_contact(after) and not situation.terms.giveaway


def _consequence(deeds: claims.Idea, to_best: list[Outcome], to_other: list[Outcome]) -> claims.Rolls | None:
    """The count that goes with a tested deed: of shots with fewer blots, and of rolls that dance with a home point."""
    events = SHOTS if deeds.best[0].act == Act.BLOTS else ()
    closes = any(deed.act in CLOSING and deed.point <= HOME for deed in deeds.best)
    return rolls.first_to_differ(to_best, to_other, (Event.DANCE,) if closes else events)


def _at_a_glance(computer: "Computer", situation: Situation) -> dict[Position, RankedPlay]:
    return {each.play.result: each for each in computer.rank_plays(situation, 0)}


def _losses(ranked: tuple[RankedPlay, ...], glanced: dict[Position, RankedPlay]) -> dict[Position, float]:
    """Of every legal play. One that the search did not list loses no less than those that it did."""
    listed = {each.play.result: ranked[0].equity - each.equity for each in ranked}
    best, least = glanced[ranked[0].play.result], listed[ranked[-2].play.result]
    return {result: max(best.equity - each.equity, least) for result, each in glanced.items()} | listed


def _changes(price: Prices, best: dict[Figure, float], other: dict[Figure, float]) -> dict[Change, float]:
    """Each with what it is worth, in wins."""
    return {Change(each, best[each], other[each]): price[each] * (best[each] - other[each]) for each in Figure}


def _trade(price: Prices, best: RankedPlay, other: RankedPlay, has_cube: bool) -> Trade | None:
    worths = _changes(price, figures(best.chances), figures(other.chances))
    needs_cube = has_cube and sum(worths.values()) < -LEAST_CHANGE
    worths = {change: worth for change, worth in worths.items() if abs(change.best - change.other) >= LEAST_SEEN}
    least = max(LEAST_CHANGE, LEAST_SHARE * max(map(abs, worths.values()), default=0))
    gains = tuple(change for change, worth in worths.items() if worth >= least)
    costs = tuple(change for change, worth in worths.items() if worth <= -least)
    return Trade(gains, costs, needs_cube) if gains else None


def _worst_reply(
    computer: "Computer", situation: Situation, price: Prices, best: list[Outcome], other: list[Outcome], gap: float
) -> WorstReply | None:
    usual = mean((each.roll, each.equity) for each in other)
    hurting = [pair for pair in zip(best, other, strict=True) if pair[1].equity >= usual + PUNISHING]
    if not hurting:
        return None
    worst = max(hurting, key=lambda pair: pair[1].equity - pair[0].equity)
    roll = worst[0].roll
    # The search weighs only the likely replies, and the widest gap is where it is most apt to have missed one.
    to_best, to_other = (computer.rank_plays(each.situation._replace(roll=roll), 0)[0] for each in worst)
    if to_other.equity - to_best.equity < gap + PUNISHING or not to_other.play.steps:
        return None
    worths = _changes(price, figures(to_best.chances.flipped()), figures(to_other.chances.flipped()))
    ours, theirs = worst[0]._replace(result=to_best.play.result), worst[1]._replace(result=to_other.play.result)
    event, variant = rolls.punishment(ours, theirs), situation.terms.variant
    landings = (variant.opposite(step.end) for step in to_other.play.steps if step.end != OFF)
    held = next((point for point in landings if ours.situation.position.theirs[point] >= variant.holding), 0)
    point = rolls.target([ours], [theirs]) if event == Event.HIT else 0 if event else held
    return WorstReply(roll, to_other.play, max(worths, key=worths.__getitem__), event, point)


def _for_money(
    computer: "Computer",
    situation: Situation,
    price: Prices,
    glanced: dict[Position, RankedPlay],
    losses: dict[Position, float],
    best: RankedPlay,
    other: RankedPlay,
) -> PlayForMoney | None:
    """Each play moves by what the score does to it at a glance. A new search would differ in more than the score."""
    if situation.terms.length == MONEY:
        return None
    money = for_money(situation)
    there = _at_a_glance(computer, money)
    if abs(there[best.play.result].equity + 1) < NO_MISTAKE / 10:  # The opponent would cash after any play.
        return None
    if all(abs(there[each.play.result].equity - 1) < CASH_SOON for each in (best, other)):  # Or the mover would.
        return None
    worths = {result: there[result].equity - glanced[result].equity - loss for result, loss in losses.items()}
    first = max(worths, key=worths.__getitem__)
    best_holds, other_holds = (worths[first] - worths[each.play.result] < NO_MISTAKE for each in (best, other))
    narrowed = losses[other.play.result] - (worths[best.play.result] - worths[other.play.result])
    if best_holds and not (other_holds and narrowed >= NO_MISTAKE):
        return None
    searched = computer.rank_plays(money, ONE_ROLL, also=other.play.result)  # A glance alone can be wrong.
    behind = next(searched[0].equity - each.equity for each in searched if each.play.result == other.play.result)
    if behind > 2 * NO_MISTAKE and (other_holds or searched[0].play.result == best.play.result):
        return None
    choice = other if other_holds else glanced[first]
    if choice is not other and losses[choice.play.result] < NO_MISTAKE / 2:  # It is as good here, so it serves both.
        return None
    ours, theirs = figures(glanced[best.play.result].chances), figures(glanced[choice.play.result].chances)
    changes = {figure: ours[figure] - theirs[figure] for figure in Figure}
    cause = gammon_cause(price, held_prices(money), changes, LEAST_CHANGE)
    return PlayForMoney(choice.play, best_holds, cause)
