"""The project as pip installs it, into an empty environment outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.playing import control, press
from tools.browser import reach
from tools.build import CACHE, ROOT

WARM = {"SHESHBESH_CACHE": str(CACHE)}  # A build from nothing takes a minute or two.


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, env=os.environ | WARM)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, so that what is not yet committed is tested too."""
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    at_top = shutil.ignore_patterns(".git", *ignored)
    shutil.copytree(ROOT, folder, ignore=lambda where, names: at_top(where, names) if where == str(ROOT) else ())
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@contextmanager
def serving(programs, folder):
    without_node = os.environ | {"PATH": str(programs), "PYTHONPATH": ""}
    command = [programs / "sheshbesh", "--port", "0", "--db", "relay.db"]
    with subprocess.Popen(command, cwd=folder, env=without_node, stdout=subprocess.PIPE, text=True) as relay:
        try:
            yield relay.stdout.readline().split()[-1]
        finally:
            relay.terminate()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_pip_installs_a_command_that_serves_the_whole_game(source, visit, tmp_path):
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", source(tmp_path / "source"), cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")

    opening = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:0"
    best = run(programs / "sheshbesh-engine", "best", "--level", "expert", opening, cwd=tmp_path)
    assert json.loads(best)["notation"] == "8/5 6/5"
    with serving(programs, tmp_path) as url:
        page = visit(url, service_workers="allow")
        page.wait_for_selector("html[data-computer=ready][data-offline=ready]")
        page.reload()  # Now from what the service worker kept of the compressed files.
        reach(page, "idle")
        press(page, "With a friend")
        expect(control(page, "Link", "textbox")).to_have_value(re.compile(f"^{url}#."))
        page.close()
