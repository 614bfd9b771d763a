"""A saved friend log, checked offline."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.formats.friend.file import BadLogError, verify, write_log

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/friend-log-1.json"


@pytest.fixture
def log():
    return json.loads(FIXTURE.read_text())


def rolls(log):
    return [entry for entry in log["entries"] if "roll" in entry]


def test_a_version_1_log_is_sound_has_the_documented_hash_and_is_written_the_same_today(log):
    head = ""
    for entry in log["entries"]:
        head = hashlib.sha256((head + json.dumps(entry, sort_keys=True, separators=(",", ":"))).encode()).hexdigest()
    assert f"All {len(rolls(log))} rolls" in verify(log) and head in verify(log)
    assert write_log(log["entries"], log["names"]) == FIXTURE.read_text()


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
        (lambda log: log["entries"].insert(5, None), "entry 6 is bad: expected an object"),
        (lambda log: log["entries"][4].update(steps=[[24, 1, 1]]), "entry 5 is bad"),
        (lambda log: log.update(entries=[]), "no entries"),
        (lambda log: log.update(version=3), "version 3"),
    ],
)
def test_any_other_damage_is_named_too(log, alter, cause):
    alter(log)
    with pytest.raises(BadLogError, match=cause):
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
