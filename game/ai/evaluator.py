"""Judges boards without looking ahead."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from math import exp, inf
from typing import Protocol

from game.ai.answers import Chances
from game.ai.bearoff import Bearoff
from game.ai.boards import position_of, turned
from game.ai.endgame import Endgame, is_short
from game.ai.features import features, survey
from game.ai.net import Net
from game.ai.one_way import one_way_features
from game.ai.plakoto import plakoto_features
from game.ai.replies import replies_for
from game.ai.weights import PINNED, SIDE_SIZE
from game.rules import HOME, OFF, STANDARD, Ending, How, Situation, Terms
from game.rules.endings import MOTHER, mother_pinned

FULL_BREADTH = 3  # The scout passes on at most so many replies to a roll.
SCOUT_MARGIN = 0.025  # For each beyond the first, how far behind its favourite they may be.
_REMEMBERED_BOARDS, _REMEMBERED_TURNS = 1 << 13, 1 << 8
_BLOCKING_PRICE = 1.75  # A budget stands for time, and a position of a blocking game takes longer.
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

    def likely_replies(self, board: bytes, breadth: int = FULL_BREADTH) -> list[list[bytes]]:
        """For each of ROLLS, the few boards among which the other side's best reply all but surely is."""

    def endgame(self, boards: Sequence[bytes], budget: int) -> Endgame | None:
        """What solves the boards that one roll leads to, if they can all be solved."""


class NetEvaluator:
    """Judges by the rules if the game is over, else by the bear-off table or a net."""

    def __init__(self, terms: Terms, net: Callable[[str], Net], bearoff: Callable[[], Bearoff]) -> None:
        """`net` gives a net by its file's name."""
        variant = terms.variant
        self._terms, self._bearoff, self._replies = terms, bearoff, replies_for(variant)
        self._net, self._scout = net(f"{terms.net}.net"), net(f"{terms.net}.scout")
        self._features = one_way_features if variant.one_way else plakoto_features if variant.pins else features
        # A race is the same whichever way the sides have come, so the main net plays it.
        self._races = NetEvaluator(terms._replace(variant=STANDARD), net, bearoff) if variant.one_way else self
        self._ends_early, self._ends_by_mothers = variant.ending is not STANDARD.ending, variant.ending is mother_pinned
        self._has_mars, self._in_contact = terms.mars_value > 1, variant.track.contact
        self._price = _BLOCKING_PRICE if variant.one_way or variant.pins else 1
        self._by_the_book = lru_cache(_REMEMBERED_BOARDS)(self._ending_by_the_book)
        self._known: dict[bytes, Chances] = {}
        self._shortlists = lru_cache(_REMEMBERED_TURNS)(self._scouted)
        self.positions = 0

    def ending(self, board: bytes) -> Ending | None:
        may_end_early = PINNED in board[MOTHER::SIDE_SIZE] if self._ends_by_mothers else self._ends_early
        return self._by_the_book(board) if may_end_early or board[OFF] == self._terms.variant.checkers else None

    def chances(self, boards: Sequence[bytes]) -> list[Chances]:
        known = self._known
        if len(known) > _REMEMBERED_BOARDS:
            known.clear()
        new = [board for board in dict.fromkeys(boards) if board not in known]
        if self._races is not self and (races := list(filter(self._is_race, new))):
            known.update(zip(races, self._races.chances(races), strict=True))
            new = [board for board in new if board not in known]
        rows = b"".join([board + bytes(self._features(board[:SIDE_SIZE], board[SIDE_SIZE:])) for board in new])
        odds = map(exp, self._net.answer(rows))
        known.update(zip(new, map(self._read, new, odds, odds, odds, odds, odds, odds), strict=True))
        return [known[board] for board in boards]

    def likely_replies(self, board: bytes, breadth: int = FULL_BREADTH) -> list[list[bytes]]:
        shortlists, positions = self._shortlists(board, breadth)
        self.positions += positions  # Even if remembered, so that a budget always buys the same search.
        return shortlists

    def endgame(self, boards: Sequence[bytes], budget: int) -> Endgame | None:
        is_plain_race = not (self._terms.draws or self._terms.giveaway) and all(map(is_short, boards))
        return Endgame(self._bearoff(), boards, budget) if is_plain_race else None

    def _ending_by_the_book(self, board: bytes) -> Ending | None:
        position = position_of(board)
        return Situation(position, terms=self._terms).ending(position)

    def _scouted(self, board: bytes, breadth: int) -> tuple[list[list[bytes]], int]:
        if self._races is not self and self._is_race(board):
            return self._races._scouted(board, breadth)
        by_roll = self._replies(turned(board))
        scores = list(self._scout.answer(b"".join(chain.from_iterable(by_roll))))
        shortlists, end = [], 0
        for boards in by_roll:
            start, end = end, end + len(boards)
            own = scores[start:end]
            liked: list[bytes] = []
            floor = (best := max(own)) - SCOUT_MARGIN * (breadth - 1)
            while best >= floor:
                liked.append(boards[index := own.index(best)])
                own[index] = -inf
                best = max(own) if len(liked) < breadth else -inf
            shortlists.append(liked)
        return shortlists, int(self._price * end)

    def _is_race(self, board: bytes) -> bool:
        return not self._in_contact(survey(board[:SIDE_SIZE]).rear, survey(board[SIDE_SIZE:]).rear)

    def _read(
        self, board: bytes, single: float, mars: float, koks: float, lost: float, lost_mars: float, lost_koks: float
    ) -> Chances:
        """Shares the odds of the six outcomes among those that can still happen."""
        if ending := self.ending(board):
            return chances_of(ending)
        if board[SIDE_SIZE + OFF] or not self._has_mars:
            mars = koks = 0.0
        if board[OFF] or not self._has_mars:
            lost_mars = lost_koks = 0.0
        mine, theirs = board[:SIDE_SIZE], board[SIDE_SIZE:]
        me, them = survey(mine), survey(theirs)
        is_race = not (self._in_contact(me.rear, them.rear) or self._terms.giveaway)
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
