"""Turns index.html into the page that is served: lasting names, styles, security policy and loader."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict
from urllib.parse import urlsplit

from tools.build import BuildError
from tools.build.files import Files, integrity

_STYLESHEET = re.compile(r'\s*<link(?=[^>]*rel="stylesheet")[^>]*href="(web/[^"]+)"[^>]*>')
_REFERENCE = re.compile(r'(?<=\b(?:href)=")web/[^"#]+|(?<=\bsrc=")web/[^"#]+')
_PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal")


class Release(TypedDict):
    id: str
    relay: str
    paths: dict[str, str]
    bytes: int  # How much must arrive before Python can start.


def relay_address(setting: str) -> str:
    """The websocket address of a relay given as an http(s) or ws(s) one; empty for the site's own host."""
    if not setting:
        return ""
    match = re.fullmatch(r"(?:http|ws)(s?://[\w.\-]+(?::\d+)?(?:/[\w.~\-]+)*)/?", setting.strip(), re.ASCII)
    if not match:
        raise BuildError(f"the relay's address should look like wss://relay.example.org, not {setting!r}.")
    return f"ws{match[1]}"


def with_address(markup: str, address: str) -> str:
    """Gives the link preview's picture its whole address, which most messengers insist on."""
    if address and not re.fullmatch(r"https?://[\w.\-]+(:\d+)?(/[\w.~\-]*)*", address, re.ASCII):
        raise BuildError(f"the site's address should look like https://example.org/backgammon/, not {address!r}.")
    return markup.replace('"preview.jpg"', f'"{address.rstrip("/")}/preview.jpg"') if address else markup


def security_policy(relay: str, script: str, styles: str) -> str:
    parts = urlsplit(relay)
    elsewhere = (
        f" {parts.scheme}://{parts.netloc} {parts.scheme.replace('ws', 'http')}://{parts.netloc}" if relay else ""
    )
    return (
        f"default-src 'none'; script-src 'self' 'wasm-unsafe-eval' '{integrity(script.encode())}'; "
        f"style-src 'self' '{integrity(styles.encode())}'; img-src 'self' data:; connect-src 'self'{elsewhere}; "
        "worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
    )


def without_sheets(markup: str) -> tuple[str, list[str]]:
    """The markup less its links to style sheets, and the sheets' paths."""
    return _STYLESHEET.sub("", markup), _STYLESHEET.findall(markup)


def with_lasting_names(files: Files, root: Path, markup: str) -> str:
    """Adds the files that the markup refers to, and points it at them."""
    return _REFERENCE.sub(lambda match: files.add_file(root / match[0]), markup)


def with_loader(markup: str, release: Release, waiting: str, styles: str, needed: Iterable[str]) -> str:
    """Adds what starts Python. `waiting` and `styles` go inline, and the `needed` files are asked for at once."""
    loader = release["paths"]["boot"] + "loader.js"
    config = {"interpreter": f"./{loader}", "plugins": [f"!{name}" for name in _PLUGINS]}
    policy = security_policy(release["relay"], waiting, styles)
    first = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    last = [
        f"<script>{waiting}</script>",
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<script type="application/json" id="release">{json.dumps(release)}</script>',
        f'<script type="module" src="{loader}"></script>',
        *map(_preload, needed),
        f"<script type=\"py\" config='{json.dumps(config)}'>from web.boot.start import start; await start()</script>",
        f"<style>{styles}</style>",
    ]
    markup, found = re.subn(r"<meta charset[^>]*>", lambda match: f"{match[0]}\n{first}", markup)
    if not found:
        raise BuildError("index.html has no <meta charset>.")
    return markup.replace("</head>", "\n".join([*last, "</head>"]))


def _preload(path: str) -> str:
    kind = 'rel="modulepreload"' if path.endswith(".js") else 'rel="preload" as="fetch" crossorigin fetchpriority="low"'
    return f'<link {kind} href="{path}">'
