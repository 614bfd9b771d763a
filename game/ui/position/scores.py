"""A position at every score of its match, as one grid: the cube action, and with dice the best play."""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from game.ai.answers import CubeEquities
from game.ai.levels import FULL_BUDGET
from game.coach import Decision, Kind
from game.coach.judge import SHOWN
from game.i18n import _
from game.rules import LONGEST_OFFERED, Play, Situation, Terms
from game.ui.position.panel import cube_answer, play_name
from game.ui.position.setup import Setup
from game.ui.shell.markup import joined, tag

if TYPE_CHECKING:
    from game.ai.computer import Computer

USUAL_LENGTH = 7  # For money play and a single game, which have no scores to compare.
CRAWFORD = 0  # In the place of the points that a side needs: one, in the Crawford game.
Needs = tuple[int, int]  # The bottom side's, then the top's.
TINTS = 5
# By whether to double and whether to take, as players abbreviate them, each with its tint.
CUBE_CODES = {(False, True): ("ND", 0), (True, True): ("D/T", 1), (True, False): ("D/P", 2), (False, False): ("TG", 3)}
TAKE_CODES = {True: ("T", 1), False: ("P", 2)}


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
        axis = _axis(self.setup)
        # With both sides at match point there is no Crawford game.
        scores = [needs for needs in product(axis, axis) if CRAWFORD not in needs or max(needs) > 1]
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
    to_go = terms.length - mine, terms.length - theirs
    first, second = (CRAWFORD if crawford and each == 1 else each for each in to_go)
    return first, second


def _length(setup: Setup) -> int:
    return setup.bottom.terms.length if setup.bottom.terms.length > 1 else USUAL_LENGTH


def _axis(setup: Setup) -> range:
    """The Crawford game has no cube to ask about, and none that was turned."""
    has_crawford = setup.bottom.terms.cube and setup.bottom.roll and setup.bottom.cube.value == 1
    return range(CRAWFORD if has_crawford else 1, min(_length(setup), LONGEST_OFFERED) + 1)


def _answer(computer: "Computer", situation: Situation, budget: int) -> Answer:
    before_rolling = situation._replace(roll=None)
    cube = computer.judge_cube(before_rolling, budget) if before_rolling.cube_matters else None
    play = computer.rank_plays(situation, budget, at_least=SHOWN)[0].play if situation.roll else None
    return Answer(cube, play, budget > 0)


class Code(NamedTuple):
    text: str
    tint: int | None
    meaning: str


def score_grid(setup: Setup, answers: dict[Needs, Answer]) -> Markup:
    """A cell is a button whose value is its score. Plays are lettered from the start of the match on."""
    plays = {each.play.result: each.play for _needs, each in sorted(answers.items(), reverse=True) if each.play}
    play_codes = {
        result: Code(chr(ord("A") + rank), rank % TINTS, play_name(play))
        for rank, (result, play) in enumerate(plays.items())
    }
    key, present = set[Code](), needs_of(setup) if setup.bottom.terms.length else None

    def cell(needs: Needs) -> Markup:
        cube, play, is_searched = answers.get(needs, Answer(None, None, False))
        codes = [play_codes[play.result]] if play else []
        if cube:
            code = _cube_code(setup.question, cube)
            codes.append(code._replace(tint=None) if play else code)
        if not codes:
            return tag("td")
        key.update(codes)
        button = tag(
            "button" if is_searched else "button.glance",
            *(tag("span", code.text) for code in codes),
            value=f"{needs[0]} {needs[1]}",
            data_tint=codes[0].tint,
            title=" · ".join(code.meaning for code in codes),
            aria_current="true" if needs == present else None,
        )
        return tag("td", button)

    axis = _axis(setup)
    head = tag("tr", tag("td"), *(_heading(theirs, "col") for theirs in axis))
    rows = [tag("tr", _heading(mine, "row"), *(cell((mine, theirs)) for theirs in axis)) for mine in axis]
    in_order = sorted(key, key=lambda code: (code.tint is None, code.tint or 0, code.text))
    entries = (tag("li", tag("b", code.text, data_tint=code.tint), code.meaning) for code in in_order)
    note = tag("li", tag("b", "Cr"), _("Crawford game")) if CRAWFORD in axis else ""
    return joined([tag("div", tag("table", tag("thead", head), tag("tbody", *rows))), tag("ul", *entries, note)])


def _cube_code(question: Decision, cube: CubeEquities) -> Code:
    text, tint = TAKE_CODES[cube.action.take] if question.kind == Kind.TAKE else CUBE_CODES[cube.action]
    return Code(text, tint, cube_answer(question, cube))


def _heading(needs: int, scope: str) -> Markup:
    return tag("th", "Cr" if needs == CRAWFORD else needs, scope=scope)
