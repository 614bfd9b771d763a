"""What a reason may claim. `best` is a figure of the better play, and `other` the same figure of the one beside it."""

from enum import Enum, auto
from typing import NamedTuple

from game.coach.decisions import Kind
from game.rules import HOME, Play, Roll, opposite

NO_MISTAKE = 0.02  # A choice that loses less is as good as the best.
LEAST_SEEN = 0.007  # In any of the chances.


class Act(Enum):
    """What a play does on the board."""

    HITS = auto()  # Or pins.
    HITS_TWO = auto()
    POINTS_ON = auto()  # Hits, and makes that point.
    MAKES = auto()
    KEEPS = auto()
    CLEARS = auto()
    STARTS = auto()
    KEEPS_SLOT = auto()
    READIES = auto()  # Leaves just two on the last point, to be cleared.
    BUILDER = auto()
    SPARES_STACK = auto()
    SHELTERS = auto()  # No blot there to be hit.
    KEEPS_TIDY = auto()  # No blot at home, where hits are about to be exchanged.
    KEEPS_EVEN = auto()  # On the two highest points, in bearing off.
    KEEPS_SPARE = auto()
    ADVANCES = auto()
    STRANDS_NONE = auto()
    KEEPS_PIN = auto()
    RUNS = auto()
    GETS_AWAY = auto()  # No checker is left behind the midpoint.
    FREES = auto()  # With a block built, it moves back checkers further. The amount is pips.
    JUMPS = auto()  # A checker passes a prime.
    STAYS = auto()
    WAITS = auto()  # Behind in the race, it stays further back. The amount is that point.
    SPLITS = auto()
    STEPS_UP = auto()  # To the edge of a prime.
    RACES = auto()
    KEEPS_CONTACT = auto()
    FILLS = auto()
    KEEPS_FILLED = auto()
    LEAVES_HEAD = auto()
    BURIES_NONE = auto()
    # These are counted, and said with both plays' counts.
    PRIME = auto()
    BOARD = auto()  # Home points.
    BLOTS = auto()
    GUARDS = auto()  # Points outside home, from which a checker that gets out can be hit.
    IN_REACH = auto()  # Checkers that have not passed the best open point.
    AIMS = auto()  # Spare checkers, a die away from a point worth having.
    OFF = auto()
    OUTSIDE = auto()
    PIPS_TO_HOME = auto()


HITTING = (Act.HITS, Act.HITS_TWO, Act.POINTS_ON)
# These only spare the mover a harm, so they are told as a fault of the play that lacks them.
SPARING = (
    Act.KEEPS, Act.KEEPS_SLOT, Act.KEEPS_SPARE, Act.KEEPS_PIN, Act.KEEPS_FILLED, Act.KEEPS_EVEN,
    Act.SHELTERS, Act.KEEPS_TIDY, Act.SPARES_STACK, Act.STRANDS_NONE, Act.BURIES_NONE, Act.IN_REACH,
)  # fmt: skip


class Sort(Enum):
    """Deeds of one sort are good for the same things."""

    HIT = HITTING
    HOME_POINT = (Act.BOARD,)
    BLOCK = (Act.PRIME,)
    ANCHOR = ()
    BUILDING = (Act.STARTS, Act.KEEPS_SLOT, Act.BUILDER, Act.AIMS)
    SPARE = (Act.BURIES_NONE, Act.SPARES_STACK, Act.KEEPS_SPARE, Act.IN_REACH)
    GOING = (
        Act.RUNS, Act.JUMPS, Act.FREES, Act.ADVANCES, Act.STEPS_UP, Act.STRANDS_NONE,
        Act.GETS_AWAY, Act.RACES, Act.PIPS_TO_HOME, Act.OUTSIDE,
    )  # fmt: skip
    STAYING = (Act.STAYS, Act.WAITS, Act.KEEPS_CONTACT, Act.GUARDS, Act.SPLITS)
    FINISHING = (Act.CLEARS, Act.READIES, Act.OFF, Act.FILLS, Act.KEEPS_FILLED, Act.KEEPS_EVEN)
    TIDYING = (Act.BLOTS, Act.KEEPS_TIDY, Act.SHELTERS)


class Deed(NamedTuple):
    act: Act
    point: int = 0  # In the mover's numbering.
    amount: int = 1
    rivals_amount: int = 0

    @property
    def sort(self) -> Sort:
        """A point that is made or kept goes by its place."""
        outer = Sort.BLOCK if self.point < opposite(HOME + 1) else Sort.ANCHOR
        return next((sort for sort in Sort if self.act in sort.value), outer if self.point > HOME else Sort.HOME_POINT)


class Idea(NamedTuple):
    """What only the better play does, where that is what gains; and what the other does instead."""

    best: tuple[Deed, ...]
    other: tuple[Deed, ...]
    decisive: tuple[Deed, ...] = ()  # Of either play's. The rest only describe it.


class Builder(NamedTuple):
    """A spare that only the better play has on that point, and the open points that it is one more builder for."""

    point: int
    aims: tuple[int, ...]


