import asyncio
import json
import random
from pathlib import Path

import pytest

from game.formats.mat import write_mat
from game.formats.record import Record
from game.formats.saved.fairness import check_seeds
from game.formats.saved.storage import PREFIX, Storage
from game.formats.sgf import write_sgf
from game.history.entry import PlayerFigures, match_id
from game.history.importing import read_file
from game.history.kept_position import KeptPosition
from game.history.library import VERSION_1_KEY, Library
from game.history.packing import unpack
from game.history.progress import Kept, Progress
from game.history.results import Earlier
from game.history.store import StorageError
from game.online.rating import Rating
from game.rules import GameError, Terms
from game.table import Resign
from game.ui.study import match_list, progress_panel, spots_panel
from game.ui.study.match_list import Search
from tests.coach.matches import played
from tests.history.libraries import NOW, MemoryDatabase, entry, exported, imported, kept, opened, puzzle, with_review
from tests.ui.session.tables import MemoryShelf

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "progress-1.json"
VERSION_2 = VERSION_1.with_name("progress-2.json")


def read(text, encoding="utf-8"):
    return read_file(text.encode(encoding), "en", NOW).progress


def old_storage():
    return MemoryShelf({PREFIX + VERSION_1_KEY: VERSION_1.read_text()})


def test_a_win_between_equals_is_worth_twice_the_root_of_the_length_and_more_to_a_newcomer():
    assert Rating(1500, 400).after(1500, 9, won=True) == (1506, 409)
    assert Rating().after(1500, 1, won=True).value == pytest.approx(1500 + 2 * 4.99)
    # 500 points apart in a match to 16, the favourite wins ten times in eleven.
    assert Rating(1500, 400).after(2000, 16, won=False).value == pytest.approx(1500 - 16 / 11)


async def test_a_match_is_kept_once_and_an_assisted_one_is_not_rated():
    database, driver, helped = MemoryDatabase(), played(), played(seed=2)
    helped.assisted = True
    await (await opened(database)).merge(Progress((kept(driver, 5), kept(driver, 9), kept(helped, 7))))
    library = await opened(database)
    first, _second = library.oldest_first()
    assert (first.ended, list(library.ratings())) == (5, [first.id])
    assert unpack(*await library.storage.read("moves", first.id), Record.from_json) == driver.record


async def test_a_match_that_version_1_dropped_counts_only_once_when_it_comes_back():
    library = await opened(None, entry(1), entry(2), entry(3))
    ratings = list(library.ratings().values())
    await library.merge(Progress(earlier=Earlier(ratings[1][1], entry(2).ended)))
    assert list(library.ratings().values()) == ratings[2:]


async def test_the_same_match_is_not_imported_twice_in_whichever_format_it_comes():
    driver, library = played(Terms(3, cube=True)), await opened()
    files = [write(driver.record._replace(players=("Ada", "Bob"))) for write in (write_mat, write_sgf)]
    assert [await library.merge(read(text)) for text in (*files, write_mat(played(seed=2).record))] == [1, 0, 1]
    library = await opened()
    await library.merge(Progress((kept(driver),)))
    assert await library.merge(read(files[0])) == 0


@pytest.mark.parametrize("is_full", [False, True])
async def test_a_played_match_takes_the_place_of_its_file_once_it_is_saved(is_full):
    database, driver = MemoryDatabase(), played()
    library = await opened(database)
    await library.merge(read(write_mat(driver.record)))
    if is_full:
        database.room = sum(map(len, database.values()))
    await library.merge(Progress((kept(driver),)))
    assert [each.imported for each in (await opened(database)).entries.values()] == [is_full]


