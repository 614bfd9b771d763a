"""The release says its version in one place."""

import subprocess
import sys

import pytest

from game import __version__


@pytest.mark.parametrize(("module", "name"), [("game", "sheshbesh-engine"), ("relay", "sheshbesh")])
def test_each_command_tells_it(module, name):
    assert subprocess.check_output([sys.executable, "-m", module, "--version"], text=True) == f"{name} {__version__}\n"


def test_settings_show_it(site):
    assert f"Sheshbesh {__version__}" in next(site.glob("static/settings*en*.html")).read_text()
