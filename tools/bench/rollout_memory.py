"""The memory of the page with its workers, during a rollout on a device with eight cores."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from tools.bench import Figure
from tools.browser import chromium, static_server, until
from tools.build.site import build

MOST_MEGABYTES = 500
OPENING = "#position=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:7:6&rules=koks"  # Its best plays are hard to part.
EIGHT_CORES = """for (const name of ["hardwareConcurrency", "deviceMemory"])
    Object.defineProperty(Navigator.prototype, name, {get: () => 8})"""


def run(quick: bool) -> Iterator[Figure]:
    games = 8 if quick else 60  # By then every worker's caches are full.
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        build(Path(folder, "site"))
        with static_server(Path(folder, "site")) as url:
            page = browser.new_page(service_workers="block")
            page.add_init_script(EIGHT_CORES)
            page.goto(url + OPENING)
            until(page, "document.getElementById('rollout')?.hidden === false")
            yield Figure("before the rollout", f"{_peak_megabytes(browser):.0f} MB")
            page.get_by_role("radio", name="Full").check()
            page.click("#rollout-start")
            workers = 0
            while int(re.sub(r"\D", "", page.inner_text("#rollout-status")) or 0) < games:
                workers = max(workers, len(page.workers))
                page.wait_for_timeout(1000)
            peak = _peak_megabytes(browser)
    yield Figure(f"with {workers} workers", f"{peak:.0f} MB", f"at most {MOST_MEGABYTES}", peak <= MOST_MEGABYTES)


def _peak_megabytes(browser: Browser) -> float:
    """The most that the page's process has had resident, shared libraries included."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer")
    return max(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) * 1024 / 1e6
