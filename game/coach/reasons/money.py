"""Whether a play's verdict would be another for money, and why."""

from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.coach.reasons import claims
from game.coach.reasons.claims import NO_MISTAKE, Figure
from game.coach.reasons.prices import LEAST_CHANGE, Prices, figures, for_money, gammon_cause, held_prices
from game.rules import MONEY, Position, Situation

if TYPE_CHECKING:
    from game.ai.computer import Computer

ONE_ROLL = 4_000  # A budget that looks so far ahead.
CASH_SOON = 0.05


def at_a_glance(computer: "Computer", situation: Situation) -> dict[Position, RankedPlay]:
    return {each.play.result: each for each in computer.rank_plays(situation, 0)}


def play_for_money(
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
    there = at_a_glance(computer, money)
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
    if searched[0].equity < CASH_SOON - 1 and behind < NO_MISTAKE and other_holds:  # Or the opponent would after all.
        return None
    if behind > 2 * NO_MISTAKE and (other_holds or searched[0].play.result == best.play.result):
        return None
    choice = other if other_holds else glanced[first]
    if choice is not other and losses[choice.play.result] < NO_MISTAKE / 2:  # It is as good here, so it serves both.
        return None
    ours, theirs = figures(glanced[best.play.result].chances), figures(glanced[choice.play.result].chances)
    changes = {figure: ours[figure] - theirs[figure] for figure in Figure}
    cause = gammon_cause(price, held_prices(money), changes, LEAST_CHANGE)
    return claims.PlayForMoney(choice.play, best_holds, cause)
