"""One sentence on why a choice was worse than the best, or on what to do with the cube."""

from game.ai.answers import CubeEquities
from game.coach import Decision, Difference, Fact, Kind
from game.formats.notation import notation
from game.i18n import _
from game.rules import HOME, OFF, Play, opposite


def play_reason(better: Play, difference: Difference, *, pins: bool) -> str:
    return _("Better is {play}.").format(play=notation(better.steps)) + " " + advantage(better, difference, pins=pins)


def advantage(better: Play, difference: Difference, *, pins: bool) -> str:
    """What the better play does, with no notation, for a player who is shown it as arrows."""
    _fact, played, best, point = difference
    return _wording(better, difference, pins).format(played=played, best=best, point=point)


def cube_reason(decision: Decision, cube: CubeEquities) -> str:
    """The chance and the race are the deciding side's."""
    wins, position = cube.chances.win, decision.situation.position
    if decision.kind == Kind.TAKE:
        wins, position = cube.chances.lose, position.flipped()
        if cube.action.take:
            sentence = _("With {wins} to win and the race at {mine} pips to {theirs}, this is a take.")
        else:
            sentence = _("With {wins} to win and the race at {mine} pips to {theirs}, this is a pass.")
    elif not cube.action.take and not cube.action.double:
        sentence = _(
            "With {wins} to win and the race at {mine} pips to {theirs}, playing on is worth more than a pass."
        )
    elif not cube.action.double:
        sentence = _("With {wins} to win and the race at {mine} pips to {theirs}, this is not a double.")
    elif cube.action.take:
        sentence = _("With {wins} to win and the race at {mine} pips to {theirs}, this is a double and a take.")
    else:
        sentence = _("With {wins} to win and the race at {mine} pips to {theirs}, this is a double and a pass.")
    return sentence.format(wins=percent(wins, 0), mine=position.my_pips, theirs=position.their_pips)


def _wording(better: Play, difference: Difference, pins: bool) -> str:
    fact, played, best, point = difference
    match fact:
        case Fact.HITS if pins:
            return _("It pins more checkers: {best} instead of {played}.")
        case Fact.HITS if not played:
            return _("It hits.")
        case Fact.HITS:
            return _("It hits more checkers: {best} instead of {played}.")
        case Fact.SHOTS if pins:
            return _("It is pinned by fewer rolls: {best} in 36 instead of {played}.")
        case Fact.SHOTS if not best:
            return _("It cannot be hit, while the other play is hit by {played} in 36 rolls.")
        case Fact.SHOTS:
            return _("It is hit by fewer rolls: {best} in 36 instead of {played}.")
        case Fact.MAKES_POINT if point and point >= opposite(HOME):
            return _("It makes an anchor on the {point} point.")
        case Fact.MAKES_POINT:
            return _("It makes the {point} point.")
        case Fact.KEEPS_POINT:
            return _("It keeps the {point} point.")
        case Fact.PRIME:
            return _("It holds more points in a row: {best} instead of {played}.")
        case Fact.ESCAPES:
            return _("It leaves fewer checkers back: {best} instead of {played}.")
        case Fact.STAYS_BACK:
            return _("It keeps more checkers back: {best} instead of {played}.")
        case Fact.BURIED:
            return _("It leaves fewer checkers on the 1 and 2 points: {best} instead of {played}.")
        case Fact.BLOTS:
            return _("It leaves fewer lone checkers: {best} instead of {played}.")
        case Fact.TAKES_POINT:
            return _("It takes the {point} point, which the other side has to pass.")
        case Fact.LEAVES_HEAD:
            return _("It leaves fewer checkers on the head: {best} instead of {played}.")
        case Fact.BLOCKS:
            return _("It leaves the other side fewer numbers to play: {best} of the six instead of {played}.")
        case Fact.STAYS_FREE:
            return _("It keeps more numbers to play next turn: {best} of the six instead of {played}.")
        case Fact.MOVES if point == OFF:
            return _("It has more checkers off: {best} instead of {played}.")
        case Fact.BEARS_OFF:
            return _("It bears off more checkers: {best} instead of {played}.")
        case Fact.BRINGS_HOME:
            return _("It leaves fewer checkers outside home: {best} instead of {played}.")
        case Fact.RACE:
            return _("It keeps contact instead of racing at {played} pips to {best}.")
        case Fact.BREAKS_CONTACT:
            return _("It breaks contact and races at {played} pips to {best}.")
        case Fact.MOVES if not pins and any(step.hit and step.end == point for step in better.steps):
            return _("It hits on the {point} point.")
        case Fact.MOVES if (played, best) == (0, 1):
            return _("It leaves a checker on the {point} point.")
        case Fact.MOVES:
            return _("It has more checkers on the {point} point: {best} instead of {played}.")


def percent(chance: float, decimals: int = 1) -> str:
    return _("{number}%").format(number=f"{100 * chance:z.{decimals}f}")  # xgettext:no-python-format
