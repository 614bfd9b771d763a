"""The computer in its worker."""

import pytest
from playwright.sync_api import expect

from game.cli.kernel import load_computer
from game.formats.xgid import read_xgid
from tests.browser.playing import play_until, press, resume
from tests.ui.session.tables import staged
from tools.browser import reach, run_python

POSITIONS = [
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:3:0",
    "XGID=-a-B--E-B-a-dDA--b-bcb--A-:0:0:1:62:1:2:0:5:0",
    "XGID=aBaBBBC-B---cB---bbcb-a---:0:0:1:22:0:0:0:0:0",
    "XGID=-BBCCBB------A-----ccccc--:0:0:1:51:0:0:0:1:0",
]


@pytest.mark.parametrize(("level", "budget"), [("beginner", 0), ("expert", 0), ("master", 4_000), ("master", 30_000)])
def test_page_and_command_line_choose_the_same_plays_with_the_same_budget(shared_page, level, budget):
    here = load_computer()
    for xgid in POSITIONS:
        chosen = here.choose_play(read_xgid(xgid).situation, level, budget)
        steps, equity = run_python(
            shared_page,
            f"""
            from game.formats.xgid import read_xgid
            from game.ai.jobs import ChoosePlay
            from web.worker import client as worker
            chosen = await worker.run(ChoosePlay(read_xgid({xgid!r}).situation, {level!r}, {budget}))
            chosen.play.steps, chosen.equity
            """,
        )
        assert steps == [list(step) for step in chosen.play.steps]
        assert equity == pytest.approx(chosen.equity, abs=1e-6)


@pytest.fixture(scope="module")
def shared_page(shared_visit):
    return shared_visit()


def test_a_job_that_fails_says_why_and_the_worker_lives_on(shared_page):
    reason, win = run_python(
        shared_page,
        f"""
        from game.formats.xgid import read_xgid
        from game.rules import GameError, Roll
        from game.ai.jobs import ChoosePlay
        from web.worker import client as worker
        unrolled = read_xgid({POSITIONS[0]!r}).situation._replace(roll=None)
        try:
            await worker.run(ChoosePlay(unrolled, "expert"))
        except GameError as error:
            reason = str(error)
        reason, (await worker.run(ChoosePlay(unrolled._replace(roll=Roll(4, 3)), "expert"))).chances.win
        """,
    )
    assert "not rolled" in reason
    assert 0.45 < win < 0.6
    assert len(shared_page.workers) == 1


def test_a_computer_that_cannot_load_says_so_and_plays_once_it_can(visit):
    def cut_off(page):
        page.context.route("**/worker.js", lambda route: route.abort())

    page = visit(before=cut_off)
    press(page, "Vs. computer")
    play_until(page, "paused")
    expect(page.get_by_text("The computer could not be loaded").first).to_be_visible()

    page.context.unroute("**/worker.js")
    page.context.route("**/standard-*.net", lambda route: route.fulfill(status=503), times=1)
    press(page, "Resume")
    assert reach(page, "move", "done", "paused") != "paused"


def test_a_worker_that_dies_without_a_word_is_replaced_and_the_computer_plays(shared_page):
    shared_page.wait_for_selector("html[data-computer=ready]")
    run_python(
        shared_page,
        """
        from web.worker import client
        client._worker._worker.terminate()
        client._worker._silences = client.MOST_SILENCES - 1  # So that the test need not wait for them all.
        None
        """,
    )
    resume(shared_page, staged(roll=(3, 1), on_roll=1))
    reach(shared_page, "move")
    assert shared_page.text_content("#their-pips") == "163"
