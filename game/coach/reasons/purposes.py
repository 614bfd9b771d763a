"""What a tested deed is for, at each stage of a game."""

from game.coach.reasons.claims import HITTING, Deed, Idea, Sort
from game.coach.reasons.claims import Purpose as For
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.grounds import Grounds
from game.coach.reasons.stages import Stage

# Of each sort of deed, the first purpose is told that the board bears out.
Row = dict[Sort, tuple[For, ...]]
# fmt: off
ALWAYS: Row = {
    Sort.FINISHING: (For.CLEARING, For.EVEN, For.BEARING_OFF, For.GAMMON_RACE, For.OFF_RACE, For.FREE_OFF, For.NO_GAP),
    Sort.TIDYING: (For.HOME_BLOT, For.UNDER_FIRE, For.LOOSE_BLOTS),
}
OPEN: Row = ALWAYS | {
    Sort.HIT: (
        For.MUST_HIT, For.MORE_GAMMONS, For.SECOND_CHECKER, For.POINTED, For.PRIME_EDGE, For.ROLLS_PRIME,
        For.TIME_TO_CLEAR, For.LAST_CHECKER, For.WANTED_POINT, For.ATTACK, For.RUNNER, For.SPOILS_SLOT, For.TEMPO,
        For.ANCHOR, For.HIGHER_ANCHOR, For.OUTER_POINT, For.KEY_POINT, For.HOME_POINT,
    ),
    Sort.HOME_POINT: (For.KEEP_BOARD, For.FROM_THE_REAR, For.KEY_POINT, For.HOME_POINT, For.HIGHER),
    Sort.BLOCK: (For.PRIME, For.HIGHER, For.OUTER_POINT, For.NEARER_POINT, For.GET_HOME, For.LANDING),
    Sort.ANCHOR: (For.HIGHER_ANCHOR, For.ANCHOR, For.SECOND_ANCHOR),
    Sort.BUILDING: (For.ROLLS_ON, For.KEY_POINT, For.PRIME_SLOT, For.FREE_SLOT, For.SLOT, For.BUILDER, For.AMMUNITION),
    Sort.SPARE: (For.SAVE_GAMMON, For.KEEP_BOARD, For.NEXT_POINT, For.BURIED, For.PILE, For.SPARE, For.SPARE_MOVES),
    Sort.GOING: (For.FREE_RUN, For.TIMING, For.KEEP_BOARD, For.GET_HOME, For.ESCAPE, For.ADVANCE),
    Sort.STAYING: (For.PICK_UP, For.SPLIT, For.NO_RUN, For.POOR_TARGET),
}
PURPOSES: dict[Stage, Row] = {
    Stage.OPEN: OPEN,
    Stage.RACE: ALWAYS | {
        Sort.HOME_POINT: (For.HOLDS_HIT,),
        Sort.SPARE: (For.WASTED,),
        Sort.GOING: (For.BREAKS_CONTACT, For.GET_HOME, For.BEARING_IN, For.CROSSING, For.RACE),
    },
    Stage.SAVING: ALWAYS | {
        Sort.HIT: (For.MUST_HIT,),
        **dict.fromkeys((Sort.GOING, Sort.SPARE), (For.SAVE_BACKGAMMON, For.SAVE_GAMMON, For.GET_READY)),
        **dict.fromkeys((Sort.HOME_POINT, Sort.BUILDING), (For.SAVE_GAMMON, For.GET_READY)),
    },
    Stage.WAITING: OPEN | {
        Sort.HOME_POINT: (For.KEEP_BOARD, For.FROM_THE_REAR, For.HIGHER, For.GET_READY),
        Sort.BLOCK: (For.GET_READY,),
        Sort.ANCHOR: (For.DEEPER_ANCHOR, For.HIGHER_ANCHOR, For.SECOND_ANCHOR, For.WAIT_FOR_SHOT, For.ANCHOR),
        Sort.BUILDING: (For.FREE_SLOT, For.GET_READY, For.SLOT),
        Sort.SPARE: (For.SAVE_GAMMON, For.KEEP_BOARD, For.FREES_SPARE, For.GET_READY, For.BURIED),
        Sort.GOING: (For.FREES_SPARE, For.KEEP_BOARD, For.SAVE_GAMMON, For.ADVANCE, For.ESCAPE),
        Sort.STAYING: (For.SPLIT, For.NO_RUN, For.WAIT_FOR_SHOT),
    },
    Stage.CONTAINING: OPEN | {
        Sort.HOME_POINT: (For.KEEP_BOARD, For.HOLDS_HIT, *OPEN[Sort.HOME_POINT]),
        Sort.BLOCK: (For.PRIME, For.OUTER_POINT, For.CONTAIN),
        Sort.GOING: (For.KEEP_BOARD,),
        **dict.fromkeys((Sort.ANCHOR, Sort.STAYING), (For.PICK_UP, For.CONTAIN)),
    },
    Stage.CLOSING: OPEN | {
        Sort.BLOCK: (For.CLOSE_OUT, For.PRIME, For.LANDING),
        Sort.BUILDING: (For.ROLLS_ON, For.PRIME_SLOT, For.CLOSE_OUT, *OPEN[Sort.BUILDING]),
        Sort.SPARE: (For.CLOSE_OUT, For.HURRY_GAMMON, For.CLOSE_RACE, For.BURIED, For.AMMUNITION, For.SPARE_MOVES),
    },
    Stage.GETTING_AWAY: OPEN | {
        Sort.HOME_POINT: (For.KEEP_BOARD, For.HOLDS_HIT, *OPEN[Sort.HOME_POINT]),
        Sort.SPARE: (For.HURRY_GAMMON, For.KEEP_BOARD, For.CLOSE_RACE, For.LAST_LAP, *OPEN[Sort.SPARE]),
        Sort.GOING: (For.PAY_NOW, For.FREE_RUN, For.KEEP_BOARD, For.CLOSE_RACE, For.LAST_LAP, *OPEN[Sort.GOING]),
        Sort.STAYING: (*OPEN[Sort.STAYING], For.WAIT_FOR_SHOT),
    },
    Stage.COMING_HOME: OPEN | {
        Sort.HOME_POINT: (For.PAY_NOW, For.COME_HOME, For.HOLDS_HIT, For.HOME_POINT),
        Sort.BLOCK: (For.PRIME, For.NEARER_POINT, For.COME_HOME),
        Sort.BUILDING: (For.ROLLS_ON, For.PRIME_SLOT, For.AMMUNITION, For.COME_HOME, For.HOLDS_HIT),
        Sort.SPARE: (For.HURRY_GAMMON, For.PAY_NOW, For.NEXT_POINT, For.SPARE_MOVES),
        Sort.GOING: (For.HURRY_GAMMON, For.PAY_NOW, For.COME_HOME),
    },
    Stage.BEARING: ALWAYS | {
        Sort.HIT: (For.MORE_GAMMONS, For.TIME_TO_CLEAR, For.SECOND_CHECKER, For.ATTACK, For.PRIME),
        Sort.HOME_POINT: (For.FROM_THE_REAR, For.SOLID, For.HOLDS_HIT, For.KEEPS_OUT),
        Sort.SPARE: (For.HURRY_GAMMON, For.SPARE_MOVES),
        Sort.GOING: (For.BREAKS_CONTACT, For.HURRY_GAMMON),
    },
}
# fmt: on


def purposes(plays: Comparison, idea: Idea, deeds: list[Deed]) -> list[For]:
    """Of two deeds, or of one beside a hit, where what a lesser deed is for would distract."""
    grounds, is_hit = Grounds(plays, idea), any(deed.act in HITTING for deed in deeds[:1])

    def first_for(deed: Deed) -> For | None:
        holds = grounds.of(deed)
        return next((each for each in PURPOSES[plays.stage].get(deed.sort, ()) if holds[each]), None)

    found = dict.fromkeys(first_for(deed) for deed in deeds if deed.act in HITTING or not is_hit)
    return [*list(filter(None, found))[: 1 if is_hit else 2], *grounds.against_the_hit()]
