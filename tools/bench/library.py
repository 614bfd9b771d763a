"""Imports 500 matches in Chromium, and times the list and the charts with 2,000."""

import io
import random
import time
import zipfile
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from game.cli.kernel import load_computer
from game.coach.judge import judge_choice
from game.coach.review import Review, Subject
from game.formats.mat import write_mat
from game.formats.record import Record, digest
from game.history.entry import LibraryEntry
from game.history.packing import pack
from game.history.progress import Kept, Progress
from game.rules import Terms
from game.rules.json_fields import compact
from tools.bench import Figure
from tools.bench.player import hurried_page
from tools.bench.review import self_play
from tools.browser import until

IMPORTED, QUICK_IMPORTED, KEPT = 500, 10, 2000
LIMIT_MS = 500
TRIALS = 5
PATIENCE_MS = 1_800_000
FRAME = "new Promise((next) => requestAnimationFrame(() => setTimeout(next)))"
# As if another tab had written, so that the whole library is read again.
LEAVE = f"""async () => {{
    location.hash = "";
    new BroadcastChannel("sheshbesh.library").postMessage("written");
    do await {FRAME}; while (!document.getElementById("study").hidden);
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
}


def run(quick: bool) -> Iterator[Figure]:
    count = QUICK_IMPORTED if quick else IMPORTED
    records = [
        Record(self_play(Terms(3, cube=True), ("casual", "club"), seed), ("Ada", "Bob")) for seed in range(count)
    ]
    with hurried_page() as page:
        page.reload()  # Back to the true clock.
        until(page, "document.documentElement.dataset.computer")
        page.evaluate("location.hash = 'study/matches'")
        seconds = _time_import(page, "matches.zip", _zipped(records), count)
        yield Figure(
            f"import of {count} matches to 3, zipped", f"{seconds:.1f} s, {1000 * seconds / count:.0f} ms each"
        )
        page.click("#matches-delete")
        page.click("#confirm .danger")
        _time_import(page, "progress.json", compact(_history(records[0]).to_json()).encode(), KEPT)
        page.evaluate("location.hash = ''")
        page.reload()
        until(page, "document.documentElement.dataset.computer && document.getElementById('study')")
        yield _time_opening(page, "the list, first time in a visit", *PAGES["the list"], trials=1)
        for name, place in PAGES.items():
            yield _time_opening(page, name, *place, trials=TRIALS)


def _time_opening(page: Page, name: str, address: str, selector: str, trials: int) -> Figure:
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
    return Figure(f"{name}, {KEPT} matches", value, f"at most {LIMIT_MS} ms", median(clock) <= LIMIT_MS)


def _zipped(records: list[Record]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, record in enumerate(records):
            archive.writestr(f"{number}.mat", write_mat(record))
    return content.getvalue()


def _history(record: Record) -> Progress:
    """One reviewed match many times over, so that each entry is as large as a real one: half rated, half imported."""
    review, chance = Review(Subject(record, record.players)), random.Random(1)
    review.verdicts = {index: judge_choice(load_computer(), each, 0) for index, each in enumerate(review.decisions)}
    model, moves = LibraryEntry.from_file(record, record.players, 0).with_review(review), pack(record.to_json())
    matches = []
    for number in range(KEPT):
        entry = model._replace(id=digest(number), plays=digest(number), ended=1_600_000_000 + 50_000 * number)
        entry = entry._replace(winner=chance.randrange(2), names=("Ada", f"Player {chance.randrange(300)}"))
        if number % 2:
            entry = entry._replace(imported=False, names=("", ""), seat=0, level="club", rated=True)
        matches.append(Kept(entry, moves))
    return Progress(tuple(matches), names=("Ada",))


def _time_import(page: Page, name: str, content: bytes, count: int) -> float:
    page.wait_for_selector("#matches-import")
    began = time.perf_counter()
    page.set_input_files("#import-picker", {"name": name, "mimeType": "text/plain", "buffer": content})
    page.wait_for_selector(f"#import-outcome:has-text('New matches: {count}.')", timeout=PATIENCE_MS)
    return time.perf_counter() - began
