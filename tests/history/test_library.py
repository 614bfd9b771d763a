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
from game.history.library import VERSION_1_KEY
from game.history.packing import unpack
from game.history.progress import Kept, Progress
from game.history.rating import Earlier
from game.online.rating import Rating
from game.rules import GameError, Terms
from game.ui.study import match_list, progress_panel
from game.ui.study.match_list import Search
from tests.coach.matches import played
from tests.history.libraries import NOW, MemoryDatabase, entry, imported, kept, opened, puzzle, with_review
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
    assert unpack(await library.storage.read("moves", first.id), Record.from_json) == driver.record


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
        assert (new.sides[seat].pr, new.names[1 - seat]) == (was["pr"], was["friend"])
    record = unpack(await library.storage.read("moves", club.id), Record.from_json)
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
    assert (await library.export()).matches == read(VERSION_1.read_text()).matches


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
    copy, progress = await opened(), read(json.dumps((await library.export()).to_json()))
    assert (await copy.merge(progress), await copy.merge(progress)) == (4, 0)
    assert (copy.entries, copy.cards, copy.profile) == (library.entries, library.cards, library.profile)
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
    progress = read(VERSION_2.read_text())
    assert json.loads(json.dumps(progress.to_json())) == json.loads(VERSION_2.read_text())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 3', "newer Sheshbesh"),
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
        assert progress_panel.overview(library) + progress_panel.spots(library)
        usable += 1
    assert 0 < usable < 400
