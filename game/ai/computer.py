"""The computer player and analyst. It is shown a situation and nothing else, so it cannot know a future roll."""

from collections.abc import Callable
from functools import cache

from game.ai.answers import CubeAction, CubeEquities, RankedPlay
from game.ai.bearoff import Bearoff
from game.ai.boards import board_of
from game.ai.evaluator import FULL_BREADTH, Evaluator, NetEvaluator
from game.ai.levels import FULL_BUDGET, LEVELS
from game.ai.net import Kernel, KernelNet, Net, PlainNet
from game.ai.ranking import rank
from game.ai.search import LOOKAHEAD_COST, Node, nodes_of, solved_if_short
from game.ai.stakes import stakes_of
from game.ai.style import pick_cube_action, pick_play
from game.ai.weights import Weights
from game.rules import MONEY, OFF, ROLLS, STANDARD, GameError, Position, Situation, Terms

_BEAROFF = "bearoff.table"
_CLEAR_CUBE = 0.15  # After one roll of lookahead, a cube decision this clear needs no second.


def files_for(terms: Terms) -> tuple[str, ...]:
    """The files of game/ai/data that a computer reads to play by these terms."""
    games = [terms._replace(variant=variant) for variant in terms.variants]
    nets = [game.net for game in games] + [STANDARD.net for game in games if game.variant.one_way]  # For its races.
    return *(f"{net}.{part}" for net in dict.fromkeys(nets) for part in ("net", "scout")), _BEAROFF


class Computer:
    """A budget is how many positions a decision may look at; the same budget always gives the same answer."""

    def __init__(self, read: Callable[[str], bytes], kernel: Kernel | None) -> None:
        """`read` gives a data file by name. Without a kernel the nets run in plain Python, and nothing is searched."""
        self._read, self._kernel = read, kernel
        self._net = cache(self._load_net)
        self._bearoff = cache(lambda: Bearoff(read(_BEAROFF)))
        self._evaluators: dict[Terms, Evaluator] = {}

    @property
    def positions(self) -> int:
        """How many positions its searches have looked at so far."""
        return sum(evaluator.positions for evaluator in self._evaluators.values())

    def choose_play(self, situation: Situation, level: str, budget: int = FULL_BUDGET) -> RankedPlay:
        ranked = self.rank_plays(situation, budget if LEVELS[level].searches else 0)
        return pick_play(ranked, situation, LEVELS[level], self._bearoff)

    def rank_plays(
        self, situation: Situation, budget: int = FULL_BUDGET, also: Position | None = None, at_least: int = 1
    ) -> list[RankedPlay]:
        """Every play, the best first. The one that leads to `also`, and the `at_least` best, are searched anyhow."""
        return rank(situation, self.evaluator(situation.terms), budget if self._kernel else 0, also, at_least)

    def choose_cube(self, situation: Situation, level: str, budget: int = FULL_BUDGET) -> CubeAction:
        """Whether the side on roll doubles, and whether a double is taken."""
        equities = self.judge_cube(situation, budget if LEVELS[level].searches else 0)
        return pick_cube_action(equities, situation, LEVELS[level])

    def judge_cube(self, situation: Situation, budget: int = FULL_BUDGET) -> CubeEquities:
        evaluator, stakes = self.evaluator(situation.terms), stakes_of(situation)
        [node] = solved_if_short([self.before_roll(situation)], evaluator, budget if self._kernel else 0)

        def equities() -> CubeEquities:
            no_double, take = (stakes.equity(node.worth_of_rolling(each)) for each in (stakes, stakes.taken))
            return CubeEquities(no_double, take, 1.0, node.chances.flipped())

        if not self._kernel or budget < LOOKAHEAD_COST:
            return equities()
        node.deepen(evaluator, stakes.flipped)
        found = equities()
        is_close = min(abs(found.doubled - found.no_double), abs(found.take - found.passed)) < _CLEAR_CUBE
        if is_close and node.cost_of_deepening(evaluator, FULL_BREADTH) <= budget:
            node.deepen(evaluator, stakes.flipped)
            return equities()
        return found

    def luck(self, situation: Situation) -> float:
        """How much more equity the best play of this roll has than that of an average roll."""
        if situation.roll is None:
            raise GameError("the dice are not rolled yet")
        stakes, node = stakes_of(situation), self.before_roll(situation)
        node.deepen(self.evaluator(situation.terms), stakes.flipped)
        if not node.replies:
            return 0.0
        rolled = node.replies[ROLLS.index((situation.roll.high, situation.roll.low))]
        return stakes.equity(rolled.worth(stakes)) - stakes.equity(node.worth_of_rolling(stakes))

    def before_roll(self, situation: Situation) -> Node:
        """The position as the other side left it."""
        evaluator = self.evaluator(situation.terms)
        [node] = nodes_of([board_of(situation.position.flipped())], evaluator)
        if situation.terms.draws and situation.position.theirs[OFF] == situation.terms.variant.checkers:
            # One last turn, in which every roll ends the game.
            bests = [rank(situation._replace(roll=roll), evaluator, 0)[0] for roll in ROLLS]
            node.replies = [Node(board_of(best.play.result), best.chances, is_over=True) for best in bests]
        return node

    def evaluator(self, terms: Terms) -> Evaluator:
        """Every decision and every analysis gets its judgements from here."""
        game = Terms(MONEY, terms.variant, koks=terms.koks, draws=terms.draws, giveaway=terms.giveaway)
        if game not in self._evaluators:
            self._evaluators[game] = NetEvaluator(game, self._net, self._bearoff)
        return self._evaluators[game]

    def _load_net(self, name: str) -> Net:
        weights = Weights.from_bytes(self._read(name))
        return KernelNet(weights, self._kernel) if self._kernel else PlainNet(weights)
