"""What players come for, in Firefox and in WebKit."""

import json
import subprocess
import sys

import pytest

from game.ai.rollout import QUICK_TURNS, Rollout
from game.cli.rollout import roll_out
from game.formats.links.position import read_position_link
from game.rules import VARIANTS, Terms
from game.ui.analysis.figures import signed
from tests.other_browsers.drivers import Firefox, WebKit, eventually
from tests.other_browsers.playing import (
    choose,
    first,
    go,
    middle,
    phase,
    play,
    point,
    press,
    reach,
    select_checker,
    step,
    tap,
    text,
    xgid,
)
from tests.relay.running import ROOT, RunningRelay
from tools.browser import static_server

pytestmark = pytest.mark.heavy

RELEASE = "JSON.parse(document.getElementById('release').textContent)"
SNAPSHOT = f"caches.match({RELEASE}.paths.snapshot + '?en').then(Boolean)"
RACE = "position=-BBB-A---------------ccb--:0:0:1:D:0:0:0:5:6&rules=koks"
LINK = "[...document.querySelectorAll('input')].map((each) => each.value).find((each) => each.includes('#join='))"
SHORT_MATCH = Terms(1, VARIANTS["hypergammon"])
NOTE_FAULTS = """void (window.faults = [], console.error = (...words) => faults.push(words.join(" ")),
    onerror = (message) => faults.push(message), onunhandledrejection = (event) => faults.push(`${event.reason}`))"""


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request, tmp_path_factory):
    with request.param.start(tmp_path_factory.mktemp("home")) as browser:
        yield browser


@pytest.fixture(scope="module")
def relay(site, tmp_path_factory):
    with RunningRelay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture
def page(browser, relay):
    """The relay's site, with no match. A test fails if the page throws."""
    if browser.value("location.origin + '/'") != relay.url:
        browser.open(relay.url)
        reach(browser, "idle")
    browser.value(NOTE_FAULTS)
    go(browser, "")
    yield browser
    assert browser.value("faults") == []


def test_a_match_against_the_computer_is_resumed_offline_and_finished(browser, site):
    with static_server(site.parent) as root:
        browser.open(f"{root}{site.name}/")
        reach(browser, "idle")
        choose(browser, terms=SHORT_MATCH)
        press(browser, "Vs. computer")
        play(browser, turns=2)
        reach(browser, "move")
        step(browser)
        in_mid_turn = xgid(browser)
        eventually(lambda: browser.value(SNAPSHOT))

    browser.reload()  # With the server gone.
    reach(browser, "paused")
    assert xgid(browser) == in_mid_turn
    press(browser, "Resume")
    play(browser)
    assert text(browser, "#score") != "0 : 0"


def test_a_friend_match_is_played_to_its_end(page):
    choose(page, terms=SHORT_MATCH)
    press(page, "With a friend")
    link = eventually(lambda: page.value(LINK))
    command = [sys.executable, "-m", "examples.bot", link]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as friend:
        try:
            play(page)
            their_result = friend.communicate(timeout=60)[0].splitlines()[-1].split()[0]
        finally:
            friend.kill()
    assert text(page, "#score") == {"won": "0 : 1", "lost": "1 : 0"}[their_result]


def test_a_match_file_is_imported_and_reviewed(page):
    go(page, "study/matches")
    eventually(lambda: page.value(first("#matches-import") + "?.offsetWidth"))
    file = f"new File([{json.dumps((ROOT / 'tests/fixtures/club-night.mat').read_text())}], 'club-night.mat')"
    page.value(f"""((picker, picked) => {{
        picked.items.add({file});
        picker.files = picked.files;
        picker.dispatchEvent(new Event("change", {{bubbles: true}}));
    }})({first("#import-picker")}, new DataTransfer())""")
    eventually(lambda: "PR " in text(page, "#matches-list"))
    tap(page, first("#matches-list a[href^='#study/review/']"))
    eventually(lambda: "Zoë" in text(page, "#review") and page.value(first("#review-work") + ".hidden"))
    assert page.value(first("#review-graph svg") + ".getBoundingClientRect().width")


def test_a_rollout_gives_the_command_lines_answer(page):
    go(page, RACE)
    eventually(lambda: "Take or pass?" in text(page, "#position-verdict"))
    press(page, "Roll out")
    tally = roll_out(Rollout(read_position_link(RACE).situation, turns=QUICK_TURNS))
    eventually(lambda: f"after {tally.trials} games" in text(page, "#rollout-status"))
    assert signed(-tally.estimates[1].equity) in text(page, "#rollout-result tbody tr")


def test_a_finger_drags_a_checker(page):
    choose(page)
    press(page, "Vs. computer")
    reach(page, "move")
    start, end = select_checker(page)
    tap(page, point(start))  # Puts it down again.
    before, (x, y), (to_x, to_y) = xgid(page), middle(page, point(start)), middle(page, point(end))
    page.value("void addEventListener('pointerup', (event) => (window.pointer = event.pointerType), true)")
    page.stroke([(x + (to_x - x) * part / 4, y + (to_y - y) * part / 4) for part in range(5)], pointer="touch")
    eventually(lambda: xgid(page) != before)
    assert page.value("window.pointer") == "touch"
    assert phase(page) in ("move", "done")
