import zlib
from itertools import islice

import pytest

from game.ai.answers import Chances, CubeEquities
from game.ai.boards import board_of, position_of
from game.ai.computer import Computer
from game.ai.evaluator import Evaluator
from game.ai.files import Files
from game.ai.levels import FULL_BUDGET, LEVELS, ROLLED_OUT, Pace
from game.ai.style import pick_cube_action
from game.ai.weights import BOARD_SIZE
from game.cli.kernel import WasmtimeKernel, load_computer, read_data
from game.formats.notation import notation
from game.formats.xgid import read_xgid
from game.rules import MONEY, OFF, ROLLS, VARIANTS, Cube, How, Owner, Terms, legal_plays
from tests.ai.positions import MONEY_TERMS, START, random_game, situation, terms_of

MONEY_CUBE = Terms(MONEY, cube=True, koks=True)
SIGNATURES = {
    "beginner": 3292263994,
    "casual": 1607235041,
    "club": 1961786535,
    "expert": 1101318752,
    "master": 281263667,
}


@pytest.fixture(scope="module")
def computer():
    return load_computer()


def played(computer, now, level="master"):
    return notation(computer.choose_play(now, level).play.steps)


@pytest.mark.parametrize("level", LEVELS)
def test_the_signature_of_its_plays_has_not_changed(computer, level):
    """New weights or a new search change these. Keep such a change only if paired games show that it is better."""
    plays = " ".join(played(computer, now, level) for now in islice(random_game(7), 0, 80, 2))
    assert zlib.crc32(plays.encode()) == SIGNATURES[level]


