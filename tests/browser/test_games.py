"""Games and what they lead to: the set-up, the cube, the café games, two on one device, real dice and the pace."""

import json

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, Terms
from game.rules.terms import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.friends import first_mover, follow
from tests.browser.playing import (
    SETTINGS_KEY,
    choose,
    control,
    finish_move,
    phase,
    play_until,
    press,
    resume,
    score,
    tap,
    xgid,
)
from tests.ui.session.tables import staged
from tools.browser import reach

CUBE = Terms(5, cube=True, koks=True)


@pytest.fixture(scope="module")
def page(shared_visit, relay):
    return shared_visit(relay.url)


@pytest.fixture
def playing(page):
    """A match is running, and the settings are as at first."""
    follow(page, "#")
    resume(page, staged(roll=(3, 1)))


def open_game(page, name):
    press(page, "Games", "link")
    page.locator(".games a").filter(has=page.get_by_text(name, exact=True)).click()
    expect(control(page, name, "heading")).to_be_focused()


def saved_terms(page):
    return Terms.from_json(json.loads(page.evaluate("key => localStorage.getItem(key)", SETTINGS_KEY))["terms"])


def test_the_gallery_leads_to_each_games_rules_and_looking_changes_nothing(page, playing):
    open_game(page, "Fevga")
    assert page.locator(".games a").count() == len(GAMES)
    assert page.locator("#one-game dt:visible").all_text_contents()[:3] == [
        "The way round",
        "The first checker",
        "Two bans",
    ]
    assert_accessible(page)
    page.go_back()
    expect(control(page, "Games", "heading")).to_be_visible()
    follow(page, "#games/chess")
    expect(page.locator("#toast")).to_have_text("There is no such game here.")
    assert saved_terms(page) == Terms()


def test_the_set_up_offers_only_what_goes_together_and_starts_that_game(page, playing):
    open_game(page, "Backgammon")
    page.click("#one-game-set-up")
    press(page, "Doubling cube", "switch")
    expect(control(page, "Backgammons count", "switch")).to_be_checked()
    expect(control(page, "Giveaway", "switch")).to_be_disabled()
    page.select_option("#set-game", "hypergammon")
    expect(control(page, "Backgammons count", "switch")).to_be_hidden()
    page.select_option("#set-length", label="Open session")
    press(page, "Jacoby rule", "switch")
    page.select_option("#set-level", "club")
    assert_accessible(page)
    press(page, "OK")
    expect(page.locator("#one-game-terms")).to_have_text(
        "Hypergammon for points · Doubling cube · Jacoby rule · Rusty (Club)"
    )
    assert page.url.endswith("#games/hypergammon")
    press(page, "Vs. computer")
    press(page, "Start a new match")
    reach(page, "move", "roll", "cube")
    assert sum(ord(letter) - 64 for letter in xgid(page)[0] if letter.isupper()) == 3
    assert xgid(page)[7:] == ["1", "0", "6"]


def test_the_set_up_changes_nothing_unless_it_is_saved(page, playing):
    page.click("#choose-terms")
    page.select_option("#set-game", "tavla")
    page.keyboard.press("Escape")
    page.click("#choose-terms")
    expect(page.locator("#set-game")).to_have_value("standard")
    page.select_option("#set-game", "tavla")
    press(page, "No hit and run", "switch")
    press(page, "OK")
    expect(page.locator("#chosen-terms")).to_have_text("Tavla · No hit and run")
    assert saved_terms(page) == GAMES["tavla"]._replace(variant=VARIANTS["caucasian"])


def test_a_game_of_long_nardy_is_played_out_against_the_computer(page, playing):
    resume(page, staged({24: 2, 2: 2}, {15: 1, 5: 3}, (6, 5), terms=GAMES["long-nardy"], level="expert"))
    tap(page, 24, 18, 24)
    expect(page.locator("#notice")).to_contain_text("The head rule")
    play_until(page, "game-over")
    assert sum(score(page)) == 1


def test_friends_go_through_all_three_games_of_tavli(page, playing, shared_visit, relay):
    open_game(page, "Tavli")
    press(page, "With a friend")
    guest = shared_visit(control(page, "Link", "textbox").input_value())
    choose(guest)
    press(guest, "Join")
    starts = {
        "Portes": "-b----E-C---eE---c-e----B-",
        "Plakoto": "-o----------------------O-",
        "Fevga": "------------o-----------O-",
    }
    first, second = first_mover(page, guest)
    for game, start in starts.items():
        reach(first, "move")
        expect(second.locator("#match-label")).to_have_text(f"{game} · to 5")
        assert xgid(first)[0] == start
        finish_move(first)
        press(first, "Done")
        reach(second, "move")
        assert first.text_content("#my-pips") == second.text_content("#their-pips")
        press(first, "Resign")
        press(first, "Resign the game")
        for each in (first, second):
            reach(each, "game-over")
        if game != "Fevga":
            press(first, "Next game")
            press(second, "Next game")
        first, second = second, first  # The winner starts.
    expect(page.locator("#result-text")).to_contain_text("The next game is Portes.")
    assert sorted(score(page)) == [2, 4]
    follow(page, "#")


