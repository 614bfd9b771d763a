"""All that lies behind More: the chooser, the cube, Plakoto, two on one device, real dice and the pace."""

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, Terms
from tests.browser.axe import assert_accessible
from tests.browser.playing import control, finish_move, phase, play_until, press, resume, score, tap, xgid
from tests.ui.session.tables import staged
from tools.browser import reach

CUBE = Terms(5, cube=True, koks=True)


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit()


@pytest.fixture
def more(page):
    """More is open over a running match, and the settings are as at first."""
    resume(page, staged(roll=(3, 1)))
    press(page, "More")
    return page.locator("#more-sheet")


def test_the_chooser_offers_only_what_goes_together_and_starts_that_game(page, more):
    page.click("#choose-game")
    assert page.locator("[name=variant]").evaluate_all("all => all.map(radio => radio.value)") == list(VARIANTS)
    press(page, "Doubling cube", "switch")
    expect(control(page, "Koks", "switch")).to_be_checked()
    expect(control(page, "Giveaway", "switch")).to_be_disabled()
    press(page, "Hypergammon", "radio")
    expect(control(page, "Koks", "switch")).to_be_disabled()
    expect(control(page, "Koks", "switch")).not_to_be_checked()
    press(page, "Play the computer")
    press(page, "Start a new match")
    reach(page, "move", "roll", "cube")
    assert sum(ord(letter) - 64 for letter in xgid(page)[0] if letter.isupper()) == 3 and xgid(page)[9] == "6"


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
    expect(control(page, "Double")).to_be_disabled()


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


def test_two_people_take_turns_on_one_device(page, more):
    page.click("#two-players")
    press(page, "Start a new match")
    reach(page, "move")
    first = page.text_content("#my-name")
    finish_move(page)
    board = xgid(page)[0]
    press(page, "Done")
    reach(page, "move")
    assert {first, page.text_content("#my-name")} == {"White", "Black"} and xgid(page)[0] == board[::-1].swapcase()


def test_real_dice_are_entered_by_tap_or_key_for_both_sides(page, more):
    press(page, "Real dice", "switch")
    press(page, "Close")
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
    expect(page.locator("#dicepad-title")).to_have_text("Dice for Computer")
    for key in ("1", "Backspace", "4", "4", "r"):
        page.keyboard.press(key)
    expect(page.locator("#dicepad-title")).to_have_text("Your dice")
    assert page.text_content("#their-pips") == "151"


@pytest.mark.parametrize("by_key", [False, True])
def test_one_tap_moves_by_the_first_die_and_a_tap_on_the_dice_or_a_key_swaps_them(page, more, by_key):
    press(page, "One-tap moves", "switch")
    press(page, "Close")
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
    press(page, "More")
    page.select_option("#speed", "fast")
    press(page, switch, "switch")
    press(page, "Close")
    reach(page, "game-over")
    assert score(page) == [2, 0]
