"""Judges boards without looking ahead: by the rules if the game is over, else by the bear-off table or the net."""

from collections.abc import Callable, Sequence
from math import exp
from typing import Protocol

from game.ai.answers import Chances
from game.ai.bearoff import Bearoff
from game.ai.boards import board_of, position_of, turned
from game.ai.features import features, survey
from game.ai.net import Net
from game.ai.replies import replies
from game.ai.weights import SIDE_SIZE
from game.rules import BAR, HOME, OFF, ROLLS, STANDARD, Ending, How, Situation, Terms, legal_plays

_SHORTLIST, _MARGIN = 3, 0.05  # The scout passes on at most so many replies, within so much of its favourite.
_RULE_BOOK_COST = 12  # A position from the rule book takes about as long as this many from `replies`.
_BEST_ROLL, _MOST_WASTE = 24, 3  # In pips.
_WON = {How.MARS: Chances(1.0, 1.0), How.MOTHER: Chances(1.0, 1.0), How.KOKS: Chances(1.0, 1.0, 1.0)}


def chances_of(ending: Ending) -> Chances:
    if ending.mover_won is None:
        return Chances(0.5)
    won = _WON.get(ending.how, Chances(1.0))
    return won if ending.mover_won else won.flipped()


def _is_sure_lead(side: bytes, pips: int, their_pips: int) -> bool:
    """Of over four standard deviations in a race, even if each checker wastes pips. No net gets to 100%."""
    lead = their_pips - _BEST_ROLL - pips - _MOST_WASTE * sum(side[1:])
    return lead > 0 and lead * lead > 9 * (pips + their_pips)


class Evaluator(Protocol):
    """All that a search, a review or a rollout knows of one game. A board is seen from the side that has just moved."""

    positions: int  # How many it has looked at: the unit of a search's budget.

    def ending(self, board: bytes) -> Ending | None: ...

    def chances(self, boards: Sequence[bytes]) -> list[Chances]: ...

    def likely_replies(self, board: bytes) -> list[list[bytes]]:
        """For each of ROLLS, the few boards among which the other side's best reply all but surely is."""


class NetEvaluator:
    """The evaluator that we ship."""

    def __init__(self, terms: Terms, net: Net, scout: Net, bearoff: Callable[[], Bearoff]) -> None:
        self._terms, self._net, self._scout, self._bearoff = terms, net, scout, bearoff
        self._ends_early = terms.variant.ending is not STANDARD.ending
        self.positions = 0

    def ending(self, board: bytes) -> Ending | None:
        if board[OFF] != self._terms.variant.checkers and not self._ends_early:
            return None
        position = position_of(board)
        return Situation(position, terms=self._terms).ending(position)

    def chances(self, boards: Sequence[bytes]) -> list[Chances]:
        rows = b"".join([board + bytes(features(board[:SIDE_SIZE], board[SIDE_SIZE:])) for board in boards])
        outputs = self._net.answer(rows)
        return [self._read(board, outputs[6 * index : 6 * index + 6]) for index, board in enumerate(boards)]

    def likely_replies(self, board: bytes) -> list[list[bytes]]:
        by_roll = self._all_replies(turned(board))
        scores = self._scout.answer(b"".join([b"".join(boards) for boards in by_roll]))
        self.positions += len(scores) * (_RULE_BOOK_COST if self._terms.variant.pins else 1)
        shortlists, end = [], 0
        for boards in by_roll:
            start, end = end, end + len(boards)
            own = scores[start:end]
            floor = max(own) - _MARGIN
            liked = sorted([(-score, index) for index, score in enumerate(own) if score >= floor])
            shortlists.append([boards[index] for _, index in liked[:_SHORTLIST]])
        return shortlists

    def _all_replies(self, board: bytes) -> list[list[bytes]]:
        """A variant's ban on steps is left out: it seldom changes the best reply, and the rule book is slow."""
        variant = self._terms.variant
        if not variant.pins:
            return replies(board)
        position = position_of(board)
        return [[board_of(play.result) for play in legal_plays(position, roll, variant)] or [board] for roll in ROLLS]

    def _read(self, board: bytes, outputs: Sequence[float]) -> Chances:
        """A softmax over the outcomes that can still happen."""
        if ending := self.ending(board):
            return chances_of(ending)
        top = max(outputs)
        single, mars, koks, lost, lost_mars, lost_koks = [exp(output - top) + 1e-12 for output in outputs]
        if board[SIDE_SIZE + OFF] or self._terms.mars_value == 1:
            mars = koks = 0.0
        if board[OFF] or self._terms.mars_value == 1:
            lost_mars = lost_koks = 0.0
        mine, theirs = board[:SIDE_SIZE], board[SIDE_SIZE:]
        me, them = survey(mine), survey(theirs)
        is_race = me.rear + them.rear < BAR and not self._terms.giveaway
        if is_race and _is_sure_lead(mine, me.pips, them.pips):
            lost = lost_mars = lost_koks = 0.0
        elif is_race and _is_sure_lead(theirs, them.pips, me.pips):
            single = mars = koks = 0.0
        total = single + mars + koks + lost + lost_mars + lost_koks
        mars, lost_mars = (mars + koks) / total, (lost_mars + lost_koks) / total
        if is_race and me.rear <= HOME and them.rear <= HOME:
            win = self._bearoff().win_after_moving(mine, theirs)
            return Chances(win, min(mars, win), 0.0, min(lost_mars, 1 - win), 0.0)
        return Chances(single / total + mars, mars, koks / total, lost_mars, lost_koks / total)
