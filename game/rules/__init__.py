"""The rule book: positions, plays, variants, the cube and the score. Every value is immutable."""

from game.rules.cube import CUBE_LIMIT, Cube, Owner
from game.rules.endings import Ending, How
from game.rules.errors import GameError
from game.rules.plays import IllegalStepError, Play, Turn, legal_plays
from game.rules.position import BAR, CHECKERS, HEAD, HOME, OFF, POINTS, Position, opposite, pips, rearmost, side
from game.rules.resignation import resignation_cost
from game.rules.roll import ROLLS, Roll
from game.rules.situation import Situation
from game.rules.steps import Refusal, Step, after_step
from game.rules.terms import LONGEST_OFFERED, MONEY, ClockSpeed, Terms
from game.rules.variants import STANDARD, VARIANTS, Variant
