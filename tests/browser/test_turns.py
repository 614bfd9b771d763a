"""The controls of a turn, and the keys, on one page that the tests share."""

import re

import pytest
from playwright.sync_api import expect

from game.rules import BAR, Terms
from tests.browser.playing import MATCH_KEY, control, dots, phase, press, resume, score, step, tap, xgid
from tests.ui.session.tables import staged
from tools.browser import reach, run_python, until

EAVESDROP = """
window.sentToWorker = "";
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (data, ...rest) {
    sentToWorker += ArrayBuffer.isView(data) ? new TextDecoder("latin1").decode(data) : JSON.stringify(data);
    post.call(this, data, ...rest);
};
"""


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit(before=lambda page: page.add_init_script(EAVESDROP))


@pytest.fixture
def opening(page):
    """The player has 3-1 to play. The computer will roll 6-4, and the player then 2-1."""
    resume(page, staged(roll=(3, 1), then=[(6, 4), (2, 1)]))
    return xgid(page)


def test_two_taps_move_undo_takes_back_and_done_waits_for_both_dice(page, opening):
    expect(control(page, "Undo")).to_be_disabled()
    tap(page, 8)
    assert dots(page) == {"7": "one", "5": "one", "4": "more"}
    tap(page, 5)
    assert (xgid(page)[0], page.text_content("#my-pips")) == ("-b---AE-B---eE---c-e----B-", "164")
    expect(control(page, "Done")).to_be_disabled()
    press(page, "Undo")
    assert xgid(page) == opening
    tap(page, 8, 4)
    press(page, "Done")
    reach(page, "move")
    assert xgid(page)[4] == "21" and page.text_content("#their-pips") == "157"


def test_a_screen_reader_hears_each_roll_and_play(page, opening):
    tap(page, 8, 5, 6, 5)
    press(page, "Done")
    reach(page, "move")
    first, second, mine, roll, theirs, my_roll = page.locator("#announcer p").all_text_contents()[-6:]
    assert (first, second) == ("8 to 5. Left to play: 1.", "6 to 5. Press Done to confirm, or Undo.")
    assert (mine, roll, my_roll) == ("You play 8 to 5; 6 to 5.", "Chip rolls 6 and 4.", "You roll 2 and 1.")
    assert theirs.startswith("Chip plays ")


def test_the_worker_is_asked_for_a_play_and_is_never_sent_the_seed(page, opening):
    tap(page, 8, 4)
    press(page, "Done")
    reach(page, "move")
    seed = page.evaluate(f"JSON.parse(localStorage['{MATCH_KEY}']).record.seals[0].seed")
    sent = page.evaluate("sentToWorker")
    assert "ComputerTurn" in sent and seed not in sent


def test_a_refusal_is_shown_until_the_next_good_tap(page):
    resume(page, staged({BAR: 1, 13: 14}, roll=(3, 1)))
    tap(page, 13)
    expect(page.locator("#notice")).to_have_text("Enter from the bar first.")
    tap(page, "bar")
    expect(page.locator("#notice")).to_be_empty()


def test_hints_off_hides_the_dots_and_numbers_labels_the_points(page, opening):
    press(page, "Hints", "switch")
    tap(page, 8)
    assert not dots(page)
    tap(page, 5)
    assert xgid(page) != opening
    label = page.locator("#board text", has_text="24")
    expect(label).to_be_hidden()
    press(page, "Numbers", "switch")
    expect(label).to_be_visible()


@pytest.mark.parametrize("way", ["button", "board", "r", "Space", "switch"])
def test_without_auto_roll_the_dice_wait_to_be_asked_for(page, way):
    resume(page, staged(then=[(4, 2)]), auto_roll=False)
    assert (phase(page), xgid(page)[4]) == ("roll", "00")
    ways = {
        "button": lambda: press(page, "Roll"),
        "board": lambda: tap(page, 10),
        "switch": lambda: press(page, "Auto roll", "switch"),
    }
    ways.get(way, lambda: page.keyboard.press(way))()
    assert (phase(page), xgid(page)[4]) == ("move", "42")


def test_a_turn_with_no_move_says_so_and_passes(page):
    resume(page, staged({BAR: 1, 13: 14}, dict.fromkeys(range(1, 7), 2) | {13: 3}), auto_roll=False)
    page.keyboard.press("r")
    assert page.text_content("#status") == "You have no move."
    reach(page, "roll")
    assert int(page.text_content("#their-pips")) < 81


