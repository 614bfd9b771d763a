import time
from collections import Counter

from game.coach import Decision, Kind
from game.coach.puzzles import Puzzle, read_shipped
from game.history.practice import difficulty_of, puzzle_of_the_day
from game.history.progress import Progress
from game.history.reminder import DAY, local_day, streak_text
from game.rules import Roll, Situation, Terms
from game.ui.study.attempt import Attempt
from game.ui.study.rounds import DAILY, round_at
from tests.coach.matches import played, verdict_on
from tests.history.libraries import NOW, Tab, exported, opened, with_review
from tests.history.test_library import read
from tests.ui.session.tables import START, position
from tools.puzzles import FILE

SHIPPED = read_shipped(FILE.read_text())
MONDAY = 20_822  # 4 January 2027.


async def stock():
    return SHIPPED


def test_the_puzzle_of_the_day_has_contact_gets_harder_through_the_week_and_is_slow_to_return():
    assert [difficulty_of(MONDAY + day) for day in (0, 3, 6)] == ["easy", "medium", "hard"]
    puzzles = [puzzle_of_the_day(SHIPPED, MONDAY + day) for day in range(19 * 7)]
    assert max(Counter(puzzles).values()) == 1
    assert all(situation.terms.variant.in_contact(situation.position) for _kind, situation in puzzles)


async def test_todays_puzzle_belongs_to_the_day_it_was_set_and_its_link_to_no_streak_later():
    library = await opened()
    today = await round_at(DAILY, library, stock, NOW)
    later = await round_at(today.link, library, stock, NOW + DAY)
    assert (today.day, later.day, later.puzzles) == (local_day(NOW), None, today.puzzles)
    assert (await round_at(DAILY + "/2027-13-45", library, stock, NOW)).puzzles == ()


async def test_the_streak_counts_solved_days_and_follows_erase_and_import():
    tab, now = Tab(), time.time()
    today = local_day(now)
    for day, solved in ((-4, True), (-3, False), (-3, True), (-2, True), (-1, True)):
        await tab.library.note_day(today + day, solved=solved)
    reminder = tab.library.reminder
    assert (reminder.has_done_daily(now), streak_text(reminder, now)) == (False, "2 days in a row")
    assert streak_text(reminder, now + DAY) == ""
    await tab.library.note_day(today, solved=True)
    saved = read(await exported(tab.library.held))
    await tab.library.erase()
    tab = tab.reloaded()
    assert ((await tab.library.read()).profile, tab.library.reminder.has_done_daily(now)) == (Progress(), False)
    async with tab.library.change() as library:
        await library.merge(saved)
    assert (tab.library.reminder.has_done_daily(now), streak_text(tab.library.reminder, now)) == (
        True,
        "3 days in a row",
    )


async def test_a_cube_drill_gives_its_answers_away_neither_by_its_title_nor_by_their_sameness():
    library = await opened()
    await with_review(library, played(Terms(3, cube=True)))
    kind = next(each for each in ("doubles-early", "doubles-late") if library.own_sides()[0][1].has_erred(each))
    drill = await round_at(f"study/drill/{kind}", library, stock, NOW)
    assert drill.title == "Drill: Doubling cube"
    assert {verdict_on(Decision(*each)).cube.action.double for each in drill.puzzles} == {False, True}


async def test_a_missed_play_can_be_tried_again_and_still_comes_back_soon():
    tab, attempt = Tab(), Attempt(Puzzle(Kind.PLAY, Situation(position(START, START), Roll(3, 1))))
    for taps, is_over in (((8, 7, 6, 3), False), ((8, 5, 6, 5), True)):
        for point in taps:
            attempt.draft.tap(point)
        await attempt.answer(tab.library, tab.run, NOW)
        assert attempt.is_over == is_over
    assert (attempt.outcome, tab.library.reminder.due) == ("You found it!", NOW + 600)


def test_a_puzzle_at_a_score_says_who_needs_how_many_points():
    doubler = Situation(position(START, START), None, Terms(7, cube=True), my_score=2, their_score=5)
    assert Attempt(Puzzle(Kind.TAKE, doubler)).setting.endswith("you 2, your opponent 5")
