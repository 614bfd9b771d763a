"""A missing prerequisite gets one line that says how to install it."""

import shutil
import subprocess

import pytest

from tools.build import ROOT


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("run", "Python 3.11 or later is missing. Install it with"),
        ("node_modules/.installed", "node is missing. Install it with"),
    ],
)
def test_a_missing_prerequisite_gets_one_line(tmp_path, target, advice):
    for name in ("Makefile", "pyproject.toml", "package.json", "package-lock.json"):
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(
        [shutil.which("make"), target], cwd=tmp_path, env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    [line] = [line for line in (done.stdout + done.stderr).splitlines() if not line.startswith("make: ***")]
    assert done.returncode != 0
    assert line.startswith(advice)
