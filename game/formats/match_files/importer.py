"""Plays transcripts through at the table, so that an imported match is events like any other.

A damaged game keeps its plays as far as they are sound, and its result if the file gives one.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from game.formats.errors import FormatError, located, reading
from game.formats.match_files.actions import ActionReader
from game.formats.match_files.conventions import known_start
from game.formats.match_files.transcript import SETTING_UP, Act, Action, Transcript, require_few_actions
from game.formats.match_files.written_plays import plays_meant
from game.formats.record import LONGEST_TITLE, Comment, Record, clean_comment, clean_name, read_date
from game.formats.xgid import Diagram, diagram_of, rules_that_apply
from game.i18n import _
from game.rules import How, Position, Terms, Turn
from game.rules.cube import LARGEST_RECORDED
from game.rules.json_fields import clean_text
from game.table import Match, Phase, Score, State, events, other, seen_by
from game.table.referee import end_game

T = TypeVar("T")
MOST_WARNINGS = 100
KOKS = 3  # No game pays more, times the cube.


class Imported(NamedTuple):
    """What a file held, and what its reader should be told."""

    record: Record
    warnings: tuple[str, ...] = ()
    position: Diagram | None = None  # If the file is of a position, not of a match.

    def as_position(self) -> "Imported":
        """It asks for the first play in it, or the answer to its double, or else for the cube action."""
        match = self.record.match
        answers = (events.Moved, events.Misplayed, events.Took, events.Passed)
        state = next((state for state, event in match.history() if isinstance(event, answers)), match.state)
        situation = state.situation._replace(started=False)
        return Imported(self.record, position=diagram_of(situation, bool(state.turn), state.phase == Phase.DOUBLED))


def transcribe(terms: Terms, transcripts: Sequence[Transcript], names: Sequence[str], title: str, day: str) -> Imported:
    """All that is sound in the transcripts. If damage leaves no play and no result, the first fault is raised."""
    require_few_actions(sum(len(transcript.actions) + 1 for transcript in transcripts))
    pairs = (pair for transcript in transcripts for pair in pairwise(transcript.actions))
    shows_beaver = any(first.act == second.act == Act.DOUBLE for first, second in pairs)
    importer = _Importer(rules_that_apply(terms._replace(beavers=terms.beavers or shows_beaver)))
    for number, (transcript, following) in enumerate(zip(transcripts, [*transcripts[1:], None], strict=True), 1):
        importer.game(number, transcript, following)
    if importer.faults and not any(isinstance(event, events.Moved | events.GameEnded) for event in importer.happened):
        raise importer.faults[0]
    match, comments = Match(tuple(importer.happened), importer.state), tuple(importer.comments)
    first, second = (clean_name(normalize("NFC", name)) for name in names)  # A Mac may write an accent apart.
    record = Record(match, (first, second), (), comments, clean_text(title, LONGEST_TITLE), read_date(day))
    return Imported(record, tuple(importer.warnings))


def read_each(parts: Iterable[T], read: Callable[[T], Imported]) -> list[Imported]:
    """A file's matches. One that cannot be read costs no other: it becomes a warning on the first that can."""
    found, faults = [], []
    for part in parts:
        try:
            found.append(read(part))
        except FormatError as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    left_out = (_("{cause}, so that match is left out").format(cause=fault) for fault in faults[:MOST_WARNINGS])
    return [found[0]._replace(warnings=(*found[0].warnings, *left_out)), *found[1:]]


class _Mark(NamedTuple):
    """A place in a game to go back to."""

    line: int
    happened: int  # How many events.
    state: State


