"""Gets to the coach's screens, and reads them."""

import json

from playwright.sync_api import expect

from game.history.journal import Journal
from tests.browser.playing import MATCH_KEY, press
from tests.ui.session.tables import saved_text
from tools.browser import PATIENCE_MS, reach

PROGRESS_KEY = "sheshbesh.progress"
PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1366, "height": 768}


def open_coach(page, entry):
    press(page, "More")
    page.click(f'#coach-entries [value="{entry}"]')


def close_dialogs(page):
    page.evaluate("document.querySelectorAll('dialog[open]').forEach(dialog => dialog.close())")


def come_back_to(page, driver):
    """Reloads the page with a finished match stored."""
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [MATCH_KEY, saved_text(driver)])
    page.reload()
    reach(page, "match-over")


def stored_journal(page):
    text = page.evaluate("key => localStorage.getItem(key)", PROGRESS_KEY)
    return Journal.from_json(json.loads(text)) if text else Journal()


def store_journal(page, journal):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [PROGRESS_KEY, json.dumps(journal.to_json())])


def is_assisted(page):
    return page.evaluate("key => JSON.parse(localStorage.getItem(key)).assisted", MATCH_KEY)


def arrows(page, board, kind="arrow"):
    return page.locator(f"#{board} line.{kind}:not(.edge)")


def wait_for_review(page):
    expect(page.locator("#review")).to_be_visible()
    expect(page.locator("#review-work")).to_be_hidden(timeout=3 * PATIENCE_MS)


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes()


def pick_file(page, selector, content, name="match.mat"):
    with page.expect_file_chooser() as asked:
        page.click(selector)
    asked.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def drop_file(page, text, name="match.mat"):
    page.evaluate(
        """([text, name]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        }""",
        [text, name],
    )


def assert_fits(page):
    """No open dialog reaches past the window, and nothing in it is cut off at the side."""
    too_wide = """[...document.querySelectorAll("dialog[open], dialog[open] :is(.pane, .content, .controls)")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > innerWidth + 1
            || part.getBoundingClientRect().bottom > innerHeight + 1)
        .map((part) => part.id || part.className)"""
    assert page.evaluate(too_wide) == []
