"""The page in Turkish and in Russian."""

from playwright.sync_api import expect

from tests.browser.coaching import pick_file
from tests.browser.playing import control, press, xgid
from tools.browser import reach

CUT_OFF = """[...document.querySelectorAll("#settings, #turn, #menu, .name")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id)"""


def test_the_page_follows_the_browser_until_a_language_is_chosen_and_keeps_the_match(visit):
    page = visit(locale="tr-TR", viewport={"width": 320, "height": 568})
    expect(page).to_have_title("Tavla")
    press(page, "Bilgisayarla")
    reach(page, "move")
    expect(page.locator("#status")).to_contain_text("Hamle sende")
    assert page.evaluate(CUT_OFF) == []
    before = xgid(page)

    press(page, "Diğer")
    with page.expect_navigation():
        control(page, "Dil", "combobox").select_option(label="Русский")
    reach(page, "paused")
    assert xgid(page) == before
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    assert page.evaluate(CUT_OFF) == []
    press(page, "Как играть")
    expect(page.get_by_role("dialog")).to_contain_text("Марс")


def test_the_first_screen_is_translated_before_python_runs_and_an_unknown_language_gets_the_next_best(visit):
    def before(page):
        page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['de-DE', 'ru-RU', 'en'] })")
        page.route("**/*.wasm", lambda route: route.abort())

    page = visit(wait=False, before=before)
    expect(control(page, "С ботом")).to_be_visible()
    expect(control(page, "Повторить")).to_be_visible()


def test_a_bad_file_is_refused_in_the_players_language(visit):
    page = visit(locale="ru-RU")
    press(page, "Ещё")
    page.click('#coach-entries [value="files"]')
    pick_file(page, "#files-choose", b" 3 point match\n\n Game 1\n A : 0   B : 0\n  1) 31: 8/5 6/x\n")
    expect(page.locator("#files-error")).to_contain_text("строка 5: не удаётся прочитать ход '8/5 6/x'")
