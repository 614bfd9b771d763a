import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from relay.backups import back_up_for
from relay.store import Store

MONDAY = date(2027, 1, 4)


@pytest.fixture
def database(tmp_path):
    with closing(Store(tmp_path / "relay.db")) as store:
        yield store.path


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_week_of_copies_is_kept_and_no_other_file_is_touched(database, tmp_path):
    folder, others = tmp_path / "backups", ["other-2020-01-01.db", "relay-old.db", "relay.db"]
    folder.mkdir()
    for name in (*others, "relay-2027-01-04-093000-before-upgrade.db", "relay-backup.part"):
        (folder / name).touch()
    for day in range(9):
        back_up_for(MONDAY + timedelta(day), database, folder)
    assert names(folder) == sorted([*others, *(f"relay-2027-01-{day:02}.db" for day in range(6, 13))])
    with closing(Store(folder / "relay-2027-01-12.db")) as restored:
        assert restored.count_rooms() == 0


def test_a_restart_does_not_replace_the_days_copy(database, tmp_path):
    (tmp_path / "relay-2027-01-04.db").write_text("this morning's")
    back_up_for(MONDAY, database, tmp_path)
    assert (tmp_path / "relay-2027-01-04.db").read_text() == "this morning's"


def test_old_copies_stay_while_no_new_one_can_be_made(tmp_path):
    (tmp_path / "relay.db").write_text("damaged " * 100)
    (tmp_path / "relay-2020-01-01.db").touch()
    with pytest.raises(sqlite3.Error):
        back_up_for(MONDAY, tmp_path / "relay.db", tmp_path)
    assert names(tmp_path) == ["relay-2020-01-01.db", "relay.db"]