class _Importer(ActionReader):
    """Adds where games begin and end, and what to do about damage."""

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self.warnings: list[str] = []
        self.faults: list[FormatError] = []
        self.comments: list[Comment] = []
        self.number = 0  # Of the game in the file.

    def comment(self, text: str) -> None:
        """On the last event."""
        if text and (clean := clean_comment(text)):
            self.comments.append(Comment(len(self.happened) - 1, clean))

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(located(_("{cause} (game {game})").format(cause=cause, game=self.number), line))
        if len(self.warnings) > MOST_WARNINGS:
            too_many = _("the file has more than {most} faults, the first being: {cause}")
            raise FormatError(too_many.format(most=MOST_WARNINGS, cause=self.warnings[0]))

    def game(self, number: int, transcript: Transcript, following: Transcript | None) -> None:
        self.number = number
        for line, cause in transcript.remarks:
            self.warn(line, cause)
        if self.state.phase == Phase.MATCH_OVER and not transcript.actions:
            return
        try:
            with reading(transcript.line):
                actions = self._begin(transcript)
        except FormatError as fault:
            self.faults.append(fault)
            self.warn(transcript.line, _("{cause}, so the game is left out").format(cause=fault.cause))
            return
        unread_doubles = self._enter_all(actions, is_cut=following is None and not transcript.ended)
        self._finish(transcript, following.score if following else None, unread_doubles)
        if following is None and self.state.phase != Phase.MATCH_OVER and self.state.terms.length:
            self._end_short(transcript)

    def _begin(self, transcript: Transcript) -> list[Action]:
        """Starts the game as its first actions set it up, and returns the rest."""
        state = self.state._replace(score=transcript.score or self.state.score)
        start = events.GameStarted(known_start(state.terms.variant), state.score, _is_crawford(state, transcript))
        actions = list(transcript.actions)
        while actions and actions[0].act in (*SETTING_UP, Act.NO_ROLL):
            action = actions.pop(0)
            if action.act == Act.SET_BOARD:
                start = start._replace(position=_playable(action.boards, actions), turn=action.seat)
            elif action.act == Act.SET_CUBE:
                start = start._replace(cube_value=action.cube or 1, cube_owner=action.seat)
        if actions and actions[0].act != Act.UNREADABLE:
            first = actions[0]
            is_opening = first.roll and not first.roll.is_double and start.cube_owner is None
            start = start._replace(turn=None if is_opening else first.seat or 0)
        self.outcome = None
        self.add(start._replace(starter=start.turn))
        self.comment(transcript.comment)
        return actions

    def _enter_all(self, actions: list[Action], is_cut: bool) -> int:
        """Enters them as far as they are sound, and returns how many doubles were left out."""
        illegal: list[_Mark] = []  # If the game then falls apart, the first of these was the damage.
        for action, reply in zip(actions, [*actions[1:], None], strict=False):
            if self.outcome:
                if action.legs or action.act not in (Act.PLAY, Act.NO_ROLL):
                    self.warn(action.line, _("the game is already over, so what follows is left out"))
                    break
                continue
            mark = _Mark(action.line, len(self.happened), self.state)
            try:
                with reading(action.line):
                    self.enter(action, reply)
                    self.comment(action.comment)
                    is_misplay = len(self.happened) > mark.happened and isinstance(self.happened[-1], events.Misplayed)
                    if action.roll and is_misplay:
                        if is_cut and reply is None and action.legs:
                            raise FormatError(_("the file ends in the middle of a play"))
                        illegal.append(mark)
            except FormatError as fault:
                damage = illegal[0] if illegal else mark
                self._go_back(damage, fault, after_illegal_play=bool(illegal))
                return sum(each.act == Act.DOUBLE for each in actions if each.line >= damage.line)
            if len(illegal) > MOST_WARNINGS:
                break
        for mark in illegal:
            self.warn(mark.line, _("the play is illegal; it stands as written, and is not reviewed"))
        return 0

    def _go_back(self, mark: _Mark, fault: FormatError, after_illegal_play: bool) -> None:
        cause = _("the play is missing or illegal, and the rest does not fit it") if after_illegal_play else fault.cause
        self.faults.append(FormatError(cause, mark.line))
        self.warn(mark.line, _("{cause}, so the plays from here on are left out").format(cause=cause))
        del self.happened[mark.happened :]
        self.comments = [each._replace(event=min(each.event, mark.happened - 1)) for each in self.comments]
        self.state, self.outcome = mark.state, None

    def _finish(self, transcript: Transcript, next_score: Score | None, unread_doubles: int) -> None:
        """The board knows best who won; then the next game's score; then the line that says so."""
        before, after = self.state.score, next_score or self.state.score
        gains = {seat: after[seat] - before[seat] for seat in (0, 1) if after[seat] > before[seat]}
        gainer = next(iter(gains)) if len(gains) == 1 else None
        cube = min(self.state.cube_value << unread_doubles, LARGEST_RECORDED)
        if self.outcome:
            winner, points, how = self.outcome
        elif (named := transcript.winner if gainer is None else gainer) is not None:
            winner, points, how = named, self.state.cube_value, How.RESIGNED
            self.add(events.Resigned(other(winner)))
        else:
            if transcript.ended:
                cause = _("the game that starts here was resigned, but the file does not show by whom")
                self.warn(transcript.line, cause)
            elif transcript.forfeit is None:
                self.warn(transcript.last_line, _("the game has no result: it is unfinished, or the file is cut off"))
            return
        if (written := transcript.points or gains.get(winner, points)) <= KOKS * cube:
            points = written
        else:
            points = points if self.outcome else min(gains.get(winner, written), KOKS * cube)
            transcript.wins_match |= before[winner] + written >= self.state.terms.length  # So sites show a forfeit.
            cause = _("no game pays {written} points with this cube, so it counts for {points}")
            self.warn(transcript.last_line, cause.format(written=written, points=points))
        # A house that counts a koks or a mars for less shows it in the next score, and plays on.
        plays_on = next_score and max(next_score) < self.state.terms.length
        self.add(*([events.GameEnded(winner, points, how)] if plays_on else end_game(self.state, winner, points, how)))

    def _end_short(self, last: Transcript) -> None:
        """The file is over, and neither side has the points."""
        winner = self.state.result.winner if last.wins_match and self.state.result else None
        loser = last.forfeit if winner is None else other(winner)
        if loser is not None:
            self.add(events.Resigned(loser, whole_match=True), events.MatchEnded(other(loser)))
        elif self.state.result:
            self.warn(last.last_line, _("the match has no winner: it is unfinished, or the file is cut off"))


def _is_crawford(state: State, transcript: Transcript) -> bool:
    """A file may start after the Crawford game, so its own word counts for more than the score. A double settles it."""
    at_match_point = state.terms.has_cube and state.score.count(state.terms.length - 1) == 1
    if not at_match_point or any(action.act == Act.DOUBLE for action in transcript.actions):
        return False
    return state.crawford_is_next if transcript.crawford is None else transcript.crawford


def _playable(boards: Sequence[Position], actions: Sequence[Action]) -> Position:
    """The way up on which the first play is legal."""
    seat, roll, legs = next(((each.seat, each.roll, each.legs) for each in actions if each.roll), (0, None, None))
    fitting = (
        board for board in boards if roll and legs and plays_meant(Turn.begin(seen_by(seat or 0, board), roll), legs)
    )
    return next(fitting, boards[0])
