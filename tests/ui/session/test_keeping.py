"""The saved match and settings: reloads, two tabs, and storage that fails."""

import json
import random
from pathlib import Path

import pytest

from game.formats.saved.storage import Storage
from game.rules import VARIANTS, Terms
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from game.ui.session.view import view
from game.ui.shell.settings import Settings
from tests.ui.session.tables import MemoryShelf, answer_for_computer, move, saved_text, staged, watch

FIXTURES = Path(__file__).parents[2] / "fixtures"
MATCH, SETTINGS = "sheshbesh.match", "sheshbesh.settings"


@pytest.fixture
def shelf():
    return MemoryShelf()


def tab(shelf):
    return OpenMatches(Storage(shelf))


def playing(shelf, driver=None):
    matches = tab(shelf)
    matches.start(driver or staged(roll=(3, 1)))
    settle(matches)
    return matches


def settle(matches):
    watch(matches.session)
    matches.keep()


def board(matches):
    shown = view(matches.session, matches.settings)
    return shown.xgid, shown.scene.my_dice, shown.scene.their_dice, shown.scene.marks


@pytest.mark.parametrize(
    ("terms", "level"), [(Terms(3, cube=True), "club"), (Terms(1, VARIANTS["plakoto"]), None)], ids=["cube", "plakoto"]
)
def test_a_reload_at_any_moment_comes_back_paused_with_the_same_board_and_dice(shelf, terms, level):
    matches, chance = playing(shelf, LocalDriver.new(terms, level)), random.Random(1)
    for _ in range(120):
        before = board(matches)
        matches = tab(shelf)
        assert (matches.session.phase, board(matches)) == ("paused", before)
        matches.resume()
        session = matches.session
        if session.driver.computer_turn:
            answer_for_computer(session.driver)
        elif session.phase == "move":
            session.tap(chance.choice(sorted(session.draft.movable)))
            session.tap(chance.choice(sorted(session.draft.destinations)))
        else:
            session.done() if session.phase == "done" else session.roll()
        session.advance()
        matches.keep()


def test_undo_after_a_reload_still_takes_back_one_tap_at_a_time(shelf):
    matches = playing(shelf, staged(roll=(2, 2)))
    move(matches.session, 6, 4)
    move(matches.session, 13, 7)
    matches.keep()
    matches = tab(shelf)
    matches.resume()
    matches.session.undo()
    assert len(matches.session.draft.steps) == 1


def test_reloading_never_buys_a_new_roll(shelf):
    shelf[MATCH] = saved_text(staged())
    rolls = set()
    for _ in range(5):
        matches = tab(MemoryShelf(shelf))
        matches.resume()
        watch(matches.session)
        rolls.add(matches.session.match.state.roll)
    assert len(rolls) == 1 and None not in rolls


def test_a_finished_match_comes_back_as_it_ended(shelf):
    matches = playing(shelf)
    matches.session.resign(whole_match=True)
    settle(matches)
    assert tab(shelf).session.phase == "match-over"


def test_a_second_tab_takes_nothing_until_it_resumes_and_then_has_the_latest_steps(shelf):
    first = playing(shelf)
    second = tab(shelf)
    second.keep()
    move(first.session, 8, 5)
    first.keep()
    assert not first.yield_to_other_tab()
    second.resume()
    second.keep()
    assert first.yield_to_other_tab() and first.session.phase == "paused"
    assert (second.session.phase, board(second)) == ("move", board(first))


def test_a_tab_that_missed_the_news_cannot_write_over_the_owner(shelf):
    first, second = playing(shelf), tab(shelf)
    second.resume()
    second.keep()
    stored = shelf[MATCH]
    move(first.session, 8, 5)
    first.keep()
    assert shelf[MATCH] == stored


def test_a_match_from_elsewhere_leaves_the_saved_one_alone(shelf):
    matches = playing(shelf)
    stored, before = shelf[MATCH], board(matches)
    matches.open(staged(roll=(6, 5)))
    move(matches.session, 24, 13)
    matches.keep()
    matches.close()
    assert (shelf[MATCH], board(matches), matches.session.phase) == (stored, before, "paused")


def damaged_saves():
    good = json.loads(saved_text(staged(roll=(3, 1))))
    yield from ("", "{", "[]", "null", "[" * 100_000, json.dumps(good)[:-9])
    for name in good.keys() - {"stamp"}:
        yield json.dumps(good | {name: [7]})
        yield json.dumps({key: value for key, value in good.items() if key != name})
    for change in ({"seals": []}, {"seals": [{"commitment": "0", "seed": "1"}]}, {"events": [], "seals": []}):
        yield json.dumps(good | {"record": good["record"] | change})


