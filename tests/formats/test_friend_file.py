"""A saved friend log, checked offline."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.formats.friend.file import BadLogError, verify, write_log
from game.formats.shapes import Unknown

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/friend-log-1.json"


@pytest.fixture
def log():
    return json.loads(FIXTURE.read_text())


def rolls(log):
    return [entry for entry in log["entries"] if "roll" in entry]


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_log_is_sound_has_the_documented_hash_and_is_written_the_same_today(version):
    text = FIXTURE.with_stem(f"friend-log-{version}").read_text()
    log, head = json.loads(text), ""
    for entry in log["entries"]:
        head = hashlib.sha256((head + json.dumps(entry, sort_keys=True, separators=(",", ":"))).encode()).hexdigest()
    assert f"All {len(rolls(log))} rolls" in verify(log) and head in verify(log)
    assert write_log(log["entries"], log["names"]) == text.replace('"version": 1', '"version": 2')


@pytest.mark.parametrize("number", [1, 2, 9])
@pytest.mark.parametrize(
    "alter",
    [
        lambda entry: entry["roll"].update(dice=[entry["roll"]["dice"][0] % 6 + 1, 1]),
        lambda entry: entry["roll"].update(dice=[7, 7]),
        lambda entry: entry["roll"].update(share="0" * 64),
        lambda entry: entry["reveal"].update(share="0" * 64),
    ],
)
def test_the_first_bad_roll_is_named(log, number, alter):
    alter(rolls(log)[number - 1])
    alter(rolls(log)[-1])
    with pytest.raises(BadLogError, match=rf"^roll {number} \(match 1, game \d"):
        verify(log)


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda log: log["entries"].pop(5), "entry 6 is bad: entry 7 cannot follow"),
        (lambda log: log["entries"].insert(5, None), "entry 6 is bad: an entry must be an object"),
        (lambda log: log["entries"][4].update(steps=[[24, 1, 1]]), "entry 5 is bad"),
        (lambda log: log.update(entries=[]), "no entries"),
    ],
)
def test_any_other_damage_is_named_too(log, alter, cause):
    alter(log)
    with pytest.raises(BadLogError, match=cause):
        verify(log)


@pytest.mark.parametrize(
    "alter",
    [
        lambda log: log.update(version=9),
        lambda log: log["entries"][4].update(type="beaver"),
        lambda log: log["entries"][4].update(comment="well played"),
        lambda log: log["entries"][0]["terms"].update(variant="acey-deucey"),
        lambda log: log["entries"][0]["terms"].update(clock="sandglass"),
        lambda log: log["entries"][0]["terms"].update(raccoons=True),
    ],
)
def test_what_a_later_version_may_have_written_asks_for_an_update_and_is_not_called_bad(log, alter):
    alter(log)
    with pytest.raises(Unknown, match="update"):
        verify(log)


def test_the_command_reads_a_log_as_an_editor_saved_it_and_fails_on_a_bad_roll(log, tmp_path):
    def run():
        (tmp_path / "log.txt").write_text(json.dumps(log, indent=1), "utf-16", newline="\r\n")
        command = [sys.executable, "-m", "game", "verify", tmp_path / "log.txt"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert run() == (0, verify(log) + "\n")
    rolls(log)[2]["roll"]["share"] = "0" * 64
    status, said = run()
    assert status == 1 and "roll 3 (match 1" in said and "Traceback" not in said
