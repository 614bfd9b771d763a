import re

import pytest

from game.cli.kernel import load_computer
from game.coach import Decision, Kind, Mark, decisions
from game.coach.judge import judge_choice
from game.coach.puzzles import Puzzle
from game.coach.review import Review, Subject
from game.history.packing import pack_verdicts, restore_verdicts
from game.rules import VARIANTS, Play, Roll, Situation, Step, Terms, legal_plays
from game.table import Double, Pass, Resign, Take
from game.ui.analysis.access import (
    decision_behind,
    has_finished_game,
    open_question,
    position_in_view,
    question,
    subject_on_screen,
)
from game.ui.analysis.diagrams import diagram
from game.ui.analysis.reason_words import warning
from game.ui.analysis.verdict_panel import panel
from game.ui.board.scene import Journey
from game.ui.study import dice_panel, review_panels
from game.ui.study.attempt import Attempt
from tests.coach.matches import judged, played, verdict_on
from tests.ui.session.tables import START, position, session_of, staged

CUBE_MATCH = Terms(3, cube=True, koks=True)
EVERY_GAME = [*(Terms(variant=each) for each in VARIANTS.values()), Terms(draws=True), Terms(giveaway=True)]
OPENING = Situation(position(START, START), Roll(3, 1))


def subject_of(driver):
    return subject_on_screen(session_of(driver))


def play_of(situation, *journeys):
    plays = legal_plays(situation.position, situation.roll)
    return next(play for play in plays if sorted(step[:2] for step in play.steps) == sorted(journeys))


def test_stepping_visits_every_move_but_skips_each_correct_roll_without_a_double():
    review = judged(subject_of(played(CUBE_MATCH)))
    visited = [review.index]
    while (index := review.neighbour(1)) is not None:
        visited.append(index)
        review.index = index
    skipped = [review.verdicts[index] for index in range(len(review.decisions)) if index not in visited]
    assert skipped
    assert all((each.decision.kind, each.decision.yes, each.mark) == (Kind.DOUBLE, False, None) for each in skipped)


def test_the_next_mistake_is_the_players_own():
    review = judged(subject_of(played(CUBE_MATCH)))
    found = []
    while (index := review.neighbour(1, "mistake")) is not None:
        review.index = index
        found.append(index)
    assert found
    assert found == [i for i, each in sorted(review.verdicts.items()) if i and each.mark and each.decision.seat == 0]


def test_the_game_that_is_being_played_is_not_for_review():
    driver = played(Terms(7), games=2)
    driver.next_game()
    review = Review(subject_of(driver))
    assert (review.games, review.decision.game) == ([1, 2], 2)
    assert not has_finished_game(session_of(staged()))


def test_a_later_review_of_the_same_match_keeps_the_verdicts_so_far():
    first = judged(subject_of(played(Terms(7), games=1)))
    later = Review(subject_of(played(Terms(7), games=2)), {each.decision: each for each in first.verdicts.values()})
    assert later.verdicts == first.verdicts
    assert later.decisions[later.next_to_judge()].game == 2


def test_the_summary_links_to_the_players_worst_mistakes_and_the_move_list_shows_each_loss():
    review = judged(subject_of(played(CUBE_MATCH)))
    own = {index: each.loss for index, each in review.verdicts.items() if each.decision.seat == 0}
    links = re.findall(r'href="#study/review/table/event-(\d+)"', review_panels.worst(review, "table"))
    assert [review_panels.index_at(review, f"event-{number}") for number in links] == sorted(
        own, key=lambda index: -own[index]
    )[:5]
    losses = [f"{review.verdicts[index].loss:.3f}" for index in review.in_game() if review.mark(index)]
    assert re.findall(r'"loss">−([\d.]+)', review_panels.move_list(review)) == losses != []


@pytest.mark.parametrize("terms", [CUBE_MATCH, Terms(1, VARIANTS["plakoto"])], ids=["cube", "plakoto"])
def test_verdicts_that_were_kept_show_as_they_did(terms):
    review = judged(subject_of(played(terms)))
    restore_verdicts(restored := Review(review.subject), pack_verdicts(review))
    kept = restored.verdicts
    assert kept.keys() == review.verdicts.keys()
    for index, verdict in review.verdicts.items():
        exact = [(each.loss, each.counts, each.habits, each.cube, each.best) for each in (verdict, kept[index])]
        assert exact[0] == exact[1]
        assert (kept[index].luck, *kept[index].chances) == pytest.approx((verdict.luck, *verdict.chances), abs=1e-4)


def test_a_first_roll_by_a_custom_is_no_cube_decision_and_may_be_a_lucky_double():
    firsts = (decisions(played(Terms(3, cube=True, open_afresh=True), seed, games=1).match)[0] for seed in range(99))
    first = next(each for each in firsts if each.kind != Kind.PLAY or each.situation.roll.is_double)
    assert (first.kind, first.early, first.opening) == (Kind.PLAY, True, False)
    assert verdict_on(first).luck > 0


