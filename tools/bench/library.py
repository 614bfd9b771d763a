"""Imports and exports 5,000 matches in Chromium, times Study's pages with them, and opens a very long session."""

import io
import json
import random
import re
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from game.cli.kernel import load_computer
from game.coach.judge import judge
from game.coach.review import Review, Subject
from game.dice import SeededDice
from game.formats.mat import write_mat
from game.formats.record import Record, digest
from game.history.entry import LibraryEntry
from game.history.packing import pack, pack_mistakes
from game.history.progress import Kept, Progress
from game.rules import MONEY, Terms, legal_plays
from game.rules.json_fields import compact
from game.table import Deal, GameStarted, Match, Move, Throw
from tools.bench import Figure
from tools.bench.player import ready_page
from tools.bench.review import self_play
from tools.bench.yardstick import timed
from tools.browser import until

MATCHES, QUICK_MATCHES = 5_000, 100
GAMES, QUICK_GAMES = 264, 12  # In the session.
LONGEST_TASK_MS, MOST_MB, OPENING_MS = 100, 500, 300
LIMIT_MS = 500
TRIALS = 3
PATIENCE_MS = 1_800_000
FRAME = "new Promise((next) => requestAnimationFrame(() => setTimeout(next)))"
# As if another tab had written, so that the whole library is read again.
LEAVE = f"""async () => {{
    location.hash = "";
    new BroadcastChannel("sheshbesh.library").postMessage("written");
    do await {FRAME}; while (document.getElementById("game").hidden);
}}"""
# From the change of address to the first frame after the thing is there.
OPEN = f"""async ([address, selector]) => {{
    const began = performance.now();
    location.hash = address;
    do await {FRAME}; while (!document.querySelector(selector)?.checkVisibility());
    return performance.now() - began;
}}"""
PAGES = {
    "the list": ("study/matches", "#matches-list li"),
    "the charts": ("study", "#progress-overview .trend"),
    "the weak spots": ("study/weak-spots", "#spots-list li"),
    "the mistakes": ("study/mistakes", "#positions-list li"),
}


def run(quick: bool) -> Iterator[Figure]:
    count, games = (QUICK_MATCHES, QUICK_GAMES) if quick else (MATCHES, GAMES)
    record = Record(self_play(Terms(3, cube=True), ("casual", "club"), 0), ("Ada", "Bob"))
    with ready_page() as (browser, first), tempfile.TemporaryDirectory() as folder:
        zipped, progress, session = (Path(folder, name) for name in ("matches.zip", "progress.json", "session.json"))
        visit = partial(_visit, browser.new_context(locale="en-US", service_workers="block"), first.url)
        first.close()

        session.write_text(compact(_session(games).to_json()))
        _import(visit("study/matches", "#matches-import"), session)
        page = visit("study/matches", "#matches-list li")
        address = str(page.get_attribute("#matches-list a", "href")).removeprefix("#")
        yield _time_opening(page, f"the review of {games} games", address, "#review-board", 1, OPENING_MS)
        _erase(page)

        progress.write_text(compact(_history(record, count).to_json()))
        page = visit("study/matches", "#matches-import")
        yield from _strain(page, f"import of {count} matches of progress", partial(_import, page, progress))
        page = visit("study", "#progress-overview .trend")
        yield from _strain(page, f"export of {count} matches", partial(_export, page))
        page = visit("", "#game")
        yield _time_opening(page, f"the list of {count}, first time in a visit", *PAGES["the list"], trials=1)
        for name, place in PAGES.items():
            yield _time_opening(page, f"{name}, {count} matches", *place, trials=TRIALS)
        _erase(page)

        zipped.write_bytes(_zipped(count))
        page = visit("study/matches", "#matches-import")
        yield from _strain(page, f"import of {count} zipped files with warnings", partial(_import, page, zipped))


def _visit(context: BrowserContext, url: str, address: str, selector: str) -> Page:
    """In a new tab, so that the memory that is measured is not the last part's."""
    for page in context.pages:
        page.close()
    page = context.new_page()
    page.goto(f"{url}#{address}")
    page.wait_for_selector(selector)
    until(page, "document.documentElement.dataset.computer && document.getElementById('study')")
    return page


