"""Judges boards without looking ahead."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import exp, inf

from game.ai.answers import Chances
from game.ai.boards import position_of, turned
from game.ai.endgame import Endgame, is_short
from game.ai.features import features, survey
from game.ai.files import Files
from game.ai.nodes import LEAST_ROLL, ByFormula, Ended, LastRoll, Learnt, LearntRace, Node
from game.ai.one_way import one_way_features
from game.ai.plakoto import plakoto_features
from game.ai.replies import replies_for
from game.ai.stakes_net import OUTCOMES, TRAITS
from game.ai.weights import PINNED, SIDE_SIZE
from game.rules import HOME, OFF, STANDARD, Ending, How, Situation, Terms
from game.rules.endings import MOTHER, mother_pinned

FULL_BREADTH = 3  # The scout passes on at most so many replies to a roll.
COACHS_BREADTH = 8  # It then all but never drops the best one.
_SCOUT_MARGINS = {2: 0.012, FULL_BREADTH: 0.05, COACHS_BREADTH: 1}  # How far behind its favourite the others may be.
_REMEMBERED_BOARDS, _REMEMBERED_TURNS = 1 << 13, 1 << 8
_BLOCKING_PRICE = 1.75  # A budget stands for time, and a position of a blocking game takes longer.
_BEST_ROLL, _MOST_WASTE = 24, 3  # In pips.
_MOST_STEPS = 4  # In a turn.
_LOWEST_SCORE = -1e9  # Below any that the scout gives.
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


class Evaluator:
    """All that a search, a review or a rollout knows of one game. A board is seen from the side that has just moved.

    It judges by the rules if the game is over, else by the bear-off table or a net.
    """

    def __init__(self, terms: Terms, files: Files) -> None:
        variant = terms.variant
        self._terms, self._bearoff, self._replies = terms, files.bearoff, replies_for(variant)
        self._net, self._scout = files.net(f"{terms.net}.net"), files.net(f"{terms.net}.scout")
        self._stakes_net = files.stakes_net(terms.net)
        self._features = one_way_features if variant.one_way else plakoto_features if variant.pins else features
        # A race is the same whichever way the sides have come, so the main net plays it.
        self._races = Evaluator(terms._replace(variant=STANDARD), files) if variant.one_way else self
        self._ends_early, self._ends_by_mothers = variant.ending is not STANDARD.ending, variant.ending is mother_pinned
        self._has_mars, self._in_contact = terms.mars_value > 1, variant.track.contact
        self._price = _BLOCKING_PRICE if variant.one_way or variant.pins else 1
        self._by_the_book = lru_cache(_REMEMBERED_BOARDS)(self._ending_by_the_book)
        self._known: dict[bytes, Node] = {}
        self._shortlists = lru_cache(_REMEMBERED_TURNS)(self._scouted)
        self.positions = 0  # How many it has looked at: the unit of a search's budget.

    def ending(self, board: bytes) -> Ending | None:
        may_end_early = PINNED in board[MOTHER::SIDE_SIZE] if self._ends_by_mothers else self._ends_early
        return self._by_the_book(board) if may_end_early or board[OFF] == self._terms.variant.checkers else None

    def is_race(self, board: bytes) -> bool:
        in_contact = self._in_contact(survey(board[:SIDE_SIZE]).rear, survey(board[SIDE_SIZE:]).rear)
        return not (in_contact or self._terms.giveaway)

    def nodes(self, boards: Sequence[bytes]) -> list[Node]:
        known = self._known
        if len(known) > _REMEMBERED_BOARDS:
            known.clear()
        new = [board for board in dict.fromkeys(boards) if board not in known]
        if self._races is not self and (races := list(filter(self.is_race, new))):
            for race in self._races.nodes(races):  # Its traits would not match those of this game's other boards.
                known[race.board] = race if race.is_over else ByFormula(race.board, race.chances)
            new = [board for board in new if board not in known]
        if new:
            rows = b"".join([board + bytes(self._features(board[:SIDE_SIZE], board[SIDE_SIZE:])) for board in new])
            outputs = self._net.answer(rows)
            size = len(outputs) // len(new)
            for index, board in enumerate(new):
                known[board] = self._node(board, outputs[index * size : (index + 1) * size])
        return [known[board] for board in boards]

    def likely_replies(self, board: bytes, breadth: int = FULL_BREADTH) -> list[list[bytes]]:
        """For each of ROLLS, the few boards among which the other side's best reply all but surely is."""
        shortlists, positions = self._shortlists(board, breadth)
        self.positions += positions  # Even if remembered, so that a budget always buys the same search.
        return shortlists

    def endgame(self, boards: Sequence[bytes], budget: int) -> Endgame | None:
        """What solves the boards that one roll leads to, if they can all be solved."""
        is_plain_race = not (self._terms.draws or self._terms.giveaway) and all(map(is_short, boards))
        return Endgame(self._bearoff(), boards, budget) if is_plain_race else None

    def _ending_by_the_book(self, board: bytes) -> Ending | None:
        position = position_of(board)
        return Situation(position, terms=self._terms).ending(position)

    def _scouted(self, board: bytes, breadth: int) -> tuple[list[list[bytes]], int]:
        if self._races is not self and self.is_race(board):
            return self._races._scouted(board, breadth)
        by_roll = self._replies(turned(board))
        may_end = self._ends_early or board[SIDE_SIZE + OFF] >= self._terms.variant.checkers - _MOST_STEPS
        scores = list(self._scout.answer(b"".join(chain.from_iterable(by_roll))))
        shortlists, end = [], 0
        for boards in by_roll:
            start, end = end, end + len(boards)
            own = scores[start:end]
            endings = self._take_endings(boards, own) if may_end else []
            shortlists.append(endings + _best_few(boards, own, breadth))
        return shortlists, int(self._price * end)

    def _take_endings(self, boards: list[bytes], scores: list[float]) -> list[bytes]:
        """One play for each way to end the game. The scout has no say in those, so they lose their scores."""
        found: dict[Ending, bytes] = {}
        for index, board in enumerate(boards):
            if ending := self.ending(board):
                found[ending], scores[index] = board, -inf
        return list(found.values())

    def _node(self, board: bytes, outputs: Sequence[float]) -> Node:
        if ending := self.ending(board):
            return Ended(board, chances_of(ending))
        odds = list(map(exp, outputs[:OUTCOMES]))  # A single win, a mars, a koks, and the same three lost.
        if board[SIDE_SIZE + OFF] or not self._has_mars:
            odds[1:3] = 0.0, 0.0
        if board[OFF] or not self._has_mars:
            odds[4:] = 0.0, 0.0
        kind: type[Learnt]
        if self.is_race(board):
            kind, chances = LearntRace, self._race_chances(board[:SIDE_SIZE], board[SIDE_SIZE:], odds)
            if survey(board[:SIDE_SIZE]).pips <= LEAST_ROLL and board[OFF] >= self._terms.variant.checkers - 2:
                return LastRoll(board, chances)
        else:
            kind, chances = Learnt, _chances_by(*odds)
        return (
            kind(board, chances, outputs[-TRAITS:], self._stakes_net) if self._stakes_net else ByFormula(board, chances)
        )

    def _race_chances(self, mine: bytes, theirs: bytes, odds: list[float]) -> Chances:
        """A sure lead and the bear-off table overrule the net."""
        me, them = survey(mine), survey(theirs)
        if _is_sure_lead(mine, me.pips, them.pips):
            odds[3:] = 0.0, 0.0, 0.0
        elif _is_sure_lead(theirs, them.pips, me.pips):
            odds[:3] = 0.0, 0.0, 0.0
        chances = _chances_by(*odds)
        if me.rear > HOME or them.rear > HOME:
            return chances
        win = self._bearoff().win_after_moving(mine, theirs)
        return Chances(win, min(chances.mars, win), 0.0, min(chances.lose_mars, 1 - win), 0.0)


def _chances_by(single: float, mars: float, koks: float, lost: float, lost_mars: float, lost_koks: float) -> Chances:
    """From the odds of the six outcomes."""
    total = single + mars + koks + lost + lost_mars + lost_koks
    mars, lost_mars = (mars + koks) / total, (lost_mars + lost_koks) / total
    return Chances(single / total + mars, mars, koks / total, lost_mars, lost_koks / total)


def _best_few(boards: list[bytes], scores: list[float], breadth: int) -> list[bytes]:
    """The best first. It spoils `scores`."""
    liked: list[bytes] = []
    floor = max((best := max(scores)) - _SCOUT_MARGINS[breadth], _LOWEST_SCORE)
    while best >= floor:
        liked.append(boards[index := scores.index(best)])
        scores[index] = -inf
        best = max(scores) if len(liked) < breadth else -inf
    return liked
