from game.ai.jobs import Unavailable
from game.coach.judge import Judge
from game.history import packing
from game.history.progress import Kept
from game.history.reminder import Reminder
from game.rules import Terms
from game.ui.study import review_queue
from game.ui.study.review_queue import KEEP_EVERY
from tests.coach.matches import played
from tests.history.libraries import NOW, Tab, entry, kept


def judged_by(tab):
    return [job.decision for job in tab.jobs if isinstance(job, Judge)]


async def test_the_newest_match_is_reviewed_first_and_the_first_screen_is_told_when_none_waits():
    tab = Tab()
    library = await tab.add(kept(played(seed=1), NOW), kept(played(seed=2), NOW + 1))
    assert Reminder.load(tab.library.storage).has_queue
    while tab.library.waiting == 2:
        await tab.work(1)
    assert [each.reviewed for each in library.oldest_first()] == [False, True]
    await tab.work()
    assert not Reminder.load(tab.library.storage).has_queue


async def test_the_worker_is_given_nothing_while_a_match_is_played_or_reviews_are_paused():
    tab = Tab()
    await tab.add(kept(played()))
    tab.is_playing = True
    await tab.work()
    tab.is_playing = False
    tab.queue.toggle()
    await tab.work()
    assert tab.jobs == []


async def test_the_review_in_view_comes_first_from_the_move_in_view():
    tab, older = Tab(), kept(played(seed=1), NOW)
    await tab.add(older, kept(played(seed=2), NOW + 1))
    work = await tab.queue.open(older.entry)
    work.review.index, tab.queue.in_view = 7, lambda: work
    await tab.work(2)
    assert judged_by(tab) == work.review.decisions[7:9]


async def test_a_reload_goes_on_from_the_verdicts_that_were_kept():
    tab, match = Tab(), kept(played(Terms(3, cube=True)))
    await tab.add(match)
    await tab.work(KEEP_EVERY + 5)
    again = tab.reloaded()
    await again.work()
    assert judged_by(tab)[:KEEP_EVERY] + judged_by(again) == (await again.queue.open(match.entry)).review.decisions


async def test_a_damaged_match_is_passed_over_and_a_missing_worker_pauses_the_queue():
    tab, match = Tab(), kept(played(), 5)
    library = await tab.add(match, Kept(entry(1), "AAAA"))
    tab.failure = Unavailable("No connection.")
    await tab.work()
    assert (tab.queue.is_paused, tab.queue.trouble) == (True, "No connection.")
    tab.failure = None
    tab.queue.resume()
    await tab.work()
    assert (tab.queue.damaged, library.entries[match.entry.id].reviewed) == ({entry(1).id}, True)


async def test_a_result_is_kept_once_and_does_not_return_after_it_is_deleted():
    tab, driver = Tab(), played()
    await tab.library.note_result(driver, NOW)
    async with tab.library.change() as library:
        await library.delete([library.oldest_first()[0]])
    again = tab.reloaded()
    await again.library.note_result(driver, NOW + 9)
    assert (await again.library.read()).entries == {}


async def test_a_deeper_look_replaces_the_verdict_and_is_kept(monkeypatch):
    tab, match = Tab(), kept(played())
    await tab.add(match)
    await tab.work()
    work = await tab.queue.open(match.entry)
    index = work.review.close_ones()[0]
    deeper = work.review.verdicts[index]._replace(loss=0.5)
    monkeypatch.setattr(Judge, "answers", lambda job, computer, budget: [deeper] if job.deepest else [])
    work.review.to_deepen, tab.queue.in_view = [index], lambda: work
    await tab.work()
    again = tab.reloaded()
    review = (await again.queue.open((await again.library.read()).entries[match.entry.id])).review
    assert (review.verdicts[index].loss, review.deepened, review.may_deepen(index)) == (0.5, {index}, False)


async def test_a_long_match_shows_one_game_first_with_the_verdicts_that_it_has(monkeypatch):
    monkeypatch.setattr(review_queue, "LONG", 10)
    monkeypatch.setattr(packing, "PIECE", 20)
    tab, driver = Tab(), played(Terms(3, cube=True), seed=2)
    library = await tab.add(kept(driver))
    await tab.work()
    [match] = library.entries.values()
    whole = (await tab.queue.open(match)).review
    first, last = [(await tab.queue.preview(match, table)).review for table in (None, whole.subject)]
    assert whole.is_complete and len(whole.games) > 1
    assert list(first.verdicts.values()) == [whole.verdicts[index] for index in whole.in_game(1)]
    assert last.decisions == [whole.decisions[index] for index in whole.in_game(whole.games[-1])]
