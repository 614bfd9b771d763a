"""Runs the pinned Pyodide under Node, and remembers what it compiled."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tools.build import CACHE, NODE_MODULES, ROOT, BuildError
from tools.build.files import digest

PYODIDE = NODE_MODULES / "pyodide"

_LAUNCHER = """
const { module, stdLibURL, root, folder, task } = JSON.parse(process.argv[1]);
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
try {
  const python = await (await import(module)).loadPyodide({ stdLibURL, env });
  python.mountNodeFS("/project", root);
  python.mountNodeFS("/job", folder);
  python.runPython(`import sys; sys.path.append("/project"); from tools.build import inside; inside.${task}("/job")`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


def fingerprint() -> str:
    """Changes whenever the same source could compile to something else."""
    if not PYODIDE.is_dir():
        raise BuildError("node_modules/pyodide is missing. Run `npm ci`, or `make build`.")
    inputs = [PYODIDE / "package.json", Path(__file__), ROOT / "tools/build/inside.py", ROOT / "tools/build/imports.py"]
    return digest(b"".join(file.read_bytes() for file in inputs))


def run(task: str, folder: Path, library: Path = PYODIDE / "python_stdlib.zip") -> None:
    """Calls a function of `tools.build.inside` on a folder."""
    node = shutil.which("node")
    if not node:
        raise BuildError("Node.js is missing. Install it from https://nodejs.org or with `apt install nodejs npm`.")
    module = (PYODIDE / "pyodide.mjs").as_uri()
    job = {"module": module, "stdLibURL": str(library), "root": str(ROOT), "folder": str(folder), "task": task}
    done = subprocess.run([node, "--input-type=module", "-e", _LAUNCHER, json.dumps(job)], capture_output=True)
    if done.returncode:
        raise BuildError(f"Pyodide failed to compile:\n{done.stderr.decode(errors='replace')[:2000]}")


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