def test_pause_stops_the_computer_in_mid_move_and_resume_lets_it_finish(page):
    resume(page, staged(roll=(2, 2), on_roll=1), speed="slow")
    page.evaluate("""new Promise(done => new MutationObserver((_, watcher) => {
        watcher.disconnect(); document.getElementById("pause").click(); done()
    }).observe(document.getElementById("their-pips"), {childList: true}))""")
    reach(page, "paused")
    stopped = xgid(page)
    page.wait_for_timeout(1500)  # Two steps' worth: that nothing happens can only be waited for.
    assert xgid(page) == stopped and 159 < int(page.text_content("#their-pips")) < 167
    press(page, "Resume")
    reach(page, "move")
    assert page.text_content("#their-pips") == "159"


def test_resigning_a_game_shows_its_cost_can_be_cancelled_and_counts_once(page, opening):
    press(page, "Resign")
    expect(page.locator("#confirm")).to_contain_text("costs 2 points")
    page.keyboard.press("Enter")
    reach(page, "move")
    press(page, "Resign")
    control(page, "Resign the game").dblclick()
    reach(page, "game-over")
    assert score(page) == [0, 2]
    expect(page.locator("#result")).to_contain_text("Chip wins the game")
    press(page, "Next game")
    reach(page, "move")
    assert score(page) == [0, 2]


def test_after_resigning_the_match_a_new_one_has_the_length_chosen_meanwhile(page, opening):
    press(page, "7", "radio")
    expect(page.locator("#length-note")).to_have_text("Match to 7 applies to the next match.")
    assert xgid(page)[8] == "3"
    press(page, "Resign")
    press(page, "Resign the match")
    reach(page, "match-over")
    press(page, "New match")
    reach(page, "move")
    assert xgid(page)[8] == "7"


def test_a_new_match_over_a_running_one_asks_first_and_has_the_level_that_was_picked(page, opening):
    page.check("#level [value=club]")
    press(page, "Vs. computer")
    press(page, "Cancel")
    assert (xgid(page), page.text_content("#their-caption")) == (opening, "Beginner")
    press(page, "Vs. computer")
    press(page, "Start a new match")
    expect(page.locator("#their-caption")).to_have_text("Club")


def test_a_tap_has_its_effect_before_the_next_so_that_a_quick_second_one_asks_nothing(page, opening):
    press(page, "Resign")
    press(page, "Resign the match")
    reach(page, "match-over")
    assert page.locator("#new-match").evaluate("button => (button.click(), button.checkVisibility())") is False
    reach(page, "move")
    expect(page.locator("#confirm")).to_be_hidden()


def test_escape_backspace_and_enter_work_after_a_click_on_a_control(page, opening):
    tap(page, 8)
    press(page, "Numbers", "switch")
    page.keyboard.press("Escape")
    assert not dots(page)
    tap(page, 8, 5)
    press(page, "Numbers", "switch")
    page.keyboard.press("Space")
    expect(control(page, "Numbers", "switch")).not_to_be_checked()
    page.keyboard.press("Backspace")
    assert xgid(page) == opening
    tap(page, 8, 4)
    press(page, "Pause")
    press(page, "Resume")
    page.keyboard.press("Enter")
    until(page, "document.getElementById('their-pips').textContent == '157'")


def test_a_control_reached_by_tab_keeps_its_own_space_and_enter(page, opening):
    tap(page, 8, 4)
    press(page, "Numbers", "switch")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(control(page, "Hints", "switch")).not_to_be_checked()
    control(page, "Undo").focus()
    page.keyboard.press("Enter")
    assert xgid(page) == opening
    expect(page.locator("#board :focus")).to_have_count(1)


def test_a_held_key_does_not_repeat(page, opening):
    tap(page, 8, 5, 6, 5)
    for _ in range(3):
        page.keyboard.down("Backspace")
    page.keyboard.up("Backspace")
    assert page.text_content("#my-pips") == "164"


def test_keys_do_not_fire_while_typing_or_under_a_dialog(page, opening):
    tap(page, 8, 5)
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("Backspace")
    page.evaluate("document.activeElement.remove()")
    press(page, "Resign")
    expect(page.locator("#confirm")).to_be_visible()
    page.keyboard.press("Backspace")
    page.keyboard.press("Escape")
    assert page.text_content("#my-pips") == "164"


def test_a_tap_on_the_board_does_not_throw_a_double_away(page):
    resume(page, staged(terms=Terms(5, cube=True)))
    tap(page, 8)
    assert phase(page) == "roll"
    expect(page.locator("#notice")).to_have_text("Press Roll, or Double.")


