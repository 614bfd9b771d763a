"""Chromium on the built site. A test fails if its page throws, breaks the security policy or calls another host."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.relay.running import RunningRelay
from tools.browser import PATIENCE_MS, chromium, reach, static_server

expect.set_options(timeout=PATIENCE_MS / 3)
STARTED = ("idle", "roll", "move", "done", "cube", "wait", "paused", "game-over", "match-over")


# Playwright runs an event loop, which must be gone before the relay's asynchronous tests start theirs.
@pytest.fixture(scope="package")
def browser():
    with chromium("--disable-gpu") as browser:  # Imitating one costs a seventh of the time.
        yield browser


@pytest.fixture(scope="package")
def site_url(site):
    """The site under a sub-path of a plain static server."""
    with static_server(site.parent) as root:
        yield f"{root}{site.name}/"


@pytest.fixture(scope="module")
def relay(site, tmp_path_factory):
    with RunningRelay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@contextmanager
def visits(browser, site_url):
    contexts, faults = [], []

    def note_console(message):
        if any(sign in message.text for sign in ("Traceback (most recent", "Content Security Policy")):
            faults.append(message.text)

    def note_request(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"request to another host: {request.url}")

    def visit(url=site_url, *, wait=True, before=None, **options):
        """Opens the page in a browser of its own. `before(page)` runs ahead of the navigation."""
        defaults = {"reduced_motion": "reduce", "locale": "en-US", "service_workers": "block"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_console)
        context.on("request", note_request)
        page = context.new_page()
        if before:
            before(page)
        page.goto(url, wait_until="commit")
        if wait:
            page.wait_for_selector("#loading[hidden], #loading-failed:not([hidden])", state="attached")
            assert page.is_hidden("#loading-failed"), "\n".join(faults)
            reach(page, *STARTED)
        return page

    visit.faults = faults
    yield visit
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def visit(browser, site_url):
    with visits(browser, site_url) as visit:
        yield visit


@pytest.fixture(scope="module")
def shared_visit(browser, site_url):
    """As `visit`, for a page that a module's tests share."""
    with visits(browser, site_url) as visit:
        yield visit


@pytest.fixture
def page(visit):
    return visit()
