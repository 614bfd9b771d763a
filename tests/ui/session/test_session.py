"""A match as the player sees it: its phases, its pace, and what happens by itself."""

import random

import pytest

from game.formats.saved.bookmark import Bookmark
from game.rules import BAR, OFF, VARIANTS, Cube, Owner, Roll, Terms
from game.table import Double, Doubled, Move, Moved, OpeningThrown, Phase, Rolled
from game.ui.board.scene import Die
from game.ui.session.local import LocalDriver
from game.ui.session.session import Session
from game.ui.session.view import choices_line, view
from game.ui.session.words import Words
from game.ui.shell.settings import Settings
from tests.ui.session.tables import START, answer_for_computer, move, session_of, staged, watch

CUBE = Terms(5, cube=True, koks=True)
CLOSED_BOARD = dict.fromkeys(range(1, 7), 2) | {13: 3}


def shown(session):
    return view(session, session.settings)


def frames_shown(session):
    """The view at each pause, until somebody must act."""
    views = []
    session.advance()
    while session.hold:
        views.append((shown(session), session.hold))
        session.release()
        session.advance()
    return views


def after_my_play(**settings):
    session = session_of(staged(roll=(3, 1), then=[(6, 4), (2, 1)]), **settings)
    move(session, 8, 5)
    move(session, 6, 5)
    session.done()
    return session


def test_done_waits_for_every_playable_die():
    session = session_of(staged(roll=(3, 1)))
    move(session, 8, 5)
    session.done()
    assert (session.phase, shown(session).actions & {"undo", "done"}) == ("move", {"undo"})
    assert shown(session).scene.my_dice == (Die(3, used=True), Die(1))
    move(session, 6, 5)
    assert (session.phase, shown(session).actions & {"undo", "done"}) == ("done", {"undo", "done"})


def test_the_game_does_not_wait_for_an_unused_die_after_the_last_checker():
    session = session_of(staged({1: 1}, {6: 14}, (6, 5)))
    move(session, 1, OFF)
    session.done()
    watch(session)
    assert shown(session).result == ("You win the game", "A single win: 1 point. The score is 1\xa0:\xa00.")


def test_a_mars_pays_two_and_the_end_of_a_match_is_never_shown_as_a_mere_game():
    session = session_of(staged({1: 1}, {6: 15}, (6, 5), my_score=1))
    move(session, 1, OFF)
    session.done()
    session.advance()
    assert session.phase == "match-over"
    assert shown(session).result[1].endswith("2 points. The score is 3\xa0:\xa00.")
    assert "new-match" in shown(session).actions


def test_the_xgid_has_the_unconfirmed_steps():
    session = session_of(staged(roll=(3, 1)))
    move(session, 8, 5)
    assert shown(session).xgid == "XGID=-b---AE-B---eE---c-e----B-:0:0:1:31:0:0:0:3:0"


def test_hints_off_hides_the_dots_and_moving_works_as_before():
    session = session_of(staged(roll=(3, 1)), hints=False)
    session.tap(8)
    assert (shown(session).scene.selected, shown(session).scene.dots) == (8, ())
    session.tap(5)
    assert len(session.draft.steps) == 1


def test_the_computer_moves_one_step_at_a_time_and_its_play_and_dice_stay_in_view():
    session = after_my_play()
    answer_for_computer(session.driver)
    pips = [each.scene.position.their_pips for each, _ in frames_shown(session)]
    scene = shown(session).scene
    assert pips == [167, 161, 157]
    assert (session.phase, len(scene.marks), scene.their_dice) == ("move", 2, (Die(6), Die(4)))


def test_a_faster_speed_shortens_every_pause():
    def seconds(speed):
        session = after_my_play(speed=speed)
        answer_for_computer(session.driver)
        return sum(hold for _, hold in frames_shown(session))

    assert seconds("fast") < seconds("normal") < seconds("slow")


