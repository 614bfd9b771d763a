"""A whole turn: which plays a roll allows, and how to build one step by step."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.rules.bans import TurnBan
from game.rules.endings import all_off
from game.rules.errors import GameError
from game.rules.position import Position
from game.rules.roll import Roll
from game.rules.steps import Refusal, Step, after_step, obstacle, open_steps, step_from
from game.rules.variants import STANDARD, Variant

NO_WAY = 5  # More unused dice than a roll has: every way on ends in a banned position.


class Play(NamedTuple):
    """A whole turn, and where it leads."""

    steps: tuple[Step, ...]
    result: Position  # Still seen from the side that moved.


class IllegalStepError(GameError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal


class Turn(NamedTuple):
    """A play in the making. It offers only steps that are part of a legal whole turn."""

    before: Position
    roll: Roll
    variant: Variant
    steps: tuple[Step, ...]
    position: Position
    dice_left: tuple[int, ...]  # The higher first.
    turn_bans: tuple[TurnBan, ...] = ()  # Those of the variant's that have not lapsed.

    @classmethod
    def begin(cls, position: Position, roll: Roll, variant: Variant = STANDARD) -> "Turn":
        turn = cls(position, roll, variant, (), position, roll.dice, variant.turn_bans)
        while turn._turn_ban() and turn._fewest_unused() == NO_WAY:
            turn = turn._without(turn.turn_bans[-1])
        return turn

    @property
    def play(self) -> Play:
        return Play(self.steps, self.position)

    @property
    def is_complete(self) -> bool:
        """Whether no playable die remains."""
        return not any(self.next_steps() if self.turn_bans else self._open_steps())

    def next_steps(self) -> list[Step]:
        """The steps that may come next: the higher die first, then the rearmost checker."""
        return [step for step in self._open_steps() if self._forced_use(step) is None]

    def refusal(self, start: int, die: int) -> Refusal | None:
        """Why this checker may not move by this die now, or None if it may."""
        step = step_from(self.position, start, die, self.variant.track)
        return self._closed(step) or self._forced_use(step)

    def then(self, *steps: Step) -> "Turn":
        """The turn after these steps. Only a step's start and die are read: its end and hit follow from them."""
        turn, uses_all_dice = self, len(steps) >= len(self.dice_left)
        for start, _, die, _ in steps:
            step = step_from(turn.position, start, die, turn.variant.track)
            if refusal := turn._closed(step) or (None if uses_all_dice else turn._forced_use(step)):
                raise IllegalStepError(refusal)
            turn = turn._after(step)
        if uses_all_dice and (refusal := turn._turn_ban()):
            raise IllegalStepError(refusal)
        return turn

    def _after(self, step: Step) -> "Turn":
        before, roll, variant, steps, position, dice, turn_bans = self
        dice = dice[1:] if step.die == dice[0] else dice[:1]
        return Turn(before, roll, variant, (*steps, step), after_step(position, step, variant.land), dice, turn_bans)

    def _without(self, lifted: TurnBan) -> "Turn":
        return self._replace(turn_bans=tuple(ban for ban in self.turn_bans if ban != lifted))

    def _closed(self, step: Step) -> Refusal | None:
        if step.die not in self.dice_left:
            return Refusal.NO_SUCH_DIE
        return obstacle(self.position, step.start, step.die, self.variant.track) or self._ban(step)

    def _ban(self, step: Step) -> Refusal | None:
        return self.variant.ban(self.before, (*self.steps, step), self.position) if self.variant.ban else None

    def _turn_ban(self) -> Refusal | None:
        """Why the turn may not end here."""
        for refusal, applies in self.turn_bans:
            if applies(self.position):
                return refusal
        return None

    def _open_steps(self) -> Iterator[Step]:
        position, track = self.position, self.variant.track
        steps = (step for die in dict.fromkeys(self.dice_left) for step in open_steps(position, die, track))
        return (step for step in steps if not self._ban(step)) if self.variant.ban else steps

    def _fewest_unused(self) -> int:
        """How many dice the best order of steps leaves unplayed. Bearing off the last checker leaves none."""
        fewest = NO_WAY if self.turn_bans and self._turn_ban() else len(self.dice_left)
        if not fewest or all_off(self.position.mine):
            return 0
        for step in self._open_steps():
            fewest = min(fewest, self._after(step)._fewest_unused())
            if not fewest:
                break
        return fewest

    def _forced_use(self, step: Step) -> Refusal | None:
        """A turn uses as many dice as it can, and the higher die if it can use only one."""
        after = self._after(step)
        unused = after._fewest_unused()
        if not unused:
            return None
        if unused > self._fewest_unused():
            to_blame = (ban.refusal for ban in self.turn_bans if after._without(ban)._fewest_unused() < unused)
            return next(to_blame, after._turn_ban() or Refusal.BOTH_DICE)
        if any(other.die > step.die and self._after(other)._fewest_unused() == unused for other in self._open_steps()):
            return Refusal.HIGHER_DIE
        return None


def legal_plays(position: Position, roll: Roll, variant: Variant = STANDARD) -> list[Play]:
    """One play for each position that the roll can lead to. None at all if the turn passes."""
    plays: dict[Position, Play] = {}
    longest = turns = [Turn.begin(position, roll, variant)]
    while turns := _distinct(turn._after(step) for turn in turns for step in turn._open_steps()):
        longest = ([turn for turn in turns if not turn._turn_ban()] or longest) if variant.turn_bans else turns
        for turn in turns:
            if all_off(turn.position.mine):  # Legal even with dice left.
                plays.setdefault(turn.position, turn.play)
    for turn in longest:
        if turn.steps and (len(turn.steps) > 1 or turn.steps[0].die == longest[0].steps[0].die):
            plays.setdefault(turn.position, turn.play)
    return list(plays.values())


def _distinct(turns: Iterable[Turn]) -> list[Turn]:
    """Drops turns that differ only in the order of their steps. After a hit the order can matter to a ban."""
    seen: dict[object, Turn] = {}
    for turn in turns:
        order_matters = turn.variant.ban and any(step.hit for step in turn.steps)
        seen.setdefault(turn.steps if order_matters else (turn.position, turn.dice_left), turn)
    return list(seen.values())
