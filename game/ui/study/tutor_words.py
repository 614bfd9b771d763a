"""What the tutor says above the reasons, to a player who may know neither the notation nor what equity is."""

from game.coach import Kind, Mark, Verdict
from game.i18n import _
from game.ui.analysis.reason_words import answer


def warning(verdict: Verdict) -> tuple[str, str]:
    """A title and a text, for a marked decision."""
    decision = verdict.decision
    if verdict.best:
        title = _("There is a much better play") if verdict.mark == Mark.BLUNDER else _("There is a better play")
        return title, _("The solid arrows show the better play. The other play, dashed, is yours.")
    if decision.kind == Kind.TAKE and decision.yes:
        return _("Better to pass"), _("Playing on for double the stake would cost you more than giving up this game.")
    if decision.kind == Kind.TAKE:
        return _("Better to take"), _("Giving up this game would cost you more than playing on for double the stake.")
    if not decision.yes:
        return _("Time to double"), _("You gain more by doubling now than by waiting.")
    if verdict.cube and verdict.cube.is_too_good:
        return _("Too good to double"), _("A double would be passed. By playing on you may win a gammon.")
    return _("Too early to double"), _("Your chances are not yet enough to raise the stake and give the cube away.")


def advice(verdict: Verdict) -> tuple[str, str]:
    """The same for a hint."""
    return _("Hint"), answer(verdict) or _("There is little to choose here.")