async def test_version_1_moves_over_whole():
    database, shelf = MemoryDatabase(), old_storage()
    await (await opened(database)).move_version_1_in(Storage(shelf))
    library = await opened(database)
    club, friend = library.oldest_first()
    old = json.loads(VERSION_1.read_text())
    for new, was in zip((club, friend), old["matches"], strict=True):
        seat = was["seat"]
        assert (new.id, new.ended, new.seat, new.rated) == (was["id"], was["ended"], seat, was["rated"])
        assert ([new.score[seat], new.score[1 - seat]], new.winner == seat) == (was["score"], was["won"])
        assert (new.sides[seat].pr, new.names[1 - seat]) == (
            was["pr"] and pytest.approx(was["pr"] * (1.5 if new.terms.length == 1 else 1)),
            was["friend"],
        )
    record = unpack(*await library.storage.read("moves", club.id), Record.from_json)
    assert (check_seeds(record).games, match_id(record)) == (1, club.id)
    assert (library.profile.earlier.rating, list(library.profile.solved)) == (Rating(1512.5, 7), old["solved"])
    assert [card.puzzle for card in library.cards.values()] == old["puzzles"]
    assert shelf == {}


@pytest.mark.parametrize("fault", ["blocked", "room"])
async def test_version_1_stays_where_it_is_until_the_database_has_it(fault):
    database, shelf = MemoryDatabase(), old_storage()
    setattr(database, fault, 1)
    library = await opened(database)
    await library.move_version_1_in(Storage(shelf))
    assert (shelf, len(library.entries), library.storage.is_saved) == (old_storage(), 2, False)
    assert read(await exported(library)).matches == read(VERSION_1.read_text()).matches


async def test_with_no_room_nothing_is_dropped_and_deleting_makes_room():
    database = MemoryDatabase()
    library = await opened(database, entry(1), entry(2))
    database.room = sum(map(len, database.values()))
    await library.merge(Progress((Kept(entry(3), "AAAA"),)))
    assert (len(library.entries), len((await opened(database)).entries), library.storage.is_saved) == (3, 2, False)
    await library.delete([entry(1)])
    assert (await opened(database)).oldest_first() == [entry(2), entry(3)]
    assert library.storage.is_saved


async def test_what_could_not_be_read_is_never_written_over():
    database = MemoryDatabase()
    await (await opened(database)).choose_name("Ada", is_own=True)
    database.blocked = True
    library = await opened(database)
    database.blocked = False
    await library.choose_name("Bob", is_own=True)
    assert ((await opened(database)).profile.names, library.storage.is_saved) == (("Ada",), False)


async def test_an_export_restores_everything_and_erasing_leaves_nothing():
    database = MemoryDatabase()
    library = await opened(database, imported(1, "Ada", "Bob"))
    await library.move_version_1_in(Storage(old_storage()))
    await with_review(library, played(Terms(3, cube=True)))
    await library.choose_name("Ada", is_own=True)
    await library.note_answer(puzzle(1), NOW, solved=True)
    await library.keep_position(KeptPosition(puzzle(2).to_json()).edited("prime, Çay", 'Two lines,\n"quoted"', NOW))
    await library.merge(Progress(days_tried=(5, 6), days_solved=(6,)))
    copy, progress = await opened(), read(await exported(library))
    assert (await copy.merge(progress), await copy.merge(progress)) == (4, 0)
    assert (copy.entries.keys(), copy.cards, copy.profile) == (library.entries.keys(), library.cards, library.profile)
    assert (copy.oldest_first()[-1], copy.positions) == (library.oldest_first()[-1], library.positions)
    assert (await opened(database)).positions == library.positions != {}
    latest = library.oldest_first()[-1]
    assert await copy.mistakes(latest) == await library.mistakes(latest) != []
    await library.erase()
    assert database == {}


async def test_the_players_names_choose_their_side_and_a_name_can_be_corrected():
    library = await opened(None, imported(1, "Ada", "Bob"), imported(2, "Cem", "ADA"), imported(3, "Adda", "Cem"))
    await library.choose_name("Ada", is_own=True)
    assert [library.own_seat(each) for each in library.oldest_first()] == [0, 1, None]
    assert [each.id[-1] for each in library.unreviewed()] == ["2", "1", "3"]
    await library.rename("Adda", " Ada\n")
    await library.rename("Ada", "Ada L.")
    assert (len(library.own_sides()), library.names()["Ada L."]) == (3, 2)


