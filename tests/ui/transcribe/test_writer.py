"""Writing down a real match."""

import json
from pathlib import Path

import pytest

from game.cli.kernel import load_computer
from game.coach.review import Review, Subject
from game.formats.notation import notation
from game.formats.record import Record
from game.history.entry import LibraryEntry
from game.history.progress import Kept, Progress
from game.rules import VARIANTS, GameError, Terms
from game.rules.json_fields import compact
from game.rules.terms import PRESETS
from game.table import Doubled, GameEnded, Misplayed, Moved, OpeningThrown, Passed, Phase, Resigned, Rolled, Took
from game.ui.session.draft import Draft
from game.ui.study import comments
from game.ui.study.match_list import search_words
from game.ui.transcribe import view
from game.ui.transcribe.sheet import Heading, Sheet
from game.ui.transcribe.writer import RankPlays, Writer
from tests.formats.test_export import CUBE
from tests.history.libraries import NOW, Tab, opened
from tests.playing import random_record


def typed(writer, *lines):
    """Each line, and then Enter."""
    for line in lines:
        writer.type(line)
        writer.choose(writer.highlighted(writer.choices()))
    return writer


def written(*lines, terms=CUBE):
    return typed(Writer(Sheet(terms)), *lines)


def plays(writer):
    return [entry.play or entry.kind for entry in writer.sheet.entries]


def test_two_dice_and_enter_make_the_best_opening_play_for_the_side_with_the_higher_die():
    writer = Writer(Sheet(CUBE))
    writer.type("13")
    [writer.ranked[writer.to_rank]] = RankPlays(writer.to_rank).answers(load_computer(), 0)
    writer.choose(writer.highlighted(writer.choices()))
    assert (writer.sheet.entries[0].seat, plays(writer), writer.state.turn) == (1, ["8/5 6/5"], 0)


@pytest.mark.parametrize(
    "terms", [CUBE, Terms(3, VARIANTS["long-nardy"]), PRESETS["tavli"]._replace(length=3)], ids=lambda each: each.game
)
def test_a_whole_match_is_written_down_as_it_was_played_and_survives_storage(terms):
    match, writer, dice = random_record(terms, seed=2).match, Writer(Sheet(terms)), ""
    for state, event in match.history():
        if isinstance(event, Rolled | OpeningThrown):
            dice = f"{event.roll.first}{event.roll.second}"
            if isinstance(event, OpeningThrown) and state.terms.opens_afresh and not event.roll.is_double:
                typed(writer, dice)
        elif isinstance(event, Moved):
            typed(writer, f"{dice} {notation(event.steps)}")
        elif isinstance(event, Doubled | Took | Passed):
            typed(writer, event.type[0])
    assert "has won the match" in view.prompt(writer)
    record = Sheet.from_json(json.loads(compact(writer.sheet.to_json()))).record()
    assert record.match.state == match.state
    assert Record.from_json(record.to_json()) == record


def test_typing_narrows_the_list_and_the_arrows_go_through_it():
    writer = written("31 8/5 6/5")
    writer.type("6-4: 24/1")
    assert {each.play for each in writer.choices()} == {"24/14", "24/18 13/9", "24/18 8/4", "24/18 6/2"}
    writer.step(-1)
    assert writer.highlighted(writer.choices()) == writer.choices()[-1]


@pytest.mark.parametrize("line", ["", "3", "77", "t", "42 nonsense", "42 13/8"])
def test_enter_takes_nothing_that_was_not_asked_for(line):
    writer = written("31 8/5 6/5")
    writer.type(line)
    assert writer.highlighted(writer.choices()) is None


@pytest.mark.parametrize("line", ["55 24/19", "t", "78"])
def test_a_line_that_can_mean_nothing_says_so(line):
    writer = written("31 8/5 6/5")
    writer.type(line)
    writer.ranked[writer.state.situation] = []
    assert "is not possible here" in view.choice_list(writer, writer.choices(), None)


def test_the_top_side_is_moved_on_a_board_that_stays_the_same_way_up():
    writer = written("31 8/5 6/5")
    writer.type("42")
    writer.move(Draft.tap, 17)
    shown = view.scene(writer, None)
    assert (shown.position.mine[5], shown.selected, {dot.point for dot in shown.dots}) == (2, 17, {19, 21, 23})
    for place in (21, 19, 21):
        writer.move(Draft.tap, place)
    assert plays(writer) == ["8/5 6/5", "8/4 6/4"]


