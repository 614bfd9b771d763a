"""The page's standard library: precompiled, and cut down to what can be imported from the page's own code."""

import json
import re
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tools.build import CACHE, BuildError, pyodide
from tools.build.files import archive, digest
from tools.build.imports import Import, module_name, with_parents

# Never shipped, though kept modules mention them on paths that a page does not take.
TRIMMED = re.compile(
    r"""(
        _aix_support | _android_support | _apple_support | _ios_support | _osx_support | _pydatetime | _pydecimal
        | _pyio | _pyrepl | antigravity | argparse | asyncio/(__main__|tools|windows_\w+) | bdb | bz2 | cProfile | cmd
        | code | compileall | compression/(bz2|gzip|lzma|zstd) | concurrent/(futures/(interpreter|process)|interpreters)
        | configparser | ctypes | curses | dbm | difflib | doctest | email
        | encodings/(?!__init__|aliases|ascii|cp125[124]|cp437|latin_1|utf_(8|16|32)|(raw_)?unicode_escape)\w+
        | ftplib | getopt | getpass | gzip | http | imaplib | importlib/(metadata|resources|readers|simple) | lzma
        | mailbox | mimetypes | modulefinder | multiprocessing | netrc | optparse | pdb | pickletools | plistlib
        | poplib | profile | pstats | py_compile | pyclbr | pydoc | pyodide/console | smtplib | socketserver | sqlite3
        | tarfile | this | timeit | tomllib | trace | tracemalloc | unittest | urllib/(request|robotparser) | wave
        | webbrowser | wsgiref | xml | xmlrpc | zipapp | zoneinfo
    )(\.py|/.*)""",
    re.VERBOSE,
)

# Imported by C or JavaScript, where no import statement shows it; the last line is for PyScript's own modules.
UNSEEN = re.compile(
    r"""encodings(\..*)? | _?pyodide(\..*)? | _pylong | _sysconfig.* | copyreg | linecache | traceback | warnings
    | asyncio | base64 | html | inspect | json | pathlib""",
    re.VERBOSE,
)


class Library:
    """Pyodide's standard library, less the trimmed modules. Compiling it takes a while, so that is done once."""

    def __init__(self) -> None:
        folder = CACHE / f"library-{digest((pyodide.fingerprint() + TRIMMED.pattern).encode())}"
        if not folder.exists():
            _compile_into(folder)
        index = json.loads((folder / "index.json").read_text())
        self.compiled = folder / "compiled.zip"
        self._paths = {module_name(path): path for path in index["imports"]}
        self._imports = {module_name(path): [Import(*i) for i in found] for path, found in index["imports"].items()}
        self._built_in = {*index["built_in"], "os.path", "collections.abc", "_frozen_importlib", "__main__"}

    def offers(self, module: str) -> bool:
        return module in self._paths or module in self._built_in

    def trimmed_to(self, wanted: Mapping[str, str]) -> bytes:
        """A zip of the wanted modules (each with who wants it) and of all that they may import in turn."""
        pending = [*wanted.items(), *((module, "Pyodide") for module in self._paths if UNSEEN.fullmatch(module))]
        kept: set[str] = set()
        while pending:
            module, importer = pending.pop()
            if module in kept or module not in self._paths:
                continue
            kept.add(module)
            for found in self._imports[module]:
                if module in wanted and found.certain and is_trimmed(found.module):
                    raise BuildError(refusal(f"{importer} imports {module}, which", found.module))
                reached = [*with_parents(found.module), *(f"{found.module}.{name}" for name in found.names)]
                pending += [(name, wanted.get(name, importer)) for name in reached]
        with zipfile.ZipFile(self.compiled) as compiled:
            return archive({self._paths[module] + "c": compiled.read(self._paths[module] + "c") for module in kept})


def is_trimmed(module: str) -> bool:
    return bool(TRIMMED.fullmatch(module.replace(".", "/") + ".py"))


def refusal(importer: str, module: str) -> str:
    return f"{importer} imports {module}, which the page's standard library lacks (see tools/build/library.py)."


def _compile_into(folder: Path) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=CACHE) as scratch,
        zipfile.ZipFile(pyodide.PYODIDE / "python_stdlib.zip") as full,
    ):
        job = Path(scratch, "job")
        job.mkdir()
        paths = [path for path in full.namelist() if path.endswith(".py") and not TRIMMED.fullmatch(path)]
        (job / "source.zip").write_bytes(archive({path: full.read(path) for path in paths}))
        pyodide.run("compile_library", job)
        if not folder.exists():
            job.rename(folder)