def test_a_damaged_save_is_set_aside_with_a_message():
    for text in damaged_saves():
        shelf = MemoryShelf({MATCH: text})
        assert tab(MemoryShelf(shelf)).session is None, text[:300]
        assert "damaged" in playing(shelf).storage.warning
        assert shelf[f"{MATCH}.aside.1"] == text


def test_a_save_cut_short_after_any_event_can_be_played_on():
    save = json.loads((FIXTURES / "stored-match-1.json").read_text())
    events = save["record"]["events"]
    for count in range(2, len(events)):
        matches = tab(MemoryShelf({MATCH: json.dumps(save | {"record": save["record"] | {"events": events[:count]}})}))
        matches.resume()
        watch(matches.session)
        assert matches.session.phase != "wait" or matches.session.driver.computer_turn


def test_a_newer_save_is_set_aside_beside_any_earlier_one(shelf):
    newer = json.dumps({"version": 3})
    shelf |= {MATCH: newer, f"{MATCH}.aside.1": "older"}
    assert "newer version" in playing(shelf).storage.warning
    assert (shelf[f"{MATCH}.aside.1"], shelf[f"{MATCH}.aside.2"]) == ("older", newer)


def test_a_save_that_there_is_no_room_to_set_aside_is_not_overwritten(shelf):
    shelf[MATCH], shelf.room = "x" * 3000, 4000
    assert "cannot save" in playing(shelf).storage.warning
    assert shelf[MATCH] == "x" * 3000


def test_unconfirmed_steps_that_do_not_fit_are_dropped_and_the_match_is_kept(shelf):
    save = json.loads(saved_text(staged(roll=(3, 1))))
    shelf[MATCH] = json.dumps(save | {"progress": save["progress"] | {"moves": [[[13, 12, 1]], []]}})
    assert tab(shelf).session.draft.steps == ()


@pytest.mark.parametrize("fault", [{"blocked": True}, {"room": 0}])
def test_with_storage_blocked_or_full_the_game_plays_and_says_that_it_cannot_save(shelf, fault):
    vars(shelf).update(fault)
    matches = playing(shelf)
    move(matches.session, 8, 5)
    matches.pause()
    matches.resume()
    matches.keep()
    assert matches.session.phase == "move" and len(matches.session.draft.steps) == 1
    assert "cannot save" in matches.storage.warning


def test_saving_starts_again_when_there_is_room(shelf):
    shelf.room = 0
    matches = playing(shelf)
    shelf.room = 10_000
    matches.keep()
    assert matches.storage.warning == "" and board(tab(shelf)) == board(matches)


def test_what_is_optional_gives_way_to_the_match(shelf):
    shelf.room = 2000
    matches = tab(shelf)
    assert matches.storage.write("history", "x" * 1900, optional=True)
    assert not matches.storage.write("more", "x" * 1900, optional=True)
    matches.storage.make_room.append(lambda: bool(shelf.pop("sheshbesh.history", None)))
    matches.start(staged())
    matches.keep()
    assert (list(shelf), matches.storage.warning) == ([MATCH], "")


def test_settings_are_kept_and_reach_another_tab(shelf):
    first, second = tab(shelf), playing(shelf)
    first.change(sound=False, terms=Terms(7, VARIANTS["snake"], cube=True))
    second.reload_settings()
    assert tab(shelf).settings == second.session.settings == first.settings != Settings()


@pytest.mark.parametrize("fault", [{"sound": 1}, {"level": "god"}, {"speed": None}, {"terms": {"length": 26}}])
def test_damaged_settings_are_set_aside_for_the_defaults(shelf, fault):
    shelf[SETTINGS] = json.dumps({"version": 1} | fault)
    assert tab(shelf).settings == Settings() and list(shelf) == [f"{SETTINGS}.aside.1"]


def test_version_1_of_the_match_and_the_settings_still_opens(shelf):
    shelf[MATCH] = (FIXTURES / "stored-match-1.json").read_text()
    shelf[SETTINGS] = (FIXTURES / "stored-settings-1.json").read_text()
    matches = tab(shelf)
    assert board(matches)[0] == "XGID=-----aE-C-a-dE--Ad-eA-----:1:-1:1:52:0:0:0:5:6"
    assert (matches.session.driver.level, len(matches.session.draft.moves)) == ("club", 1)
    assert matches.settings == Settings(Terms(5, cube=True, koks=True), "club", sound=False, speed="fast", one_tap=True)


def test_real_dice_that_are_entered_but_not_confirmed_outlive_a_reload():
    storage = Storage(MemoryShelf())
    before = OpenMatches(storage)
    before.start(LocalDriver.new(Terms(), None, by_hand=True))
    watch(before.session)
    before.session.enter(5)
    before.session.enter(2)
    before.keep()
    after = OpenMatches(storage)
    after.resume()
    watch(after.session)
    assert (after.session.entered, after.session.may_roll) == ((5, 2), True)