def test_the_second_tap_on_the_paused_card_does_not_reach_the_board(page):
    resume(page, staged(), auto_roll=False)
    press(page, "Pause")
    box = page.locator("#paused").bounding_box()
    spot = box["x"] + 30, box["y"] + 30
    page.mouse.dblclick(*spot)
    assert phase(page) == "roll"
    page.wait_for_timeout(450)
    page.mouse.click(*spot)
    assert phase(page) != "roll"


def test_enter_and_space_go_on_from_a_card_and_a_new_match_takes_the_focus(page, opening):
    for key in ("Enter", "Space"):
        press(page, "Pause")
        page.keyboard.press(key)
        assert phase(page) == "move"
    press(page, "Resign")
    press(page, "Resign the game")
    reach(page, "game-over")
    page.keyboard.press("Enter")
    reach(page, "move")
    press(page, "Resign")
    expect(control(page, "Resign the game")).to_have_count(0)  # At 0 : 2 it would lose the match anyhow.
    press(page, "Resign the match")
    page.keyboard.press("Tab")
    control(page, "Vs. computer").press("Enter")
    expect(page.locator("#board :focus")).to_have_count(1)


def test_a_match_to_1_has_one_way_to_resign(page):
    resume(page, staged(roll=(3, 1), terms=Terms(1)))
    press(page, "Resign")
    assert page.locator("#confirm button").all_text_contents() == ["Cancel", "Resign the match"]
    press(page, "Cancel")


def test_a_hint_draws_the_best_play_which_goes_as_it_is_made_and_unrates_the_match(page, opening):
    expect(page.locator("#match-label")).to_have_text("to 3")
    press(page, "Hint")
    expect(page.locator("#notice")).to_have_text("Follow the arrows. This match is now unrated.")
    expect(page.locator("#announcer")).to_contain_text("Play 8 to 5; 6 to 5.")
    expect(page.locator("#match-label")).to_have_text("to 3, unrated")
    arrows = page.locator("#board [data-part=arrows] [marker-end]")
    expect(arrows).to_have_count(2)
    tap(page, 8, 5)
    expect(arrows).to_have_count(1)


def test_a_hint_leaves_a_half_made_turn_as_it_is(page):
    resume(page, staged(roll=(4, 2)))
    tap(page, 24, 20)
    before = xgid(page)
    press(page, "Hint")
    expect(page.locator("#notice")).to_contain_text("Undo, and follow the arrows.")
    assert xgid(page) == before


def test_taking_back_says_first_that_the_match_will_be_unrated(page, opening):
    tap(page, 8, 5, 6, 5)
    press(page, "Done")
    reach(page, "move")
    press(page, "Take back")
    expect(page.locator("#confirm-text")).to_contain_text("will not be rated")
    press(page, "Yes, take back")
    expect(page.locator("#match-label")).to_have_text("to 3, unrated")
    assert xgid(page) == opening


def test_a_tap_on_a_notice_dismisses_it_and_reaches_no_button_under_it(page, opening):
    expect(page.locator("#hint")).to_be_enabled()
    box = page.locator("#hint").bounding_box()
    run_python(page, "from web.shell import notices; notices.SECONDS = 600\nnotices.say('Not yours')")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("#game")).not_to_contain_text("unrated")


def test_a_double_tap_on_pause_counts_once(page, opening):
    page.dblclick("#pause")
    assert phase(page) == "paused"


def test_a_win_leads_to_the_next_opponent_or_back_to_the_first_screen(page):
    for button, opponent, now in (("First screen", "Pasha", "idle"), ("Next, take on Rusty", "Rusty", "move")):
        resume(page, staged({1: 1}, {6: 3}, (2, 1), terms=Terms(1), level="casual"))
        tap(page, 1, "off")
        press(page, "Done")
        press(page, button)
        reach(page, now)
        expect(page.locator("#their-name")).to_have_text(opponent)


def test_the_move_list_steps_back_through_the_game_and_returns_to_the_turn_as_it_was(page, opening):
    tap(page, 8, 5, 6, 5)
    press(page, "Done")
    reach(page, "move")
    step(page)
    now = xgid(page)
    expect(page.locator("#moves button")).to_have_text(["31 8/5 6/5", re.compile("^64 ")])
    press(page, "31 8/5 6/5")
    assert (phase(page), page.text_content("#their-pips")) == ("wait", "167")
    press(page, "Later")
    assert page.text_content("#their-pips") == "157"
    press(page, "Return")
    assert xgid(page) == now and phase(page) in ("move", "done")
