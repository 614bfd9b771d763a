"""The licence notices that go with the site."""

import json
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from tools.build import NODE_MODULES, ROOT

_TEXTS = ROOT / "tools" / "build" / "licences"
_NOT_SHIPPED = ("ws", "@types/emscripten")
_PYODIDE = """Pyodide is CPython, compiled with Emscripten. Its source is at https://github.com/pyodide/pyodide.
This site serves its standard library precompiled and with modules left out."""


def notices(root: Path, python_packages: Iterable[str]) -> bytes:
    """One text: our own licence, then those of the npm packages in the lock file and of the bundled Python ones."""
    sections = {"Sheshbesh": (root / "LICENSE").read_text("utf-8")}
    for path, entry in json.loads((ROOT / "package-lock.json").read_text("utf-8"))["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if name and not entry.get("dev") and name not in _NOT_SHIPPED:
            sections[f"{name} {entry['version']} ({entry.get('license', 'see below')})"] = _npm_notice(name)
    sections |= {file.stem: file.read_text("utf-8") for file in sorted(_TEXTS.iterdir())}
    for package in sorted(python_packages):
        found = metadata.distribution(package)
        sections[f"{found.name} {found.version}"] = _python_notice(found)
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections.items()).encode()


def _npm_notice(name: str) -> str:
    folder = NODE_MODULES / name
    texts = [file.read_text("utf-8") for file in sorted(folder.glob("LICEN[CS]E*"))]
    if name == "pyodide":
        return _PYODIDE
    author = json.loads((folder / "package.json").read_text("utf-8")).get("author", "its authors")
    return "\n".join(texts) or f"Copyright {author}. The package holds no licence text."


def _python_notice(package: metadata.Distribution) -> str:
    files = package.files or []
    if texts := [file.read_text() for file in files if file.name.upper().startswith(("LICEN", "COPYING"))]:
        return "\n".join(texts)
    # A package of one file keeps its licence in the comment at the top, which compiling drops.
    source = next(file for file in files if file.suffix == ".py").read_text()
    return "\n".join(line.lstrip("# ") for line in source.partition("\n\n")[0].splitlines())
