"""The parts of the pinned Pyodide and PyScript that the page uses."""

import json
import re

from tools.build import NODE_MODULES
from tools.build.pyodide import PYODIDE

PYSCRIPT = NODE_MODULES / "@pyscript" / "core"


def pyodide_files() -> dict[str, bytes]:
    no_packages = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    # Not every static server knows that .mjs is JavaScript.
    return {
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "pyodide.js": _without_source_map((PYODIDE / "pyodide.mjs").read_bytes()),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
    }


def pyscript_files() -> dict[str, bytes]:
    files = (file for pattern in ("core.js", "core-*.js", "error-*.js") for file in (PYSCRIPT / "dist").glob(pattern))
    return {file.name: _without_source_map(file.read_bytes()) for file in files}


def _without_source_map(script: bytes) -> bytes:
    return re.sub(rb"//# sourceMappingURL=\S+\s*$", b"", script)
