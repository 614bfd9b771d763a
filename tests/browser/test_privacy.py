"""The page on what is stored."""

from playwright.sync_api import expect

from game.online.table_record import SLOW_RESULT
from relay.limits import Limits
from tests.browser.playing import go, press
from tests.relay.running import RunningRelay

HOUR, DAY = 60 * 60, 24 * 60 * 60


def test_it_gives_the_relays_own_times_and_its_operators_address_as_text(site, visit, tmp_path):
    contact = "<b>me</b>@example.org"
    with RunningRelay(tmp_path, "--contact", contact, "--daily-backups", tmp_path / "backups") as relay:
        page = visit(f"{relay.url}#more")
        press(page, "What is stored", "link")
        screen = page.locator("#privacy-screen")
        expect(page.locator("#privacy-contact")).to_have_text(contact)
        expect(screen).to_contain_text("in the backups for 7 days")
        expect(screen).to_contain_text(f"{Limits().keep_seconds / HOUR:.0f} hours after its last move")
        expect(screen).to_contain_text(f"{SLOW_RESULT / DAY:.0f} days at most")
        expect(screen).to_contain_text(f"nobody has opened it for {Limits().club_keep_seconds / DAY:.0f} days")
    page.go_back()
    expect(screen).to_be_hidden()
    go(page, "more/privacy")
    expect(page.locator("#privacy-contact")).to_contain_text("No server answers")
