"""Every lesson, checked against the rules and the computer, and played as a learner would."""

import json
from pathlib import Path

import pytest

from game.ai.levels import FULL_BUDGET
from game.cli.kernel import load_computer
from game.coach.lessons import match_play, plans, strategy
from game.coach.lessons.course import LESSONS, following, next_lesson
from game.coach.lessons.learned import Learned, LearnedStore
from game.coach.lessons.tasks import Exercise, Question
from game.coach.verdicts import THRESHOLDS, Mark
from game.formats.saved.storage import Storage
from game.rules import MONEY, Situation, Terms, legal_plays
from game.ui.learn.lesson import LessonRun, game_after
from tests.ui.session.tables import MemoryShelf

CLOSE = 0.02  # In points a game. A play that loses less is as good as the best.


def tasks(kind, lessons=None):
    found = {f"{it.id}-{n}": task for it in lessons or LESSONS.values() for n, task in enumerate(it.tasks, 1)}
    found = {name: task for name, task in found.items() if isinstance(task, kind)}
    return pytest.mark.parametrize("task", found.values(), ids=list(found))


def at_score(situation, needs, crawford=False):
    if not needs:
        return situation
    terms = match_play.MATCH
    scores = {"my_score": terms.length - needs[0], "their_score": terms.length - needs[1]}
    return situation._replace(terms=terms, crawford=crawford, **scores)


def losses(task, budget=0):
    """What the computer says that the accepted plays lose, and the others."""
    situation = Situation(task.position, task.roll, Terms(MONEY, task.variant))
    ranked = load_computer().rank_plays(at_score(situation, task.needs, crawford=task.needs != (1, 1)), budget)
    lost = [(ranked[0].equity - each.equity, task.fault(each.play.result)) for each in ranked]
    return [loss for loss, fault in lost if not fault], [loss for loss, fault in lost if fault]


@tasks(Exercise)
def test_an_exercise_can_be_solved_and_each_of_its_reasons_can_be_earned(task):
    Situation(task.position, task.roll, Terms(variant=task.variant)).checked()
    replies = {task.fault(play.result) for play in legal_plays(task.position, task.roll, task.variant)}
    assert replies == {"", *(aim.reason for aim in task.aims)}


@tasks(Exercise)
def test_no_exercise_asks_for_a_bad_play(task):
    assert min(losses(task)[0]) < CLOSE


@tasks(Exercise, strategy.LESSONS)
def test_a_lesson_in_good_play_accepts_the_good_plays_and_only_those(task):
    accepted, refused = losses(task)
    assert max(accepted) < CLOSE < min(refused)


@tasks(Exercise, plans.LESSONS + match_play.LESSONS)
def test_the_second_course_accepts_no_mistake_and_refuses_no_good_play(task):
    accepted, refused = losses(task, FULL_BUDGET)
    assert max(accepted) < THRESHOLDS[Mark.DOUBTFUL] and min(refused) > CLOSE


@tasks(Exercise, match_play.LESSONS)
def test_a_play_for_the_score_is_a_mistake_where_gammons_do_not_count(task):
    assert min(losses(task._replace(needs=(1, 1)), FULL_BUDGET)[0]) > CLOSE


@tasks(Question)
def test_a_question_has_the_answer_that_the_rules_or_the_computer_give(task):
    situation = at_score(Situation(task.position, terms=task.terms), task.needs).checked()
    if task.topic == "points":
        right = task.terms.value(situation.ending(task.position).how) - 1
    elif task.topic == "lead":
        right = task.position.my_pips > task.position.their_pips
    else:
        action = load_computer().judge_cube(situation.flipped() if task.topic == "take" else situation, 4000).action
        right = getattr(action, task.topic)
    assert [index for index, answer in enumerate(task.answers) if answer.is_right] == [right]


def test_the_chapters_that_teach_the_cube_end_in_a_match_with_it():
    last = ("scoring", "cube", "tavla", "contact-cube", "crawford")
    assert [game_after(LESSONS[each]).terms.has_cube for each in last] == [False, True, False, True, True]


def tap(run, *points):
    for point in points:
        run.move(lambda draft, point=point: draft.tap(point))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))
def test_following_the_arrows_finishes_a_lesson(lesson):
    run = LessonRun(lesson)
    for task in lesson.tasks:
        run.go_on()
        assert run.task is task and not run.is_solved
        run.show_solution()
        while arrows := run.scene().arrows:
            tap(run, arrows[0].start, arrows[0].end)
        run.confirm()
        for choice in range(len(getattr(task, "answers", ()))):
            run.answer(choice)
    assert run.is_finished


def test_a_wrong_play_gets_its_reason_and_is_taken_back():
    run = LessonRun(LESSONS["points"])
    tap(run, 13, 10)
    run.confirm()
    assert not run.reply
    tap(run, 10, 9)
    run.confirm()
    run.go_on()
    assert (run.number, run.is_solved, run.scene().position) == (0, False, run.task.position)
    assert run.reply.startswith("Not quite. That makes no new point.")


@pytest.mark.parametrize(
    ("lesson", "number", "taps", "words"),
    [("roll", 1, (6, 5), "Both dice"), ("blocked", 0, (22, 16), "closed"), ("long-nardy", 2, (24, 19), "six")],
)
def test_a_try_against_the_rules_names_the_rule(lesson, number, taps, words):
    run = LessonRun(LESSONS[lesson]._replace(tasks=LESSONS[lesson].tasks[number:]))
    for point in taps:
        if not run.reply:
            tap(run, point)
    assert words in run.reply and not run.draft.moves


def test_the_course_goes_on_from_the_first_gap_and_rests_after_a_chapter():
    assert next_lesson({"direction", "doubles"}).id == "roll"
    assert next_lesson(LESSONS) is following(LESSONS["scoring"]) is None
    assert following(LESSONS["roll"]).id == "doubles"


def test_two_tabs_add_up_in_version_1_of_the_stored_form():
    shelf = MemoryShelf(
        {"sheshbesh.lessons": (Path(__file__).parents[1] / "fixtures/stored-lessons-1.json").read_text()}
    )
    first, second = LearnedStore(Storage(shelf)), LearnedStore(Storage(shelf))
    first.finish_lesson("cube")
    second.finish_game()
    assert json.loads(shelf["sheshbesh.lessons"]) == {"version": 1, "lessons": ["cube", "roll"], "games": 2}


def test_the_third_game_to_end_in_view_ends_the_guidance_once():
    store = LearnedStore(Storage(MemoryShelf()))
    phases = ["paused", "game-over", *["move", "game-over", "game-over"] * 4]
    assert [number for number, phase in enumerate(phases) if store.follow(phase)] == [9]


def test_a_damaged_record_is_set_aside():
    shelf = MemoryShelf({"sheshbesh.lessons": '{"version":1,"lessons":[3],"games":1}'})
    assert LearnedStore(Storage(shelf)).learned == Learned()
    assert list(shelf) == ["sheshbesh.lessons.aside.1"]


def test_a_player_with_results_from_before_the_lessons_is_no_newcomer():
    assert LearnedStore(Storage(MemoryShelf())).learned.is_newcomer
    assert not LearnedStore(Storage(MemoryShelf({"sheshbesh.progress": "{}"}))).learned.is_newcomer