@pytest.mark.parametrize(("roll", "play"), [((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), ((4, 2), "8/4 6/4")])
def test_it_makes_its_points_in_the_opening(computer, roll, play):
    assert played(computer, situation(START, START, roll), "expert") == play


def test_it_saves_a_mars_by_bearing_off_rather_than_tidying(computer):
    now = situation({8: 1, 6: 6, 5: 4, 4: 3, 1: 1}, {1: 2}, (2, 1))
    assert computer.choose_play(now, "master").play.result.mine[OFF] == 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("theirs", [{1: 1}, {13: 10, 12: 4}], ids=["lost", "won"])
def test_it_does_not_dawdle_in_a_decided_race(computer, level, theirs):
    now = situation({6: 3, 5: 3, 2: 2, 1: 2}, theirs, (2, 1), Terms(1))
    assert computer.choose_play(now, level).play.result.mine[OFF] == 7


def test_it_rolls_a_full_prime_forward_without_opening_it(computer):
    now = situation({13: 3, 8: 2, 7: 2, 6: 2, 5: 2, 4: 2, 3: 2}, {24: 1, 6: 3, 5: 3, 4: 3, 3: 3, 2: 2}, (5, 3))
    assert min(computer.choose_play(now, "master").play.result.mine[3:9]) >= 2


def test_it_holds_both_anchors_of_a_backgame(computer):
    now = situation({24: 2, 22: 2, 13: 3, 8: 2, 6: 2, 5: 2, 4: 2}, {7: 3, 6: 4, 5: 4, 4: 4}, (6, 5))
    result = computer.choose_play(now, "master").play.result
    assert result.mine[24] == result.mine[22] == 2


def test_the_score_changes_the_play(computer):
    def plays(mine, theirs):
        openings = [situation(START, START, roll, Terms(3), my_score=mine, their_score=theirs) for roll in ROLLS]
        return [computer.choose_play(now, "expert").chances for now in openings]

    needing_a_mars, fearing_one = plays(1, 2), plays(2, 1)
    assert sum(each.mars for each in needing_a_mars) > sum(each.mars for each in fearing_one)
    assert sum(each.lose_mars for each in needing_a_mars) > sum(each.lose_mars for each in fearing_one)


@pytest.mark.parametrize("level", ["beginner", "casual", "club"])
def test_a_weak_level_errs_the_same_way_every_time_and_never_absurdly(computer, level):
    losses = []
    for now in islice(random_game(8), 60):
        choice = computer.choose_play(now, level)
        assert computer.choose_play(now, level) == choice
        losses.append(computer.rank_plays(now, 0)[0].equity - choice.equity)
    assert 0.01 < max(losses) <= LEVELS[level].worst


@pytest.mark.parametrize("terms", [*map(terms_of, VARIANTS), Terms(giveaway=True), Terms(draws=True)], ids=str)
def test_it_ranks_every_legal_play_in_every_game(computer, terms):
    game = list(random_game(9, terms))
    for now in game[:: len(game) // 3 + 1] + game[-1:]:
        ranked = computer.rank_plays(now, 2000)
        legal = {play.result for play in legal_plays(now.position, now.roll, terms.variant)} or {now.position}
        assert sorted(each.play.result[:2] for each in ranked) == sorted(result[:2] for result in legal)
        assert [each.equity for each in ranked] == sorted((each.equity for each in ranked), reverse=True)
        assert all(0 <= each.chances.mars <= each.chances.win <= 1 + 1e-9 for each in ranked)


def test_in_sudden_death_it_hits(computer):
    now = situation({24: 2, 13: 5, 8: 3, 6: 5}, {24: 1, 18: 1, 13: 5, 8: 3, 6: 5}, (6, 2), terms_of("sudden-death"))
    assert all(computer.choose_play(now, level).equity == 1 for level in LEVELS)


def test_with_draws_the_last_turn_is_judged_exactly(computer):
    now = situation({6: 1}, {}, terms=Terms(draws=True))
    assert computer.judge_cube(now, 0).chances.win == pytest.approx(27 / 36 / 2)


@pytest.mark.parametrize(
    ("variant", "budget"), [("standard", 0), ("standard", 3000), ("standard", 25_000), ("fevga", 25_000)]
)
def test_a_search_keeps_near_its_budget(computer, variant, budget):
    for now in islice(random_game(10, terms_of(variant)), 0, 50, 5):
        before = computer.positions
        computer.choose_play(now, "master", budget)
        assert computer.positions - before <= 1.5 * budget


def test_a_named_play_is_searched_however_bad(computer):
    now = situation(START, START, (3, 1))
    worst = computer.rank_plays(now, 0)[-1].play
    assert next(each.depth for each in computer.rank_plays(now, also=worst.result) if each.play == worst) == 2


def test_without_a_kernel_master_plays_as_expert(computer):
    now = situation(START, START, (6, 5))
    assert Computer(read_data, None).choose_play(now, "master").play == computer.choose_play(now, "expert").play


def test_luck_averages_to_nothing_and_a_great_roll_is_lucky(computer):
    luck = {roll: computer.luck(situation(START, START, roll)) for roll in ROLLS}
    assert sum(roll.ways * value for roll, value in luck.items()) == pytest.approx(0, abs=1e-6)
    assert luck[6, 6] > 0.1 > 0 > luck[4, 1]


@pytest.mark.parametrize(
    ("mine", "theirs", "action"),
    [
        (START, START, (False, True)),
        ({5: 1, 2: 1}, {1: 1}, (True, True)),  # The last roll: 19 of 36 win.
        ({5: 1}, {1: 1}, (True, False)),  # 31 of 36.
        ({6: 2}, {1: 1}, (False, True)),
        ({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 4, 13: 4, 8: 3, 6: 4}, (False, False)),  # Too good.
    ],
)
@pytest.mark.parametrize("level", ["expert", "master"])
def test_cube_actions_for_money(computer, level, mine, theirs, action):
    assert computer.choose_cube(situation(mine, theirs, terms=MONEY_CUBE), level) == action


@pytest.mark.parametrize(
    ("xgid", "action"),
    [
        ("-CAACBA------------bbabbc-:0:0:1:00:3:5:0:7:10", (True, True)),  # A take by the published table.
        ("-BBB-----------------ccc--:0:0:1:00:0:0:0:5:10", (True, False)),  # Won races.
        ("-DDD-------------ccc-c----:0:0:1:00:0:0:0:0:10", (True, False)),
        ("b-BBBBB-A---cC---c-g----A-:0:0:1:00:0:0:3:0:10", (True, False)),  # Too good, but for the Jacoby rule.
        ("b-BBBBB-A---cC---c-g----A-:0:0:1:00:0:0:0:0:10", (False, False)),
    ],
)
def test_cube_actions_that_the_score_or_a_rule_decides(computer, xgid, action):
    now = read_xgid(f"XGID={xgid}").situation
    assert computer.choose_cube(now, "master") == computer.judge_cube(now).action == action


def test_a_beaver_is_right_when_the_taker_is_the_favourite(computer):
    assert computer.judge_cube(situation(START, START, terms=MONEY_CUBE._replace(beavers=True))).should_beaver
    assert not computer.judge_cube(
        situation({5: 1, 2: 1}, {1: 1}, terms=MONEY_CUBE._replace(beavers=True))
    ).should_beaver


def test_what_it_remembers_changes_no_answer(computer):
    now = situation(START, START, (4, 3))
    assert computer.rank_plays(now) == computer.rank_plays(now) == Computer(read_data, WasmtimeKernel()).rank_plays(now)


@pytest.mark.parametrize("variant", ["long-nardy", "fevga"])
def test_a_one_way_race_is_judged_as_in_the_standard_game(computer, variant):
    race = situation({11: 3, 8: 2, 6: 5, 4: 5}, {12: 2, 9: 3, 5: 5, 3: 5}, (5, 2), Terms(MONEY))
    assert computer.rank_plays(race._replace(terms=terms_of(variant))) == computer.rank_plays(race)


def test_the_trailer_doubles_at_once_after_the_crawford_game_but_not_in_it(computer):
    trailing = situation(START, START, terms=Terms(7, cube=True, koks=True), my_score=4, their_score=6)
    assert computer.choose_cube(trailing, "master") == (True, True)
    assert not computer.choose_cube(trailing._replace(crawford=True), "master").double


@pytest.mark.parametrize("level", LEVELS)
def test_it_never_doubles_a_dead_cube_or_one_that_is_not_its_own(computer, level):
    winning = situation({5: 1}, {1: 1}, terms=Terms(7, cube=True), cube=Cube(2, Owner.MOVER))
    assert computer.choose_cube(winning, level).double
    assert not computer.choose_cube(winning._replace(my_score=5), level).double
    assert not computer.choose_cube(winning._replace(cube=Cube(2, Owner.OTHER)), level).double


def test_the_budget_follows_the_devices_speed():
    pace = Pace()
    pace.record(pace.budget, 0.01)
    assert pace.budget == FULL_BUDGET
    pace.record(10_000, 2.0)
    assert pace.budget / 5_000 < 1.5


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_redoubles_a_lost_game_because_it_costs_little(computer, level):
    for straggler in range(8, 18):
        lost = situation({24: 2, straggler: 1, 3: 5, 2: 2, 1: 5}, {3: 2, 2: 3}, terms=Terms(3, cube=True, koks=True))
        assert not computer.choose_cube(lost._replace(cube=Cube(2, Owner.MOVER)), level).double


@pytest.mark.parametrize(("no_double", "take", "doubles"), [(0.51, 0.5, True), (1.02, 1.7, False), (1.0, 1.7, True)])
def test_after_the_crawford_game_the_trailer_doubles_at_once_unless_too_good(no_double, take, doubles):
    now = situation(START, START, None, Terms(7, cube=True))._replace(my_score=2, their_score=6)
    assert pick_cube_action(CubeEquities(no_double, take, 1.0, Chances(0.7)), now, LEVELS["master"]).double == doubles


@pytest.mark.parametrize(("name", "early"), [("plakoto", How.MOTHER), ("sudden-death", How.HIT)])
def test_a_search_sees_every_ending_of_the_rule_book(computer, name, early):
    evaluator, seen = computer.evaluator(terms_of(name)), set()
    for now in (now for seed in range(12) for now in list(random_game(seed, terms_of(name)))[-3:]):
        for play in legal_plays(now.position, now.roll, now.terms.variant):
            ending = now.ending(play.result)
            assert evaluator.ending(board_of(play.result)) == ending
            seen.add(ending and ending.how)
    assert {None, early} <= seen


@pytest.mark.parametrize("level", LEVELS)
def test_in_a_lost_race_with_the_cube_it_still_bears_off(computer, level):
    now = read_xgid("XGID=--ABABC----------------ac-:1:1:1:11:3:1:0:9:10").situation
    assert computer.choose_play(now, level).play.result.mine[OFF] > now.position.mine[OFF]


def test_in_a_bear_off_the_table_orders_the_plays_whatever_the_cube(computer):
    mine, theirs = {6: 2, 5: 2, 4: 2, 3: 1, 2: 1}, {6: 1, 5: 2, 4: 2, 3: 2, 2: 1}
    for roll in ROLLS:
        ranked = computer.rank_plays(situation(mine, theirs, roll, MONEY_CUBE), 0)
        wins = [each.chances.win for each in ranked]
        assert wins == sorted(wins, reverse=True)


def test_plays_that_all_let_the_other_side_cash_are_ranked_as_if_the_game_went_on(computer):
    now = situation({20: 2, 13: 4, 8: 3, 6: 4, 5: 2}, {8: 2, 6: 4, 5: 1, 4: 4, 3: 2, 2: 2}, (2, 1), MONEY_CUBE)
    now = now._replace(terms=MONEY_CUBE._replace(jacoby=True))
    ranked = computer.rank_plays(now, 0)
    assert {each.equity for each in ranked[-5:]} == {-1}
    tied = [each.play for each in ranked if each.equity == -1]
    going_on = [each.play for each in computer.rank_plays(now._replace(terms=MONEY_TERMS), 0) if each.play in tied]
    assert tied == going_on


class Blind:
    """A scout that prefers whichever play it is shown last."""

    def answer(self, rows):
        return range(len(rows) // BOARD_SIZE)


@pytest.mark.parametrize(
    ("variant", "mine", "theirs"),
    [("standard", {4: 1, 1: 1}, {3: 2}), ("sudden-death", START, {24: 1, 18: 1, 13: 5, 8: 3, 6: 5})],
)
def test_a_play_that_ends_the_game_is_found_whatever_the_scout_thinks(variant, mine, theirs):
    files = Files(read_data, WasmtimeKernel())
    load = files.net
    files.net = lambda name: Blind() if name.endswith(".scout") else load(name)
    now = situation(mine, theirs, terms=terms_of(variant))
    shortlists = Evaluator(now.terms, files).likely_replies(board_of(now.position.flipped()), 2)
    for roll, shortlist in zip(ROLLS, shortlists, strict=True):
        can_end = any(now.ending(play.result) for play in legal_plays(now.position, roll, now.terms.variant))
        assert any(now.ending(position_of(board)) for board in shortlist) == can_end


def test_the_deepest_analysis_rolls_out_the_close_plays_and_the_named_one(computer):
    now = situation(START, START, (3, 1))
    poor = computer.rank_plays(now, 0)[-1].play
    searched, rolled = islice(computer.deepest_plays(now, also=poor.result), 2)
    assert {each.play for each in rolled if each.depth == ROLLED_OUT} == {searched[0].play, poor}
    assert (len(rolled), rolled[0].play) == (len(searched), searched[0].play)
    assert 0 < abs(rolled[0].equity - searched[0].equity) < 0.02


def test_the_deepest_cube_analysis_agrees_with_a_solved_ending_and_refines_a_search(computer):
    assert len(list(computer.deepest_cube(situation({5: 1, 2: 1}, {1: 1}, terms=MONEY_CUBE)))) == 1
    searched, rolled = islice(computer.deepest_cube(situation(START, START, terms=MONEY_CUBE)), 2)
    assert searched != rolled
    assert rolled[:2] == pytest.approx(searched[:2], abs=0.03)
