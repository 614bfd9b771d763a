"""Joins style sheets, and has Lightning CSS flatten them for the oldest browsers that the game runs in."""

import re
from collections.abc import Iterable
from pathlib import Path

from tools.build import NODE_MODULES, run_node
from tools.build.files import Files, cached

OLDEST = {"chrome": 112 << 16, "firefox": 121 << 16, "safari": 16 << 16 | 4 << 8, "ios_saf": 16 << 16 | 4 << 8}

_URL = re.compile(r"""url\(["']?(?!data:|#|%23)([\w./-]+)["']?\)""")
_FLATTEN = f"""
const {{ Features, transform }} = await import("lightningcss-wasm");
const options = {{ targets: {OLDEST}, include: Features.Nesting, minify: true }};
process.stdout.write(transform({{ code: Buffer.from(input), filename: "styles.css", ...options }}).code);
"""


def joined(files: Files, sheets: Iterable[Path], folder: str = "") -> str:
    """The sheets as one, for a place in `folder` of the site. The files that they refer to are added."""

    def with_lasting_urls(sheet: Path) -> str:
        text = sheet.read_text("utf-8")
        return _URL.sub(lambda url: f'url("{files.add_file(sheet.parent / url[1]).removeprefix(folder)}")', text)

    sheets = list(sheets)
    source = "\n".join(map(with_lasting_urls, sheets))
    tool = (NODE_MODULES / "lightningcss-wasm/package.json").read_text("utf-8") + _FLATTEN
    complaint = f"The CSS of {', '.join(sheet.name for sheet in sheets)} cannot be read"
    return cached((tool + source).encode(), ".css", lambda: run_node(_FLATTEN, source, complaint).encode()).decode()