class Setback(NamedTuple):
    """The pips that each play's hits cost the opponent."""

    best: int
    other: int


class Block(NamedTuple):
    """A point that stops a die of the opponent's last checker, and how many of the six each play stops."""

    point: int
    die: int
    best: int
    other: int


# What a tested deed is good for, where no count of replies or pips shows that. Each is a sentence with no figures.
Purpose = Enum(
    "Purpose",
    """
    DEEP_HIT REVIVES FROM_THE_REAR HOME_POINT HOLDS_HIT KEEPS_OUT SOLID HIGHER KEY_POINT PRIME OUTER_POINT
    NEARER_POINT LANDING COME_HOME HIGHER_ANCHOR DEEPER_ANCHOR ANCHOR SECOND_ANCHOR MUST_HIT MORE_GAMMONS SECOND_CHECKER
    POINTED PRIME_EDGE ROLLS_PRIME TIME_TO_CLEAR LAST_CHECKER WANTED_POINT ATTACK RUNNER SPOILS_SLOT TEMPO
    FREES_SPARE FREE_RUN TIMING KEEP_BOARD GET_HOME BREAKS_CONTACT ESCAPE ADVANCE PICK_UP SPLIT NO_RUN POOR_TARGET
    WAIT_FOR_SHOT CONTAIN UNDER_FIRE HOME_BLOT LOOSE_BLOTS PRIME_SLOT FREE_SLOT SLOT BUILDER AMMUNITION CLOSE_OUT
    NEXT_POINT BURIED PILE SPARE SPARE_MOVES GET_READY SAVE_GAMMON SAVE_BACKGAMMON HURRY_GAMMON CLOSE_RACE LAST_LAP
    PAY_NOW RACE WASTED BEARING_IN CROSSING CLEARING EVEN BEARING_OFF GAMMON_RACE OFF_RACE FREE_OFF NO_GAP STAY_SAFE
    FIGHT NO_FIGHT ROLLS_ON
    """,
)


class Figure(Enum):
    WINS = auto()
    GAMMONS = auto()
    BACKGAMMONS = auto()
    GAMMONS_LOST = auto()
    BACKGAMMONS_LOST = auto()


class Change(NamedTuple):
    figure: Figure
    best: float
    other: float


class Trade(NamedTuple):
    """Only figures that count at this score."""

    gains: tuple[Change, ...]
    costs: tuple[Change, ...]
    needs_cube: bool  # Without it the costs would outweigh the gains.


class Event(Enum):
    """What comes of a roll when it is played as well as it can be."""

    HIT = auto()
    DOUBLE_HIT = auto()
    POINT_ON = auto()
    ANCHOR = auto()
    ESCAPE = auto()
    HOME_POINT = auto()
    LONGER_BLOCK = auto()
    SAFETY = auto()  # No blot is left.
    BEAR_OFF = auto()
    FINISH = auto()
    # These are bad for the side that rolls.
    DANCE = auto()
    BLOCKED = auto()
    BLOT = auto()
    CRUNCH = auto()
    MISS = auto()  # In the bear-off, a die takes no checker off.


class Rolls(NamedTuple):
    """Of 36, those that bring the event. They account for much of the gap between the plays."""

    event: Event | int  # A number is a point that the mover makes.
    are_replies: bool  # Or else the mover's own next rolls, on the board as the play leaves it.
    best: int
    other: int
    target: int = 0  # The point where most of the extra hits land.


class CostlyBlot(NamedTuple):
    """One that only the other play leaves. The better play may be hit as often, but loses less by it."""

    point: int
    shots: int
    wins_if_hit: float
    best_shots: int
    best_wins_if_hit: float
    is_further_back: bool  # Where the better play is hit.


class BlotToCome(NamedTuple):
    """The chance that the mover leaves one within two turns, on the board as the play leaves it."""

    best: float
    other: float


class ShotToCome(NamedTuple):
    """The chance that the mover's next roll hits, once the opponent has replied."""

    best: float
    other: float
    guard: int  # The furthest point back that only the better play stands on, or 0.


class Risk(NamedTuple):
    """The better play is hit by more rolls."""

    best: int
    other: int
    wins_if_hit: float
    wins_if_missed: float


class WorstReply(NamedTuple):
    """Of the rolls that hurt the other play, the one that leaves it furthest behind the better one."""

    roll: Roll
    play: Play
    change: Change
    event: Event | None  # What it brings after the other play only, or a dance after the better one only.
    point: int  # Where it hits or, with no event, a point that it lands on and the better play holds. Or else 0.


