import random

import pytest

from game.coach.dice import MEAN_PIPS, Tally
from game.coach.review import Subject
from game.formats.record import Record
from game.rules import Roll
from game.table import Rolled
from game.ui.study import dice_panel
from tests.coach.matches import played
from tests.ui.session.tables import staged

EVERY_THROW = Tally(tuple(Roll(first, second) for first in range(1, 7) for second in range(1, 7)))


def test_all_36_throws_are_just_what_chance_predicts():
    assert [(count.seen, count.expected) for count in EVERY_THROW.faces] == [(12, 12)] * 6
    assert (EVERY_THROW.doubles, EVERY_THROW.mean_pips, EVERY_THROW.ordinariness) == (6, pytest.approx(MEAN_PIPS), 1)


def test_fair_dice_look_unusual_and_leave_the_band_about_one_time_in_twenty():
    rng = random.Random(3)
    tallies = [Tally(tuple(rng.choices(EVERY_THROW.rolls, k=60))) for _ in range(1500)]
    sixes = [tally.faces[5] for tally in tallies]
    assert sum(tally.ordinariness < 0.05 for tally in tallies) / 1500 == pytest.approx(0.05, abs=0.015)
    assert sum(not each.usual[0] <= each.seen <= each.usual[1] for each in sixes) / 1500 == pytest.approx(
        0.05, abs=0.02
    )


def test_loaded_dice_stand_out_and_a_few_rolls_are_not_judged():
    assert Tally(EVERY_THROW.rolls + (Roll(6, 6),) * 12).ordinariness < 0.001
    assert Tally((Roll(6, 6),) * 5).ordinariness is None


def test_each_side_has_its_own_rolls():
    match = played().match
    rolled = [event for event in match.events if isinstance(event, Rolled)]
    assert Tally.of(match, rolled[0].seat).rolls == tuple(event.roll for event in rolled[::2])


def test_the_seeds_are_checked_and_a_changed_one_is_shown_loudly():
    record = played().record
    assert "Checked: all" in dice_panel.seeds(record)
    forged = dice_panel.seeds(record._replace(seals=played(seed=2).seals))
    assert 'class="error"' in forged
    assert "Checked" not in forged


def test_the_seed_of_a_running_game_stays_secret():
    driver = staged(roll=(3, 1))
    shown = dice_panel.seeds(driver.record)
    assert driver.seals[0].commitment in shown
    assert driver.seals[0].seed not in shown
    assert "Checked" not in shown


def test_a_match_with_no_roll_and_no_seed_says_so():
    record = Record(staged().match)
    assert "Too few rolls" in dice_panel.rolls(Subject(record, ("White", "Black")))
    assert "no seed to check" in dice_panel.seeds(record)
