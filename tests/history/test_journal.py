import json
import os
import random
from pathlib import Path

import pytest

from game.coach import Kind
from game.coach.puzzles import Puzzle
from game.formats.fairness import check_seeds
from game.formats.storage import PREFIX, Storage
from game.history.journal import LARGEST, MOST_PUZZLES, MOST_RESULTS, Journal, read_journal
from game.history.rating import Rating
from game.history.results import Result
from game.history.store import KEY, JournalStore
from game.rules import GameError, Roll, Situation, Terms
from tests.coach.matches import played, result
from tests.ui.session.tables import START, MemoryShelf, position

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "progress-1.json"


def puzzle(number):
    return Puzzle(Kind.PLAY, Situation(position(START, START), Roll(3, 1), Terms(0), my_score=number))


def heavy(count):
    return Journal(tuple(result(n, won=n % 3 > 0, moves=os.urandom(2000).hex()) for n in range(count)), (puzzle(1),))


def test_a_win_between_equals_is_worth_twice_the_root_of_the_length():
    assert Rating(1500, 400).after(1500, 9, won=True) == (1506, 409)
    assert Rating(1500, 400).after(1500, 9, won=False) == (1494, 409)


def test_an_upset_moves_the_rating_more_than_the_expected_result():
    # 500 points apart in a match to 16, the favourite wins ten times in eleven.
    assert Rating(1500, 400).after(2000, 16, won=True).value == pytest.approx(1500 + 16 * 10 / 11)
    assert Rating(1500, 400).after(2000, 16, won=False).value == pytest.approx(1500 - 16 / 11)


def test_a_newcomers_rating_moves_nearly_five_times_as_fast():
    assert Rating().after(1500, 1, won=True).value == pytest.approx(1500 + 2 * 4.99)


def test_an_assisted_match_is_listed_but_not_rated():
    driver = played()
    assert Journal().with_result(Result.of(driver, 5)).ratings()[-1].experience == 1
    driver.assisted = True
    journal = Journal().with_result(Result.of(driver, 5))
    assert (len(journal.results), journal.ratings()[-1]) == (1, Rating())


def test_a_match_is_noted_once_and_can_be_opened_again():
    driver = played()
    journal = Journal().with_result(Result.of(driver, 5)).with_result(Result.of(driver, 9))
    assert [each.ended for each in journal.results] == [5]
    assert journal.results[0].record() == driver.record


def test_damaged_moves_are_reported():
    with pytest.raises(GameError, match="damaged"):
        result(1, moves="AAAA").record()


def test_a_puzzle_comes_back_until_it_is_solved_and_then_never():
    journal = Journal().with_puzzles([puzzle(1), puzzle(2), puzzle(1)])
    journal = journal.after_attempt(puzzle(1), solved=False)
    assert journal.puzzles == (puzzle(2), puzzle(1))
    journal = journal.after_attempt(puzzle(1), solved=True).with_puzzles([puzzle(1)])
    assert (journal.puzzles, journal.solved) == ((puzzle(2),), (puzzle(1).id,))


def test_an_import_adds_to_what_is_here_and_a_second_changes_nothing():
    here = Journal((result(1), result(3, moves="kept")), (puzzle(1), puzzle(2)))
    there = Journal((result(2, won=False), result(3, pr=7.5)), (puzzle(3),), (puzzle(1).id,))
    merged = here.merged(there)
    assert merged.results == (result(1), result(2, won=False), result(3, pr=7.5, moves="kept"))
    assert merged.puzzles == (puzzle(2), puzzle(3))
    assert merged.merged(there) == merged


def test_matches_dropped_for_room_still_count_and_never_twice():
    whole = heavy(40)
    trimmed = whole.within(3000)
    assert 0 < len(trimmed.results) < 40
    assert trimmed.ratings()[-1] == whole.ratings()[-1]
    assert trimmed.merged(whole).ratings()[-1] == whole.merged(trimmed).ratings()[-1] == whole.ratings()[-1]
    assert trimmed.merged(whole).results == whole.results
    assert trimmed.merged(whole).within(1000).ratings()[-1] == whole.ratings()[-1]


