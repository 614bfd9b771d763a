"""The files for hosting, each checked by its own tool."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.deploy.shipped import DEPLOY, TOOLS
from tools.build import ROOT

pytestmark = pytest.mark.heavy


def run(*command, **settings):
    environment = {"PATH": f"{TOOLS}:{os.environ['PATH']}"} | settings
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def passes(*command, **settings):
    done = run(*command, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_systemd_takes_every_line_of_the_unit_and_finds_it_well_confined(tmp_path):
    unit = tmp_path / "sheshbesh.service"
    shipped = (DEPLOY / unit.name).read_text()
    unit.write_text(re.sub(r"ExecStart=\S+", f"ExecStart={shutil.which('true')}", shipped))  # It must exist.
    assert unit.name not in passes("systemd-analyze", "verify", unit).stderr
    passes("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)  # Exposure, out of 100.


def test_compose_needs_only_a_domain_and_publishes_only_caddy():
    command = ("docker-compose", "--env-file", os.devnull, "--file", DEPLOY / "compose.yaml", "config", "--format=json")
    assert "put DOMAIN=example.org" in run(*command).stderr
    services = json.loads(passes(*command, DOMAIN="example.org").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert {"--push=https://example.org", "--contact=webmaster@example.org"} < set(services["relay"]["command"])
    build = services["relay"]["build"]
    assert os.path.samefile(f"{build['context']}/{build['dockerfile']}", DEPLOY / "Dockerfile")


def test_the_workflows_and_the_scripts_pass_their_linters():
    passes("actionlint", *ROOT.glob(".github/workflows/*.yml"))
    passes("shellcheck", DEPLOY / "install.sh", ROOT / ".ci/run")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["https://example.org/"], "bare name"), (["localhost"], "bare name"), (["example.org", "a b"], "one e-mail")],
)
def test_the_installer_refuses_a_mistake_before_it_changes_anything(arguments, advice, tmp_path):
    for harmless in ("bash", "dirname", "sed"):  # With no other program at hand, it cannot install by accident.
        (tmp_path / harmless).symlink_to(shutil.which(harmless))
    done = run(tmp_path / "bash", DEPLOY / "install.sh", *arguments, PATH=str(tmp_path))
    assert done.returncode == 1
    assert advice in done.stderr
