"""How soon the page plays, beside an empty stock PyScript page, and how much it fetches first."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext

from tools.bench import Figure
from tools.browser import chromium, static_server, until
from tools.build.pyodide import PYODIDE, PYSCRIPT
from tools.build.site import build

STOCK_PAGE = """<!doctype html><script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.dataset.stock = "ready"
</script>"""

# Notes in the page when each thing first holds, and taps `Vs. computer` as soon as Python listens.
STOPWATCH = """
globalThis.times = {};
const marks = {
  stock: "[data-stock]", idle: "#loading[hidden]", match: "#board[data-xgid]", computer: "[data-computer=ready]",
};
new MutationObserver(() => {
  for (const [name, selector] of Object.entries(marks)) {
    if (name in times || !document.querySelector(selector)) continue;
    times[name] = performance.now() / 1000;
    if (name === "idle") setTimeout(() => document.getElementById("vs-computer").click());
  }
}).observe(document, { attributes: true, subtree: true });
"""
SNAPSHOT = "JSON.parse(document.getElementById('release').textContent).paths.snapshot + '?en'"


def run(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, chromium() as browser, static_server(Path(name)) as root:
        folder, rounds = Path(name), range(1 if quick else 7)
        build(folder / "ours")
        shutil.copytree(PYODIDE, folder / "stock/pyodide")
        shutil.copytree(PYSCRIPT / "dist", folder / "stock/pyscript")
        (folder / "stock/index.html").write_text(STOCK_PAGE)

        visits = [
            _first_visit(browser, root + "stock/", "stock") | _first_visit(browser, root + "ours/") for _ in rounds
        ]
        first = _medians(visits)
        stock = first["stock"]

        def beside_stock(name: str, seconds: float, limit: float | None = None) -> Figure:
            value = f"{seconds:.2f} s, {seconds / stock:.2f} of stock"
            return Figure(name, value, f"at most {limit}", seconds / stock <= limit) if limit else Figure(name, value)

        yield Figure("empty stock PyScript page", f"{stock:.2f} s")
        yield beside_stock("first visit, to a started match", first["match"], 0.6)
        yield beside_stock("first visit, to a ready computer", first["computer"], 1.0)
        for label, again in _return_visits(browser, root + "ours/", rounds):
            yield beside_stock(f"return {label}, to a match", again["match"])
            yield beside_stock(f"return {label}, to the computer", again["computer"])
        yield from _downloads(browser, root, folder)


def _visit(context: BrowserContext, url: str, last: str = "computer", then: str = "true") -> dict[str, float]:
    with context.new_page() as page:
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        times: dict[str, float] = until(page, f"times.{last} && times")
        until(page, then)
        page.evaluate("localStorage.clear(), Storage.prototype.setItem = () => {}, null")
        return times


def _first_visit(browser: Browser, url: str, last: str = "computer") -> dict[str, float]:
    with browser.new_context(locale="en-US") as context:
        return _visit(context, url, last)


def _return_visits(browser: Browser, url: str, rounds: range) -> Iterator[tuple[str, dict[str, float]]]:
    with browser.new_context(locale="en-US") as context:
        stored = f"caches.match({SNAPSHOT}).then(Boolean)"
        forget = f"caches.keys().then(async ([name]) => (await caches.open(name)).delete({SNAPSHOT}))"
        _visit(context, url, then=stored)
        yield "with the snapshot", _medians([_visit(context, url) for _ in rounds])
        _visit(context, url, then=forget)
        yield "without it", _medians([_visit(context, url, then=forget) for _ in rounds])


def _medians(visits: list[dict[str, float]]) -> dict[str, float]:
    return {name: statistics.median(visit[name] for visit in visits) for name in visits[0]}


def _downloads(browser: Browser, root: str, folder: Path) -> Iterator[Figure]:
    def size(urls: set[str], suffix: str) -> float:
        files = [folder / (url.removeprefix(root) + "index.html" * url.endswith("/")) for url in urls]
        forms = [next(f for f in (Path(f"{file}{suffix}"), file) if f.exists()) for file in files]
        return sum(form.stat().st_size for form in forms) / 1e6

    def sizes(urls: set[str]) -> str:
        return f"{size(urls, '.gz'):.2f} MB with gzip, {size(urls, '.br'):.2f} MB with Brotli"

    with browser.new_context(locale="en-US", service_workers="block") as context:
        fetched: set[str] = set()
        context.on("request", lambda request: fetched.add(request.url))
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(root + "ours/", wait_until="commit")
        until(page, "times.computer")
        early = "performance.getEntriesByType('resource').filter((e) => e.startTime < times.match * 1000)"
        first = {root + "ours/", *page.evaluate(early + ".map((e) => e.name)")}
    yield Figure("fetched before a match starts", sizes(first), "at most 5.5", size(first, ".gz") <= 5.5)
    yield Figure("fetched before the computer is ready", sizes(fetched))
    whole = {
        f"{root}{file.relative_to(folder)}" for file in folder.glob("ours/**/*.*") if file.suffix not in (".gz", ".br")
    }
    yield Figure("kept for offline play, in all", sizes(whole))