def test_the_oldest_moves_go_first_and_the_stated_size_holds():
    journal = heavy(MOST_RESULTS).with_result(result(9999)).with_puzzles(map(puzzle, range(300))).within(LARGEST)
    assert journal.size <= LARGEST
    assert (len(journal.results), len(journal.puzzles)) == (MOST_RESULTS, MOST_PUZZLES)
    assert journal.results[-2].moves
    assert not journal.results[0].moves


def test_progress_gives_way_to_the_running_match():
    shelf = MemoryShelf()
    storage = Storage(shelf)
    store = JournalStore(storage)
    storage.make_room.append(store.give_way)
    store.change(lambda _: heavy(20))
    shelf.room = len(shelf[PREFIX + KEY]) + 100
    assert storage.write("match", "x" * (shelf.room - 1000))
    assert not storage.warning
    assert JournalStore(Storage(shelf)).read().ratings()[-1] == heavy(20).ratings()[-1]
    assert len(store.read().results) == 20
    assert not store.is_saved


def test_with_storage_nearly_full_a_new_match_is_kept_in_place_of_old_moves():
    shelf = MemoryShelf()
    store = JournalStore(Storage(shelf))
    store.change(lambda _: heavy(3))
    shelf.room = len(shelf[PREFIX + KEY])
    store.change(lambda journal: journal.with_result(result(50)))
    assert len(JournalStore(Storage(shelf)).read().results) == 4


def test_with_storage_blocked_progress_lasts_as_long_as_the_page():
    shelf = MemoryShelf()
    shelf.blocked = True
    store = JournalStore(Storage(shelf))
    store.change(lambda journal: journal.with_result(result(1)))
    assert (store.read().results, store.is_saved) == ((result(1),), False)


def test_two_tabs_add_to_one_journal_and_erasing_leaves_nothing():
    shelf = MemoryShelf()
    tabs = JournalStore(Storage(shelf)), JournalStore(Storage(shelf))
    for number in range(4):
        tabs[number % 2].change(lambda journal, number=number: journal.with_result(result(number)))
    assert len(tabs[0].read().results) == 4
    tabs[1].erase()
    assert (shelf, tabs[0].read()) == ({}, Journal())


def test_a_newer_journal_is_set_aside_not_overwritten():
    newer = json.dumps(Journal().to_json() | {"version": 2})
    shelf = MemoryShelf({PREFIX + KEY: newer})
    JournalStore(Storage(shelf)).change(lambda journal: journal.with_result(result(1)))
    assert newer in shelf.values()


def test_version_1_still_opens():
    journal = read_journal(VERSION_1.read_bytes())
    assert [(each.opponent, each.rated) for each in journal.results] == [("Club", True), ("Çağla <b>", False)]
    assert (journal.results[0].pr, journal.earlier, len(journal.puzzles)) == (21.5, Rating(1512.5, 7), 2)
    assert check_seeds(journal.results[0].record()).games == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_progress_file_reads_the_same_however_it_was_saved(encoding):
    text = "My progress\r\n" + VERSION_1.read_text().replace("\n", "\r\n")
    assert read_journal(text.encode(encoding)) == read_journal(VERSION_1.read_bytes())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("sheshbesh-progress", "sheshbesh-match", "not a Sheshbesh progress file"),
        ('"version": 1', '"version": 2', "newer Sheshbesh"),
        ('"club"', '"genius"', "matches, item 1: the level"),
        ("21.5", "NaN", "matches, item 1: the PR"),
        ('"kind": "take"', '"kind": "play"', "puzzles, item 2: there is nothing to decide"),
        ('"earlier":', '"earlier"', "line 4"),
    ],
)
def test_a_bad_progress_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(GameError, match=cause):
        read_journal(VERSION_1.read_text().replace(old, new).encode())


def test_a_mangled_progress_file_is_refused_or_usable():
    rng, lines = random.Random(6), VERSION_1.read_text().splitlines()
    keyed = [number for number, line in enumerate(lines) if ": " in line and line.endswith(",")]
    for _ in range(400):
        mangled, number = list(lines), rng.choice(keyed)
        value = rng.choice(["null", "-1", "1e999", "[]", "{}", '"x"', "true", "0", "99"])
        mangled[number] = f"{lines[number].partition(': ')[0]}: {value},"
        try:
            journal = Journal().merged(read_journal("\n".join(mangled).encode()))
        except GameError:
            continue
        assert 1000 < journal.ratings()[-1].value < 2000 or "rating" in mangled[number]
