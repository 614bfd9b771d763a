"""The trainer's compiled rules and inputs are the player's."""

import pytest
import torch

from game.ai.boards import board_of
from game.ai.features import FEATURE_SCALE
from game.ai.weights import UNITS
from game.rules import ROLLS, How, Position, Situation, legal_plays, side
from tests.ai.positions import random_game, varied_positions
from tools.train import endings
from tools.train.boards import counts_of, packed
from tools.train.device import DEVICE, indexes
from tools.train.games import GAMES
from tools.train.inputs import net_inputs, scout_inputs
from tools.train.plays import plays_of
from tools.train.shortlist import ALWAYS_KEPT, shortlist
from tools.train.starts import start_positions

pytestmark = pytest.mark.heavy
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

# Fevga's first checker stands on the other side's empty head, and has not passed it.
ON_THEIR_HEAD = Position(side({24: 14, 12: 1}), side({23: 8, 22: 7}))


def positions_of(game):
    special = [ON_THEIR_HEAD] if game.name == "fevga" else []
    return [*varied_positions(game.terms.variant.id), *dict.fromkeys(start_positions(game.starts, 25)), *special]


@every_game
def test_the_plays_are_the_rule_books(game):
    positions = positions_of(game)
    rolls = indexes(len(ROLLS)).repeat_interleave(len(positions))
    plays, spans = plays_of(packed(position.flipped() for position in positions), rolls, game.rules)
    found = list(map(bytes, counts_of(plays).tolist()))
    turns = [(position, roll) for roll in ROLLS for position in positions]
    for (position, roll), (start, end) in zip(turns, spans.tolist(), strict=True):
        wanted = [play.result for play in legal_plays(position, roll, game.terms.variant)] or [position]
        assert set(found[start:end]) == set(map(board_of, wanted)), (position, roll)


@every_game
def test_the_inputs_are_the_players(game):
    positions = positions_of(game)
    boards = packed(positions)
    found = zip(net_inputs(boards, game.features).tolist(), scout_inputs(boards).tolist(), strict=True)
    for board, (for_net, for_scout) in zip(map(board_of, positions), found, strict=True):
        units = [unit for count in board for unit in UNITS[count]]
        assert for_scout == units
        assert for_net == units + [FEATURE_SCALE * each for each in game.features(board[:26], board[26:])]


def outcome_by_the_book(terms, result):
    ending = Situation(result, terms=terms).ending(result)
    if ending is None:
        return endings.GOING_ON
    if ending.how == How.DRAW:
        return endings.DRAW
    return (endings.WIN if ending.mover_won else endings.LOSS) + terms.value(ending.how) - 1


@every_game
def test_games_end_as_the_rule_book_says(game):
    lasts = [now for seed in range(12) for now in list(random_game(seed, game.terms))[-2:]]
    results = [play.result for now in lasts for play in legal_plays(now.position, now.roll, game.terms.variant)]
    wanted = [outcome_by_the_book(game.terms, result) for result in results]
    assert endings.outcomes_of(packed(results), game.ending).tolist() == wanted
    assert len(set(wanted)) > 1


def test_a_koks_and_each_ending_by_mothers_are_known():
    koks = Position(side({}), side({19: 1, 6: 14}))
    assert endings.outcomes_of(packed([koks]), endings.with_koks).tolist() == [endings.KOKS]
    pinning, pinned, mother = side({1: 1, 10: 14}), side({24: 1, 10: 14}), frozenset({24})
    won = Position(pinning, pinned, their_pinned=mother)
    drawn = Position(side({24: 1, 1: 1, 10: 13}), side({24: 1, 1: 1, 10: 13}), mother, mother)
    found = endings.outcomes_of(packed([won, won.flipped(), drawn]), endings.mother_pinned)
    assert found.tolist() == [endings.MARS, endings.MARS_LOST, endings.DRAW]


@every_game
def test_every_start_is_a_position_of_its_game_that_goes_on(game):
    for position in start_positions(game.starts, 300):
        assert Situation(position, terms=game.terms).checked().ending(position) is None


@pytest.mark.parametrize(
    ("scores", "kept"),
    [
        ([0.1, 0.5, 0.45, 0.42, 0.41], [1, 2, 3]),
        ([0.1, 0.5, 0.3], [1, 1, 1]),
        ([0.5, 0.5, 0.45], [0, 2, 0]),
        ([0.1, ALWAYS_KEPT, 0.5, 0.3], [1, 2, 1]),
    ],
)
def test_a_shortlist_has_the_best_distinct_scores_within_the_margin(scores, kept):
    spans = torch.tensor([[0, len(scores)]], device=DEVICE)
    assert shortlist(torch.tensor(scores, device=DEVICE), spans, 3, 0.1).tolist() == [kept]
