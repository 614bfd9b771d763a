"""Three shares make a roll that none of them decides."""

import hashlib
import hmac
from collections import Counter

import pytest

from game.dice import next_roll
from game.dice.shares import BrokenCommitmentError, Cup, Draw, commitment, reveal

KEYS = [bytes([party]) * 32 for party in range(3)]


def first_cup(keys):
    return Cup(Draw(1), tuple(commitment(key, Draw(1)) for key in keys))


def throw(cup, keys):
    host, guest, relay = (reveal(key, cup.draw) for key in keys)
    dice, cup = cup.with_share(1, guest).with_share(0, host).throw(relay)
    return next_roll(dice), cup


def test_a_roll_is_what_the_documented_recipe_gives():
    shares = b"".join(hmac.digest(key, b"1.1.0", "sha256") for key in KEYS)
    expected = [byte % 6 + 1 for byte in hashlib.sha256(shares + bytes(4)).digest() if byte < 252]
    assert list(throw(first_cup(KEYS), KEYS)[0]) == expected[:2]


@pytest.mark.parametrize("honest", range(3))
def test_one_honest_party_makes_the_roll_even_whatever_the_other_two_keep_to(honest):
    rolls = Counter()
    for number in range(3600):
        keys = [number.to_bytes(32) if party == honest else KEYS[0] for party in range(3)]
        rolls[throw(first_cup(keys), keys)[0]] += 1
    chi_squared = sum((count - 100) ** 2 / 100 for count in rolls.values())
    assert len(rolls) == 36 and chi_squared < 67  # One fair run in a thousand is above this.


@pytest.mark.parametrize(("cheat", "name"), [(0, "seat 0"), (1, "seat 1"), (2, "the relay")])
@pytest.mark.parametrize("next_game", [False, True])
def test_nobody_can_change_their_share_after_committing_to_it(cheat, name, next_game):
    cup = throw(throw(first_cup(KEYS), KEYS)[1], KEYS)[1]
    cup = cup.for_next_game() if next_game else cup
    assert cup.draw == (Draw(1, 2, 0) if next_game else Draw(1, 1, 2))
    throw(cup, KEYS)
    with pytest.raises(BrokenCommitmentError, match=name):
        throw(cup, [b"another" if party == cheat else key for party, key in enumerate(KEYS)])


def test_a_share_of_an_opening_must_commit_to_the_next_opening_too():
    shown = reveal(KEYS[0], Draw(1))
    with pytest.raises(BrokenCommitmentError):
        first_cup(KEYS).with_share(0, shown._replace(next=shown.next[:1]))
