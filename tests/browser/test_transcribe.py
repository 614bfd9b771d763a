"""Writing down a real match, by keys and by taps."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import control, go, press


def test_a_match_is_typed_tapped_corrected_kept_over_a_reload_and_reviewed(page):
    go(page, "transcribe")
    rows = page.locator("#transcribe-rows button")
    control(page, "Player at the bottom", "textbox").fill("Ann <b>")
    page.locator("#transcribe-title").click()
    page.keyboard.type("31\n42\n21 5/4 5/3\n")  # With no pause for the computer's order.
    expect(rows).to_have_text(["3-1 8/5 6/5", "4-2 8/4 6/4", "2-1 5/3 5/4"])

    for face in "65":
        page.click(f'#transcribe-pad [value="{face}"]')
    for place in (1, 12):
        page.click(f'#transcribe-board [data-part="place-{place}"]')
    expect(rows.last).to_have_text("6-5 24/13")
    press(page, "Double")
    expect(page.locator('#transcribe-pad [value="1"]')).to_be_disabled()
    page.keyboard.type("p\n")
    expect(page.locator("#transcribe-game")).to_have_value("1")

    page.select_option("#transcribe-game", "0")
    rows.first.click()
    page.locator("#transcribe-choices").get_by_text("24/23 13/10").click()
    expect(page.locator("#transcribe-rows .misfit")).to_contain_text("2-1")
    assert_accessible(page)
    page.reload()
    press(page, "Save and review")
    expect(page.locator("#transcribe-error")).to_contain_text("marked entry")
    page.locator("#transcribe-choices").get_by_text("13/11 6/5").click()
    expect(page.locator("#transcribe-misfit")).to_be_hidden()
    page.locator("#transcribe-save").click()
    expect(page.locator("#review")).to_contain_text("Ann <b>")
    assert page.evaluate("JSON.parse(localStorage['sheshbesh.score-sheet']).heading[3]") == page.url.split("/")[-1]


def test_cube_actions_need_no_enter_and_new_dice_replace_those_of_the_entry_being_corrected(page):
    go(page, "transcribe")
    rows = page.locator("#transcribe-rows button")
    page.locator("#transcribe-title").click()
    page.keyboard.type("31\ndt42\n")
    expect(rows).to_have_text(["3-1 8/5 6/5", "Double", "Take", "4-2 8/4 6/4"])
    rows.last.click()
    page.keyboard.type("61\n")
    expect(rows.last).to_have_text("6-1 13/7 8/7")
    page.keyboard.type("dt")
    expect(rows.last).to_have_text("Double")
    assert len(page.evaluate("JSON.parse(localStorage['sheshbesh.score-sheet']).entries")) == 5


def test_a_double_click_on_delete_removes_one_entry(page):
    go(page, "transcribe")
    rows = page.locator("#transcribe-rows button")
    page.locator("#transcribe-title").click()
    page.keyboard.type("31\n42\n61\n53\n")
    expect(rows).to_have_count(4)
    rows.nth(1).click()
    page.dblclick("#transcribe-delete")
    expect(page.locator("#transcribe-rows .misfit")).to_contain_text("6-1")
    expect(rows).to_have_count(3)
