import pytest

from game.formats.gnu_id import write_gnu_id
from game.formats.xgid import write_xgid
from game.rules import VARIANTS, Cube, GameError, Owner, Position, Roll, Situation, Terms, side
from tests.ui.session.tables import START, position
from web.study.access import position_in_view
from web.study.positions import GAMES, game_of, read_pasted, write_fragment

ON_THE_BAR = Situation(
    position({25: 2, 13: 5, 6: 8}, {25: 1, 8: 14}),
    Roll(6, 2),
    Terms(7, cube=True, koks=True),
    Cube(2, Owner.OTHER),
    3,
    5,
)


@pytest.mark.parametrize("game", GAMES)
def test_a_link_carries_every_game(game):
    situation = position_in_view(None, GAMES[game])._replace(roll=Roll(4, 2), started=game == "draws")
    assert read_pasted(f"See https://example.org/bg/#{write_fragment(situation)} and tell me") == situation
    assert game_of(situation.terms) == game


def test_a_link_carries_what_an_id_cannot():
    without_koks = ON_THE_BAR._replace(terms=Terms(7, cube=True))
    pinned = Position(side({24: 14, 5: 1}), side({24: 13, 20: 2}), my_pinned=frozenset({5}))
    for situation in (without_koks, Situation(pinned, terms=Terms(variant=VARIANTS["plakoto"]))):
        assert read_pasted(write_fragment(situation)) == situation


def test_a_link_survives_a_messenger_that_escapes_it():
    assert read_pasted(write_fragment(ON_THE_BAR).replace(":", "%3A")) == ON_THE_BAR


@pytest.mark.parametrize("write", [write_xgid, write_gnu_id])
def test_either_id_can_be_pasted(write):
    assert read_pasted(f" {write(ON_THE_BAR)}\r\n") == ON_THE_BAR


def test_the_player_says_which_game_an_id_is_of():
    assert read_pasted(write_xgid(Situation(position(START, START))), "giveaway").terms == Terms(giveaway=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "neither an XGID nor"),
        ("position=", "neither an XGID nor"),
        (write_fragment(ON_THE_BAR)[:50], "10 fields"),
        (write_fragment(ON_THE_BAR) + "&variant=chess", "the variant must be"),
        (write_fragment(ON_THE_BAR) + ",draws", "standard game only"),
        (write_xgid(Situation(position({}, {6: 2}))), "already over"),
        (write_xgid(Situation(position({6: 2}, {}))), "already over"),
        ("position=" + "x" * 20_000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_gets_its_cause(text, cause):
    with pytest.raises(GameError, match=cause):
        read_pasted(text)
