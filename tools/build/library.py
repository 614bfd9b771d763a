"""The page's standard library: precompiled, and cut down to what the page's own code can reach."""

import json
import re
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tools.build import CACHE, BuildError, pyodide
from tools.build.files import archive, digest
from tools.build.imports import Import, module_name, with_parents

# Never compiled or shipped. The build refuses source that imports one of these.
TRIMMED = re.compile(
    r"""(
        _(aix|android|apple|ios|osx)_support | _pydatetime | _pydecimal | _pyio | _pyrepl | _?ssl | _sysconfigdata.*
        | antigravity | argparse | asyncio\.(__main__|tools|windows_\w+) | bdb | bz2 | c?[Pp]rofile | cmd | code
        | compileall | compression | concurrent\.(futures\.(interpreter|process)|interpreters) | configparser | ctypes
        | curses | dbm | difflib | doctest | email | ftplib | getopt | getpass | gzip | http | imaplib
        | encodings\.(?!aliases|ascii|cp125[124]|cp437|latin_1|utf_(8|16|32)|(raw_)?unicode_escape)\w+
        | importlib\.(metadata|resources|readers|simple) | lzma | mailbox | mimetypes | modulefinder | multiprocessing
        | netrc | optparse | pdb | pickletools | plistlib | poplib | pstats | py_compile | pyclbr | pydoc
        | pyodide\.(console|http|_nodesock_transport) | rlcompleter | smtplib | socketserver | sqlite3 | sysconfig
        | tarfile | this | timeit | tomllib | trace | tracemalloc | unittest | urllib\.(request|robotparser) | wave
        | webbrowser | wsgiref | xml | xmlrpc | zipapp | zoneinfo
    )(\..*)?""",
    re.VERBOSE,
)

# Other modules import these only on paths that a page does not take, so such a mention does not bring them in.
ON_REQUEST = re.compile(
    r"(_py_abc|_threading_local|calendar|fractions|ipaddress|pprint|shutil|statistics|tempfile|urllib|zipfile)(\..*)?"
)

# Imported by C or JavaScript, where no import statement shows it.
UNSEEN = re.compile(
    r"""encodings(\..*)? | _pyodide(\..*)? | pyodide(\.(code|ffi|_package_loader))? | _pylong | copyreg | traceback
    | asyncio | pathlib | sitecustomize | warnings""",
    re.VERBOSE,
)

REPLACED = {
    # The page installs no packages, and Pyodide's installer would load zipfile, shutil and tempfile at every start.
    "pyodide/_package_loader.py": b"""
from pathlib import Path
from pyodide_js import loadedPackages  # Memory snapshots expect this reference.
SITE_PACKAGES = DSO_DIR = Path("/lib")
def init_loaded_packages(): pass
""",
    # Left to itself, zipimport unpacks each module twice: the first time only to learn its file's name.
    "sitecustomize.py": b"""
import zipimport
def get_filename(self, name):
    return f"{self.archive}/{name.replace('.', '/')}{'/__init__' if self.is_package(name) else ''}.pyc"
zipimport.zipimporter.get_filename = get_filename
""",
}


class Library:
    """Pyodide's standard library, less the trimmed modules. Compiling it takes a while, so that is done once."""

    def __init__(self) -> None:
        folder = CACHE / f"library-{digest(f'{pyodide.fingerprint()}{TRIMMED.pattern}{REPLACED}'.encode())}"
        if not folder.exists():
            _compile_into(folder)
        index = json.loads((folder / "index.json").read_text())
        self.compiled = folder / "compiled.zip"
        self._paths = {module_name(path): path + "c" for path in index["imports"]}
        self._imports = {module_name(path): [Import(*i) for i in found] for path, found in index["imports"].items()}
        self._built_in = {*index["built_in"], "collections.abc", "__main__"}

    def offers(self, module: str) -> bool:
        return module in self._paths or module in self._built_in

    def trimmed_to(self, wanted: Mapping[str, str]) -> bytes:
        """A zip of the wanted modules (each with who wants it) and of all that they may import in turn."""
        for module, importer in wanted.items():
            for found in self._imports.get(module, []):
                if found.certain and TRIMMED.fullmatch(found.module):
                    raise BuildError(refusal(f"{importer} imports {module}, which", found.module))
        pending = [*wanted, *filter(UNSEEN.fullmatch, self._paths)]
        kept: set[str] = set()
        while pending:
            if (module := pending.pop()) in kept or module not in self._paths:
                continue
            kept.add(module)
            for found in self._imports[module]:
                if found.certain or not ON_REQUEST.fullmatch(found.module):
                    pending += [*with_parents(found.module), *(f"{found.module}.{name}" for name in found.names)]
        with zipfile.ZipFile(self.compiled) as compiled:
            return archive({self._paths[name]: compiled.read(self._paths[name]) for name in kept - self._built_in})


def refusal(importer: str, module: str) -> str:
    return f"{importer} imports {module}, which the page's standard library lacks (see tools/build/library.py)."


def _compile_into(folder: Path) -> None:
    with zipfile.ZipFile(pyodide.PYODIDE / "python_stdlib.zip") as full:
        paths = [path for path in full.namelist() if path.endswith(".py") and not TRIMMED.fullmatch(module_name(path))]
        sources = {path: full.read(path) for path in paths} | REPLACED
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        job = Path(scratch, "job")
        job.mkdir()
        (job / "source.zip").write_bytes(archive(sources))
        pyodide.run("compile_library", job)
        if not folder.exists():
            job.rename(folder)
