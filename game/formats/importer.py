"""Plays transcripts through at the table, so that an imported match is events like any other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from game.formats.errors import FormatError
from game.formats.transcript import MOST_ENTRIES, Act, Action, Transcript, known_start
from game.formats.written_plays import misplay, plays_meant
from game.i18n import _
from game.rules import ROLLS, Ending, GameError, How, Play, Position, Roll, Terms, Turn, legal_plays
from game.rules.cube import LARGEST_RECORDED
from game.table import (
    CubeSet,
    Doubled,
    Event,
    GameStarted,
    Match,
    MatchEnded,
    Misplayed,
    Moved,
    OpeningThrown,
    Passed,
    Phase,
    Resigned,
    Rolled,
    Score,
    State,
    Took,
    other,
    seen_by,
)
from game.table.audit import audit
from game.table.referee import end_game

SETTING_UP = (Act.SET_BOARD, Act.SET_CUBE)


def transcribe(terms: Terms, transcripts: Sequence[Transcript]) -> Match:
    """The match that the sheets tell of, or an error that names the first line that cannot be so."""
    if sum(len(transcript.entries) + 1 for transcript in transcripts) > MOST_ENTRIES:
        raise FormatError(_("a match may have at most {most} turns").format(most=MOST_ENTRIES))
    importer = _Importer(terms)
    for transcript, following in zip(transcripts, [*transcripts[1:], None], strict=True):
        with on_line(transcript.line):
            if importer.state.phase != Phase.MATCH_OVER:
                importer.game(transcript, following)
            elif transcript.entries:
                raise FormatError(_("another game begins, but the match is over"))
    return Match(tuple(importer.events), importer.state)


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Gives an error this line, unless it has one."""
    try:
        yield
    except GameError as error:
        if isinstance(error, FormatError) and error.line:
            raise
        raise FormatError(str(error), line) from None