def test_a_correction_marks_what_no_longer_fits_and_loses_nothing():
    writer = written("31 8/5 6/5", "42 8/4 6/4", "21 5/4 5/3", "65 24/13", "d", "p")
    writer.go_to(0)
    assert (writer.line, writer.highlighted(writer.choices()).play) == ("31", "8/5 6/5")
    typed(writer, "31 24/23 13/10")
    assert (writer.cursor, writer.sheet.fitting, len(writer.sheet.entries)) == (2, 2, 6)
    assert view.game_rows(writer, 0).count("misfit") == 1
    with pytest.raises(GameError, match="marked entry"):
        writer.sheet.record()
    assert Sheet.from_json(json.loads(compact(writer.sheet.to_json()))).entries == writer.sheet.entries
    typed(writer, "21 13/10")
    assert (writer.cursor, writer.sheet.record().match.state.score) == (6, (1, 0))
    writer.undo()
    writer.undo()
    assert plays(writer)[:3] == ["8/5 6/5", "8/4 6/4", "5/3 5/4"]


def test_a_turn_that_was_missed_is_inserted_and_one_too_many_is_deleted():
    writer = written("31 8/5 6/5", "21 13/10")
    writer.go_to(1, inserting=True)
    typed(writer, "65 24/13", "21")
    assert [entry.seat for entry in writer.sheet.entries] == [0, 1, 0]
    writer.go_to(1)
    writer.delete()
    typed(writer, "21")
    assert [(entry.seat, entry.play) for entry in writer.sheet.entries] == [(0, "8/5 6/5"), (1, "13/10")]


@pytest.mark.parametrize("correction", ["insert", "delete", "opening"])
def test_a_game_changes_hands_only_when_that_is_confirmed(correction):
    writer = written("31 24/20", "21 13/10", "43 13/6", "52 13/6", "d", "p", "21 13/10", "64 13/3")
    writer.go_to(0 if correction == "opening" else 1, inserting=correction == "insert")
    writer.delete() if correction == "delete" else typed(writer, "13 24/20" if correction == "opening" else "41 13/8")
    assert writer.sheet.fitting == (2 if correction == "insert" else 1)
    typed(writer, writer.line)
    assert writer.sheet.record().match.state.score == (0, 1)
    assert [entry.seat for entry in writer.sheet.entries[-2:]] == [0, 1]


def test_a_missed_pair_of_turns_is_inserted_and_leaves_the_game_with_its_winner():
    writer = written("31 24/20", "21 13/10", "d", "p")
    for place, line in ((1, "41 13/8"), (2, "43 13/6")):
        writer.go_to(place, inserting=True)
        typed(writer, line)
    assert writer.sheet.record().match.state.score == (1, 0)


def test_a_throw_that_only_chooses_who_starts_says_so_and_takes_no_play():
    writer = Writer(Sheet(Terms(3, VARIANTS["long-nardy"])))
    writer.type("63 24/15")
    assert writer.choices() == []
    assert "White starts." in view.game_rows(typed(writer, "63"), 0)


def test_the_crawford_game_is_named():
    writer = written("31 24/20", "d", "p", terms=Terms(2, cube=True))
    assert [("Crawford" in each) for each in view.game_options(writer.sheet).split("</option>")[:2]] == [False, True]


def test_a_play_that_was_begun_on_the_board_is_finished_by_keys():
    writer = written("31 8/5 6/5")
    writer.type("42")
    for place in (17, 21):
        writer.move(Draft.tap, place)
    assert plays(typed(writer, writer.line + "6/4"))[-1] == "8/4 6/4"


async def test_a_sheets_match_is_listed_under_its_date_and_event_with_its_illegal_play():
    writer, library = written("31 8/5 6/5"), await opened()
    writer.type("42 8/4 6/3")
    writer.choose(writer.choices()[0])
    typed(writer, "53 8/3 6/3", "r").sheet.heading = Heading("Ada", "Bob", "Winter Open", date="2001-02-03")
    await library.merge(Progress((Kept.imported(writer.sheet.record(), NOW),)))
    [entry] = library.entries.values()
    assert "winter open" in search_words(entry) and "2001-02-03" in search_words(entry)
    assert LibraryEntry.from_line(entry.to_line()) == entry
    assert LibraryEntry.from_json(json.loads(compact(entry.to_json()))) == entry
    review = Review(Subject(writer.sheet.record(), ("Ada", "Bob")))
    review.index = review.stops()[-1]
    assert "Bob made an illegal play" in comments.at_move(review)


