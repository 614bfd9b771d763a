"""The pinned Pyodide and PyScript: the files that the page needs of them, and Pyodide as the build's compiler."""

import json
import os
import re
import tempfile
from pathlib import Path

from tools.build import CACHE, NODE_MODULES, ROOT, BuildError, run_node
from tools.build.files import digest

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript" / "core"
LIBRARY = PYODIDE / "python_stdlib.zip"
_EMPTY_ZIP = b"PK\5\6" + bytes(18)

_LAUNCHER = """
const { module, stdLibURL, root, folder, task } = JSON.parse(input);
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await (await import(module)).loadPyodide({ stdLibURL, env });
python.mountNodeFS("/project", root);
python.mountNodeFS("/job", folder);
python.runPython(`import sys; sys.path.append("/project"); from tools.build import inside; inside.${task}("/job")`);
"""


def pyodide_files() -> dict[str, bytes]:
    """Not every static server knows that .mjs is JavaScript. The standard library comes in the bundles."""
    no_packages = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "pyodide.js": _without_source_map(PYODIDE / "pyodide.mjs"),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        LIBRARY.name: _EMPTY_ZIP,
    }


def pyscript_files() -> dict[str, bytes]:
    files = (file for pattern in ("core.js", "core-*.js", "error-*.js") for file in (PYSCRIPT / "dist").glob(pattern))
    return {file.name: _without_source_map(file) for file in files}


def _without_source_map(script: Path) -> bytes:
    return re.sub(rb"//# sourceMappingURL=\S+\s*$", b"", script.read_bytes())


def fingerprint() -> str:
    """Changes whenever the same source could compile to something else."""
    if not PYODIDE.is_dir():
        raise BuildError("node_modules/pyodide is missing. Run `npm ci`, or `make build`.")
    inputs = [PYODIDE / "package.json", Path(__file__), ROOT / "tools/build/inside.py", ROOT / "tools/build/imports.py"]
    return digest(b"".join(file.read_bytes() for file in inputs))


def run(task: str, folder: Path, library: Path = LIBRARY) -> None:
    """Calls a function of `tools.build.inside` on a folder."""
    module = (PYODIDE / "pyodide.mjs").as_uri()
    job = {"module": module, "stdLibURL": str(library), "root": str(ROOT), "folder": str(folder), "task": task}
    run_node(_LAUNCHER, json.dumps(job), "Pyodide failed to compile")


def compile_sources(sources: dict[str, bytes], library: Path) -> dict[str, bytes]:
    """Bytecode by .pyc path. Pyodide starts, on the compiled `library`, only if a source is new."""
    store = CACHE / f"bytecode-{fingerprint()}"
    store.mkdir(parents=True, exist_ok=True)
    kept = {path: store / digest(path.encode() + source) for path, source in sources.items()}
    if new := [path for path in sources if not kept[path].exists()]:
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            for path in new:
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_bytes(sources[path])
            run("compile_folder", Path(folder), library)
            for path in new:
                os.replace(Path(folder, path + "c"), kept[path])
    return {path + "c": file.read_bytes() for path, file in kept.items()}
