"""Turns index.html into the page that is served: lasting file names, the security policy and the loader."""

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
_CSS_URL = re.compile(r"""url\(["']?(?!data:|#|%23)([\w./-]+)["']?\)""")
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


def security_policy(relay: str, inline_script: str) -> str:
    parts = urlsplit(relay)
    elsewhere = f" {parts.scheme}://{parts.netloc}" if relay else ""
    return (
        f"default-src 'none'; script-src 'self' 'wasm-unsafe-eval' '{integrity(inline_script.encode())}'; "
        f"style-src 'self'; img-src 'self' data:; connect-src 'self'{elsewhere}; worker-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'"
    )


def add_styles(files: Files, name: str, sheets: Iterable[Path]) -> str:
    """Joins stylesheets into one lasting file."""

    def with_lasting_urls(sheet: Path) -> str:
        def lasting(match: re.Match[str]) -> str:
            return f'url("{_add_file(files, sheet.parent / match[1]).removeprefix("static/")}")'

        return _CSS_URL.sub(lasting, _read(sheet).decode())

    return files.add(f"{name}.css", "\n".join(map(with_lasting_urls, sheets)).encode())


def with_lasting_names(files: Files, root: Path, markup: str) -> str:
    """Adds the files that the markup refers to, and points it at them."""
    if sheets := _STYLESHEET.findall(markup):
        link = f'<link rel="stylesheet" href="{add_styles(files, "page", [root / sheet for sheet in sheets])}">'
        markup = _STYLESHEET.sub("", markup).replace("</head>", f"{link}\n</head>")
    return _REFERENCE.sub(lambda match: _add_file(files, root / match[0]), markup)


def with_loader(markup: str, release: Release, waiting: str, needed: Iterable[str]) -> str:
    """Adds what starts Python. `waiting` is the script to put inline, and `needed` the files to ask for at once."""
    loader = release["paths"]["boot"] + "loader.js"
    config = {"interpreter": f"./{loader}", "plugins": [f"!{name}" for name in _PLUGINS]}
    first = [
        f'<meta http-equiv="Content-Security-Policy" content="{security_policy(release["relay"], waiting)}">',
        f"<script>{waiting}</script>",
    ]
    last = [
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<script type="application/json" id="release">{json.dumps(release)}</script>',
        f'<script type="module" src="{loader}"></script>',
        *map(_preload, needed),
        f"<script type=\"py\" config='{json.dumps(config)}'>from web.boot.start import start; await start()</script>",
    ]
    markup, found = re.subn(r"<meta charset[^>]*>", lambda match: "\n".join([match[0], *first]), markup)
    if not found:
        raise BuildError("index.html has no <meta charset>.")
    return markup.replace("</head>", "\n".join([*last, "</head>"]))


def _preload(path: str) -> str:
    kind = 'rel="modulepreload"' if path.endswith(".js") else 'rel="preload" as="fetch" crossorigin fetchpriority="low"'
    return f'<link {kind} href="{path}">'


def _add_file(files: Files, file: Path) -> str:
    return files.add(file.name, _read(file))


def _read(file: Path) -> bytes:
    if not file.is_file():
        raise BuildError(f"the page refers to {file}, which does not exist.")
    return file.read_bytes()