def test_a_forgotten_double_and_its_take_go_before_the_roll_and_cost_no_entry():
    writer = written("31 8/5 6/5", "42 8/4 6/4", "65 24/13")
    writer.go_to(1)
    typed(writer, "d")
    assert (writer.line, [each.kind for each in writer.choices()]) == ("", ["take", "pass"])
    writer.choose(writer.choices()[0])
    assert (plays(writer), writer.sheet.fitting) == (["8/5 6/5", "double", "take", "8/4 6/4", "24/13"], 5)


def test_nothing_stands_where_a_play_was_just_picked():
    assert written("31 8/5 6/5").choices() == []


def test_the_next_games_opening_is_never_taken_for_a_turn_of_this_one():
    writer = written("31 8/5 6/5", "d", "p", "21 13/10")
    writer.go_to(2)
    typed(writer, "t")
    assert (writer.sheet.fitting, view.game_starts(writer.sheet)) == (3, [0, 3])


def test_an_illegal_play_stands_only_if_it_is_picked_and_a_resignation_pays_what_was_agreed():
    writer = written("31 8/5 6/5", "d", "t")
    writer.type("42 13/8")
    writer.choose(*writer.choices())
    writer.type("r")
    writer.choose(next(each for each in writer.choices() if (each.seat, each.stakes) == (1, 2)))
    match = writer.sheet.record().match
    assert [type(event) for event in match.events[-3:]] == [Misplayed, Resigned, GameEnded]
    assert (match.state.score, writer.state.phase) == ((4, 0), Phase.OPENING)


def test_a_game_with_a_random_start_is_refused():
    with pytest.raises(GameError, match="random start"):
        Sheet(CUBE).with_terms(Terms(3, VARIANTS["randgammon-1"]))


def test_a_sheet_of_version_1_still_opens():
    stored = (Path(__file__).parents[2] / "fixtures" / "score-sheet-1.json").read_text()
    record = Sheet.from_json(json.loads(stored)).record()
    assert (record.players, record.title, record.match.state.score) == (("Ann", "Bob"), "Final", (0, 1))


@pytest.mark.parametrize("line", ["42 13/9 13/11", "d"], ids=["another id", "the same id"])
async def test_a_corrected_sheet_replaces_what_it_saved_before_and_no_other_match(line):
    tab, writer = Tab(), written("31 8/5 6/5", "42 8/4 6/4", "65 24/13", "65 24/13")
    _address, first = await tab.library.add_written(writer.sheet.record(), "", NOW)
    assert (await tab.library.add_written(writer.sheet.record(), "", NOW))[1] == ""  # Another sheet does not own it.
    shown = await tab.queue.open(tab.library.held.entries[first])
    writer.go_to(1)
    typed(writer, line, *(["t"] if line == "d" else []))
    address, second = await tab.library.add_written(writer.sheet.record(), first, NOW + 60)
    [entry] = tab.library.held.entries.values()
    assert (address, second == first) == (f"study/review/{entry.id}", line == "d")
    assert (await tab.queue.open(entry, shown)).review.subject.record == writer.sheet.record()


@pytest.mark.parametrize("lines", [("dt42 8/4 6/4",), ("d", "T 42 8/4 6/4"), ("double", "take", "42 8/4 6/4")])
def test_nothing_that_is_typed_after_a_cube_action_is_dropped(lines):
    assert plays(written("31 8/5 6/5", *lines)) == ["8/5 6/5", "double", "take", "8/4 6/4"]


@pytest.mark.parametrize("line", ["t42", "dx", "r42"])
def test_a_line_that_only_starts_like_an_action_enters_nothing(line):
    writer = written("31 8/5 6/5")
    writer.type(line)
    assert (plays(writer), writer.line, writer.choices()) == (["8/5 6/5"], line, [])


def test_the_side_on_roll_is_the_first_to_be_offered_a_resignation():
    assert [written(opening, "r").sheet.entries[-1].seat for opening in ("31", "13")] == [1, 0]
