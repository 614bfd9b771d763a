"""The page's standard library: precompiled, and cut down to what the page's own code can reach."""

import json
import re
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tools.build import CACHE, BuildError, pyodide
from tools.build.files import digest
from tools.build.imports import Import, module_name, with_parents

# Never compiled or shipped. The build refuses source that imports one of these.
TRIMMED = re.compile(
    r"""(
        _(aix|android|apple|ios|osx)_support | _pydatetime | _pydecimal | _pyio | _pyrepl | _?ssl | _sysconfigdata.*
        | antigravity | argparse | asyncio\.(__main__|tools|windows_\w+) | bdb | bz2 | c?[Pp]rofile | cmd | code
        | compileall | compression | concurrent\.(futures\.(interpreter|process)|interpreters) | configparser | ctypes
        | curses | dbm | difflib | doctest | email | ftplib | getopt | getpass | gzip | http | imaplib
        | encodings\.(\w+_codec|_win_cp_codecs|cp(?!125|437|866|874|9)\d+|idna|mac_(?!roman$)\w+|mbcs|oem|punycode)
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
    r"""encodings\.(ascii|latin_1|utf_8|(raw_)?unicode_escape) | _pyodide(\..*)?
    | pyodide(\.(code|ffi|_package_loader))? | _pylong | copyreg | traceback | asyncio | warnings""",
    re.VERBOSE,
)

# The page installs no packages and starts no processes. In full, these bring in zipfile, shutil, tempfile and more.
STAND_INS = {
    "pyodide/_package_loader.py": """
import collections, site
from pyodide_js import loadedPackages  # Pyodide takes a snapshot only if Python holds this.
SITE_PACKAGES, DSO_DIR = map(collections.UserString, (site.getsitepackages()[0], "/usr/lib"))
def init_loaded_packages(): pass
""",
    "subprocess.py": "PIPE, STDOUT, DEVNULL = -1, -2, -3",
}
# Wanted only inside functions that the first screen does not call, so they come with the rest of the code.
LATER = re.compile(r"(html/.*|locale|_ast_unparse|_pylong)\.pyc")


class Library:
    """Pyodide's standard library, less the trimmed modules. Compiling it takes a while, so that is done once."""

    def __init__(self) -> None:
        folder = CACHE / f"library-{digest(f'{pyodide.fingerprint()}{TRIMMED.pattern}{STAND_INS}'.encode())}"
        if not folder.exists():
            _compile_into(folder)
        index = json.loads((folder / "index.json").read_text())
        self.compiled = folder / "compiled.zip"
        self._paths = {module_name(path): path + "c" for path in index["imports"]}
        self._imports = {module_name(path): [Import(*i) for i in found] for path, found in index["imports"].items()}
        aliases = ("collections.abc", "importlib._bootstrap", "importlib._bootstrap_external")
        self._built_in = {*index["built_in"], *aliases, "__main__"}

    def offers(self, module: str) -> bool:
        return module in self._paths or module in self._built_in

    @property
    def codecs(self) -> dict[str, str]:
        """A match file may name any of them."""
        return {module: "the build" for module in self._paths if module.startswith("encodings.")}

    def trimmed_to(self, wanted: Mapping[str, str]) -> dict[str, bytes]:
        """Bytecode by path, of the wanted modules (each with who wants it) and of all that they may import in turn."""
        for module, importer in wanted.items():
            for found in self._imports.get(module, []):
                if found.certain and TRIMMED.fullmatch(found.module):
                    raise BuildError(refusal(f"{importer} imports {module}, which", found.module))
        pending = ["encodings", *wanted, *filter(UNSEEN.fullmatch, self._paths)]
        kept: set[str] = set()
        while pending:
            if (module := pending.pop()) in kept or module not in self._paths:
                continue
            kept.add(module)
            for found in self._imports[module]:
                if found.certain or not ON_REQUEST.fullmatch(found.module):
                    pending += [*with_parents(found.module), *(f"{found.module}.{name}" for name in found.names)]
        with zipfile.ZipFile(self.compiled) as compiled:
            return {self._paths[name]: compiled.read(self._paths[name]) for name in kept - self._built_in}


def refusal(importer: str, module: str) -> str:
    return f"{importer} imports {module}, which the page's standard library lacks (see tools/build/library.py)."


def _compile_into(folder: Path) -> None:
    with zipfile.ZipFile(pyodide.LIBRARY) as full:
        paths = [path for path in full.namelist() if path.endswith(".py") and not TRIMMED.fullmatch(module_name(path))]
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        job = Path(scratch, "job")
        job.mkdir()
        (job / "paths.json").write_text(json.dumps(paths))
        with zipfile.ZipFile(pyodide.LIBRARY) as full, zipfile.ZipFile(job / "source.zip", "w") as sources:
            for path in paths:
                sources.writestr(path, STAND_INS.get(path) or full.read(path))
        pyodide.run("compile_library", job)
        if not folder.exists():
            job.rename(folder)