def test_the_opening_dice_are_shown_one_each_and_ties_too():
    drivers = (LocalDriver.new(Terms(), "casual") for _ in range(1000))
    driver = next(each for each in drivers if sum(isinstance(e, OpeningThrown) for e in each.match.events) == 2)
    tie, decider = driver.match.events[1:3]
    views = [each for each, _ in frames_shown(Session(driver, Settings(), Bookmark()))][1:3]
    assert [(each.scene.my_dice, each.scene.their_dice) for each in views] == [
        ((Die(event.roll.first),), (Die(event.roll.second),)) for event in (tie, decider)
    ]
    assert "tie" in views[0].status and "start" in views[1].status


def test_a_turn_with_no_move_says_so_shows_its_dice_and_passes_at_any_speed():
    session = Session(staged({BAR: 1, 13: 14}, CLOSED_BOARD, then=[(5, 2)]), Settings(speed="fast"))
    passing, seconds = frames_shown(session)[0]
    assert (passing.status, passing.scene.my_dice, passing.phase) == ("You have no move.", (Die(5), Die(2)), "wait")
    assert seconds >= 1 and session.driver.computer_turn


def test_without_auto_roll_the_dice_wait_for_roll_or_a_tap_on_the_board():
    for ask in (Session.roll, lambda session: session.tap(None), lambda session: session.tap(13)):
        session = session_of(staged(then=[(4, 2)]), auto_roll=False)
        assert (session.phase, shown(session).scene.my_dice) == ("roll", ())
        ask(session)
        assert [news.event for news in watch(session)] == [Rolled(0, Roll(4, 2))]


def test_pause_stops_the_computer_in_mid_move_and_takes_no_taps():
    session = after_my_play()
    answer_for_computer(session.driver)
    session.advance()
    session.release()
    session.advance()
    session.paused = True
    before = shown(session)
    session.release()
    session.tap(13)
    assert (session.advance(), shown(session), before.phase) == ([], before, "paused")


def test_a_tap_out_of_turn_says_so():
    session = after_my_play()
    watch(session)
    assert session.tap(13) == "It is not your turn."


def test_a_resignation_is_counted_once():
    session = session_of(staged(roll=(3, 1)))
    move(session, 8, 5)
    session.resign(whole_match=False)
    session.resign(whole_match=False)
    watch(session)
    assert (session.phase, session.match.state.score) == ("game-over", (0, 2))


def test_with_draws_the_last_turn_is_explained_and_a_draw_scores_nothing():
    session = session_of(staged({1: 1}, {1: 2}, (2, 1), terms=Terms(draws=True), started=True, on_roll=1))
    answer_for_computer(session.driver)
    watch(session)
    assert shown(session).status.startswith("One last turn")
    move(session, 1, OFF)
    move(session, 1, OFF)
    session.done()
    watch(session)
    assert (session.phase, shown(session).result[0], shown(session).me.score) == ("game-over", "A draw", 0)


def test_resigning_the_match_loses_it_at_the_present_score():
    session = session_of(staged(roll=(3, 1), my_score=2))
    session.resign(whole_match=True)
    watch(session)
    assert shown(session).result == ("Chip wins the match", "You resigned the match. The score is 2\xa0:\xa00.")


def test_a_new_length_or_level_says_that_it_waits_for_the_next_match():
    assert shown(session_of(staged(), level="beginner")).note == ""
    assert "next match" in shown(session_of(staged(), level="club")).note
    assert "Match to 7" in shown(session_of(staged(), terms=Terms(7))).note


def test_the_rules_in_play_are_named_unless_the_set_up_button_names_them():
    fevga = Terms(3, VARIANTS["fevga"])
    assert shown(session_of(staged({24: 15}, {24: 15}, terms=fevga), level="beginner", terms=fevga)).note == ""
    assert shown(session_of(staged({24: 15}, {24: 15}, terms=fevga), level="beginner")).note.endswith(
        "This one is Fevga to 3."
    )


