"""Gets to Study's screens, and reads them."""

import json

from playwright.sync_api import expect

from game.history.progress import Progress
from tests.browser.axe import assert_accessible
from tests.browser.playing import MATCH_KEY, go, press
from tests.ui.session.tables import saved_text
from tools.browser import PATIENCE_MS, reach

PROGRESS_KEY = "sheshbesh.progress"
PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1366, "height": 768}


def start_afresh(page):
    """With an empty library, on the first screen."""
    page.evaluate("document.querySelectorAll('dialog[open]').forEach(dialog => dialog.close())")
    go(page, "study")
    page.click("#progress-erase")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("Your progress has been erased.")
    go(page, "")
    expect(page.locator("#board")).to_be_visible()


def import_files(page, files):
    """From {name: bytes}."""
    go(page, "study/matches")
    with page.expect_file_chooser() as asked:
        press(page, "Import files")
    asked.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": each} for name, each in files.items()])


def import_progress(page, **parts):
    import_files(page, {"progress.json": json.dumps(Progress(**parts).to_json()).encode()})


def stored(page, store):
    """What is in IndexedDB itself."""
    read = """(store) => new Promise((done) => {
        indexedDB.open("sheshbesh").onsuccess = ({target: {result: database}}) => {
            database.transaction(store).objectStore(store).getAll().onsuccess = ({target}) => done(target.result);
            database.close();
        };
    })"""
    return page.evaluate(read, store)


def come_back_to(page, driver):
    """Reloads the page with a finished match stored."""
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [MATCH_KEY, saved_text(driver)])
    page.reload()
    reach(page, "match-over")


def is_assisted(page):
    return page.evaluate("key => JSON.parse(localStorage.getItem(key)).assisted", MATCH_KEY)


def arrows(page, board, kind="arrow"):
    return page.locator(f"#{board} line.{kind}:not(.edge)")


def wait_for_review(page):
    expect(page.locator("#review")).to_be_visible()
    page.wait_for_selector("#review-work[hidden]", state="attached", timeout=3 * PATIENCE_MS)


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes()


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
    """Nothing is cut off at the side, and no dialog or board's screen reaches past the window."""
    too_wide = """[...document.querySelectorAll("dialog[open], .board-view, .coach :is(.pane, .content, .controls)")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().right > innerWidth + 1
            || part.getBoundingClientRect().bottom > innerHeight + 1)
        .map((part) => part.id || part.className)"""
    assert page.evaluate(too_wide) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def look_over(page):
    assert_fits(page)
    assert_accessible(page)
