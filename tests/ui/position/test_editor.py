"""The editor, and what is said of its position."""

import random
from contextlib import suppress

import pytest

from game.ai.answers import Chances, CubeEquities
from game.cli.kernel import load_computer
from game.coach import Kind, Verdict
from game.coach.position import Analyse, Analysis
from game.coach.window import plain_window
from game.formats.ids import read_position
from game.formats.links.position import read_position_link
from game.rules import BAR, OFF, ROLLS, Cube, GameError, Owner, Situation, Terms
from game.table import Phase
from game.ui.position import fields
from game.ui.position.editor import Editor, Tool
from game.ui.position.panel import analysis_panel, cube_answer, headline
from game.ui.position.setup import GAMES, Setup, setup_in_view, would_unrate
from game.ui.session.local import LocalDriver
from tests.playing import START
from tests.ui.session.tables import session_of, staged

OPENING = Setup(Situation(START, terms=Terms(7, cube=True, koks=True)))


def tapped(editor, tool, *places):
    editor.tool = tool
    for place in places:
        editor.tap(place)
    return editor.setup.bottom.position


def analysed(xgid):
    return next(Analyse(Setup.of(read_position(xgid)).question).answers(load_computer(), 0))


def test_a_checker_of_either_side_moves_by_two_taps_or_a_drag_and_hits_as_in_play():
    editor = Editor(OPENING)
    assert tapped(editor, Tool.MOVE, 12, 5).theirs[20] == 1
    editor.lift(6)
    assert editor.scene().selected == 6
    editor.drop(5)
    position = editor.setup.bottom.position
    assert (position.mine[5], position.theirs[20], position.theirs[BAR]) == (1, 0, 1)
    editor.undo()
    editor.undo()
    assert (editor.setup, editor.can_undo) == (OPENING, False)


def test_taps_add_and_remove_and_a_refusal_says_why():
    editor = Editor(OPENING)
    with pytest.raises(GameError, match="are on the board"):
        tapped(editor, Tool.ADD_TOP, 2)
    assert tapped(editor, Tool.REMOVE, 1, 1, 1).theirs[OFF] == 2
    assert tapped(editor, Tool.ADD_TOP, BAR).theirs[BAR] == 1
    with pytest.raises(GameError, match="holds this point"):
        tapped(editor, Tool.ADD_TOP, 6)


def test_in_plakoto_a_checker_pins_and_lets_go():
    editor = Editor(OPENING.with_game("plakoto"))
    assert tapped(editor, Tool.MOVE, 1, 9, 24, 9).their_pinned == {16}
    assert tapped(editor, Tool.REMOVE, 9).their_pinned == set()


def test_the_turn_changes_hands_and_nothing_else_does():
    setup = OPENING.changed(my_score=3).with_cube(2).with_turn(1)
    assert (setup.situation.their_score, setup.situation.cube) == (3, Cube(2, Owner.OTHER))
    assert not setup.with_dice(None, doubled=True).doubled
    assert setup.with_turn(0).with_dice(None, doubled=True).question.kind == Kind.TAKE


def test_another_game_keeps_the_checkers_unless_they_are_at_the_start_or_do_not_fit():
    editor = Editor(OPENING)
    position = tapped(editor, Tool.MOVE, 13, 11)
    assert editor.setup.with_game("caucasian").bottom.position == position
    assert editor.setup.with_game("hypergammon").bottom.position.mine[22] == 1
    assert OPENING.with_game("fevga").bottom.position.theirs[24] == 15


def test_a_pasted_id_is_of_the_chosen_game_and_a_link_of_its_own():
    giveaway = OPENING.with_game("giveaway")
    assert giveaway.pasted("4HPwATDgc/ABMA").bottom.terms == Terms(0, giveaway=True)
    assert giveaway.pasted(f"https://example.org/#{OPENING.address}") == OPENING


@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_done_the_address_gives_the_same_position(game):
    chance, editor = random.Random(game), Editor(OPENING.with_game(game))
    changes = [
        lambda setup: setup.with_turn(chance.randrange(2)),
        lambda setup: setup.with_dice(chance.choice([None, chance.choice(ROLLS)]), doubled=chance.random() < 0.5),
        lambda setup: setup.with_cube(0 if game in ("draws", "giveaway") else chance.choice([0, 1, 2, 64])),
        lambda setup: setup.changed(length=chance.randrange(4), jacoby=True),
        lambda setup: setup.changed(my_score=chance.randrange(5), crawford=True),
    ]
    for _ in range(150):
        with suppress(GameError):
            tapped(editor, chance.choice(list(Tool)), chance.randrange(26), chance.randrange(26))
        editor.change(chance.choice(changes)(editor.setup))
        again = Setup.of(read_position_link(editor.setup.address))
        assert (again.address, again.bottom[:-1], again[1:]) == (
            editor.setup.address,
            editor.setup.bottom[:-1],
            editor.setup[1:],
        )


def test_the_plain_window_is_the_textbooks():
    assert plain_window(Situation(START, terms=Terms(0, cube=True))) == (0.5, 0.75, None)
    two_away = plain_window(Situation(START, terms=Terms(5, cube=True), my_score=3, their_score=3))
    assert two_away.take_point == pytest.approx(0.32, abs=0.01)


