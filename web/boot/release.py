"""What the build tells the page: this release's id, its relay, and where its files are."""

import json
import zipimport

import loader

from web.boot.download import download

_release = json.loads(loader.release)

ID: str = _release["id"]
RELAY: str = _release["relay"]
"""Such as wss://relay.example.org, or empty if the relay is the host that serves the page."""
URLS: dict[str, str] = _release["urls"]


async def add_later_code() -> None:
    """Makes every module importable, where at first only the first screen's are. May raise ConnectionError."""
    rest = await download(URLS["rest.zip"])
    with open("/code.zip", "ab") as archive:
        archive.write(rest)
    zipimport.zipimporter("/code.zip").invalidate_caches()
