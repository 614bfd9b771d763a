"""Finds the Python that the page needs by following imports, and fails on one that the page could not satisfy."""

import sys
from collections.abc import Iterable
from pathlib import Path

from tools.build import BuildError
from tools.build.imports import imports_of, module_name, with_parents
from tools.build.library import TRIMMED, Library, refusal
from tools.build.pyodide import PYSCRIPT

OURS = ("game", "web")
GIVEN_BY_THE_BROWSER = ("_pyscript", "js", "loader", "polyscript", "pyodide_js")
PYSCRIPT_SOURCES = PYSCRIPT / "src" / "stdlib"
# Parts of packages that the page has no use for: its Python has all of `typing`, it fits no models, and it
# reaches the browser through PyScript's `document` and `window` alone.
STAND_INS = {
    "pyscript/__init__.py": b"from pyscript.context import document, window",
    "typing_extensions.py": b"from typing import *",
    "fsrs/optimizer.py": b"",
}


class Program:
    """The sources reachable from some modules, and the standard modules that those import."""

    def __init__(self, root: Path, library: Library, entries: Iterable[str]) -> None:
        self.sources: dict[str, bytes] = {}
        self.standard: dict[str, str] = {}
        self._root = root
        self._library = library
        for entry in entries:
            self._add(entry, "the build", needed=True)

    @property
    def packages(self) -> set[str]:
        """The packages from PyPI among the sources."""
        return {module_name(path).partition(".")[0] for path in self.sources} - {*OURS, "pyscript"}

    def _add(self, module: str, importer: str, needed: bool) -> None:
        top = module.partition(".")[0]
        if top in GIVEN_BY_THE_BROWSER:
            return
        if self._library.offers(module):
            self.standard |= dict.fromkeys(with_parents(module), importer)
        elif top in sys.stdlib_module_names:
            if needed:
                raise BuildError(refusal(importer, module))
        elif (needed or f"{top}/__init__.py" in self.sources) and self._exists(module):
            for name in with_parents(module):
                self._read(name)
        elif needed:
            raise BuildError(f"{importer} imports {module}, which is not installed or is not pure Python.")

    def _exists(self, module: str) -> bool:
        return bool(self._find(module)) or any((self._root / module.replace(".", "/")).glob("*.py"))

    def _find(self, module: str) -> tuple[str, Path] | None:
        roots = [self._root] if module.partition(".")[0] in OURS else [PYSCRIPT_SOURCES, *map(Path, sys.path)]
        stem = module.replace(".", "/")
        places = ((path, root / path) for root in roots for path in (f"{stem}/__init__.py", f"{stem}.py"))
        return next((place for place in places if place[1].is_file()), None)

    def _read(self, module: str) -> None:
        path, file = self._find(module) or (module.replace(".", "/") + "/__init__.py", None)
        if path in self.sources:
            return
        self.sources[path] = STAND_INS.get(path, file.read_bytes() if file else b"")
        ours = module.partition(".")[0] in OURS
        try:
            imports = imports_of(path, self.sources[path])
        except SyntaxError as error:
            raise BuildError(f"{path}, line {error.lineno}: {error.msg}") from None
        for found in imports:
            self._add(found.module, path, needed=ours or found.certain)
            for name in found.names:
                part = f"{found.module}.{name}"
                self._add(part, path, needed=ours and bool(TRIMMED.fullmatch(part)))


def modules_under(root: Path, *folders: str) -> list[str]:
    files = (file for folder in folders for file in sorted((root / folder).rglob("*.py")))
    return [module_name(file.relative_to(root).as_posix()) for file in files]
