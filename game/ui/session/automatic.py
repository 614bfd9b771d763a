"""The plays that a player may leave to the page."""

from game.rules import HOME, OFF, Play, Situation, legal_plays, rearmost
from game.ui.shell.settings import Settings


def automatic_play(situation: Situation, settings: Settings) -> Play | None:
    """The play to make for the player, if their settings ask for one here."""
    bearing_off = settings.auto_bear_off and _is_plain_bear_off(situation)
    if situation.roll is None or not (bearing_off or settings.forced_moves):
        return None
    plays = legal_plays(situation.position, situation.roll, situation.terms.variant)
    if plays and (bearing_off or len(plays) == 1):
        return max(plays, key=_bear_off_progress)
    return None


def _is_plain_bear_off(situation: Situation) -> bool:
    """In giveaway, taking checkers off is what a player tries to avoid."""
    position, terms = situation.position, situation.terms
    can_be_caught = terms.variant.in_contact(position) and not terms.variant.one_way
    return rearmost(position.mine) <= HOME and not can_be_caught and not terms.giveaway


def _bear_off_progress(play: Play) -> tuple[int, int, int, int]:
    """The most checkers off, then the fewest pips wasted, the fewest gaps, and the highest point cleared."""
    mine = play.result.mine
    return mine[OFF], -play.result.my_pips, sum(map(bool, mine[1:])), -rearmost(mine)