async def test_matches_are_searched_filtered_and_sorted_and_a_name_stays_text():
    entries = [
        entry(1, sides=(PlayerFigures(9), PlayerFigures())),
        entry(2, won=False, sides=(PlayerFigures(3), PlayerFigures(1)), terms=Terms(7)),
    ]
    library = await opened(None, *entries, imported(3, "Çağla", "<img src=x>", winner=None))

    def found(*fields, **named):
        return [int(each.id, 16) for each in Search(*fields, **named).among(library)]

    assert (found(), found(order="oldest")) == ([3, 2, 1], [1, 2, 3])
    assert (found(order="best"), found(order="worst")) == ([2, 1, 3], [1, 2, 3])
    assert (found("CAGLA"), found("casual 2023"), found("casual 1999")) == ([3], [2, 1], [])
    assert (found(source="imported"), found(result="lost"), found(result="unfinished")) == ([3], [2], [3])
    shown = match_list.rows(library, library.oldest_first(), str) + match_list.name_rows(library, "")
    assert "&lt;img" in shown and "<img" not in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_progress_file_reads_the_same_however_it_was_saved(encoding):
    text = "My progress\r\n" + VERSION_1.read_text().replace("\n", "\r\n")
    assert read(text, encoding) == read(VERSION_1.read_text())


def test_version_2_still_opens():
    old, new = json.loads(VERSION_2.read_text()), json.loads(json.dumps(read(VERSION_2.read_text()).to_json()))
    for was, now in zip(old.pop("matches"), new["matches"], strict=True):
        assert (now["moves"], now["mistakes"], now["entry"]["engine"]) == (was["moves"], was["mistakes"], 1)
        assert [side[1:3] for side in now["entry"]["sides"]] == [side[1:] for side in was["entry"].pop("sides")]
        assert now["entry"].items() >= {name: value for name, value in was["entry"].items() if value != ""}.items()
    assert new.items() >= (old | {"version": 3}).items()


