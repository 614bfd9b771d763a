"""A position at every score of its match: the cube action, and with dice the best play."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import CubeEquities
from game.ai.levels import FULL_BUDGET
from game.coach.judge import SHOWN
from game.rules import LONGEST_OFFERED, Play, Situation, Terms
from game.ui.position.editor import Setup

if TYPE_CHECKING:
    from game.ai.computer import Computer

USUAL_LENGTH = 7  # For money play and a single game, which have no scores to compare.
CRAWFORD = 0  # In the place of the points that a side needs: one, in the Crawford game.
Needs = tuple[int, int]  # The bottom side's, then the top's.


class Answer(NamedTuple):
    cube: CubeEquities | None
    play: Play | None
    is_searched: bool


class AtEveryScore(NamedTuple):
    """A job for the worker. It answers each score at a glance, and then each again by the analysis's own search."""

    setup: Setup
    known: dict[Needs, bool]  # The scores that have an answer already, and whether that was searched.

    @property
    def terms(self) -> Terms:
        return self.setup.bottom.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[dict[Needs, Answer]]:
        # With both sides at match point there is no Crawford game.
        scores = [
            needs for needs in product(axis(self.setup), axis(self.setup)) if CRAWFORD not in needs or max(needs) > 1
        ]
        for needs in scores:
            if needs not in self.known:
                yield {needs: _answer(computer, at_score(self.setup, needs).situation, 0)}
        for needs in scores:
            if not self.known.get(needs):
                yield {needs: _answer(computer, at_score(self.setup, needs).situation, FULL_BUDGET)}


def has_scores(setup: Setup) -> bool:
    """Whether there is a play or a cube action to ask about."""
    return bool(setup.bottom.roll) or at_score(setup, (2, 2)).situation.may_double


def is_same_question(first: Setup, second: Setup) -> bool:
    return at_score(first, (2, 2)) == at_score(second, (2, 2))


def at_score(setup: Setup, needs: Needs) -> Setup:
    length = _length(setup)
    mine, theirs = (length - max(each, 1) for each in needs)
    return setup.changed(length=length, my_score=mine, their_score=theirs, crawford=CRAWFORD in needs)


def needs_of(setup: Setup) -> Needs:
    _position, _roll, terms, _cube, mine, theirs, crawford, _started = setup.bottom
    first, second = (
        CRAWFORD if crawford and each == terms.length - 1 else terms.length - each for each in (mine, theirs)
    )
    return first, second


def _length(setup: Setup) -> int:
    return setup.bottom.terms.length if setup.bottom.terms.length > 1 else USUAL_LENGTH


def axis(setup: Setup) -> range:
    """The Crawford game has no cube to ask about, and none that was turned."""
    has_crawford = setup.bottom.terms.cube and setup.bottom.roll and setup.bottom.cube.value == 1
    return range(CRAWFORD if has_crawford else 1, min(_length(setup), LONGEST_OFFERED) + 1)


def _answer(computer: "Computer", situation: Situation, budget: int) -> Answer:
    before_rolling = situation._replace(roll=None)
    cube = computer.judge_cube(before_rolling, budget) if before_rolling.cube_matters else None
    play = computer.rank_plays(situation, budget, at_least=SHOWN)[0].play if situation.roll else None
    return Answer(cube, play, budget > 0)
