import random
import re

import pytest

from game.coach import Mark
from game.coach.puzzles import Puzzle
from game.coach.themes import Theme, theme_of
from game.history import practice
from game.history.cards import RETRY_SECONDS, Card
from game.history.entry import PlayerFigures
from game.history.progress import Progress
from game.history.reminder import DAY
from game.history.weak_spots import weak_spots
from game.rules import VARIANTS, Terms
from game.ui.study import spots_panel
from tests.coach.matches import played
from tests.history.libraries import NOW, entry, opened, puzzle, with_review

MATCH = Terms(3)
GAMES = {"cube": Terms(3, cube=True), "fevga": Terms(1, VARIANTS["fevga"]), "tavli": Terms(5, tavli=True)}


def side_with(losses):
    return PlayerFigures.from_json([None, {"race": [len(losses), 0, sum(losses), sum(loss**2 for loss in losses)]}, []])


def test_a_puzzle_comes_back_at_growing_intervals_and_soon_after_a_miss():
    card, gaps = Card({}).after(NOW, solved=False), []
    assert card.due == NOW + RETRY_SECONDS
    assert card.after(NOW + 30, solved=True) == card, "as after a reload"
    for _ in range(5):
        card = card.after(card.due, solved=True)
        gaps.append((card.due - card.tried) / DAY)
    assert gaps == sorted(set(gaps)) and gaps[0] == 1 and gaps[-1] > 20
    again = card.after(card.due, solved=False)
    assert again.after(again.due, solved=True).due - again.due < gaps[-1] * DAY / 4


@pytest.mark.parametrize("game", ["cube", "fevga", pytest.param("tavli", marks=pytest.mark.heavy)])
async def test_a_review_gives_the_pr_the_weak_spots_their_drills_and_the_puzzles(game):
    library = await opened()
    review = await with_review(library, played(GAMES[game]))
    own = [each for each in review.verdicts.values() if each.decision.seat == 0]
    [(kept_entry, side)] = library.own_sides()
    scale = 750 if GAMES[game].length == 1 else 500
    assert side.pr == pytest.approx(scale * sum(each.loss for each in own) / sum(each.counts for each in own), abs=0.01)
    spots = [spot for spot in weak_spots([(kept_entry._replace(terms=Terms(3)), side)]) if spot.kind in list(Theme)]
    assert sum(spot.whole.loss for spot in spots) == pytest.approx(sum(each.loss for each in own), abs=0.01)
    worst = {Puzzle.of(each.decision) for each in own if each.mark and theme_of(each) == spots[0].kind}
    drill = await practice.drill(library, spots[0].kind)
    assert (set(drill) <= worst, len(drill)) == (True, min(len(worst), practice.ROUND)) != (True, 0)
    blunders = {Puzzle.of(each.decision) for each in own if each.mark == Mark.BLUNDER}
    due = await practice.due_round(library, NOW)
    assert (set(due) <= blunders, len(due)) == (True, min(len(blunders), practice.ROUND)) != (True, 0)
    await library.note_answer(due[0], NOW, solved=True)
    assert due[0] not in await practice.due_round(library, NOW + DAY)
    assert due[0] == (await practice.due_round(library, NOW + 30 * DAY))[0]


async def test_what_version_1_counted_as_solved_stays_away():
    library = await opened(
        None, entry(1, sides=(PlayerFigures.from_json([None, {}, [puzzle(1).id, puzzle(2).id]]), PlayerFigures()))
    )
    await library.merge(Progress(solved=(puzzle(1).id,)))
    assert practice.new_blunders(library) == {puzzle(2).id}


def test_a_steady_player_is_seldom_told_of_a_trend_and_an_improving_one_is():
    chance = random.Random(1)

    def is_told(later_rate):
        rates = [0.2] * 10 + [later_rate] * 10
        losses = [[chance.expovariate(10) * (chance.random() < rate) for _ in range(20)] for rate in rates]
        return weak_spots([(entry(1), side_with(each)) for each in losses])[0].is_change_clear

    assert sum(is_told(0.2) for _ in range(200)) <= 16
    assert sum(is_told(0.03) for _ in range(50)) >= 45


async def cards_of(themes, habits=None, terms=MATCH):
    side = PlayerFigures.from_json([None, themes, [], habits or {}])
    return spots_panel.cards(await opened(None, entry(1, terms=terms, sides=(side, PlayerFigures()))))


async def test_a_small_sample_is_given_no_rate_and_a_match_to_1_weighs_more():
    assert "Race" in (few := await cards_of({"race": [28, 3, 0.28, 0.0056]})) and "PR" not in few
    assert "PR 5.0 ± 1.0" in await cards_of({"race": [100, 3, 1, 0.02]})
    assert "PR 7.5 ± 1.5" in await cards_of({"race": [100, 3, 1, 0.02]}, terms=Terms(1))


async def test_habits_come_first_and_no_card_is_shown_that_says_nothing():
    themes = {"middle": [90, 9, 2, 1], "blitz": [40, 4, 1, 1], "race": [50, 0, 0, 0], "priming": [9, 3, 1, 1]}
    cards = await cards_of(themes, {"too-safe": [5, 5, 0.8, 1], "too-bold": [1, 1, 0.1, 0]})
    assert re.findall(r"#study/drill/([\w-]+)", cards) == ["too-safe", "blitz"]
    assert "20% of all you lost" in cards
