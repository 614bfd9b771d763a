"""Offline play, return visits, and the change from one release to the next."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS
from tests.browser.playing import play_until, press, step, xgid
from tools.browser import reach, run_python, static_server, until
from tools.build import ROOT
from tools.build.site import build

RELEASE = "JSON.parse(document.getElementById('release').textContent)"
SNAPSHOT = f"caches.match({RELEASE}.paths.snapshot + '?en')"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise((go) => (worker.onstatechange = go));
    }
    return worker?.state;
}"""


@pytest.fixture
def hosted(site, tmp_path):
    """A copy of the site that a test may change."""
    return shutil.copytree(site, tmp_path / "host" / "games" / "backgammon")


@pytest.fixture
def next_release(tmp_path):
    """A build with other code, and other markup in a feature that loads late."""
    root = tmp_path / "source"
    for folder in ("game", "web", "translations"):
        shutil.copytree(ROOT / folder, root / folder)
    for file in ("index.html", "LICENSE"):
        shutil.copy(ROOT / file, root)
    (root / "web/learn/news.html").write_text('<p id="news">New!</p>')
    (root / "web/news.py").write_text("EDITION = 2")
    return build(tmp_path / "next", root=root), tmp_path / "next"


def kept(visit, root):
    page = visit(f"{root}games/backgammon/", service_workers="allow")
    expect(page.get_by_text("Ready to play offline")).to_be_visible(timeout=90_000)
    return page


def test_after_one_visit_everything_works_with_the_server_gone(visit, hosted):
    with static_server(hosted.parents[1]) as root:
        page = kept(visit, root)
        until(page, SNAPSHOT + ".then(Boolean)")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert not manifest["errors"]
        icons = json.loads(manifest["data"])["icons"]
        assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
        assert all((hosted / icon["src"]).is_file() for icon in icons)
    page.context.set_offline(True)
    page.reload()
    reach(page, "idle")
    assert run_python(page, "import sys\n'web.boot.snapshot' in sys.modules"), "it did not start from the snapshot"

    for terms in [*(f"variant=VARIANTS[{name!r}]" for name in VARIANTS), "giveaway=True"]:
        ask = f"""
            from game.rules import VARIANTS, Roll, Situation, Terms
            from game.ui.board.scene import start_scene
            from game.ai.jobs import ChoosePlay
            from web.worker import client as worker
            terms = Terms({terms})
            situation = Situation(start_scene(terms.variant).position, Roll(2, 1), terms)
            (await worker.run(ChoosePlay(situation, "expert"))).chances.win
        """
        assert 0 <= run_python(page, ask) <= 1
    press(page, "How to play")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()

    page.go_back()
    cache = "caches.keys().then(([name]) => caches.open(name))"
    page.evaluate(f"{cache}.then((cache) => cache.put({RELEASE}.paths.snapshot + '?en', new Response('spoilt')))")
    page.reload()
    reach(page, "idle")
    until(page, SNAPSHOT + ".then(async (stored) => (await stored?.blob())?.size > 1e6)")


def test_a_release_arrives_whole_or_not_at_all_never_in_a_turn_and_keeps_the_match(visit, hosted, next_release):
    new_id, new_site = next_release
    with static_server(hosted.parents[1]) as root:
        page = kept(visit, root)
        old_id = page.evaluate(RELEASE + ".id")
        press(page, "Vs. computer")
        play_until(page, "move")
        step(page)
        in_mid_turn = xgid(page)

        shutil.rmtree(hosted)
        shutil.copytree(new_site, hosted, copy_function=shutil.copy)
        [code] = hosted.glob("static/rest-*.bundle")
        code.write_bytes(code.read_bytes()[:1000])
        assert page.evaluate(UPDATE) == "redundant"
        page.reload()
        reach(page, "paused")
        assert (page.evaluate(RELEASE + ".id"), xgid(page)) == (old_id, in_mid_turn)
        press(page, "Resume")
        page.wait_for_selector("html[data-offline=ready]")

        shutil.copy(new_site / "static" / code.name, code)
        page.evaluate(UPDATE)
        expect(page.get_by_text("A new version is ready")).to_be_visible()
        assert (page.evaluate(RELEASE + ".id"), xgid(page)) == (old_id, in_mid_turn)
        assert reach(page, "move", "done", "paused") != "paused"
        press(page, "How to play")  # The server no longer has this release's copy.
        expect(page.get_by_role("heading", name="How to play")).to_be_visible()
        expect(page.locator("#news")).to_have_count(0)
        page.go_back()

    page.reload()
    reach(page, "paused")
    assert (page.evaluate(RELEASE + ".id"), xgid(page)) == (new_id, in_mid_turn)
    assert run_python(page, "import web.news\nweb.news.EDITION") == 2
    until(page, f"caches.keys().then((names) => names.length === 1 && names[0].endsWith('{new_id}'))")
