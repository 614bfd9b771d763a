"""How soon the page plays, beside an empty stock PyScript page, and how much it fetches first."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext

from tools.bench import Figure
from tools.bench.relay import serving
from tools.browser import chromium, static_server, until
from tools.build import ROOT
from tools.build.files import Files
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
# Shares of the time that the stock page's first visit takes on the same device.
LIMITS = {
    ("first", "match"): 0.42,
    ("first", "computer"): 1.0,
    ("return", "match"): 0.25,
    ("cheap phone: first", "match"): 0.42,
    ("cheap phone: return", "match"): 0.25,
}
CHEAP_LINE = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}


def run(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, chromium() as browser, static_server(Path(name)) as root:
        folder, rounds = Path(name), range(1 if quick else 7)
        build(ROOT / "dist/site")
        shutil.copytree(ROOT / "dist/site", folder / "ours")
        _stock_files().write(folder / "stock")

        site = root + "ours/"
        with (
            _compressing(folder / "ours") as host,
            _compressing(folder / "stock") as stock_host,
            _returning(browser, site) as usual,
            _returning(browser, host) as phone,
        ):
            # Each round has its own stock page, since a shared machine changes its speed from minute to minute.
            visits = [
                {
                    "first": _first_visit(browser, site),
                    "stock": _first_visit(browser, root + "stock/", "stock"),
                    "return": _visit(usual, site),
                    "cheap phone: return": _visit(phone, host, "match", on_phone=True),
                    "cheap phone: first": _first_visit(browser, host, "match", on_phone=True),
                    "cheap phone: stock": _first_visit(browser, stock_host, "stock", on_phone=True),
                }
                for _ in rounds
            ]
        for kind in ("stock", "cheap phone: stock"):
            yield Figure(f"{kind} PyScript page", f"{statistics.median(each[kind]['stock'] for each in visits):.2f} s")
        for (kind, goal), limit in LIMITS.items():
            peer = "cheap phone: stock" if kind.startswith("cheap") else "stock"
            seconds, stock = [each[kind][goal] for each in visits], [each[peer]["stock"] for each in visits]
            ratio = statistics.median(ours / theirs for ours, theirs in zip(seconds, stock, strict=True))
            value = f"{statistics.median(seconds):.2f} s, {ratio:.2f} of stock"
            yield Figure(f"{kind} visit, to the {goal}", value, f"at most {limit}", ratio <= limit)
        yield from _downloads(browser, root, folder)


def _stock_files() -> Files:
    files = Files({"index.html": STOCK_PAGE.encode()})
    for name, package in (("pyodide", PYODIDE), ("pyscript", PYSCRIPT / "dist")):
        served = (file for file in package.iterdir() if file.is_file() and file.suffix != ".map")
        files.update({f"{name}/{file.name}": file.read_bytes() for file in served})
    return files


@contextmanager
def _compressing(folder: Path) -> Iterator[str]:
    with serving("tools.bench.startup_host", str(folder)) as (port, _pid):
        yield f"http://127.0.0.1:{port}/"


def _visit(
    context: BrowserContext, url: str, last: str = "computer", then: str = "true", *, on_phone: bool = False
) -> dict[str, float]:
    """A cheap phone has 10 Mbit/s, and a page that runs four times slower. Chromium cannot slow the worker."""
    with context.new_page() as page:
        if on_phone:
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", CHEAP_LINE)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        times: dict[str, float] = until(page, f"times.{last} && times")
        until(page, then)
        page.evaluate("localStorage.clear(), Storage.prototype.setItem = () => {}, null")
        return times


def _first_visit(browser: Browser, url: str, last: str = "computer", *, on_phone: bool = False) -> dict[str, float]:
    with browser.new_context(locale="en-US") as context:
        return _visit(context, url, last, on_phone=on_phone)


@contextmanager
def _returning(browser: Browser, url: str) -> Iterator[BrowserContext]:
    with browser.new_context(locale="en-US") as context:
        _visit(context, url, then=f"caches.match({SNAPSHOT}).then(Boolean)")
        yield context


def _downloads(browser: Browser, root: str, folder: Path) -> Iterator[Figure]:
    def size(urls: set[str], suffix: str) -> float:
        files = [folder / (url.removeprefix(root) + ("index.html" if url.endswith("/") else "")) for url in urls]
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
    yield Figure("fetched before a match starts", sizes(first), "at most 4.8", size(first, ".gz") <= 4.8)
    yield Figure("fetched before the computer is ready", sizes(fetched))
    whole = {
        f"{root}{file.relative_to(folder)}" for file in folder.glob("ours/**/*.*") if file.suffix not in (".gz", ".br")
    }
    yield Figure("kept for offline play, in all", sizes(whole))