@pytest.mark.parametrize(
    ("situation", "waits"),
    [
        ({}, True),
        ({"cube": Cube(2, Owner.MOVER)}, True),
        ({"cube": Cube(2, Owner.OTHER)}, False),
        ({"cube": Cube(2, Owner.MOVER), "my_score": 3}, False),
        ({"their_score": 4, "crawford": True}, False),
        ({"their_score": 4}, True),
    ],
)
def test_auto_roll_waits_only_where_a_double_is_allowed_and_can_matter(situation, waits):
    session = session_of(staged(terms=CUBE, **situation))
    assert (session.phase, "double" in shown(session).actions) == (("roll", True) if waits else ("move", False))


def test_the_crawford_game_is_labelled():
    assert shown(session_of(staged(terms=CUBE, their_score=4, crawford=True))).label == "Crawford"


def test_after_a_take_the_cube_is_the_takers_and_the_doubler_rolls():
    session = session_of(staged(terms=CUBE))
    session.double()
    answer_for_computer(session.driver)
    watch(session)
    assert (session.phase, shown(session).scene.cube) == ("move", (2, "theirs", False))


@pytest.mark.parametrize(("take", "phase", "score"), [(True, "wait", (0, 0)), (False, "game-over", (0, 1))])
def test_a_double_by_the_computer_waits_for_an_answer(take, phase, score):
    session = session_of(staged(terms=CUBE, on_roll=1))
    session.driver.send(Double(1))
    assert [news.event for news in watch(session)] == [Doubled(1)]
    assert shown(session).offer[0] == "Chip doubles to 2"
    assert session.tap(13) == "Take or pass first."
    session.answer(take=take)
    watch(session)
    assert (session.phase, session.match.state.score) == (phase, score)


def test_a_forced_play_is_made_and_shown_but_a_choice_is_left_to_the_player():
    forced = Session(staged({24: 1}, {2: 15}, (6, 5)), Settings(forced_moves=True))
    assert [each.scene.position.my_pips for each, _ in frames_shown(forced)][:3] == [24, 18, 13]
    assert session_of(staged(roll=(6, 5)), forced_moves=True).phase == "move"
    assert session_of(staged({24: 1}, {2: 15}, (6, 5))).phase == "move"


@pytest.mark.parametrize(
    ("mine", "theirs", "terms", "off"),
    [
        ({6: 5, 4: 5, 2: 5}, {6: 15}, Terms(), 2),
        ({6: 5, 4: 5, 2: 5}, {24: 1, 6: 14}, Terms(), 0),
        ({7: 1, 4: 9, 2: 5}, {6: 15}, Terms(), 0),
        ({6: 5, 4: 5, 2: 5}, {6: 15}, Terms(giveaway=True), 0),
    ],
)
def test_automatic_bear_off_starts_once_all_are_home_and_contact_is_over(mine, theirs, terms, off):
    session = session_of(staged(mine, theirs, (4, 2), terms=terms), auto_bear_off=True)
    assert shown(session).scene.position.mine[OFF] == off


def test_with_one_tap_moves_a_tap_on_the_dice_swaps_them():
    session = session_of(staged(roll=(5, 2)), one_tap=True)
    session.tap(None)
    assert shown(session).scene.my_dice == (Die(2), Die(5))
    session.tap(13)
    assert session.draft.steps[0].end == 11


def test_on_one_device_the_board_turns_to_whoever_must_act():
    session = session_of(staged({24: 2, 13: 13}, START, (3, 1), level=None, my_score=1))
    move(session, 13, 9)
    session.done()
    watch(session)
    turned = shown(session)
    assert (turned.status, turned.me[:3], turned.them.score) == ("Black to move.", ("Black", "", 0), 1)
    assert turned.scene.dark and turned.scene.position.mine[6] == 5


