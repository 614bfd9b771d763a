"""Some true deeds would point the reader the wrong way. These are the ones that would not."""

from game.coach.reasons import board, rolls
from game.coach.reasons.board import BACK, BAR_POINT, DEEP, MIDPOINT, STRONG
from game.coach.reasons.claims import Act, Deed, Event
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.stages import Stage
from game.rules import BAR, HEAD, HOME, opposite


def is_telling(deed: Deed, plays: Comparison) -> bool:
    """Of a deed that only the better play does."""
    before, best, other, point = plays.before, plays.best, plays.other, deed.point
    had, has, rivals = before.counts[point], best.counts[point], other.counts[point]
    is_back_alike = best.counts[BACK:] == other.counts[BACK:]
    match deed.act:
        case Act.AIMS:  # The point must be fought for: it holds a lone checker, and an enemy has yet to pass it.
            lone = {(each.counts[point], each.foe.counts[opposite(point)]) for each in (best, other)}
            is_blitz = best.foe.on_bar > 0 and best.home_points > 2
            is_next = best.counts[HOME] > 1 if point > HOME else point > DEEP or is_blitz
            is_fought_for = lone in ({(1, 0)}, {(0, 1)}) and min(best.foe.last, other.foe.last) >= opposite(point)
            return point == board.point_to_close(best.position) if lone == {(0, 0)} else is_next and is_fought_for
        case Act.BLOTS:
            return plays.is_safer or (deed.amount + 1 < deed.rivals_amount and best.foe.home_points > 2)
        case Act.SHELTERS:  # Not where it hits, which says more, nor a back checker that stays.
            is_own_doing = not had if point >= BACK else not before.foe.counts[opposite(point)]
            return is_own_doing and rolls.is_target(point, *plays.replies)
        case Act.KEEPS_TIDY:  # The blot is safe for now, but each side has one outside to hit.
            is_alike = is_back_alike or other.counts[BAR_POINT:] == best.counts[BAR_POINT:]
            is_safe = 1 not in other.counts[opposite(other.foe.last) : BAR_POINT] and not plays.is_safer
            is_fight = plays.shots >= 2 * rolls.FEW and 1 in best.foe.counts[BAR_POINT:BAR]
            return is_alike and is_safe and is_fight and best.home_points <= other.home_points
        case Act.KEEPS_EVEN:
            ours, theirs = (rolls.ways(each, Event.BLOT) for each in plays.next_rolls)
            return ours < theirs and max(best.last, other.last) <= BAR_POINT and not (best.blots or other.blots)
        case Act.BURIES_NONE:
            makes_one = any(best.counts[at] > 1 >= before.counts[at] for at in (1, DEEP))
            return best.counts[1] <= other.counts[1] and not makes_one
        case Act.IN_REACH:  # Beside a hit, a shot or a back checker's move, one checker is by the way.
            is_quiet = best.foe.counts == other.foe.counts and not plays.is_safer
            return (is_back_alike or deed.amount > deed.rivals_amount + 1) and is_quiet and max(has, rivals) < 2
        case Act.OUTSIDE:
            return plays.hurries or not best.position.in_contact
        case Act.KEEPS_SLOT | Act.STARTS:  # The other play must not have done better there.
            is_cover = not had and best.foe.on_bar and best.home_blots  # Then it has come to cover those.
            return not rivals and (point <= HOME or (best.foe.last > opposite(point) and not is_cover))
        case Act.SPARES_STACK:  # A spare that was low already is no loss.
            return plays.spent >= HOME - 1
        case Act.BOARD:  # In a race the pips come first.
            return not (plays.stage == Stage.RACE and plays.hurries) or deed.amount > deed.rivals_amount + 1
        case Act.GETS_AWAY:
            return not other.is_free
        case Act.STAYS:  # Not if it moves another back checker.
            return before.on_bar > 0 or best.counts[BACK:] == before.counts[BACK:]
        case Act.READIES:
            return rivals > 2
        case Act.STRANDS_NONE:
            return rivals == 1 and other.last == point > best.last + 1
        case Act.ADVANCES:  # To enter further back is no advance.
            return best.last <= other.last and not rivals
        case Act.RUNS:  # Not if the other play only stops sooner.
            stops = best.at_the_back == other.at_the_back and other.counts[BACK] > before.counts[BACK]
            return not (stops or other.is_free)
        case Act.WAITS:  # For a shot at an enemy that is on its way home, or at a second checker.
            has_target = 1 in best.foe.counts[opposite(best.last) : MIDPOINT] and best.block > STRONG
            return best.foe.last == other.foe.last and (best.foe.last <= BACK or has_target)
        case Act.PRIME:  # Not if the opponent wants to stay, nor deep at home, where a row only stops it entering.
            return not board.is_coming_home(best.position) and (best.counts[HOME] > 1 or not best.foe.on_bar)
        case Act.BUILDER:  # The other play must have brought none.
            brings_one = any(other.counts[at] > before.counts[at] for at in range(HOME + 3, MIDPOINT - 1))
            return not brings_one and rolls.builds_more(*plays.next_rolls)
        case Act.PIPS_TO_HOME:  # Running a back checker is more than a saving of pips.
            is_for_gammon = best.last < BACK or board.can_run_off_gammon(best.position)
            return (is_back_alike and is_for_gammon) or not other.position.in_contact
        case Act.KEEPS_FILLED:
            return not rivals and other.last > point
        case Act.KEEPS_SPARE:
            is_wanted = best.last < MIDPOINT or (point >= HOME and before.foe.last > BACK)
            strips_higher = any(best.counts[at] == 2 < other.counts[at] for at in range(point + 1, BAR_POINT + 2))
            return is_wanted and not strips_higher and rivals == 2 and point < best.last
        case Act.KEEPS if point == HEAD:  # The start is an anchor to keep only for a shot, or against an attack.
            is_waiting = before.lead < 0 and (before.foe.last < BACK or len(before.anchors) > 1)
            return is_waiting or (plays.is_safer and before.foe.home_points >= STRONG)
    return True