@pytest.mark.parametrize(
    ("mine", "theirs", "doubled", "command", "title"),
    [
        ({6: 5, 5: 5}, {6: 5, 5: 5, 8: 5}, True, Take(0), "Better to pass"),
        ({6: 5, 5: 5}, {6: 5, 5: 5}, True, Pass(0), "Better to take"),
        ({6: 2, 5: 3, 4: 3}, {6: 4, 5: 3, 4: 2}, False, None, "Time to double"),
        (START, START, False, Double(0), "Too early to double"),
    ],
)
def test_the_tutor_watches_the_cube(mine, theirs, doubled, command, title):
    driver = staged(mine, theirs, on_roll=int(doubled), terms=Terms(7, cube=True), level=None)
    if doubled:
        driver.send(Double(1))
    verdict = verdict_on(decision_behind(session_of(driver, auto_roll=False), command))
    assert verdict.mark in (Mark.BAD, Mark.BLUNDER)
    assert warning(verdict)[0] == title


def test_the_tutor_speaks_without_notation_or_equity_and_lets_a_roll_without_the_cube_pass():
    title, text = warning(verdict_on(Decision(Kind.PLAY, OPENING, play_of(OPENING, (8, 7), (6, 3)))))
    assert (title, "/" in text, "equity" in text, "arrows" in text) == (
        "There is a much better play",
        False,
        False,
        True,
    )
    assert decision_behind(session_of(staged(), auto_roll=False), None) is None


def test_the_viewer_stays_at_the_bottom_and_the_numbers_are_the_movers():
    made, better = play_of(OPENING, (24, 21), (24, 23)), play_of(OPENING, (8, 5), (6, 5))
    scene = diagram(Decision(Kind.PLAY, OPENING, made, seat=1), viewer=0, play=better)
    assert (scene.numbers, scene.turn, scene.my_dice) == ("theirs", "theirs", ())
    assert set(scene.arrows) == {Journey("theirs", 8, 5), Journey("theirs", 6, 5)}
    assert set(scene.rejected) == {Journey("theirs", 24, 21), Journey("theirs", 24, 23)}


def test_one_checker_gets_one_arrow_and_what_both_plays_do_is_drawn_once():
    running, split = (Play((Step(24, 21, 3), Step(start, start - 1, 1)), None) for start in (21, 24))
    assert diagram(question(OPENING), 0, running).arrows == (Journey("mine", 24, 20),)
    made = play_of(OPENING, (24, 21), (6, 5))
    assert diagram(Decision(Kind.PLAY, OPENING, made), 0, split).rejected == (Journey("mine", 6, 5),)


def test_a_take_is_seen_from_the_side_that_was_doubled():
    driver = staged({6: 2}, {5: 3}, on_roll=1, terms=CUBE_MATCH, level=None)
    driver.send(Double(1))
    scene = diagram(open_question(session_of(driver)), viewer=0)
    assert (scene.position.mine[5], scene.cube) == (3, (2, "mine", True))


def test_there_is_no_advice_on_the_computers_turn_or_after_the_game():
    assert open_question(session_of(staged(on_roll=1))) is None
    driver = staged(roll=(3, 1))
    assert open_question(session_of(driver)).kind == Kind.PLAY
    driver.send(Resign(0))
    assert open_question(session_of(driver)) is None


def test_a_mistake_is_marked_and_explained():
    decision = Decision(Kind.PLAY, OPENING, play_of(OPENING, (8, 7), (6, 3)))
    verdict = verdict_on(decision)
    shown = panel(decision, verdict, "You", made=True)
    assert verdict.mark == Mark.BLUNDER
    assert "Blunder" in shown
    assert "Better is 8/5 6/5." in shown
    assert "makes the 5 point" in shown


@pytest.mark.parametrize("terms", EVERY_GAME, ids=lambda terms: "-".join([terms.variant.id, *terms.changed]))
def test_every_game_gets_advice_before_and_after_the_roll(terms):
    start = position_in_view(None, terms)
    for situation, expected in ((start, "In all"), (start._replace(roll=Roll(6, 5)), "Equity")):
        decision = question(situation)
        shown = panel(decision, judge_choice(load_computer(), decision, budget=0), "You", made=False)
        assert expected in shown
        assert ("Gammon" in shown) == (start.terms.mars_value > 1)


@pytest.mark.parametrize("terms", [CUBE_MATCH, Terms(1, VARIANTS["plakoto"])], ids=["cube", "plakoto"])
def test_every_step_of_a_review_can_be_shown_and_a_name_stays_text(terms):
    name = '<img src="x">'
    review = judged(Subject(played(terms).record, (name, name)))
    shown = [dice_panel.rolls(review.subject), review_panels.worst(review, "table")]
    shown += [part(review) for part in (review_panels.tiles, review_panels.figures, review_panels.move_list)]
    shown += [panel(each.decision, each, name, made=True) for each in review.verdicts.values()]
    assert all("&lt;img" in part and "<img" not in part for part in shown)
    marks = sum(review.mark(index) is not None for index in review.in_game())
    assert review_panels.graph(review).count("<circle") == marks


def test_a_puzzle_is_played_on_the_board_and_its_dice_look_used():
    attempt = Attempt(Puzzle(Kind.PLAY, OPENING))
    for point in (8, 5):
        attempt.draft.tap(point)
    assert (attempt.scene().my_dice, attempt.is_finished) == (((3, True), (1, False)), False)
    for point in (6, 5):
        attempt.draft.tap(point)
    assert attempt.is_finished
    assert verdict_on(attempt.decision()).mark is None