def test_real_dice_are_entered_for_both_sides_and_can_be_corrected_before_roll():
    session = session_of(LocalDriver.new(Terms(), "casual", by_hand=True))
    for die in (2, 2):
        session.enter(die)
    session.roll()
    watch(session)
    session.enter(6)
    session.roll()
    assert (session.phase, session.entered) == ("roll", (6,))
    session.undo()
    session.enter(3)
    session.enter(1)
    session.roll()
    watch(session)
    move(session, 13, 9)
    session.done()
    watch(session)
    for die in (6, 5):
        session.enter(die)
    session.roll()
    assert session.match.events[-1] == Rolled(1, Roll(6, 5)) and session.driver.assisted


def test_the_seed_is_committed_as_a_game_starts_and_shown_only_when_it_ends():
    session = session_of(LocalDriver.new(Terms(7), "casual"))
    (sealed,) = session.driver.record.seals
    session.resign(whole_match=False)
    assert sealed.seed is None and session.driver.record.seals[0].seed
    assert session.driver.record.seals[0].commitment == sealed.commitment


class SlowTable(LocalDriver):
    """Answers late or not at all, as a relay may."""

    def send(self, decision):
        self.pending = decision


def test_a_play_that_the_table_has_yet_to_answer_stays_in_view_and_comes_back_if_it_is_refused():
    driver = SlowTable(staged(roll=(3, 1)).match, "casual")
    session = session_of(driver)
    move(session, 13, 9)
    made = shown(session).xgid
    session.done()
    assert isinstance(driver.pending, Move) and (session.phase, shown(session).xgid) == ("wait", made)
    driver.pending = None
    assert (session.phase, shown(session).xgid) == ("done", made)


@pytest.mark.parametrize(
    "terms",
    [
        *(Terms(1, variant) for variant in VARIANTS.values()),
        Terms(3, cube=True, koks=True),
        Terms(1, draws=True),
        Terms(1, giveaway=True),
    ],
    ids=str,
)
def test_a_match_of_any_kind_is_played_to_its_end_and_all_of_it_is_told(terms):
    chance, told = random.Random(1), []
    session = Session(LocalDriver.new(terms, "casual"), Settings(), Bookmark())
    while shown(session).phase != "match-over":
        if session.driver.computer_turn:
            answer_for_computer(session.driver)
        elif session.phase == "move":
            session.tap(chance.choice(sorted(session.draft.movable)))
            session.tap(chance.choice(shown(session).scene.dots).point)
        else:
            for action in (session.done, session.double, session.roll, session.next_game):
                action()
        told += watch(session)
    assert tuple(news.event for news in told) == session.match.events
    assert session.frame.state.phase == Phase.MATCH_OVER and shown(session).result
    assert all(Words(session.driver).news(*news) for news in told if isinstance(news.event, Rolled | Moved))


def test_real_dice_are_named_among_the_choices():
    assert (
        choices_line(None, Settings(CUBE, by_hand=True)) == "Backgammon · Doubling cube · Backgammons count · Real dice"
    )


@pytest.mark.parametrize("winner", [0, 1])
def test_on_one_device_the_winners_score_comes_first(winner):
    session = session_of(staged({1: 1}, {6: 3}, (2, 1), level=None, on_roll=winner))
    move(session, 1, OFF)
    session.done()
    watch(session)
    assert (shown(session).me.name, shown(session).me.score) == (("White", "Black")[winner], 1)
    assert shown(session).result[1].endswith("1\xa0:\xa00.")


@pytest.mark.parametrize(("game", "starts"), [("long-nardy", True), ("fevga", True), ("plakoto", False)])
def test_bearing_off_starts_by_itself_where_nothing_can_be_caught(game, starts):
    driver = staged({6: 5, 5: 5}, {23: 3}, (6, 5), terms=Terms(variant=VARIANTS[game]))
    assert (session_of(driver, auto_bear_off=True).phase != "move") == starts
