from game.rules import Terms
from game.table import Double
from game.ui.session.move_list import listed_moves, step
from game.ui.session.view import view
from tests.ui.session.tables import answer_for_computer, move, session_of, staged, watch


def after_a_move_each():
    session = session_of(staged(roll=(3, 1), then=[(6, 5), (2, 1)]))
    move(session, 8, 5)
    move(session, 6, 5)
    session.done()
    watch(session)
    answer_for_computer(session.driver)
    return session


def test_a_move_is_listed_only_once_it_has_been_shown():
    session = after_a_move_each()
    assert [each[1:] for each in listed_moves(session)] == [("mine", "31", "8/5 6/5")]
    watch(session)
    assert [each[1:3] for each in listed_moves(session)] == [("mine", "31"), ("theirs", "65")]


def test_stepping_back_stops_at_the_first_move_and_forward_ends_in_the_game():
    session = after_a_move_each()
    watch(session)
    now = view(session, session.settings)
    for _ in range(3):
        step(session, -1)
    then = view(session, session.settings)
    assert (then.status, then.phase, then.scene.position.their_pips) == ("1/2 · You 31: 8/5 6/5", "wait", 167)
    step(session, 1)
    step(session, 1)
    assert view(session, session.settings) == now


def test_the_game_waits_for_a_player_who_looks_back_and_a_tap_returns():
    session = after_a_move_each()
    step(session, -1)
    assert watch(session) == []
    session.tap(13)
    assert watch(session) and session.phase == "move"


def test_the_cube_is_listed():
    session = session_of(staged(terms=Terms(5, cube=True)))
    session.driver.send(Double(0))
    answer_for_computer(session.driver)
    watch(session)
    assert [each.text for each in listed_moves(session)] == ["Doubles", "Takes"]


def test_the_table_says_that_the_tutor_unrates_this_match_or_the_next():
    session = session_of(staged(roll=(3, 1)), tutor=True)
    assert view(session, session.settings).label == "to 3, unrated"
    assert view(None, session.settings).note == "The tutor is on, so the next match will not be rated."
