"""The computer player and analyst. It is shown a situation and nothing else, so it cannot know a future roll."""

from collections.abc import Callable, Iterator

from game.ai.answers import CubeAction, CubeEquities, RankedPlay
from game.ai.boards import board_of
from game.ai.endgame import is_short
from game.ai.evaluator import FULL_BREADTH, Evaluator
from game.ai.files import Files
from game.ai.levels import FULL_BUDGET, LEVELS, ROLLED_OUT
from game.ai.net import Kernel
from game.ai.nodes import LookedAhead, Node
from game.ai.ranking import best_first, last_turn, left_behind, rank
from game.ai.rollout import THROWS, Rollout, RolloutTally, Trial
from game.ai.rollout_trials import play_trial
from game.ai.search import (
    EVERY_ROLL,
    LOOKAHEAD_COST,
    cost_of_lookahead,
    first_roll,
    look_ahead,
    second_roll,
    solved_if_short,
)
from game.ai.stakes import stakes_of
from game.ai.style import pick_cube_action, pick_play
from game.rules import MONEY, OFF, ROLLS, GameError, Position, Situation, Terms

_A_HAIR = 1e-6
_CLEAR_CUBE = 0.06  # After one roll of lookahead, a cube decision this clear needs no second.

# The deepest analysis is a short rollout of the close plays, or of the cube.
_TURNS = 6
_GAMES = 288  # For all the choices together: about two seconds in a browser.
_MARGIN, _MOST_PLAYS = 0.02, 4  # After a full search, a play further behind is hardly ever the best.


