"""What a reason may claim. `best` is a figure of the better play, and `other` the same figure of the one beside it."""

from enum import Enum, auto
from typing import NamedTuple

from game.rules import Play, Roll

NO_MISTAKE = 0.02  # A choice that loses less is as good as the best.
LITTLE_TIME = 16  # In pips: two rolls.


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
    KEEPS_SPARE = auto()
    ADVANCES = auto()
    STRANDS_NONE = auto()
    KEEPS_PIN = auto()
    RUNS = auto()
    GETS_AWAY = auto()  # No checker is left behind the midpoint.
    JUMPS = auto()  # A checker passes a prime.
    STAYS = auto()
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
    PAST = auto()  # Checkers that have passed every enemy.
    IN_PLAY = auto()  # Checkers outside home, with an enemy to hold back.
    AIMS = auto()  # Spare checkers, a die away from a lone one on a point worth having.
    OFF = auto()
    OUTSIDE = auto()
    PIPS_TO_HOME = auto()


class Deed(NamedTuple):
    act: Act
    point: int = 0  # In the mover's numbering.
    amount: int = 1
    rivals_amount: int = 0


class Idea(NamedTuple):
    """What only the better play does, where that is what gains; and what the other does instead."""

    best: tuple[Deed, ...]
    other: tuple[Deed, ...]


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


class Plan(Enum):
    """What the position is about, where the better play follows that and the other does not."""

    GET_HOME = auto()  # It leads the race.
    FREE_RUN = auto()  # The opponent is on the bar.
    WAIT_FOR_SHOT = auto()  # It trails the race.
    GET_READY = auto()  # A late shot is its only way to win.
    KEEP_BOARD = auto()  # Only back checkers have far to go.
    SAVE_GAMMON = auto()
    CONTAIN = auto()  # The opponent was hit while bearing off.
    STAY_SAFE = auto()  # It bears in or off with an enemy behind.
    FIGHT = auto()  # It hits, with the stronger board.
    NO_FIGHT = auto()  # It leaves fewer shots, against the stronger board.
    PAY_NOW = auto()  # It bears in, and leaves more shots now for fewer later.


class Purpose(Enum):
    """What a tested deed is good for, where no count of replies or pips shows that."""

    HOME_POINT = auto()
    HIGHER_POINT = auto()
    KEY_POINT = auto()
    ANCHOR = auto()
    HIGHER_ANCHOR = auto()
    ATTACK = auto()
    LAST_CHECKER = auto()
    SECOND_CHECKER = auto()
    SPOILS_SLOT = auto()
    OUTER_POINT = auto()
    LANDING = auto()
    ESCAPE = auto()
    ADVANCE = auto()
    SPLIT = auto()
    NOT_BURIED = auto()
    PRIME_SLOT = auto()
    SLOT = auto()
    CLEARING = auto()
    BEARING_OFF = auto()
    BEARING_IN = auto()
    NO_GAP = auto()
    PRIME = auto()
    SPARE = auto()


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
    COSTLY_HIT = auto()  # Of a checker that has come over half its way.
    DOUBLE_HIT = auto()
    POINT_ON = auto()
    ANCHOR = auto()
    ESCAPE = auto()
    HOME_POINT = auto()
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
    further_back: int = 0  # Beside costly hits, the rolls that hit the better play elsewhere, if they are many.


class BlotToCome(NamedTuple):
    """The chance that the mover leaves one within two turns, on the board as the play leaves it."""

    best: float
    other: float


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
    GAMMON_WINS_MATCH = auto()
    TAKE_POINT_LOWER = auto()
    TAKE_POINT_HIGHER = auto()
    DEAD_CUBE = auto()  # The taker could not use it.
    FREE_DOUBLE = auto()  # A loss ends the match as it is.
    FREE_REDOUBLE = auto()
    MORE_TO_LOSE = auto()  # A take adds more to the doubler's loss than to its win.
    MORE_TO_GAIN = auto()
    FREE_PASS = auto()  # After the Crawford game, one point brings the doubler no nearer.


class PlayForMoney(NamedTuple):
    """For money the other play would be no mistake, or the better one would be."""

    play: Play  # The best for money, or the other play if that is as good.
    is_close: bool  # The two would be about equal.
    cause: Cause | None


class CubeForMoney(NamedTuple):
    """For money, and without the Jacoby rule, the action that is wrong here would be no mistake."""

    is_close: bool
    is_too_good: bool
    causes: tuple[Cause, ...]
    take_point: float | None  # For money, if its move explains the change.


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


class Assets(NamedTuple):
    """The board, where there is contact. The doubler's figure comes first."""

    lead: float  # In the race, as a share of the leader's pips; or 0 if it is close.
    hits: int  # Of the doubler's 36 rolls.
    home_points: tuple[int, int]
    blocks: tuple[int, int]  # The most points in a row before the other's last checker.
    on_bar: tuple[int, int]
    at_the_back: tuple[int, int]  # Checkers in the other's home, or on the bar.
    buried: tuple[int, int]  # On the first three points.
    anchors: tuple[int, int]  # The best one's point, or 0.
    anchor_counts: tuple[int, int]
    borne_off: tuple[int, int]
    blots: tuple[int, int]
    time_left: tuple[int, int]  # The pips that bring all but the back checkers home.


class Race(NamedTuple):
    """The doubler's figure comes first."""

    pips: tuple[int, int]
    checkers: tuple[int, int] | None  # Once both are bearing off.


PlayReason = Idea | Setback | Block | Plan | Purpose | Trade | Rolls | BlotToCome | Risk | WorstReply | PlayForMoney
CubeReason = TakePoint | Market | Threat | PlayOn | KeepsCube | Assets | Race | CubeForMoney
Reason = PlayReason | CubeReason
