"""Which options go together, and values as JSON."""

import json

import pytest

from game.rules import BAR, VARIANTS, ClockSpeed, Cube, GameError, Owner, Position, Roll, Situation, Terms
from game.rules.terms import LATER_OPTIONS
from tests.playing import OFFERED, START, layout


def test_all_options_are_off_by_default():
    assert Terms() == Terms(3, VARIANTS["standard"], cube=False, koks=False, draws=False, giveaway=False)


def test_the_cube_goes_with_every_variant():
    assert {terms.variant.id for terms in OFFERED if terms.cube} == set(VARIANTS)


def test_koks_goes_with_all_but_plakoto_hypergammon_sudden_death_and_the_one_way_games():
    with_koks = {terms.variant.id for terms in OFFERED if terms.koks}
    assert set(VARIANTS) - with_koks == {"plakoto", "hypergammon", "sudden-death", "long-nardy", "fevga"}


def test_draws_and_giveaway_are_for_the_standard_game_without_the_cube_and_not_together():
    offered = {terms for terms in OFFERED if terms.draws or terms.giveaway}
    assert offered == {Terms(draws=True), Terms(draws=True, koks=True), Terms(giveaway=True)}


def test_a_situation_survives_json():
    situation = Situation(START, Roll(1, 3), Terms(5, cube=True), Cube(2, Owner.OTHER), 4, 1, True, True)
    assert Situation.from_json(json.loads(json.dumps(situation.to_json()))) == situation


@pytest.mark.parametrize(
    "terms", [None, {"length": True}, {"length": 3, "variant": []}, {"length": 3, "cube": 1}, {"length": 100}]
)
def test_malformed_terms_are_refused(terms):
    with pytest.raises(GameError):
        Terms.from_json(terms)


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(layout({6: 1}, blots={6})), "both sides stand on it"),
        (Situation(START._replace(my_pinned=frozenset({6}))), "a pin needs"),
        (Situation(Position(START.mine, bytes(26))), "same number of checkers"),
        (Situation(START, terms=Terms(3, VARIANTS["hypergammon"])), "3 checkers"),
        (Situation(layout({BAR: 1}), terms=Terms(3, VARIANTS["plakoto"])), "no bar"),
        (Situation(START, my_score=3), "already over"),
        (Situation(START, crawford=True), "one point from winning"),
    ],
)
def test_an_impossible_situation_names_its_fault(situation, cause):
    with pytest.raises(GameError, match=cause):
        situation.checked()


def test_terms_that_the_first_release_knows_are_written_as_it_writes_them():
    written = '{"length": 5, "variant": "plakoto", "cube": true, "koks": false, "draws": false, "giveaway": false}'
    assert json.dumps(Terms(5, VARIANTS["plakoto"], True, False, False, False).to_json()) == written


@pytest.mark.parametrize("change", [*({option: True} for option in LATER_OPTIONS), {"clock": ClockSpeed.FAST}])
def test_a_later_term_is_written_only_when_it_is_set(change):
    terms = Terms(**change)
    assert terms.to_json() == Terms().to_json() | change
    assert Terms.from_json(json.loads(json.dumps(terms.to_json()))) == terms


@pytest.mark.parametrize("other", [{"koks": True}, {"draws": True}, {"variant": "snake"}])
def test_tavli_goes_only_with_its_own_games(other):
    with pytest.raises(GameError, match="tavli is"):
        Terms.from_json({"length": 5, "tavli": True} | other)
