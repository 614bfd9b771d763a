"""The two customs, tavli, open sessions and the clock's verdict."""

import json

import pytest

from game.formats.saved.fairness import UnfairDiceError, check_seeds
from game.rules import MONEY, VARIANTS, ClockSpeed, Cube, How, Owner, Roll, Terms
from game.rules.terms import GAMES
from game.table import (
    Deal,
    Double,
    GameEnded,
    LayOut,
    Match,
    OpeningThrown,
    Phase,
    RefusedError,
    Resign,
    Rolled,
    Throw,
)
from tests.playing import layout, play, random_record, set_up

AFRESH = Terms(7, cube=True, open_afresh=True)
SESSION = Terms(MONEY, cube=True, koks=True)


def dealt(match, *dice):
    return match.do(Deal(iter(dice)))


@pytest.mark.parametrize("terms", [AFRESH, GAMES["long-nardy"], GAMES["fevga"]])
def test_opening_afresh_the_throw_only_decides_who_rolls_and_that_may_be_a_double(terms):
    match = dealt(Match.new(terms), 2, 2, 1, 6, 4, 4)
    assert match.events[1:] == (OpeningThrown(Roll(2, 2)), OpeningThrown(Roll(1, 6)), Rolled(1, Roll(4, 4)))
    assert (match.state.phase, match.state.turn, match.state.starter) == (Phase.MOVE, 1, 1)


def test_the_starter_may_not_double_before_the_first_roll():
    match = Match.new(AFRESH).do(LayOut(iter(()))).do(Throw(Roll(6, 1)))
    with pytest.raises(RefusedError, match="may not double"):
        match.do(Double(0))
    assert play(match, "8/5 6/5", (3, 1)).state.may_double


def test_the_last_winner_starts_with_a_roll_of_both_dice():
    first = dealt(Match.new(Terms(7, winner_starts=True)), 6, 1)
    assert first.state.roll == (6, 1)
    for loser in (0, 1):
        assert dealt(first.do(Resign(loser)), 3, 3).events[-1] == Rolled(1 - loser, Roll(3, 3))


def test_after_a_draw_there_is_an_opening_throw():
    match = set_up(layout({1: 1}, {1: 1}), (2, 1), Terms(7, draws=True, winner_starts=True), started=True)
    drawn = play(play(match, "1/off"), "1/off", (2, 1))
    assert dealt(drawn, 1, 6).events[-1] == OpeningThrown(Roll(1, 6))


def test_in_tavli_the_games_take_turns_and_the_match_keeps_its_terms():
    match, played = Match.new(terms := GAMES["tavli"]._replace(length=25)), []
    for _ in range(4):
        match = dealt(match, 2, 1, 2, 1)
        played.append(match.state.situation.terms.variant.id)
        assert match.terms == terms and match.state.position == match.state.terms.variant.layout(1, None)
        match = match.do(Resign(0))
    assert played == ["standard", "plakoto", "fevga", "standard"]


def test_tavli_can_be_taken_up_from_a_position_in_any_of_its_games():
    fevga = GAMES["tavli"].after_games(2)
    match = dealt(set_up(VARIANTS["fevga"].layout(1, None), terms=fevga).do(Resign(0)), 2, 1)
    assert (match.terms, match.state.terms) == (fevga, GAMES["tavli"])


@pytest.mark.parametrize("game", ["tavla", "tavli", "long-nardy"])
def test_with_the_customs_a_match_ends_survives_json_and_its_dice_can_be_checked(game):
    record = random_record(GAMES[game], seed=2)
    match = record.match
    assert match.state.phase == Phase.MATCH_OVER
    assert Match.from_json(json.loads(json.dumps(match.to_json()))) == match
    assert check_seeds(record).rolls == sum(isinstance(event, OpeningThrown | Rolled) for event in match.events)

    at, (seat, roll, _) = next(each for each in enumerate(match.events) if isinstance(each[1], Rolled))
    forged = (*match.events[:at], Rolled(seat, Roll(roll.first % 6 + 1, roll.second)), *match.events[at + 1 :])
    with pytest.raises(UnfairDiceError, match="game 1, roll"):
        check_seeds(record._replace(match=match._replace(events=forged)))


@pytest.mark.parametrize(
    ("jacoby", "cube", "points"), [(False, Cube(), 3), (True, Cube(), 1), (True, Cube(2, Owner.OTHER), 6)]
)
def test_the_jacoby_rule_counts_a_koks_as_single_until_the_cube_is_turned(jacoby, cube, points):
    match = set_up(layout({1: 1}, {23: 15}), (2, 1), SESSION._replace(jacoby=jacoby), cube=cube)
    assert play(match, "1/off").events[-1] == GameEnded(0, points, How.KOKS)


@pytest.mark.parametrize(("lead", "winner"), [(4, 0), (3, 1), (0, 1)])
def test_leaving_a_session_gives_up_the_game_in_play_and_the_leader_wins(lead, winner):
    match = set_up(VARIANTS["standard"].layout(1, None), terms=SESSION, my_score=lead).do(Resign(0, whole_match=True))
    assert (match.state.score, match.state.winner) == ((lead, 3), winner)
    assert Match.from_json(match.to_json()) == match


@pytest.mark.parametrize("terms", [SESSION, Terms(25)])
def test_running_out_of_time_loses_whatever_the_score(terms):
    match = set_up(layout({6: 15}), terms=terms._replace(clock=ClockSpeed.FAST), my_score=9)
    match = match.do(Resign(0, whole_match=True, on_time=True))
    assert (match.state.winner, match.state.gave_up.on_time) == (1, True)
    assert Match.from_json(match.to_json()) == match
