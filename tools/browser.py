"""Chromium and a plain static server, for the tests and the benchmarks."""

import json
import shutil
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE_MS = 90_000
# Each new window would start processes for an address bar and for a page to come: a fifth of a short test's time.
_UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Chromium heeds only the last list, so this repeats what matters of Playwright's own.
_DISTURBING_FEATURES = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,ThirdPartyStoragePartitioning"
)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that closes in mid-download is no fault."""


@contextmanager
def static_server(folder: Path) -> Iterator[str]:
    """Serves a folder with no special headers, and gives its address."""
    with _Server(("127.0.0.1", 0), partial(_QuietHandler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    """The Chromium on PATH if there is one, or else Playwright's own."""
    flags = (*flags, f"--disable-features={_UNUSED_FEATURES},{_DISTURBING_FEATURES}")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_on_path(), args=flags) as browser,
    ):
        yield browser


def reach(page: Page, *phases: str) -> str:
    """Waits until the board is in one of the phases, and says which."""
    selector = ",".join(f"#board[data-phase={phase}]" for phase in phases)
    page.wait_for_selector(selector, state="attached", timeout=PATIENCE_MS)
    return page.get_attribute("#board", "data-phase") or ""


def until(page: Page, expression: str) -> Any:
    """Waits for a JavaScript expression to be true. Playwright's own way needs eval, which the page forbids."""
    return page.evaluate(
        f"""async () => {{
            for (const end = Date.now() + {PATIENCE_MS}; Date.now() < end; ) {{
                const value = await ({expression});
                if (value) return value;
                await new Promise((next) => setTimeout(next, 50));
            }}
            throw new Error("Never true: " + {json.dumps(expression)});
        }}"""
    )


def run_python(page: Page, source: str) -> Any:
    """Runs Python in the page, where it may await, and gives the value of its last line by way of JSON."""
    *body, last = textwrap.dedent(source).strip().splitlines()
    program = [
        "import json, web.shell.features",
        "await web.shell.features.fetch_all_code()",
        *body,
        f"json.dumps(({last}))",
    ]
    run = """async ([program, patience]) => {
        const loader = await import(document.querySelector("script[src$='loader.js']").src);
        const late = new Promise((_, fail) => setTimeout(fail, patience, new Error("Python gave no answer")));
        return Promise.race([(await loader.loadPyodide()).runPythonAsync(program), late]);
    }"""
    return json.loads(page.evaluate(run, ["\n".join(program), PATIENCE_MS]))
