"""Each thing in web/boot/internals.js, by what it is there for. A new pin of Pyodide or PyScript must pass these."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import control, play_until, press
from tools.browser import reach, run_python, until

RELEASE = "JSON.parse(document.getElementById('release').textContent)"
BLOCK_STORAGE = """
    const blocked = { configurable: true, get() { throw new DOMException("Denied", "SecurityError") } };
    for (const name of ["localStorage", "indexedDB", "caches"]) Object.defineProperty(window, name, blocked);
    Object.defineProperty(navigator, "serviceWorker", blocked);
"""


@pytest.fixture(scope="module")
def hostile(shared_visit):
    """A page with all storage blocked, from a server that does not know .wasm, under Chromium's heap sampler."""
    held = []

    def before(page):
        page.add_init_script(BLOCK_STORAGE)
        page.route("**/*.wasm", held.append, times=1)

    page = shared_visit(wait=False, before=before)
    until(page, "document.querySelector('progress')?.value")
    page.context.new_cdp_session(page).send("Memory.startSampling", {"samplingInterval": 2000})
    held[0].fulfill(response=held[0].fetch(), headers={"Content-Type": "application/octet-stream"})
    reach(page, "idle")
    return page


def test_pyscript_starts_without_storage_plug_ins_or_eval_and_the_game_plays(hostile):
    assert hostile.locator("script-py").count() == 1  # PyScript adds this for each script that it runs.
    press(hostile, "Vs. computer")
    play_until(hostile, "done")
    expect(control(hostile, "Done")).to_be_enabled()


def test_the_page_gets_its_own_indexeddb_and_instantiate_streaming_back(hostile):
    assert hostile.evaluate("() => { try { indexedDB } catch (error) { return error.name } }") == "SecurityError"
    assert "[native code]" in hostile.evaluate("`${WebAssembly.instantiateStreaming}`")


def test_the_interpreters_download_counts_as_progress(hostile):
    assert hostile.evaluate("document.querySelector('progress').value") == pytest.approx(0.9, abs=0.001)


def test_no_coroutine_runs_on_a_stack_of_its_own(hostile):
    assert run_python(hostile, "from pyodide.ffi import can_run_sync\ncan_run_sync()") is False


def test_pyscripts_python_is_not_compiled_in_the_page(hostile):
    assert run_python(hostile, "import pyscript\npyscript.__file__").endswith(".pyc")
    assert not run_python(hostile, "import os\nos.path.exists('pyscript')")


def test_a_return_visit_starts_from_a_snapshot_in_its_language_with_new_random_numbers(visit):
    page = visit(service_workers="allow", locale="ru-RU")
    until(page, f"caches.match({RELEASE}.paths.snapshot + '?ru').then(Boolean)")
    ask = """
        import random, sys
        from game.i18n import _
        "web.boot.snapshot" in sys.modules, _("Roll"), random.random()
    """
    answers = []
    for _ in range(2):
        page.reload()
        reach(page, "idle")
        answers.append(run_python(page, ask))
    assert [answer[:2] for answer in answers] == [[True, "Бросок"]] * 2
    assert answers[0] != answers[1]

    page.evaluate("localStorage.setItem('sheshbesh.language', 'en')")
    page.reload()
    reach(page, "idle")
    assert run_python(page, ask)[:2] == [False, "Roll"]