class Computer:
    """A budget is how many positions a decision may look at; the same budget always gives the same answer."""

    def __init__(self, read: Callable[[str], bytes], kernel: Kernel | None) -> None:
        """`read` gives a data file by name. Without a kernel the nets run in plain Python, and nothing is searched."""
        self._files, self._can_search = Files(read, kernel), kernel is not None
        self._evaluators: dict[Terms, Evaluator] = {}

    @property
    def positions(self) -> int:
        """How many positions its searches have looked at so far."""
        return sum(evaluator.positions for evaluator in self._evaluators.values())

    def choose_play(self, situation: Situation, level: str, budget: int = FULL_BUDGET) -> RankedPlay:
        ranked = self.rank_plays(situation, budget if LEVELS[level].searches else 0)
        return pick_play(ranked, situation, LEVELS[level], self._files.bearoff)

    def rank_plays(
        self, situation: Situation, budget: int = FULL_BUDGET, also: Position | None = None, at_least: int = 1
    ) -> list[RankedPlay]:
        """Every play, the best first. The one that leads to `also`, and the `at_least` best, are searched anyhow."""
        return rank(situation, self.evaluator(situation.terms), budget if self._can_search else 0, also, at_least)

    def choose_cube(self, situation: Situation, level: str, budget: int = FULL_BUDGET) -> CubeAction:
        """Whether the side on roll doubles, and whether a double is taken."""
        equities = self.judge_cube(situation, budget if LEVELS[level].searches else 0)
        return pick_cube_action(equities, situation, LEVELS[level])

    def judge_cube(self, situation: Situation, budget: int = FULL_BUDGET) -> CubeEquities:
        evaluator, stakes = self.evaluator(situation.terms), stakes_of(situation)
        budget = budget if self._can_search else 0
        [node] = solved_if_short([self.before_roll(situation)], evaluator, budget)

        # A take changes what both sides play for, so it has lines of its own. Most of their boards are shared.
        lines = {stakes: node, stakes.taken: node}

        def equities() -> CubeEquities:
            no_double, take = (stakes.equity(line.worth_of_rolling(cube)) for cube, line in lines.items())
            if situation.cube_matters and situation.their_score == situation.terms.length - 1:
                no_double = min(no_double, take - _A_HAIR)  # After the Crawford game, waiting can at best tie.
            return CubeEquities(no_double, take, 1.0, lines[stakes].chances.flipped(), situation.terms.beavers)

        if budget < LOOKAHEAD_COST or isinstance(node, LookedAhead):
            return equities()
        lines = {cube: first_roll([node], evaluator, cube)[0] for cube in lines}
        found = equities()
        is_close = min(abs(found.doubled - found.no_double), abs(found.take - found.passed)) < _CLEAR_CUBE
        if is_close and len(ROLLS) * cost_of_lookahead(lines[stakes], evaluator, FULL_BREADTH) <= budget:
            lines = {cube: second_roll(line, evaluator, cube, FULL_BREADTH, EVERY_ROLL) for cube, line in lines.items()}
        return equities()

    def deepest_plays(
        self, situation: Situation, also: Position | None = None, at_least: int = 1
    ) -> Iterator[list[RankedPlay]]:
        """As `rank_plays`, and then ever better rankings, the last after about two seconds."""
        yield (ranked := self.rank_plays(situation, FULL_BUDGET, also, at_least))
        close = [each for each in ranked[:_MOST_PLAYS] if each.equity > ranked[0].equity - _MARGIN]
        plays = tuple(dict.fromkeys(each.play for each in [*close, *(p for p in ranked if p.play.result == also)]))
        if len(plays) > 1 and self._gains_by_rolling_out(situation):
            for tally in self._rounds(Rollout(situation, plays)):
                estimates = zip(plays, tally.estimates, strict=True)
                rolled = [RankedPlay(play, found.equity, found.chances, ROLLED_OUT) for play, found in estimates]
                yield best_first([*rolled, *left_behind(ranked, rolled)], stakes_of(situation))

    def deepest_cube(self, situation: Situation) -> Iterator[CubeEquities]:
        """As `judge_cube`, and then ever better equities."""
        yield self.judge_cube(situation)
        if situation.may_double and self._gains_by_rolling_out(situation):
            yield from (tally.cube for tally in self._rounds(Rollout(situation)))

    def luck(self, situation: Situation) -> float:
        """How much more equity the best play of this roll has than that of an average roll."""
        if situation.roll is None:
            raise GameError("the dice are not rolled yet")
        stakes, ahead = stakes_of(situation), self.one_roll_ahead(situation)
        if not ahead:
            return 0.0
        rolled = ahead.replies[ROLLS.index((situation.roll.high, situation.roll.low))]
        return stakes.equity(rolled.worth(stakes)) - stakes.equity(ahead.worth_of_rolling(stakes))

    def one_roll_ahead(self, situation: Situation, breadth: int = FULL_BREADTH) -> LookedAhead | None:
        """With the best play of each roll, if the side on roll does not double. None once the game is over."""
        node = self.before_roll(situation)
        if isinstance(node, LookedAhead):
            return node
        if node.is_over:
            return None
        return look_ahead([node.board], self.evaluator(situation.terms), stakes_of(situation), breadth)[0]

    def rolls_to_bear_off(self, side: bytes) -> float:
        """On average, for a side that is all at home."""
        return self._files.bearoff().mean_rolls(side)

    def play_trial(self, rollout: Rollout, number: int) -> Trial:
        return play_trial(self.evaluator(rollout.situation.terms), rollout, number)

    def before_roll(self, situation: Situation) -> Node:
        """The position as the other side left it."""
        evaluator = self.evaluator(situation.terms)
        if situation.terms.draws and situation.position.theirs[OFF] == situation.terms.variant.checkers:
            return last_turn(situation, evaluator)
        return evaluator.nodes([board_of(situation.position.flipped())])[0]

    def _rounds(self, rollout: Rollout) -> Iterator[RolloutTally]:
        """A round has each first roll once, so it knows all that a search of two rolls does, and samples the rest."""
        rounds = _GAMES // rollout.choices // THROWS
        rollout = rollout._replace(turns=_TURNS, most=rounds * THROWS, is_even=True)
        tally = RolloutTally(rollout)
        while not tally.is_done:
            numbers = range(tally.trials, tally.trials + THROWS)
            tally.add({number: self.play_trial(rollout, number) for number in numbers})
            yield tally

    def _gains_by_rolling_out(self, situation: Situation) -> bool:
        """Not where a search solves the bear-off, nor for plays in a race, which differ by less than a rollout errs."""
        evaluator, board = self.evaluator(situation.terms), board_of(situation.position)
        is_known = evaluator.is_race(board) if situation.roll else is_short(board)
        return self._can_search and not is_known

    def evaluator(self, terms: Terms) -> Evaluator:
        """Every decision and every analysis gets its judgements from here."""
        game = Terms(MONEY, terms.variant, koks=terms.koks, draws=terms.draws, giveaway=terms.giveaway)
        if game not in self._evaluators:
            self._evaluators[game] = Evaluator(game, self._files)
        return self._evaluators[game]
