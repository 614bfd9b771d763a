"""The Dockerfile's steps without Docker, on its Python, which is the newest that the project runs on."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from urllib.request import urlopen

import pytest

from tests.deploy.shipped import DEPLOY, TOOLS, free_port
from tools.build import ROOT

pytestmark = pytest.mark.heavy

DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:7:6"


def output(*command, cwd):
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    output(TOOLS / "python", "-m", "venv", folder, cwd=folder)
    steps = re.findall(r"^RUN .*?(pip .*)", DOCKERFILE, re.MULTILINE)
    assert len(steps) == 2
    for step in steps:
        here = step.replace("/wheels", f"{folder}/wheels").replace("/source", str(ROOT))
        output("sh", "-c", f"bin/{here}", cwd=folder)
    return folder


def test_the_image_the_tests_and_the_readme_name_one_newest_python(image):
    newest = re.search(r"3\.\d+", output("bin/python", "--version", cwd=image))[0]
    assert set(re.findall(r"FROM python:([\d.]+)", DOCKERFILE)) == {newest}
    assert f"Python 3.11 to {newest}" in (ROOT / "README.md").read_text()


def test_every_command_of_the_engine_has_help_and_the_main_ones_answer(image):
    def engine(*arguments):
        return output("bin/sheshbesh-engine", *arguments, cwd=image)

    for command in ("moves", "best", "cube", "start", "replay", "rollout", "review", "verify", "duel"):
        assert command in engine("--help")
        assert "usage" in engine(command, "--help")
    assert json.loads(engine("best", OPENING.format(dice=31)))["notation"] == "8/5 6/5"
    assert json.loads(engine("cube", OPENING.format(dice="00"))).items() >= {"double": False, "take": True}.items()
    assert "5/off" in engine("rollout", "--trials", "36", "XGID=--A-AA-------------a-a----:0:0:1:52:0:0:0:0:6")
    assert json.loads(engine("replay", ROOT / "tests/fixtures/club-night.mat"))["games"]


def test_the_relay_serves_the_site_from_the_wheel_and_two_bots_finish_a_match(image):
    entry_point, health_check = (
        json.loads(re.search(rf"^{keyword} (.*)", DOCKERFILE, re.MULTILINE)[1])
        for keyword in ("ENTRYPOINT", "HEALTHCHECK CMD")
    )
    port = free_port()
    program, *options = (word.replace("/data", "data").replace("0.0.0.0", "127.0.0.1") for word in entry_point)
    with ExitStack() as stack:

        def start(*command, **how):
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how))
            stack.callback(process.kill)
            return process

        options += ["--port", str(port), "--push", "mailto:operator@example.org"]
        relay = start(f"bin/{program}", *options, cwd=image, env={}, stderr=subprocess.PIPE)
        url = relay.stdout.readline().removeprefix("Play at ").strip()
        output("bin/python", *(word.replace(":8000", f":{port}") for word in health_check[1:]), cwd=image)
        with urlopen(url) as page:
            assert b'id="board"' in page.read()

        host = start(sys.executable, "-m", "examples.bot", url, cwd=ROOT)
        guest = start(sys.executable, "-m", "examples.bot", host.stdout.readline().strip(), cwd=ROOT)
        ends = [bot.communicate(timeout=120)[0].splitlines()[-1].split()[0] for bot in (host, guest)]
        assert sorted(ends) == ["lost", "won"]
        relay.terminate()
        log = relay.communicate(timeout=120)[1]
    assert relay.returncode == 0
    assert not re.search("Traceback|Warning|ERROR", log), log
