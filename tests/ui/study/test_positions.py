import pytest

from game.coach import Kind, Mark, decisions
from game.coach.puzzles import Puzzle
from game.coach.review import Subject
from game.formats.files import import_match
from game.formats.ids import read_position
from game.formats.links.position import position_address, read_position_link
from game.formats.record import Comment
from game.formats.sgf import write_sgf
from game.history.kept_position import KeptPosition
from game.rules import ClockSpeed, Terms
from game.rules.terms import PRESETS
from game.ui.position.setup import Setup
from game.ui.study import comments, position_list
from tests.coach.matches import judged, played
from tests.history.libraries import NOW, Tab, opened, puzzle, with_review
from tests.playing import random_record


async def keep(library, position, tags, note, now=NOW):
    await library.keep_position(KeptPosition(position.as_kept.to_json()).edited(tags, note, now))


async def test_kept_positions_are_searched_filtered_and_written_out_and_a_note_stays_text():
    library = await opened()
    await keep(library, puzzle(1), "Prime, <i>", "Çok <img src=x>")
    await keep(library, puzzle(2), "cube", "", NOW + 1)

    def found(text="", tag=""):
        return [each.puzzle for each in position_list.kept_positions(library, text, tag)]

    assert found() == found("money") == [puzzle(2), puzzle(1)]
    assert found("COK prime") == found(tag="prime") == [puzzle(1)]
    rows = position_list.rows(library, map(position_list.listed, library.positions.values()))
    assert "&lt;img" in rows and "<img" not in rows and "<i>" not in rows
    text = position_list.as_text(position_list.kept_positions(library, "cok", ""))
    assert read_position(text).situation.position == puzzle(1).situation.position and "Çok <img src=x>" in text


async def test_one_list_has_the_players_mistakes_from_all_matches_with_filters():
    library = await opened()
    reviews = [await with_review(library, played(seed=seed)) for seed in (1, 2)]
    own = [each for review in reviews for each in review.verdicts.values() if each.mark and each.decision.seat == 0]
    habit = next(each.habits[0] for each in own if each.habits)

    async def found(text="", kind="", least="doubtful", count=999):
        return {each.puzzle for each in await position_list.mistakes(library, text, kind, least, count, str)}

    assert await found() == await found("club") == {Puzzle.of(each.decision) for each in own}
    assert await found(least="blunder") == {Puzzle.of(each.decision) for each in own if each.mark == Mark.BLUNDER}
    assert await found(kind=habit) == {Puzzle.of(each.decision) for each in own if habit in each.habits}
    assert (await found("master"), len(await found(count=3))) == (set(), 3)


async def test_every_comment_is_shown_once_and_ours_go_out_with_them():
    record, library = played(Terms(3, cube=True), games=1).record, await opened()
    record = record._replace(comments=tuple(Comment(at, f"<{at}>") for at in (0, 5, len(record.match.events) - 1)))
    review = judged(Subject(record, ("Ada", "Bob")))
    await keep(library, Puzzle.of(review.decision), "", "My own note")
    shown = ""
    for index in review.stops():
        review.index = index
        shown += comments.at_move(review).unescape()
    assert [shown.count(each.text) for each in record.comments] == [1] * 3
    written = import_match(write_sgf(await comments.with_ours(review, library, Tab().run)).encode()).record
    texts = " ".join(each.text for each in written.comments)
    assert "My own note" in texts and "<5>" in texts and "Better is" in texts


def test_stepping_by_cube_visits_each_double_and_answer_and_no_play():
    review, visited = judged(Subject(played(Terms(3, cube=True)).record, ("", ""))), []
    while (index := review.neighbour(1, "cube")) is not None:
        review.index = index
        visited.append(review.decision)
    assert all(each.kind != Kind.PLAY for each in visited)
    assert {each for each in review.decisions if each.yes or each.kind == Kind.TAKE} <= set(visited) != set()


@pytest.mark.parametrize(
    "terms",
    [
        Terms(3, cube=True, koks=True, clock=list(ClockSpeed)[-1]),
        Terms(0, cube=True, jacoby=True, beavers=True),
        Terms(3, draws=True),
        PRESETS["tavli"]._replace(length=3),
    ],
)
def test_a_position_from_a_review_is_kept_as_the_same_one_from_the_editor(terms):
    for decision in decisions(random_record(terms, seed=2, commands=400).match):
        in_editor = Setup.of(read_position_link(position_address(decision.situation))).situation
        assert Puzzle(decision.kind, in_editor).as_kept == Puzzle.of(decision).as_kept


async def test_a_search_finds_only_what_a_row_shows():
    library, (kind, situation) = await opened(), puzzle(1)
    await keep(library, Puzzle(kind, situation._replace(terms=Terms(7, cube=True))), "", "")
    assert position_list.kept_positions(library, "7", "") and not position_list.kept_positions(library, "cube", "")
