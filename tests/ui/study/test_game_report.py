import pytest

from game.cli.kernel import load_computer
from game.coach import Decision, Kind, decisions
from game.coach.decisions import last_games_decisions
from game.coach.judge import judge_choice
from game.coach.puzzles import Puzzle
from game.coach.review import Subject
from game.history.entry import Outline, PlayerFigures
from game.history.results import milestones, results_by_level
from game.rules import Terms, legal_plays
from game.ui.study import game_report
from game.ui.study.live_review import LiveReview
from tests.coach.matches import judged, played
from tests.history.libraries import Tab, entry, opened
from tests.ui.session.tables import session_of, staged

NAMES = "Ada", "Bob"


@pytest.fixture(scope="module")
def game():
    return judged(Subject(played().record, NAMES, 0)).game_verdicts()


@pytest.mark.parametrize(
    ("loss", "luck", "said"),
    [
        (0, 0.1, "You played superbly. The dice were kind to you."),
        (0.013, 0, "You played well. The dice were about even."),
        (0.2, -0.1, "There is much to learn here. The dice were against you."),
    ],
)
def test_the_summary_says_how_the_player_played_and_how_the_dice_fell(game, loss, luck, said):
    verdicts = [each._replace(loss=loss if each.counts else 0, luck=0 if each.decision.seat else luck) for each in game]
    assert game_report.summary(verdicts, 0, NAMES) == said


def test_nothing_is_said_of_dice_that_were_never_thrown():
    assert game_report.summary([], 0, NAMES) == ""


def test_the_outline_tells_a_set_up_position_from_a_whole_match():
    assert Outline.of(staged(roll=(3, 1)).record, []).set_up and not Outline.of(played().record, []).set_up


def test_the_highlights_are_the_three_worst_mistakes_a_play_that_was_best_and_the_greatest_swing(game):
    own = sorted((each for each in game if each.decision.seat == 0), key=lambda each: -each.loss)
    assert game_report.mistakes_round(game, 0, "").puzzles == tuple(Puzzle.of(each.decision) for each in own[:3])
    find = game_report.best_find([each._replace(loss=0) for each in game[:20]] + game[20:], 0)
    assert (find.decision.seat, find.loss) == (0, 0) and find.plays[0].equity - find.plays[1].equity >= 0.02
    assert "Well found" in game_report.move(find, "Ada")

    def winning(chances):
        sides = (chance if each.decision.seat == 0 else 1 - chance for each, chance in zip(game, chances, strict=False))
        return [each._replace(chances=each.chances._replace(win=win)) for each, win in zip(game, sides, strict=False)]

    lost = winning([0.5, 0.9, 0.6, 0.2, 0])
    assert game_report.turning_point(lost) is lost[3]
    said = [game_report.swing(lost, each, 0, "Ada").striptags() for each in lost[2:4]]
    assert said == ["", "The turning point. Ada: from 60% to 20% to win."]
    assert game_report.turning_point(winning([0.5, 0.55, 0.6, 0.65])) is None


def test_a_player_who_had_help_is_not_praised_for_it(game):
    perfect = [each._replace(loss=0, luck=0) for each in game]
    assert game_report.summary(perfect, 0, NAMES, helped=True) == "The dice were about even."
    assert ["best find" in game_report.highlights(perfect, 0, "", helped=it) for it in (False, True)] == [True, False]
    assert "The best play." in game_report.move(game_report.best_find(perfect, 0), "Ada", helped=True)


def test_a_blunder_with_the_cube_is_called_a_big_mistake(game):
    cube = judge_choice(
        load_computer(),
        Decision(Kind.DOUBLE, game[2].decision.situation._replace(roll=None, terms=Terms(0, cube=True)), yes=True),
    )
    assert "A big mistake. This is not a double." in game_report.move(cube._replace(loss=0.2), "Ada")


def test_a_move_in_plain_words_has_no_notation_and_no_equity(game):
    assert not any({"/", "−"} & set(game_report.move(each, "Ada").striptags()) for each in game)


@pytest.mark.parametrize("terms", [Terms(5, tavli=True), Terms(5, cube=True, winner_starts=True)])
def test_one_games_decisions_are_found_without_playing_through_the_others(terms):
    match = played(terms).match
    assert last_games_decisions(match) == [each for each in decisions(match) if each.game == match.state.game > 1] != []


async def test_the_game_is_judged_only_while_the_player_thinks_or_once_it_is_over():
    async def jobs_for(session):
        tab = Tab()
        live = LiveReview(tab.run, lambda: session, lambda: None)
        live.wake()
        if live.task:
            await live.task
        return len(tab.jobs)

    thinking = played(Terms(7), games=1)
    thinking.match = thinking.match.new(Terms(7))
    for event in played(Terms(7), games=1).match.events:
        thinking.match = thinking.match.after([event])
        if thinking.match.state.rolls > 3 and thinking.match.state.roll and thinking.match.state.turn == 0:
            break
    session = session_of(thinking)
    assert await jobs_for(session) == len(decisions(thinking.match)) > 0
    session.replace_draft(legal_plays(session.situation().position, session.match.state.roll)[0].steps)
    assert await jobs_for(session) == 0
    assert await jobs_for(session_of(played())) == len(decisions(played().match))


async def test_a_milestone_goes_to_the_first_match_that_earned_it():
    clean = PlayerFigures.from_json([2, {"race": [40, 0, 0, 0]}, []]), PlayerFigures()
    library = await opened(
        None,
        entry(0, rated=False, sides=clean, outline=Outline(gammons=(1, 0), set_up=True)),
        entry(1, won=False, outline=Outline(gammons=(0, 1))),
        entry(2, rated=False, sides=clean),
        entry(3, outline=Outline(gammons=(1, 0))),
        entry(4, level="club", won=False, sides=clean),
    )
    reached = milestones(library.own_sides())
    assert reached == {"gammon": entry(3).id, "casual": entry(3).id, "no-blunder": entry(4).id}
    assert results_by_level(library.oldest_first()) == {"casual": "LWW", "club": "L"}