def _import(page: Page, file: Path) -> None:
    page.set_input_files("#import-picker", file)
    page.wait_for_selector("#import-outcome:not(:empty)", state="attached", timeout=PATIENCE_MS)
    page.evaluate(FRAME)


def _export(page: Page) -> None:
    with page.expect_download(timeout=PATIENCE_MS):
        page.evaluate("document.getElementById('progress-export').click()")


def _erase(page: Page) -> None:
    page.evaluate("location.hash = 'study'")
    page.click("#progress-erase")
    page.click("#confirm .danger")
    page.wait_for_selector("#toast:has-text('erased')")


def _strain(page: Page, name: str, work: Callable[[], None]) -> Iterator[Figure]:
    """Tasks are measured in processor time, from a trace, so that a busy machine does not stretch them."""
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=["toplevel", "__metadata"])
    began = time.perf_counter()
    work()
    seconds, megabytes = time.perf_counter() - began, _renderer_mb(browser)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    mains = {each["tid"] for each in events if each.get("args", {}).get("name") == "CrRendererMain"}
    longest = max(each.get("tdur", 0) for each in events if each.get("tid") in mains) / 1000
    yield Figure(name, f"{seconds:.1f} s")
    yield timed("its longest task", f"{longest:.0f} ms", longest, LONGEST_TASK_MS)
    yield Figure("the page with its worker", f"{megabytes:.0f} MB", f"at most {MOST_MB}", megabytes <= MOST_MB)


def _renderer_mb(browser: Browser) -> float:
    """The most that it has held since it started, as Linux counts it."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer")
    return max(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) / 1000


def _time_opening(page: Page, name: str, address: str, selector: str, trials: int, limit_ms: int = LIMIT_MS) -> Figure:
    """By the clock, and by the page's own processor time, which a busy machine does not stretch."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def processor_ms() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

    clock, processor = [], []
    for _trial in range(trials):
        page.evaluate(LEAVE)
        before = processor_ms()
        clock.append(page.evaluate(OPEN, [address, selector]))
        processor.append(processor_ms() - before)
    value = f"{median(clock):.0f} ms ({median(processor):.0f} ms of the page's thread)"
    return timed(name, value, median(processor), limit_ms)


def _zipped(count: int) -> bytes:
    """Different matches of a dozen random turns. Each is cut off, and in an old code page, for its warnings."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            dice, chance = SeededDice(str(number)), random.Random(number)
            match = Match.new(Terms(3)).do(Deal(dice.deal()))
            while (state := match.state).rolls < 12:
                plays = state.roll and legal_plays(state.position_for(state.turn), state.roll)
                match = match.do(
                    Move(state.turn, chance.choice(plays).steps) if plays else Throw(dice.roll(state.rolls))
                )
            archive.writestr(f"{number}.mat", write_mat(Record(match, ("René", "Zoë"))).encode("cp1252"))
    return content.getvalue()


def _session(games: int) -> Record:
    """One game many times over."""
    start, *rest, _match_ended = self_play(Terms(1), ("club", "club"), 1).events
    assert isinstance(start, GameStarted)
    match = Match.new(Terms(MONEY))
    for _game in range(games):
        match = match.after([start._replace(score=match.state.score), *rest])
    return Record(match, ("Ada", "Bob"))


def _history(record: Record, count: int) -> Progress:
    """One reviewed match many times over, so that each entry is as large as a real one: half rated, half imported."""
    review, chance = Review(Subject(record, record.players)), random.Random(1)
    review.verdicts = {index: judge(load_computer(), each, 0) for index, each in enumerate(review.decisions)}
    model, moves = LibraryEntry.from_file(record, record.players, 0).with_review(review), pack(record.to_json())
    matches, mistakes = [], pack_mistakes(review)
    for number in range(count):
        entry = model._replace(
            id=digest(number),
            plays=digest(number),
            outline=model.outline._replace(start=digest(number)),
            ended=1_600_000_000 + 50_000 * number,
        )
        entry = entry._replace(winner=chance.randrange(2), names=("Ada", f"Player {chance.randrange(300)}"))
        if number % 2:
            entry = entry._replace(imported=False, names=("", ""), seat=0, level="club", rated=True)
        matches.append(Kept(entry, moves, mistakes))
    return Progress(tuple(matches), names=("Ada",))
