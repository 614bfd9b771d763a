"""What the build tells the page: this release's id, its relay, and where its files are."""

import json
import sys

import loader
from pyodide.ffi import JsException, to_js

from web.boot.download import download

_release = json.loads(loader.release)

ID: str = _release["id"]
RELAY: str = _release["relay"]
"""Such as wss://relay.example.org, or empty if the relay is the host that serves the page."""
URLS: dict[str, str] = _release["urls"]


async def add_later_code() -> None:
    """Makes every module importable, where at first only the first screen's are. May raise ConnectionError."""
    try:
        await loader.add(to_js(await download(URLS["rest.bundle"])))
    except JsException as error:  # Something else came in its place, such as a hotel's log-in page.
        raise ConnectionError(str(error)) from None
    sys.path_importer_cache.clear()  # It remembers what each folder held.