def cut_off(text):
    lines = text.splitlines()
    return "\n".join(lines[: len(lines) * 2 // 3]) + "\n"


@pytest.mark.parametrize("order", [1, -1], ids=["cut first", "whole first"])
async def test_a_cut_off_copy_gives_way_to_the_whole_match(order):
    database, text = MemoryDatabase(), write_mat(played(Terms(3, cube=True)).record)
    for each in (cut_off(text), text)[::order]:
        await (await opened(database)).merge(read(each))
    assert (await opened(database)).oldest_first() == [read(text).matches[0].entry]


async def test_an_unfinished_match_that_only_begins_like_another_is_kept():
    whole, driver = played(Terms(7)), played(Terms(7), games=1)
    driver.match = driver.match.after(played(Terms(7), seed=2, games=1).match.events[:9])
    library = await opened()
    added = [await library.merge(Progress((Kept.imported(each.record, NOW),))) for each in (whole, driver)]
    assert (added, len(library.entries)) == ([1, 1], 2)


async def test_progress_of_version_1_does_not_double_a_match_that_came_as_a_file():
    library, progress = await opened(), read(VERSION_1.read_text())
    await library.merge(read(write_mat(unpack(progress.matches[0].moves, Record.from_json))))
    assert await library.merge(progress) == 1
    assert [each.imported for each in library.entries.values()] == [False, False]


def test_every_match_of_a_file_is_read_under_its_own_names():
    names = [("Ada", "Bob"), ("Cem", "Dee")]
    text = "".join(write_sgf(played(seed=seed).record._replace(players=each)) for seed, each in enumerate(names))
    assert [sorted(each.entry.names) for each in read(text).matches] == [list(each) for each in names]


async def test_a_closed_connection_is_opened_again_for_saving_exporting_and_erasing():
    database = MemoryDatabase()
    library = await opened(database)
    database.is_closed = True
    await library.merge(Progress((kept(played()),)))
    database.is_closed = True
    assert (read(await exported(library)).matches, library.storage.is_saved) == ((kept(played()),), True)
    database.is_closed = True
    await library.erase()
    assert database == {}


class SlowDatabase(MemoryDatabase):
    """As in IndexedDB, a change has its place in the queue before it is confirmed."""

    async def clear(self):
        await super().clear()
        await asyncio.sleep(0)

    async def write(self, changes):
        await super().write(changes)
        await asyncio.sleep(0)


@pytest.mark.parametrize("remove", [Library.erase, lambda library: library.delete([entry(1)])])
async def test_work_in_the_background_does_not_write_back_what_is_being_removed(remove):
    database = SlowDatabase()
    library = await opened(database, entry(1))
    await asyncio.gather(remove(library), library.review_again([entry(1)]))
    assert (database, library.entries) == ({}, {})


async def test_with_no_answer_from_the_database_nothing_is_exported_deleted_or_erased():
    database = MemoryDatabase()
    library = await opened(database, entry(1))
    database.blocked = True
    for attempt in (exported(library), library.delete([entry(1)]), library.erase()):
        with pytest.raises(StorageError, match="nothing was done"):
            await attempt
    assert library.oldest_first() == [entry(1)]


async def test_what_was_done_while_the_database_was_away_joins_what_it_holds():
    database = MemoryDatabase()
    await (await opened(database, entry(1))).choose_name("Ada", is_own=True)
    database.blocked = True
    library = await opened(database, entry(2))
    await library.choose_name("Bob", is_own=True)
    database.blocked = False
    await library.load()
    stored = await opened(database)
    assert (stored.oldest_first(), stored.profile.names) == ([entry(1), entry(2)], ("Ada", "Bob"))


async def test_a_list_says_how_a_match_ended_and_a_level_session_is_not_lost():
    resigned, session = played(Terms(7), games=0), played(Terms(0), games=0)
    for driver in (resigned, session):
        driver.send(Resign(0, whole_match=True))
    library = await opened()
    await library.merge(Progress((kept(resigned, 1), kept(session, 2))))
    first, second = (match_list.rows(library, [each], str).striptags() for each in library.oldest_first())
    assert first.startswith("Lost · You – Rusty (by resignation)")
    assert second.startswith("Level · You 0 : 0 Rusty")
    assert Search(result="lost").among(library) == library.oldest_first()[:1]


async def test_the_average_pr_weighs_each_match_by_its_decisions():
    def reviewed(number, pr, decisions):
        side = PlayerFigures.from_json([pr, {"race": [decisions, 0, 0, 0]}, []])
        return entry(number, sides=(side, PlayerFigures()))

    assert "<strong>19.8<" in progress_panel.overview(await opened(None, reviewed(1, 20, 99), reviewed(2, 0, 1)))


def test_notes_from_two_devices_are_both_kept_but_a_later_edit_replaces_an_earlier():
    first = KeptPosition({}).edited("prime", "From the phone", 10)
    edited, apart = first.edited("", "Corrected", 20), KeptPosition({}).edited("Cube, PRIME", "From the laptop", 15)
    assert first.combined(edited) == edited.combined(first) == edited
    assert first.combined(apart)[1:3] == (("PRIME", "Cube"), "From the phone\nFrom the laptop")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 4', "newer Sheshbesh"),
        ('"club"', '"genius"', "matches, item 1: the level"),
        ("21.5", "NaN", "matches, item 1: the PR"),
        ('"kind": "take"', '"kind": "play"', "puzzles, item 2: there is nothing to decide"),
        ('"earlier":', '"earlier"', "line 4"),
    ],
)
def test_a_bad_progress_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(GameError, match=cause):
        read(VERSION_1.read_text().replace(old, new))


@pytest.mark.parametrize("file", [VERSION_1, VERSION_2], ids=["1", "2"])
async def test_a_mangled_progress_file_is_refused_or_usable(file):
    rng, lines = random.Random(6), json.dumps(json.loads(file.read_text()), indent=1).splitlines()
    values = [number for number, line in enumerate(lines) if line.endswith(",") and line.strip() not in ("],", "},")]
    usable = 0
    for _ in range(400):
        mangled, number = list(lines), rng.choice(values)
        value = rng.choice(["null", "-1", "1e999", "[]", "{}", '"x"', "true", "0", "99"])
        mangled[number] = f"{''.join(lines[number].rpartition(': ')[:2])}{value},"
        try:
            progress = read("\n".join(mangled))
        except GameError:
            continue
        database = MemoryDatabase()
        await (await opened(database)).merge(progress)
        library = await opened(database)
        assert match_list.rows(library, Search(order="best").among(library), str)
        assert progress_panel.overview(library) + spots_panel.cards(library)
        usable += 1
    assert 0 < usable < 400