class Cause(Enum):
    """How a score differs from money play. In a cube decision, gammons won are the doubler's."""

    GAMMON_WORTHLESS = auto()
    GAMMON_WORTH_LESS = auto()
    GAMMON_WORTH_MORE = auto()
    GAMMON_LOSS_FREE = auto()
    GAMMON_LOSS_CHEAPER = auto()
    GAMMON_LOSS_DEARER = auto()
    BACKGAMMON_WORTHLESS = auto()
    BACKGAMMON_LOSS_FREE = auto()
    GAMMON_WINS_MATCH = auto()
    WIN_ENDS_MATCH = auto()  # For the doubler, at the present stake.
    NO_CUBE = auto()  # For money there would be one.
    TAKE_POINT_MOVED = auto()  # Even with no gammon and no redouble.
    OWNING_WORTH_MORE = auto()  # To the taker.
    OWNING_WORTH_LESS = auto()
    DEAD_CUBE = auto()  # The taker could not use it.
    FREE_DOUBLE = auto()  # A loss ends the match as it is.
    FREE_REDOUBLE = auto()
    UNEVEN_ODDS = auto()  # A take adds more to the doubler's loss than to its win, or less.
    FREE_PASS = auto()  # After the Crawford game, one point brings the doubler no nearer.


class PlayForMoney(NamedTuple):
    """For money the other play would be no mistake, or the better one would be."""

    play: Play  # The best for money, or the other play if that is as good.
    is_close: bool  # The two would be about equal.
    cause: Cause | None


class CubeForMoney(NamedTuple):
    """For money, and without the Jacoby rule, the action that is wrong here would be no mistake."""

    kind: Kind  # Of the half that would differ: beside a right double, that may be the take.
    is_close: bool
    is_too_good: bool
    causes: tuple[Cause, ...]
    take_point: float | None  # For money, if its move explains the change.
    match_chances: tuple[float, ...] = ()  # The doubler's after a single game: lost and won, then both doubled.


class DoublePoint(NamedTuple):
    """The doubler's chances, in a position with such gammons and such swings."""

    wins: float
    needs: float


class TakePoint(NamedTuple):
    """The taker's chances, with this position's gammons and the worth of owning the cube."""

    wins: float
    needs: float
    needs_without_gammons: float | None  # If they raise it much.


class Market(NamedTuple):
    """How often the doubler has won, or would be passed, after one roll each."""

    lost: float
    rolls: tuple[Roll, ...]  # Those that lose it more often than not, the surest first.


class Threat(NamedTuple):
    """The doubler's rolls that most change its chances."""

    event: Event
    rolls: int
    wins_then: float
    wins_otherwise: float


class PlayOn(NamedTuple):
    """What the game offers without a double, beside what a pass would pay."""

    gammons: float | None  # None if they would add nothing.
    losses: float
    equity: float
    is_pass_free: bool
    is_for_match: bool  # A gammon would win it, and no other reason says so.


class KeepsCube(NamedTuple):
    """What owning the cube is worth, beyond having it in the middle."""

    equity: float


class Trait(Enum):
    """Of one side's position, where there is contact."""

    THREATENS = auto()
    PRIME = auto()
    ATTACKS = auto()
    LEADS = auto()
    BORNE_OFF = auto()
    BACKGAME = auto()
    WAITS = auto()  # On an anchor, for a shot.
    BETTER_BOARD = auto()
    GOOD_BOARD = auto()
    ANCHOR = auto()
    ESCAPED = auto()
    NEARLY_PAST = auto()
    IN_THE_RACE = auto()
    # These are weaknesses.
    ON_BAR = auto()
    CRASHED = auto()
    STUCK = auto()
    TRAPPED = auto()
    OUT_OF_PLAY = auto()
    STACKED = auto()
    FAR_FROM_HOME = auto()
    BLOTS = auto()
    NO_ANCHOR = auto()
    MORE_BACK = auto()
    DEEP_ANCHOR = auto()
    WASTAGE = auto()
    NO_LEAD = auto()
    NO_THREAT = auto()
    STILL_BACK = auto()
    TO_BRING_HOME = auto()
    FEW_ATTACKERS = auto()
    BURIED = auto()
    OPEN_BOARD = auto()
    HOME_BLOTS = auto()


class Fact(NamedTuple):
    trait: Trait
    own: int = 0  # A count, a point or a per cent.
    rivals: int = 0


class Case(NamedTuple):
    """What speaks for one side: its own strengths, and the other's weaknesses."""

    is_doubler: bool
    strengths: tuple[Fact, ...]
    weaknesses: tuple[Fact, ...]


class Moment(NamedTuple):
    """The opponent's passing weaknesses. With them mended, the bolder play would gain less."""

    facts: tuple[Fact, ...]


class Race(NamedTuple):
    """The doubler's figure comes first."""

    pips: tuple[int, int]
    checkers: tuple[int, int] | None = None  # Once one side is bearing off.
    crossings: tuple[int, int] | None = None  # From one quarter into the next, if one side has more to make.
    with_wastage: tuple[int, int] | None = None  # If one side wastes more.
    rolls: tuple[float, float] | None = None  # On average, once all are home.


Count = Setback | Block | Rolls | CostlyBlot | BlotToCome | ShotToCome | Risk
PlayReason = Idea | Builder | Count | Purpose | Moment | Trade | WorstReply | PlayForMoney
CubeReason = DoublePoint | TakePoint | Market | Threat | PlayOn | KeepsCube | Case | Race | CubeForMoney | Cause
Reason = PlayReason | CubeReason
