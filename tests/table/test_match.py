"""Whole matches of random plays, and their events as JSON."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import OFF, GameError, Terms, opposite
from game.table import Doubled, GameEnded, Match, Moved, Passed, Phase, Took
from tests.playing import OFFERED, random_record


def name(terms):
    return "+".join([terms.variant.id, *(option for option, value in terms._asdict().items() if value is True)])


def hold_invariants(match):
    for state, event in match.history():
        after = state.apply(event)
        assert sum(after.position.checked(after.terms.variant.track).mine) == match.terms.variant.checkers
        if isinstance(event, Moved):
            before, now = state.position_for(event.seat), after.position_for(event.seat)
            assert before.my_pips - now.my_pips == sum(step.start - step.end for step in event.steps)
            lost = sum(step.end for step in event.steps if step.hit and not state.terms.variant.pins)
            assert now.their_pips - before.their_pips == lost
            assert now.theirs[OFF] == before.theirs[OFF]
            assert all(now.mine[opposite(point)] for point in now.their_pinned)
    results = [event for event in match.events if isinstance(event, GameEnded)]
    assert match.state.score == tuple(sum(end.points for end in results if end.winner == seat) for seat in (0, 1))


@pytest.mark.parametrize("terms", OFFERED, ids=name)
def test_a_random_match_in_every_offered_combination_ends_and_conserves_its_checkers(terms):
    match = random_record(terms, seed=name(terms)).match
    assert match.state.phase == Phase.MATCH_OVER
    assert match.state.score[match.state.winner] >= terms.length
    hold_invariants(match)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(OFFERED), st.integers(), st.integers(1, 400))
def test_a_match_stopped_anywhere_holds_its_invariants_and_survives_json(terms, seed, commands):
    match = random_record(terms, seed, commands, resigning=0.005).match
    hold_invariants(match)
    assert Match.from_json(json.loads(json.dumps(match.to_json()))) == match


def test_events_with_the_same_fields_are_not_equal():
    assert len({Doubled(0), Took(0), Passed(0)}) == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat": 2}, "a seat"),
        ({"type": "teleported"}, "type must be one of"),
        ({"type": "took"}, "not the time"),
        ({"steps": []}, "a playable die remains"),
        ({"steps": [[25, 24, 1]]}, "no (checker|unused die)"),
    ],
)
def test_a_damaged_event_is_named_with_its_cause(change, cause):
    data = random_record(Terms(), seed=1, commands=2).match.to_json()
    data["events"][-1] |= change
    with pytest.raises(GameError, match=f"event {len(data['events'])}: .*{cause}"):
        Match.from_json(data)
