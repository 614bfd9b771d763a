"""Puts the built site inside the wheel, so that an installed `sheshbesh` needs neither Node nor the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        if not Path(self.root, "node_modules", "lightningcss-wasm").is_dir():
            npm = shutil.which("npm") or sys.exit("npm is missing. Install it with: sudo apt install nodejs npm")
            install = [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(install, cwd=self.root, check=True)
        site = Path(self.root, "build", "wheel-site")
        subprocess.run([sys.executable, "-m", "tools.build", "--out", site], cwd=self.root, check=True)
        build_data["force_include"][str(site)] = "relay/dist"
