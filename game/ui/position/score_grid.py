"""The answers at every score, as one grid with its key."""

from typing import NamedTuple

from markupsafe import Markup

from game.ai.answers import CubeEquities
from game.coach import Decision, Kind
from game.i18n import _
from game.ui.position.editor import Setup
from game.ui.position.panel import cube_answer, play_name
from game.ui.position.scores import CRAWFORD, Answer, Needs, axis, needs_of
from game.ui.shell.markup import joined, tag

TINTS = 5
# By whether to double and whether to take, as players abbreviate them, each with its tint.
CUBE_CODES = {(False, True): ("ND", 0), (True, True): ("D/T", 1), (True, False): ("D/P", 2), (False, False): ("TG", 3)}
TAKE_CODES = {True: ("T", 1), False: ("P", 2)}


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

    head = tag("tr", tag("td"), *(_heading(theirs, "col") for theirs in axis(setup)))
    rows = [tag("tr", _heading(mine, "row"), *(cell((mine, theirs)) for theirs in axis(setup))) for mine in axis(setup)]
    in_order = sorted(key, key=lambda code: (code.tint is None, code.tint or 0, code.text))
    entries = (tag("li", tag("b", code.text, data_tint=code.tint), code.meaning) for code in in_order)
    note = tag("li", tag("b", "Cr"), _("Crawford game")) if CRAWFORD in axis(setup) else ""
    return joined([tag("div", tag("table", tag("thead", head), tag("tbody", *rows))), tag("ul", *entries, note)])


def _cube_code(question: Decision, cube: CubeEquities) -> Code:
    text, tint = TAKE_CODES[cube.action.take] if question.kind == Kind.TAKE else CUBE_CODES[cube.action]
    return Code(text, tint, cube_answer(question, cube))


def _heading(needs: int, scope: str) -> Markup:
    return tag("th", "Cr" if needs == CRAWFORD else needs, scope=scope)