class _Importer:
    def __init__(self, terms: Terms) -> None:
        self.state = State(terms)
        self.events: list[Event] = []
        self.outcome: tuple[int, int, How] | None = None  # This game's winner and points, once the entries show them.

    def add(self, *events: Event) -> None:
        for event in events:
            audit(self.state, event)
            self.events.append(event)
            self.state = self.state.apply(event)

    def game(self, transcript: Transcript, following: Transcript | None) -> None:
        entries = self._begin(transcript)
        for entry, reply in zip(entries, [*entries[1:], None], strict=False):
            with on_line(entry.line):
                self._enter(entry, reply)
        self._finish(transcript, following.score if following else None)
        if following is None and isinstance(self.events[-1], Misplayed) and entries[-1].legs:
            raise FormatError(_("the file ends in the middle of a play"), entries[-1].line)
        if following is None and self.state.phase != Phase.MATCH_OVER:
            winner = self.state.result.winner if transcript.wins_match and self.state.result else None
            loser = transcript.forfeit if winner is None else other(winner)
            if loser is not None and self.state.terms.length:
                self.add(Resigned(loser, whole_match=True), MatchEnded(other(loser)))

    def _begin(self, transcript: Transcript) -> list[Action]:
        """Starts the game as its first entries set it up, and returns the rest."""
        state = self.state._replace(score=transcript.score or self.state.score)
        crawford = state.crawford_is_next and len(set(state.score)) > 1
        start = GameStarted(known_start(state.terms.variant), state.score, crawford)
        entries = list(transcript.entries)
        while entries and entries[0].act in SETTING_UP:
            entry = entries.pop(0)
            if entry.act == Act.SET_BOARD:
                start = start._replace(position=_playable(entry.boards, entries), turn=entry.seat)
            else:
                start = start._replace(cube_value=entry.cube or 1, cube_owner=entry.seat)
        if entries:
            first = entries[0]
            is_opening = first.roll and not first.roll.is_double and start.cube_owner is None
            start = start._replace(turn=None if is_opening else first.seat or 0)
        self.outcome = None
        self.add(start._replace(starter=start.turn))
        return entries

    def _enter(self, entry: Action, reply: Action | None) -> None:
        if self.outcome:
            if entry.legs or entry.act != Act.PLAY:
                raise FormatError(_("the game goes on after it has ended"))
        elif entry.act == Act.SET_CUBE:
            if (entry.cube, entry.seat) != (self.state.cube_value, self.state.cube_owner):
                self.add(CubeSet(entry.cube or 1, entry.seat))
        elif entry.act == Act.SET_BOARD:
            self._set_board(entry)
        elif entry.roll:
            self._play(self._seat(entry), entry.roll, entry, reply)
        else:
            self._cube(entry)

    def _seat(self, entry: Action) -> int:
        """Who rolls or doubles. Some files leave out the turns of a side that is shut out."""
        actor, seat = self.state.actor, entry.seat or 0
        if actor is None or (seat == actor and not entry.guessed):
            return seat
        if self.state.phase == Phase.ROLL and (seat != actor or entry.legs) and self._is_shut_out():
            if entry.guessed and entry.roll and not entry.legs:
                return actor
            self.add(Misplayed(actor, self.state.position_for(actor)))
            return other(actor)
        return actor if entry.guessed else seat

    def _is_shut_out(self) -> bool:
        position = self.state.situation.position
        return all(Turn.begin(position, roll).is_complete for roll in ROLLS)

    def _play(self, seat: int, roll: Roll, entry: Action, reply: Action | None) -> None:
        if self.state.phase == Phase.OPENING:
            self.add(OpeningThrown(Roll(roll.low, roll.high) if seat else Roll(roll.high, roll.low)))
        elif self.state.phase == Phase.DOUBLED:
            raise FormatError(_("a double was neither taken nor passed"))
        elif self.state.phase == Phase.ROLL or set(self.state.roll or ()) != set(roll) or seat != self.state.turn:
            self.add(Rolled(seat, roll))
        turn = self.state.begin_turn()
        if entry.boards:
            self._set_board(entry)
        elif entry.legs is None and reply and reply.act in SETTING_UP:
            return  # The next entry says what came of this roll.
        elif plays := plays_meant(turn, entry.legs or ()):
            self._move(Moved(seat, self._confirmed(plays, reply).steps))
        elif entry.legs:
            self._move(Misplayed(seat, misplay(turn.before, entry.legs)))
        elif reply is None or (reply.seat == seat and not reply.guessed):
            return  # The game stopped here, or the next entry repeats the roll with its play.
        elif entry.legs is not None:
            self._move(Misplayed(seat, turn.before))
        elif len(forced := legal_plays(turn.before, roll, turn.variant)) == 1:
            self._move(Moved(seat, forced[0].steps))
        else:
            raise FormatError(_("the play of {roll} is missing, and the game goes on").format(roll=roll))

    def _confirmed(self, plays: list[Play], reply: Action | None) -> Play:
        """Where a merged play may or may not have hit on the way, the reply shows which."""
        if reply and reply.roll and reply.legs is not None and len({play.result for play in plays}) > 1:
            for play in plays:
                if plays_meant(Turn.begin(play.result.flipped(), reply.roll), reply.legs):
                    return play
        return plays[0]

    def _set_board(self, entry: Action) -> None:
        mover = self.state.turn
        before = self.state.position_for(mover)
        boards = [seen_by(mover, board) for board in entry.boards]
        self._move(Misplayed(mover, min(boards, key=lambda board: _change(before, board))))

    def _move(self, event: Moved | Misplayed) -> None:
        situation = self.state.situation
        self.add(event)
        match situation.ending(self.state.position_for(event.seat)):
            case Ending(mover_won, how):
                winner = event.seat if mover_won else other(event.seat)
                self.outcome = winner, situation.terms.value(how) * situation.cube.value, how

    def _cube(self, entry: Action) -> None:
        state = self.state
        beavered = isinstance(self.events[-1], CubeSet) and isinstance(self.events[-2], Took | CubeSet)
        if entry.act == Act.DOUBLE and (state.phase == Phase.DOUBLED or beavered):
            if not beavered:
                self.add(Took(other(state.turn)))
            self.add(CubeSet(min(2 * self.state.cube_value, LARGEST_RECORDED), self.state.cube_owner))
        elif entry.act == Act.DOUBLE:
            self.add(Doubled(self._seat(entry)))
        elif beavered:  # Taking a beaver needs no event, and passing it pays the stake before it.
            if entry.act == Act.PASS:
                self.outcome = other(entry.seat or 0), state.cube_value // 2, How.PASSED
        elif state.phase != Phase.DOUBLED:
            raise FormatError(_("there is no double to take or pass"))
        elif entry.act == Act.TAKE:
            self.add(Took(other(state.turn)))
        else:
            self.add(Passed(other(state.turn)))
            self.outcome = state.turn, state.cube_value, How.PASSED

    def _finish(self, transcript: Transcript, next_score: Score | None) -> None:
        """The board knows best who won; then the next game's score; then the line that says so."""
        before, after = self.state.score, next_score or self.state.score
        gains = {seat: after[seat] - before[seat] for seat in (0, 1) if after[seat] > before[seat]}
        gainer = next(iter(gains)) if len(gains) == 1 else None
        if self.outcome:
            winner, points, how = self.outcome
        elif (named := transcript.winner if gainer is None else gainer) is not None:
            winner, points, how = named, self.state.cube_value, How.RESIGNED
            self.add(Resigned(other(winner)))
        elif transcript.ended:
            raise FormatError(_("the game that starts here was resigned, but the file does not show by whom"))
        else:
            return
        events = end_game(self.state, winner, transcript.points or gains.get(winner, points), how)
        # A house that counts a koks or a mars for less shows it in the next score, and plays on.
        self.add(*events[: 1 if next_score and max(next_score) < self.state.terms.length else None])


def _playable(boards: Sequence[Position], entries: Sequence[Action]) -> Position:
    """The way up on which the first play is legal."""
    seat, roll, legs = next(((each.seat, each.roll, each.legs) for each in entries if each.roll), (0, None, None))
    fitting = (
        board for board in boards if roll and legs and plays_meant(Turn.begin(seen_by(seat or 0, board), roll), legs)
    )
    return next(fitting, boards[0])


def _change(before: Position, after: Position) -> tuple[int, int]:
    """How much a board would have had to change: first on the side that did not move."""
    theirs = sum(abs(old - new) for old, new in zip(before.theirs, after.theirs, strict=True))
    mine = sum(abs(old - new) for old, new in zip(before.mine, after.mine, strict=True))
    return mine + 2 * theirs, theirs
