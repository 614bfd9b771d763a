"""Why one play is better than another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.coach.reasons import claims, later, rolls
from game.coach.reasons.board import BACK, MIDPOINT
from game.coach.reasons.claims import HITTING, LEAST_SEEN, NO_MISTAKE, Act, Change, Event, Figure, Plan, Trade
from game.coach.reasons.deeds import effect
from game.coach.reasons.ideas import idea
from game.coach.reasons.plans import BUILDING, CLOSING, by_the_boards, plan_of
from game.coach.reasons.prices import Prices, figures, for_money, gammon_cause, held_prices, prices
from game.coach.reasons.purposes import Purposes
from game.coach.reasons.rolls import Outcome, mean, outcomes, ways
from game.rules import BAR, HOME, MONEY, OFF, Position, Situation, rearmost

if TYPE_CHECKING:
    from game.ai.computer import Computer

LEAST_CHANGE = 0.004  # In wins, or their worth in gammons.
LEAST_SHARE = 0.15  # Of the largest change, for another to be worth telling.
PUNISHING = 0.08  # How much more than the average a reply must hurt, and widen the gap.
ONE_ROLL = 4_000  # A budget that looks so far ahead.
DIRECT = 8  # So many more shots are worth telling, though they are a small part of the gap.
CASH_SOON = 0.05
BY_THE_WAY = (Act.BUILDER, Act.STARTS, Act.AIMS, Act.PAST, Act.PIPS_TO_HOME)  # Beside shots: just where it was safe.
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
        yield from (idea(situation, *results, losses, False, saves_gammons), trade, money)
        return

    faced = [situation.after(each) for each in results]
    to_best, to_other = (outcomes(computer, each, is_wide=True) for each in faced)
    after_best, after_other = (outcomes(computer, each.flipped()) for each in faced)
    is_safer = ways(to_best, Event.HIT) < ways(to_other, Event.HIT)
    deeds = idea(situation, *results, losses, is_safer, saves_gammons)
    chief = deeds.best[0].act if deeds else None
    wanted = gap if deeds else gap / 2  # With nothing else to point to, a smaller part of the gap is worth telling.
    as_good = [each.play.result for each in ranked if best.equity - each.equity < gap / 4]
    is_for_gammons = trade is not None and {each.figure for each in trade.gains} == {Figure.GAMMONS}
    replies = _deciding_replies(to_best, to_other, wanted, as_good, is_for_gammons=is_for_gammons)
    if deeds and _blot_of(replies):
        told = tuple(deed for deed in deeds.best if deed.act not in BY_THE_WAY)
        deeds, chief = (deeds._replace(best=told), told[0].act) if told else (None, None)
    is_about_shots = 0 < _blot_of(replies) < (BAR + 1 if chief in (None, Act.BLOTS) else BACK) and chief not in LEADING
    is_backgammon = variant.has_bar and not situation.terms.giveaway  # The plans and purposes are that game's.
    shot = later.shot_to_come(to_best, to_other, wanted) if is_backgammon else None
    does = deeds and effect(situation, *results, deeds.best[0])
    replies = replies or (deeds and _consequence(deeds, to_best, to_other))
    if shot and isinstance(replies, claims.Rolls) and replies.event == Event.BLOT:
        replies = None  # The shot says that better.
    is_building = deeds and any(deed.act in BUILDING for deed in deeds.best)
    follow_up = rolls.deciding_rolls(after_best, after_other, wanted, are_replies=False)
    follow_up = follow_up or (rolls.covers(after_best, after_other) if is_building else None)
    risk = None if isinstance(replies, claims.CostlyBlot) else rolls.risk(to_best, to_other)
    is_hit, is_safer_later, to_come = chief in HITTING, follow_up and follow_up.event == Event.BLOT, None
    # Bearing in against an enemy there are few plays, so a look two turns ahead is quick.
    is_bearing_in = is_backgammon and rearmost(situation.position.mine) < MIDPOINT and best.play.result.in_contact
    if is_bearing_in and not (is_hit or does or replies or is_safer_later):
        to_come = later.blot_to_come(computer, after_best, after_other, gap) if risk or not follow_up else None
    plan, uses = None, []
    if is_backgammon and (is_safer_later or to_come) and won > 0 and not is_hit:
        plan = Plan.PAY_NOW if risk else Plan.STAY_SAFE
    elif is_backgammon and situation.position.in_contact:
        plan = plan_of(situation.position, best, other, deeds, saves_gammons and not is_about_shots, bool(shot))
    if is_backgammon and deeds:
        uses = Purposes(situation.position, best, other, deeds).to_tell(is_told=bool(plan or does or replies))
    if is_about_shots:
        yield from (replies, deeds, *uses, shot)
    elif shot and plan == Plan.WAIT_FOR_SHOT and chief not in (*LEADING, Act.WAITS, Act.STAYS):
        yield from (shot, deeds, replies)
    else:
        yield from (deeds, does, *uses, replies, shot)
    if is_backgammon:
        yield plan or by_the_boards(best.play.result, is_hit and bool(risk), is_about_shots and is_safer)
    yield from (to_come or follow_up, risk, trade, money)
    if variant.in_contact(other.play.result):  # In a race it is just the largest roll.
        worst = _worst_reply(computer, situation, price, to_best, to_other, gap)
        is_as_open = not is_safer and won <= 0  # Other rolls then hit the better play just as hard.
        yield None if worst and worst.event == Event.HIT and is_as_open else worst


def _deciding_replies(
    best: list[Outcome], other: list[Outcome], gap: float, as_good: list[Position], *, is_for_gammons: bool
) -> claims.Rolls | claims.CostlyBlot | None:
    """Shots that cost neither games nor gammons are no danger, nor is a blot that a play `as_good` leaves too."""
    replies = rolls.deciding_rolls(best, other, gap, are_replies=True)
    if not replies and ways(best, Event.HIT) + DIRECT <= ways(other, Event.HIT):
        lesser = rolls.deciding_rolls(best, other, gap / 3, are_replies=True)
        replies = lesser if lesser and lesser.event == Event.HIT else None
    found = replies or rolls.costly_blot(best, other, gap)
    if is_for_gammons and _blot_of(found):
        return None
    if 0 < _blot_of(found) < BAR and any(each.mine[_blot_of(found)] == 1 for each in as_good):
        return replies and replies._replace(target=0)
    return found


def _blot_of(replies: claims.Rolls | claims.CostlyBlot | None) -> int:
    """Where the extra shots land: 0 if the replies are not about shots, and BAR if on no one point."""
    if isinstance(replies, claims.CostlyBlot):
        return replies.point
    return (replies.target or BAR) if replies and replies.event == Event.HIT else 0


def _consequence(deeds: claims.Idea, to_best: list[Outcome], to_other: list[Outcome]) -> claims.Rolls | None:
    """The count that goes with a tested deed: of shots with fewer blots, and of rolls that dance with a home point."""
    if any(deed.act in CLOSING and deed.point <= HOME for deed in deeds.best):
        return rolls.counted(to_best, to_other, Event.DANCE)
    return rolls.counted(to_best, to_other, Event.HIT) if deeds.best[0].act == Act.BLOTS else None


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
) -> claims.WorstReply | None:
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
    point = rolls.target([ours], [theirs], least=1) if event == Event.HIT else 0 if event else held
    change = max(worths, key=worths.__getitem__)
    return claims.WorstReply(roll, to_other.play, change, event, point) if event or point else None


def _for_money(
    computer: "Computer",
    situation: Situation,
    price: Prices,
    glanced: dict[Position, RankedPlay],
    losses: dict[Position, float],
    best: RankedPlay,
    other: RankedPlay,
) -> claims.PlayForMoney | None:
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
    return claims.PlayForMoney(choice.play, best_holds, cause)
