"""Whether a play's verdict would be another for money, and why."""

from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.ai.levels import GLANCE
from game.coach.reasons import claims
from game.coach.reasons.claims import NO_MISTAKE
from game.coach.reasons.comparison import Comparison, at_a_glance
from game.coach.reasons.prices import LEAST_CHANGE, changes_of, for_money, gammon_cause, held_prices
from game.rules import MONEY

if TYPE_CHECKING:
    from game.ai.computer import Computer

CASH_SOON = 0.05


def play_for_money(
    computer: "Computer", plays: Comparison, best: RankedPlay, other: RankedPlay
) -> claims.PlayForMoney | None:
    """Each play moves by what the score does to it at a glance. A new search would differ in more than the score."""
    situation, glanced, losses = plays.situation, plays.glanced, plays.losses
    if situation.terms.length == MONEY:
        return None
    money = for_money(situation)
    there = at_a_glance(computer, money)
    if abs(there[best.play.result].equity + 1) < NO_MISTAKE / 10:  # The opponent would cash after any play.
        return None
    if all(abs(there[each.play.result].equity - 1) < CASH_SOON for each in (best, other)):  # Or the mover would.
        return None
    worths = {result: there[result].equity - glanced[result].equity - loss for result, loss in losses.items()}
    best_holds, other_holds = (max(worths.values()) - worths[each.play.result] < NO_MISTAKE for each in (best, other))
    narrowed = losses[other.play.result] - (worths[best.play.result] - worths[other.play.result])
    if best_holds and not (other_holds and narrowed >= NO_MISTAKE):
        return None
    searched = computer.rank_plays(money, GLANCE, also=other.play.result)  # A glance alone can be wrong.
    behind = next(searched[0].equity - each.equity for each in searched if each.play.result == other.play.result)
    is_cashed = -NO_MISTAKE / 2 < searched[0].equity + 1 < CASH_SOON  # After all. Below that it plays on for a gammon.
    if is_cashed and behind < NO_MISTAKE and other_holds:
        return None
    if behind > 2 * NO_MISTAKE and (other_holds or searched[0].play.result == best.play.result):
        return None
    choice = other if other_holds or behind < NO_MISTAKE else searched[0]
    if choice is not other and losses[choice.play.result] < NO_MISTAKE / 2:  # It is as good here, so it serves both.
        return None
    changes = changes_of(glanced[best.play.result].chances, glanced[choice.play.result].chances)
    cause = gammon_cause(plays.price, held_prices(money), changes, LEAST_CHANGE)
    if money.cube_in_play and not situation.cube_in_play:
        cubeless = at_a_glance(computer, money._replace(terms=money.terms._replace(cube=False)))
        leads = (it[best.play.result].equity - it[choice.play.result].equity for it in (glanced, cubeless, there))
        here, plain, cubed = leads
        cause = claims.Cause.NO_CUBE if plain - cubed > 2 * max(here - plain, NO_MISTAKE / 2) else cause
    return claims.PlayForMoney(choice.play, best_holds, cause)
