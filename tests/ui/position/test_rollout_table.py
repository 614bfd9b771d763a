from game.ai.answers import Chances
from game.ai.rollout import Rollout, RolloutTally, TrialResult
from game.coach.decisions import Decision, Kind
from game.ui.position.panel import rollout_table
from tests.ai.positions import START, situation


def test_no_interval_is_shown_until_there_are_games_enough_for_one():
    now = situation(START, START)
    tally, shown = RolloutTally(Rollout(now)), []
    for number in range(12):
        tally.add({number: (TrialResult(number % 2, Chances(0.5)),)})
        shown.append(rollout_table(tally, Decision(Kind.DOUBLE, now)))
    assert not any("±" in table for table in shown[:-1])
    assert "±0.295" in shown[-1]