def test_before_the_roll_there_are_match_chances_a_window_and_21_rolls():
    analysis = analysed("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10")
    window, cube = analysis.window, analysis.verdict.cube
    assert analysis.match_chance(cube.no_double) == pytest.approx(0.505, abs=0.01)
    assert 0.6 < window.opens < window.closes < window.too_good < 1
    assert sum(roll.ways * best.equity for roll, best in analysis.rolls) / 36 == pytest.approx(cube.no_double, abs=0.02)
    assert str(analysis.rolls[0][0]) in ("66", "44", "33")


@pytest.mark.parametrize(
    ("xgid", "answer"),
    [
        ("-BBB-----------------ccc--:0:0:1:00:0:0:0:5:10", "Double, pass · Player"),
        ("-BBB-----------------ccc--:0:0:1:D:0:0:0:5:10", "Pass · Opponent"),
        ("-BBB-----------------ccc--:0:0:-1:D:0:0:2:0:10", "Beaver · Player"),
        ("-BBB-----------------ccc--:0:0:-1:D:0:0:0:0:10", "Take · Player"),
    ],
)
def test_a_pending_double_is_answered_for_the_side_that_is_doubled(xgid, answer):
    analysis = analysed(xgid)
    assert headline(analysis).startswith(answer)
    assert ("should beaver" in analysis_panel(analysis)) == answer.startswith("Beaver")


@pytest.mark.parametrize(
    ("name", "value"),
    [("turn", "1"), ("dice", "D"), ("dice", "52"), ("game", "fevga"), ("cube", "4"), ("cube", "0"), ("length", "0")],
)
def test_a_field_shows_what_was_chosen_in_it(name, value):
    setup = fields.with_field(OPENING, name, value)
    assert str(fields.values(setup)[name]) == value != str(fields.values(OPENING)[name])
    assert all(str(fields.values(setup)[each]) in options for each, options in fields.options(setup).items())


def test_only_the_rules_that_apply_are_offered():
    def offered(setup):
        return {name for name, is_offered in fields.offered(setup).items() if is_offered}

    assert offered(OPENING.changed(my_score=6)) == {"koks", "crawford"}
    assert offered(OPENING.changed(length=0).with_cube(2)) == {"koks", "jacoby", "beavers", "owner"}


def test_only_the_board_of_a_rated_match_would_unrate_it():
    session = session_of(staged(roll=(6, 5)))
    setup = setup_in_view(session, Terms())
    assert setup.situation.roll == (6, 5)
    assert would_unrate(session, setup.with_turn(1))
    assert not would_unrate(session, setup.cleared())
    session.driver.assisted = True
    assert not would_unrate(session, setup)


def test_playing_on_from_a_pending_double_asks_the_player_to_take_or_pass():
    setup = Setup.of(read_position("XGID=-BBB-A---------------ccb--:0:0:1:D:2:0:0:5:6"))
    driver = LocalDriver.from_position(setup.situation, "expert", doubled=setup.doubled)
    state = driver.match.state
    assert (state.phase, state.actor, state.score) == (Phase.DOUBLED, driver.seats[0], (0, 2))
    assert state.situation.position == setup.situation.position


@pytest.mark.parametrize("game", ["standard", "plakoto", "hypergammon"])
def test_whatever_the_cube_and_the_length_the_xgid_means_the_same_position(game):
    setup, chance = Setup(Situation(START)).with_game(game), random.Random(1)
    for _ in range(30):
        setup = fields.with_field(
            setup, *chance.choice([("cube", "0"), ("cube", "2"), ("length", "0"), ("length", "5")])
        )
        assert Setup.of(read_position(setup.xgid, setup.bottom.terms.variant)) == setup


def test_a_rule_that_no_id_holds_is_named_and_survives_pasting_the_positions_own_id():
    chosen = OPENING.changed(koks=False).with_cube(2)
    assert (chosen.has_rules_beyond_its_id, OPENING.has_rules_beyond_its_id) == (True, False)
    assert not chosen.pasted(chosen.xgid).bottom.terms.koks


@pytest.mark.parametrize(
    ("doubled", "no_double", "take", "headline", "sentence"),
    [
        (False, -0.3, -0.1, "Double, beaver", "This is a double and a beaver."),
        (False, -0.15, -0.1, "No double, beaver", "This is not a double."),
        (False, 0.1, 0.2, "Double, take", "This is a double and a take."),
        (True, -0.15, -0.1, "Beaver", "This is a take and a beaver."),
        (True, 0.1, 0.2, "Take", "This is a take."),
    ],
)
def test_with_beavers_the_headline_and_the_sentence_agree(doubled, no_double, take, headline, sentence):
    question = OPENING.changed(length=0, beavers=True).with_dice(None, doubled=doubled).question
    cube = CubeEquities(no_double, take, 1.0, Chances(0.5), may_beaver=True)
    assert cube_answer(question, cube) == headline
    assert sentence in analysis_panel(Analysis(Verdict(question, 0.0, False, cube.chances, cube=cube)))
