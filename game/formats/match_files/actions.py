"""Turns what a file says was done, a play or a cube action at a time, into the table's events."""

from game.formats.errors import FormatError
from game.formats.match_files.transcript import SETTING_UP, Act, Action
from game.formats.match_files.written_plays import misplay, plays_meant
from game.i18n import _
from game.rules import ROLLS, Ending, How, Play, Position, Roll, Terms, Turn, legal_plays
from game.rules.cube import LARGEST_RECORDED
from game.table import Event, Phase, State, events, other, seen_by
from game.table.audit import audit


class ActionReader:
    def __init__(self, terms: Terms) -> None:
        self.state = State(terms)
        self.happened: list[Event] = []
        self.outcome: tuple[int, int, How] | None = None  # This game's winner and points, once the actions show them.

    def add(self, *added: Event) -> None:
        for event in added:
            audit(self.state, event)
            self.happened.append(event)
            self.state = self.state.apply(event)

    def enter(self, action: Action, reply: Action | None) -> None:
        if action.act == Act.UNREADABLE:
            raise FormatError(action.cause)
        if action.act == Act.SET_CUBE:
            if (action.cube, action.seat) != (self.state.cube_value, self.state.cube_owner):
                self.add(events.CubeSet(action.cube or 1, action.seat))
        elif action.act == Act.SET_BOARD:
            self._set_board(action)
        elif action.act == Act.NO_ROLL:
            if self.state.phase == Phase.ROLL and action.seat == self.state.turn:
                self.add(events.Misplayed(self.state.turn, self.state.situation.position))
        elif action.roll:
            self._play(self._seat(action), action.roll, action, reply)
        else:
            self._cube(action)

    def _seat(self, action: Action) -> int:
        """Who rolls or doubles. Some files leave out the turns of a side that is shut out."""
        actor, seat = self.state.actor, action.seat or 0
        if actor is None or (seat == actor and not action.guessed):
            return seat
        if self.state.phase == Phase.ROLL and (seat != actor or action.legs) and self._is_shut_out():
            if action.guessed and action.roll and not action.legs:
                return actor
            self.add(events.Misplayed(actor, self.state.position_for(actor)))
            return other(actor)
        return actor if action.guessed else seat

    def _is_shut_out(self) -> bool:
        position = self.state.situation.position
        return all(Turn.begin(position, roll).is_complete for roll in ROLLS)

    def _play(self, seat: int, roll: Roll, action: Action, reply: Action | None) -> None:
        if self.state.phase == Phase.OPENING:
            self.add(events.OpeningThrown(Roll(roll.low, roll.high) if seat else Roll(roll.high, roll.low)))
        elif self.state.phase == Phase.DOUBLED:
            raise FormatError(_("a double was neither taken nor passed"))
        elif self.state.phase == Phase.ROLL or set(self.state.roll or ()) != set(roll) or seat != self.state.turn:
            self.add(events.Rolled(seat, roll))
        turn = self.state.begin_turn()
        if action.boards:
            self._set_board(action)
        elif action.legs is None and reply and reply.act in SETTING_UP:
            return  # The next action says what came of this roll.
        elif plays := plays_meant(turn, action.legs or ()):
            self._move(events.Moved(seat, self._confirmed(plays, reply).steps))
        elif action.legs:
            self._move(events.Misplayed(seat, misplay(turn.before, action.legs)))
        elif reply is None or reply.act == Act.UNREADABLE or (reply.seat == seat and not reply.guessed):
            return  # The game stopped here, or the next action repeats the roll with its play.
        elif action.legs is not None:
            self._move(events.Misplayed(seat, turn.before))
        elif len(forced := legal_plays(turn.before, roll, turn.variant)) == 1:
            self._move(events.Moved(seat, forced[0].steps))
        else:
            raise FormatError(_("the play of {roll} is missing, and the game goes on").format(roll=roll))

    def _confirmed(self, plays: list[Play], reply: Action | None) -> Play:
        """Where a merged play may or may not have hit on the way, the reply shows which."""
        if reply and reply.roll and reply.legs is not None and len({play.result for play in plays}) > 1:
            for play in plays:
                if plays_meant(Turn.begin(play.result.flipped(), reply.roll), reply.legs):
                    return play
        return plays[0]

    def _set_board(self, action: Action) -> None:
        mover = self.state.turn
        before = self.state.position_for(mover)
        boards = [seen_by(mover, board) for board in action.boards]
        self._move(events.Misplayed(mover, min(boards, key=lambda board: _change(before, board))))

    def _move(self, event: events.Moved | events.Misplayed) -> None:
        situation = self.state.situation
        self.add(event)
        match situation.ending(self.state.position_for(event.seat)):
            case Ending(mover_won, how):
                winner = event.seat if mover_won else other(event.seat)
                self.outcome = winner, situation.points(how), how

    def _cube(self, action: Action) -> None:
        state = self.state
        beavered = [event.type for event in self.happened[-2:]] in (["took", "cube-set"], ["cube-set", "cube-set"])
        if action.act == Act.DOUBLE and (state.phase == Phase.DOUBLED or beavered):
            if not beavered:
                self.add(events.Took(other(state.turn)))
            self.add(events.CubeSet(min(2 * self.state.cube_value, LARGEST_RECORDED), self.state.cube_owner))
        elif action.act == Act.DOUBLE:
            self.add(events.Doubled(self._seat(action)))
        elif beavered:  # Taking a beaver needs no event, and passing it pays the stake before it.
            if action.act == Act.PASS:
                self.outcome = other(action.seat or 0), state.cube_value // 2, How.PASSED
        elif state.phase != Phase.DOUBLED:
            raise FormatError(_("there is no double to take or pass"))
        elif action.act == Act.TAKE:
            self.add(events.Took(other(state.turn)))
        else:
            self.add(events.Passed(other(state.turn)))
            self.outcome = state.turn, state.cube_value, How.PASSED


def _change(before: Position, after: Position) -> tuple[int, int]:
    """How much a board would have had to change: first on the side that did not move."""
    theirs = sum(abs(old - new) for old, new in zip(before.theirs, after.theirs, strict=True))
    mine = sum(abs(old - new) for old, new in zip(before.mine, after.mine, strict=True))
    return mine + 2 * theirs, theirs
