"""Builds the static site from the checkout and the pinned npm packages."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NODE_MODULES = ROOT / "node_modules"
CACHE = Path(os.environ.get("SHESHBESH_CACHE", ROOT / "build" / "cache"))


class BuildError(Exception):
    """The site cannot be built; the message says why."""


def run_node(script: str, given: str, complaint: str) -> str:
    """What the script prints. It finds the text that it is `given` in `input`."""
    if not (node := shutil.which("node")):
        raise BuildError("Node.js is missing. Install it from https://nodejs.org or with `apt install nodejs npm`.")
    program = f"""const input = (await import("node:fs")).readFileSync(0, "utf8");
        try {{ {script} }} catch (error) {{ console.error(error.message); process.exit(1); }}"""
    command = [node, "--input-type=module", "-e", program]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", errors="replace", cwd=ROOT)
    if done.returncode:
        raise BuildError(f"{complaint}:\n{done.stderr[:2000]}")
    return done.stdout
