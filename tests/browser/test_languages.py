"""The page in Turkish, Russian and Greek."""

from playwright.sync_api import expect

from tests.browser.playing import control, go, press, xgid
from tools.browser import reach, run_python

CUT_OFF = """[...document.querySelectorAll("#bar, #next, #settings, #turn, #menu, .name")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id)"""


def test_the_page_follows_the_browser_until_a_language_is_chosen_and_keeps_the_match(visit):
    page = visit(locale="tr-TR", viewport={"width": 320, "height": 568})
    expect(page).to_have_title("Tavla")
    press(page, "Bilgisayarla")
    reach(page, "move")
    expect(page.locator("#status")).to_contain_text("Hamle sende")
    assert page.evaluate(CUT_OFF) == []
    before = xgid(page)

    press(page, "Ayarlar", "link")
    with page.expect_navigation():
        control(page, "Dil", "combobox").select_option(label="Русский")
    expect(page.get_by_role("heading", name="Настройки")).to_be_visible(timeout=90_000)
    page.go_back()
    reach(page, "paused")
    assert xgid(page) == before
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    assert page.evaluate(CUT_OFF) == []
    press(page, "Как играть")
    expect(page.locator(".screen:visible")).to_contain_text("Марс")


def test_the_first_screen_is_translated_before_python_runs_and_an_unknown_language_gets_the_next_best(visit):
    def before(page):
        page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['de-DE', 'ru-RU', 'en'] })")
        page.route("**/*.wasm", lambda route: route.abort())

    page = visit(wait=False, before=before)
    expect(control(page, "С ботом")).to_be_visible()
    expect(control(page, "Повторить")).to_be_visible()


def test_greek_fits_the_smallest_phone_and_a_bad_file_is_refused_in_it(visit):
    page = visit(locale="el-GR", viewport={"width": 320, "height": 568})
    expect(page).to_have_title("Τάβλι")
    assert page.evaluate(CUT_OFF) == []
    page.click("#to-games")
    expect(page.locator(".screen:visible")).to_contain_text("Πόρτες, Πλακωτό και Φεύγα")
    go(page, "study/matches")
    with page.expect_file_chooser() as asked:
        press(page, "Εισαγωγή αρχείων")
    asked.value.set_files({"name": "x.mat", "mimeType": "text/plain", "buffer": b"Dear diary"})
    expect(page.locator("#import-lines .error")).to_contain_text("αυτό δεν είναι αρχείο παρτίδας")

    read = """
        from game.formats.match_files.text import decode
        decode(" 1 point match\\\\n Game 1\\\\n Γιώργος : 0   Ελένη : 0".encode("cp1253"), "cp1253")[0]
    """
    assert "Γιώργος" in run_python(page, read)