def test_a_double_needs_a_second_yes_and_a_pass_ends_the_game(page):
    resume(page, staged({1: 2}, {6: 14}, terms=CUBE, level="expert", my_score=3))
    page.keyboard.press("Enter")
    control(page, "Double").dblclick()
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#confirm")).to_be_hidden()
    assert (phase(page), xgid(page)[1]) == ("roll", "0")
    press(page, "Double")
    press(page, "Yes, double")
    reach(page, "game-over")
    assert score(page) == [4, 0]
    press(page, "Next game")
    expect(page.locator("#match-label")).to_have_text("Crawford")
    expect(control(page, "Double")).to_be_hidden()


@pytest.mark.parametrize(("answer", "final"), [("Take", [0, 2]), ("Pass", [0, 1])])
def test_the_computers_double_is_answered_and_the_game_is_played_for_the_stake(page, answer, final):
    resume(page, staged({6: 1}, {1: 2}, terms=CUBE, level="expert", on_roll=1, then=[(6, 6)]))
    reach(page, "cube")
    for key in ("Enter", "Space"):
        page.keyboard.press(key)
    assert phase(page) == "cube"
    press(page, answer)
    press(page, f"Yes, {answer.lower()}")
    reach(page, "game-over")
    assert score(page) == final


def test_in_plakoto_a_lone_checker_is_pinned_and_the_game_is_played_out(page):
    plakoto = Terms(3, VARIANTS["plakoto"])
    resume(page, staged({8: 2, 2: 3}, {20: 1, 12: 4}, (3, 3), terms=plakoto))
    tap(page, 8, 5)
    assert xgid(page)[10] == "5"
    expect(page.locator('#board use[href="#padlock"]')).to_have_count(1)
    play_until(page, "game-over")
    assert max(score(page)) == 1


def test_two_people_take_turns_on_one_device(page, playing):
    open_game(page, "Backgammon")
    press(page, "Two players")
    press(page, "Start a new match")
    reach(page, "move")
    first = page.text_content("#my-name")
    finish_move(page)
    board = xgid(page)[0]
    press(page, "Done")
    reach(page, "move")
    assert {first, page.text_content("#my-name")} == {"White", "Black"} and xgid(page)[0] == board[::-1].swapcase()


def test_real_dice_are_entered_by_tap_or_key_for_both_sides(page, playing):
    page.click("#choose-terms")
    press(page, "Real dice", "switch")
    press(page, "OK")
    press(page, "Vs. computer")
    press(page, "Start a new match")
    press(page, "5")
    expect(control(page, "Roll")).to_be_disabled()
    assert_accessible(page)
    press(page, "2")
    press(page, "Roll")
    reach(page, "move")
    assert xgid(page)[4] == "52"
    tap(page, 13, 6)
    press(page, "Done")
    expect(page.locator("#status")).to_contain_text("Dice for Pasha")
    for key in ("1", "Backspace", "4", "4", "r"):
        page.keyboard.press(key)
    expect(page.locator("#status")).to_contain_text("Your dice")
    assert page.text_content("#their-pips") == "151"
    press(page, "Take back")
    expect(page.locator("#status")).to_contain_text("Dice for Pasha")
    assert page.text_content("#their-pips") == "167"


@pytest.mark.parametrize("by_key", [False, True])
def test_one_tap_moves_by_the_first_die_and_a_tap_on_the_dice_or_a_key_swaps_them(page, playing, by_key):
    press(page, "Settings", "link")
    press(page, "One-tap moves", "switch")
    press(page, "Back to the game", "link")
    die = page.locator("#board .die").last.bounding_box()
    page.keyboard.press("s") if by_key else page.mouse.click(die["x"] + die["width"] / 2, die["y"] + die["height"] / 2)
    expect(page.locator("#announcer p").last).to_have_text("Left to play: 1, 3.")
    tap(page, 6, 8)
    assert (phase(page), xgid(page)[0]) == ("done", "-b---BD-B---eE---c-e----B-")


@pytest.mark.parametrize(
    ("switch", "checkers"), [("Play forced moves", {1: 4}), ("Bear off automatically", {3: 2, 2: 1})]
)
def test_the_page_finishes_a_game_for_a_player_who_asks_it_to(page, switch, checkers):
    resume(page, staged(checkers, {13: 15}, (2, 1)), speed="slow")
    press(page, "Settings", "link")
    page.select_option("#speed", "fast")
    press(page, switch, "switch")
    press(page, "Back to the game", "link")
    reach(page, "game-over")
    assert score(page) == [2, 0]
