"""Dice from a seed."""

from collections import Counter
from hashlib import sha256
from itertools import islice, product

from game.dice import SeededDice, faces, pick


def test_a_roll_follows_from_the_seed_as_the_manual_says():
    digest = sha256(b"abc:8" + bytes(4)).digest()
    assert list(SeededDice("abc").roll(7)) == [byte % 6 + 1 for byte in digest if byte < 252][:2]


def test_the_commitment_is_the_sha256_of_the_seed():
    assert SeededDice("abc").commitment == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_each_game_gets_a_new_seed():
    assert SeededDice.new() != SeededDice.new()


def test_all_36_rolls_come_about_equally_often():
    counts = Counter(SeededDice("fair").roll(number) for number in range(36_000))
    assert len(counts) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6  # Chi-squared, at p = 0.001.


def test_dice_go_on_past_one_digest():
    dice = list(islice(faces(b"key"), 120))
    assert set(dice) == {1, 2, 3, 4, 5, 6}
    assert dice[:10] not in [dice[start : start + 10] for start in range(1, 110)]


def test_picking_among_choices_that_do_not_divide_the_dice_has_no_bias():
    # The first 22 of 36 throws choose; any other is thrown again, here as the last choice.
    picks = Counter(pick(iter([*throw, 4, 4]), 22) for throw in product(range(1, 7), repeat=2))
    assert picks == dict.fromkeys(range(21), 1) | {21: 15}
