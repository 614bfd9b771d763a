"""What the table says in the café games and in an open session."""

import pytest

from game.rules import MONEY, Terms
from game.rules.terms import GAMES
from game.table import Resign
from game.ui.session import words
from game.ui.session.view import view
from tests.ui.session.tables import move, session_of, staged, watch


def shown(session):
    watch(session)
    return view(session, session.settings)


def won(terms):
    session = session_of(staged({1: 1}, {12: 15}, (2, 1), terms=terms))
    move(session, 1, 0)
    session.done()
    return session


@pytest.mark.parametrize(
    ("setting", "language", "call"),
    [("auto", "en", ""), ("auto", "tr", "Penc-ü se! "), ("on", "en", "Penc-ü se! "), ("off", "tr", "")],
)
def test_the_dice_are_called_by_their_cafe_names_in_turkish_or_when_asked(setting, language, call, monkeypatch):
    monkeypatch.setattr(words, "language", lambda: language)
    assert shown(session_of(staged(roll=(3, 5)), dice_names=setting, guide=False)).status == f"{call}Your move."


def test_tavli_says_which_game_is_played_and_which_is_next():
    session = won(GAMES["tavli"])
    assert shown(session).label == "Portes · to 5"
    assert shown(session).result[1].endswith("The next game is Plakoto.")
    session.next_game()
    session.advance()
    assert view(session, session.settings).status == "Game 2: Plakoto. You won, so you start."


@pytest.mark.parametrize(
    ("terms", "line"),
    [
        (Terms(7), "A gammon (mars), with"),
        (Terms(7, cube=True, koks=True), "A gammon, with"),
        (Terms(MONEY, cube=True, jacoby=True), "The cube was never turned"),
    ],
)
def test_a_gammon_is_named_for_the_game_that_is_played(terms, line):
    assert shown(won(terms)).result[1].startswith(line)


def test_whoever_leads_wins_a_session_even_if_they_end_it():
    session = won(Terms(MONEY))
    session.driver.send(Resign(0, whole_match=True))
    assert shown(session).result == ("You win the session", "You ended the session. The score is 2\xa0:\xa00.")


def test_a_beginner_is_told_what_to_tap_while_the_marks_are_on_the_board():
    session = session_of(staged(roll=(3, 1)))
    assert shown(session).status == "Your move: tap a ringed checker."
    session.tap(8)
    assert shown(session).status == "Your move: now tap a dot."
    assert shown(session_of(staged(roll=(3, 1)), hints=False)).status == "Your move."
