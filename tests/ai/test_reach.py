from itertools import permutations, product
from random import Random

import pytest

from game.ai.reach import ALL_POINTS, awkward_rolls, landings, steps_open

FACES = range(1, 7)


def mask(points):
    return sum(1 << point for point in set(points))


def scattered(seed):
    """Checkers, of which two share a point, and the points that are closed to them."""
    rng = Random(seed)
    points = rng.sample(range(1, 25), 14)
    held = rng.randint(1, 5)
    return [*points[:held], points[0]], points[held:]


@pytest.mark.parametrize("seed", range(40))
def test_landings_count_the_rolls_that_get_there_in_one_or_two_steps(seed):
    checkers, walls = scattered(seed)

    def reached(dice):
        first_steps = [(start - one, other) for start in checkers for one, other in permutations(dice)]
        return {point - more for point, other in first_steps if point not in walls for more in (0, other)}

    wanted = [sum(point in reached(dice) for dice in product(FACES, FACES)) for point in range(1, 25)]
    open_ones = [0 if point in walls else rolls for point, rolls in enumerate(wanted, start=1)]
    assert landings(mask(checkers), mask(walls), ~mask(walls)) == open_ones


@pytest.mark.parametrize("seed", range(40))
def test_awkward_rolls_are_those_with_no_whole_play_that_ends_safely(seed):
    checkers, walls = scattered(seed)
    free = set(range(1, 25)) - set(walls)
    safe = {point for point in free if point % 4}

    def is_easy(one, other):
        apart = any({first - one, second - other} <= safe for first, second in permutations(checkers, 2))
        return apart or any(start - one - other in safe and {start - one, start - other} & free for start in checkers)

    awkward = sum(not is_easy(*dice) for dice in permutations(FACES, 2))
    assert awkward_rolls(mask(checkers), mask(checkers[:1]), mask(free), mask(safe)) == awkward


def test_a_die_is_played_until_a_closed_point_or_the_end_stops_it():
    pair, closed = mask([13]), mask([12, 7])
    assert [count // 8 for count in steps_open(pair, pair, ALL_POINTS & ~closed)] == [0, 4, 2, 6, 4, 0]
