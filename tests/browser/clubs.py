"""What a club's members do in the page."""

from playwright.sync_api import expect

from tests.browser.playing import control, go, press
from tools.browser import reach

PHONE = {"viewport": {"width": 390, "height": 844}}


def found(page, name):
    """Gives the address of the new club."""
    go(page, "club")
    control(page, "Your name", "textbox").fill(name)
    press(page, "Make a club")
    expect(page.locator("#club-mine")).to_contain_text("Keep your key")
    return page.url.partition("#")[2]


def join(page, address, name):
    go(page, address)
    page.locator("#club-door").get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.locator("#club-inside")).to_be_visible()
    expect(page.locator("#club-door")).to_be_hidden()


def new_tournament(page, format, *switches):
    """A seeded one, whose page it opens."""
    press(page, "Tournaments", "link")
    page.get_by_text("New tournament").click()
    control(page, "Format", "combobox").select_option(format)
    control(page, "The draw", "combobox").select_option("seeded")
    for label in switches:
        page.get_by_label(label).check()
    press(page, "Open for sign-up")
    page.locator("#club-tournaments li", has_text="Open for sign-up").get_by_role("link").click()


def resign(page):
    reach(page, "move", "wait", "roll", "done")
    press(page, "Resign")
    confirm(page, "Resign the match")


def confirm(page, name):
    page.locator("#confirm").get_by_role("button", name=name, exact=True).click()


def submit(page, label, text):
    field = page.get_by_label(label, exact=True).filter(visible=True)
    field.fill(text)
    field.press("Enter")


def add(page, *names):
    for name in names:
        submit(page, "Player’s name", name)
    expect(page.locator("#club-status-add")).to_be_empty()


def start(page):
    press(page, "Start")
    confirm(page, "Start")
    expect(page.locator(".match").first).to_be_visible()


def save_result(page, winner=None):
    page.locator("#club-result-winner label", has_text=winner).first.click()
    page.locator("#club-result-score").select_option("1")
    page.locator("#club-result").get_by_role("button", name="Save").click()


def play_out(page, decided=0):
    """Boris wins whenever he plays. Gives the number of matches."""
    count, buttons = 0, page.locator("#club-matches").get_by_role("button", name="Result")
    while buttons.count():
        buttons.first.click()
        save_result(page, "Boris" if "Boris" in page.inner_text("#club-result-winner") else None)
        expect(page.locator("#club-matches .pending")).to_have_count(0)
        count += 1
        expect(page.locator("#club-matches .match:not(.bye):has(.won)")).to_have_count(count + decided)
    return count


def is_as_wide_as_the_screen(page):
    """Even if each name were as wide as some fonts make it."""
    page.evaluate("for (const name of document.querySelectorAll('#club bdi')) name.style.letterSpacing = '6em'")
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
