"""Two plays side by side: the boards, the figures, and the 21 rolls that may follow each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.coach.reasons.board import BAR_POINT, Side, pips_to_get_out, pips_to_home
from game.coach.reasons.claims import LEAST_SEEN, Event, Figure
from game.coach.reasons.prices import aim_of, prices, trade_of
from game.coach.reasons.rolls import outcomes, ways
from game.coach.reasons.stages import stage_of
from game.rules import Position, Situation

if TYPE_CHECKING:
    from game.ai.computer import Computer

NEARLY_WON = 0.8


class Comparison:
    """In each pair the better play's comes first. Where a play ends the game, no rolls follow."""

    def __init__(
        self, computer: "Computer", situation: Situation, ranked: tuple[RankedPlay, ...], other: RankedPlay
    ) -> None:
        best, self.glanced = ranked[0], at_a_glance(computer, situation)
        self.losses = _losses(ranked, self.glanced)
        self.situation, self.results = situation, (best.play.result, other.play.result)
        self.before, self.best, self.other = map(Side, (situation.position, *self.results))
        self.is_backgammon = situation.terms.variant.has_bar and not situation.terms.giveaway
        self.gap, self.wins, self.rivals_wins = best.equity - other.equity, best.chances.win, other.chances.win
        self.price = prices(situation, other.equity if other.equity > 0 else best.equity)
        self.aim = aim_of(self.price, best.chances, other.chances)
        self.trade = trade_of(self.price, best.chances, other.chances, situation.cube_in_play)
        self.gains = {each.figure for each in self.trade.gains} if self.trade else set()
        self.wins_more = self.wins > self.rivals_wins + min(LEAST_SEEN, self.wins / 10)
        self.hunts_gammon = self.aim == Figure.GAMMONS and self.wins > NEARLY_WON
        self.hurries, self.frees = self._needs_fewer(pips_to_home), self._needs_fewer(pips_to_get_out)
        kept = map(min, self.before.counts, self.best.counts)
        moved = (point for point, count in enumerate(kept) if self.other.counts[point] < count)
        self.spent = max(moved, default=0)  # Where only the other play takes a checker from.
        self.stage = stage_of(situation, best, self.aim)
        is_over = any(map(situation.terms.variant.ending, self.results))
        self.faced = [] if is_over else [situation.after(each) for each in self.results]
        replies = [outcomes(computer, each, is_wide=True) for each in self.faced] or [[], []]
        is_near_home = self.before.last <= BAR_POINT + 1  # Then there are few plays, and a blot is soon overlooked.
        next_rolls = [outcomes(computer, each.flipped(), is_wide=is_near_home) for each in self.faced] or [[], []]
        self.replies, self.next_rolls = (replies[0], replies[1]), (next_rolls[0], next_rolls[1])
        self.shots, self.rivals_shots = (ways(each, Event.HIT) for each in self.replies)
        self.is_safer = self.shots < self.rivals_shots

    def _needs_fewer(self, count: Callable[[bytes], int]) -> bool:
        """Whether every play that counts as much as the other loses a good part of the gap."""
        most = count(self.other.counts)
        return min(loss for result, loss in self.losses.items() if count(result.mine) >= most) > self.gap / 5


def at_a_glance(computer: "Computer", situation: Situation) -> dict[Position, RankedPlay]:
    return {each.play.result: each for each in computer.rank_plays(situation, 0)}


def _losses(ranked: tuple[RankedPlay, ...], glanced: dict[Position, RankedPlay]) -> dict[Position, float]:
    """Of every legal play. One that the search did not list loses no less than those that it did."""
    listed = {each.play.result: ranked[0].equity - each.equity for each in ranked}
    best, least = glanced[ranked[0].play.result], listed[ranked[-2].play.result]
    return {result: max(best.equity - each.equity, least) for result, each in glanced.items()} | listed
