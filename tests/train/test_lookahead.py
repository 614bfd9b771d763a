"""On the last roll of a bear-off the answers are known, and no net or scout may blur them."""

import pytest
import torch

from game.ai.stakes import stakes_of
from game.formats.xgid import write_board, write_xgid
from game.rules import MONEY, Cube, Owner, Position, Roll, Situation, Terms, side
from tools.train import endings
from tools.train.boards import packed
from tools.train.device import DEVICE
from tools.train.evaluator import Evaluator
from tools.train.games import GAMES
from tools.train.judge import judged_rows
from tools.train.lookahead import look_ahead
from tools.train.nets import ANSWERS
from tools.train.scout import fresh_scout
from tools.train.stakes_table import Pricing, StakesTable, fresh_stakes_net
from tools.train.teach import untaught

pytestmark = pytest.mark.heavy

FOR_MONEY = Terms(MONEY, cube=True, koks=True)
# 19 of the 36 throws bear off both checkers, some of them only if played right. After any other, the game is lost.
LAST_ROLL = Position(side({5: 1, 2: 1}), side({1: 1}))
WINS = 19 / 36


def always(outcome):
    """A net that is sure of one outcome, whatever the board."""
    outputs = 99 * torch.eye(ANSWERS, device=DEVICE)[outcome]
    return lambda inputs: outputs.repeat(len(inputs), 1)


def lookahead(game, net, situation):
    stakes = stakes_of(situation)
    table = StakesTable(game.terms, also=[stakes])
    evaluator, pricing = Evaluator(game, net, fresh_scout()), Pricing(table, table.weights(fresh_stakes_net()))
    numbers = torch.tensor([[table.number(stakes)]], device=DEVICE)
    found = look_ahead(evaluator, pricing, packed([situation.position.flipped()]), numbers)
    return found.chances[0].tolist(), float(found.rolling)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("owner", [Owner.MOVER, Owner.OTHER])
def test_lookahead_is_exact_on_the_last_roll_whatever_the_scout(seed, owner):
    torch.manual_seed(seed)
    situation = Situation(LAST_ROLL, None, FOR_MONEY, Cube(2, owner))
    chances, rolling = lookahead(GAMES["standard"], always(endings.LOSS), situation)
    assert chances == pytest.approx([1 - WINS, 0, 0, WINS, 0, 0], abs=1e-6)
    assert rolling == pytest.approx(2 * WINS - 1, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "theirs", "points"),
    [
        ("standard", {19: 1, 6: 14}, 3),
        ("plakoto", {6: 15}, 2),
        ("long-nardy", {6: 15}, 2),
        ("fevga", {6: 14}, 1),
        ("sudden-death", {6: 15}, 1),
        ("giveaway", {6: 15}, -1),
    ],
)
def test_the_rules_and_not_the_net_judge_a_game_that_every_roll_ends(name, theirs, points):
    game = GAMES[name]
    situation = Situation(Position(side({1: 2}), side(theirs)), None, game.terms)
    assert lookahead(game, always(endings.KOKS_LOST), situation)[1] == pytest.approx(points, abs=1e-5)


def test_the_judge_is_exact_on_last_rolls_even_with_a_teacher_that_knows_nothing():
    two_ways = Situation(Position(side({6: 1, 2: 1}), side({1: 1})), Roll(2, 1), Terms(MONEY))
    owned = Situation(LAST_ROLL, None, FOR_MONEY, Cube(2, Owner.MOVER))
    two_away = Situation(LAST_ROLL, None, Terms(5, cube=True, koks=True), Cube(), 3, 3)
    rows = [{"xgid": write_xgid(each), "kept": True} for each in (two_ways, owned, two_away)]
    play, redouble, double = judged_rows(untaught(GAMES["standard"], 16, 1), rows, trials=36)

    assert play["kept"]
    assert play["loss"][write_board(Position(side({5: 1}), side({1: 1})))] == 0
    assert redouble["no_double"] == pytest.approx(2 * WINS - 1, abs=1e-4)
    assert double["take"] == pytest.approx(stakes_of(two_away).equity(2 * WINS - 1), abs=1e-4)
