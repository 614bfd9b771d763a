"""What the build tells the page: this release's id, its relay, and where its files are."""

import json

import loader

_release = json.loads(loader.release)

ID: str = _release["id"]
RELAY: str = _release["relay"]
"""Such as wss://relay.example.org, or empty if the relay is the host that serves the page."""
URLS: dict[str, str] = _release["urls"]
