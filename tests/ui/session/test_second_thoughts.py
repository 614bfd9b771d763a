"""Taking back, hints, giving up, and whom to play next."""

import pytest

from game.formats.saved.fairness import check_seeds
from game.formats.saved.storage import Storage
from game.rules import MONEY, OFF, Roll, Step, Terms
from game.table import Double, Move
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.questions import giving_up, hint_words
from game.ui.session.view import view
from game.ui.shell.characters import suggestions
from tests.ui.session.tables import MemoryShelf, answer_for_computer, move, session_of, staged, watch


def opened(driver, **settings):
    matches = OpenMatches(Storage(MemoryShelf()))
    matches.change(**settings)
    matches.start(driver)
    watch(matches.session)
    return matches


def play(session, *moves):
    for start, end in moves:
        move(session, start, end)
    session.done()
    watch(session)
    while session.driver.computer_turn:
        answer_for_computer(session.driver)
        watch(session)


def test_a_move_is_taken_back_with_the_reply_to_it_and_the_same_dice_follow():
    matches = opened(staged(roll=(3, 1), then=[(6, 4), (2, 1)]))
    first, before = matches.session.driver, matches.session.match
    assert not first.can_take_back
    play(matches.session, (24, 21), (24, 23))
    matches.take_back()
    matches.keep()
    saved = OpenMatches(matches.storage).session.driver
    assert (saved.match, saved.id, saved.assisted) == (before, first.id, True)
    play(matches.session, (8, 5), (6, 5))
    assert matches.session.match.state.roll == Roll(2, 1)
    assert check_seeds(matches.session.driver.record).sealed


def test_a_forced_move_that_is_taken_back_is_not_made_again_by_itself():
    matches = opened(staged({1: 6}, {6: 9}, (2, 1), then=[(2, 1), (2, 1)]), forced_moves=True)
    matches.take_back()
    watch(matches.session)
    assert (matches.session.phase, matches.session.match.state.position.mine[1]) == ("move", 6)


def test_a_mistyped_opening_die_is_taken_back():
    matches = opened(LocalDriver.new(Terms(), "club", by_hand=True))
    for die in (5, 2):
        matches.session.enter(die)
    assert [die.value for die in view(matches.session, matches.settings).scene.their_dice] == [2]
    matches.session.roll()
    matches.take_back()
    assert (matches.session.phase, len(matches.session.match.events)) == ("roll", 1)


def test_a_finished_game_stands_and_a_finished_match_can_be_put_away():
    matches = opened(staged({1: 1}, {6: 3}, (2, 1), terms=Terms(1)))
    matches.put_away()
    play(matches.session, (1, OFF))
    matches.keep()
    assert not matches.session.driver.can_take_back
    matches.put_away()
    assert matches.session is OpenMatches(matches.storage).session is None


@pytest.mark.parametrize(
    ("made", "numbers", "words"),
    [
        ([(8, 5)], True, "Play 8/5 6/5."),
        ([(24, 21)], True, "Undo, and play 8/5 6/5."),
        ([(8, 5)], False, "Follow the arrows."),
        ([(24, 21)], False, "Undo, and follow the arrows."),
        ([(6, 5), (8, 5)], False, "You have found the best play."),
    ],
)
def test_a_hint_allows_for_what_is_made_already_and_names_points_only_if_the_board_does(made, numbers, words):
    session = session_of(staged(roll=(3, 1)), numbers=numbers)
    for start, end in made:
        move(session, start, end)
    assert hint_words(session, Move(0, (Step(8, 5, 3), Step(6, 5, 1)))) == words


def test_giving_up_names_who_pays_at_a_shared_board_and_the_cheaper_pass():
    shared = session_of(staged(roll=(3, 1), terms=Terms(MONEY), level=None))
    assert f"costs {shared.driver.name(0)} 2 points" in giving_up(shared, ends_session=True).text
    driver = staged(terms=Terms(MONEY, cube=True), on_roll=1)
    driver.send(Double(1))
    assert giving_up(session_of(driver)).text.endswith("costs 2 points. Passing the double costs only 1 point.")


def test_an_open_session_has_its_own_way_out():
    session = session_of(staged(roll=(3, 1), terms=Terms(MONEY)))
    assert {"resign", "end-session"} <= view(session, session.settings).actions
    assert giving_up(session).choices == {"Resign the game": False}
    assert "costs 2 points" in giving_up(session, ends_session=True).text
    session.resign(whole_match=False)
    watch(session)
    assert view(session, session.settings).actions & {"resign", "end-session"} == {"end-session"}


@pytest.mark.parametrize(
    ("level", "results", "levels"),
    [
        ("casual", "LW", ["club"]),
        ("master", "W", []),
        ("club", "WLL", []),
        ("club", "WLLL", ["casual", ""]),
        ("beginner", "LLL", [""]),
    ],
)
def test_a_win_suggests_the_next_opponent_and_a_run_of_losses_a_gentler_one_or_a_lesson(level, results, levels):
    assert [each.level for each in suggestions(level, results, has_won=results.endswith("W"))] == levels


@pytest.mark.parametrize(("tutor", "label"), [(False, "to 3"), (True, "to 3, unrated")])
def test_the_label_and_the_questions_agree_on_whether_a_match_is_rated(tutor, label):
    session = session_of(staged(roll=(3, 1)), tutor=tutor)
    assert (session.is_rated, view(session, session.settings).label) == (not tutor, label)
