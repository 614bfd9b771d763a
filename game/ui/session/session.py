"""One match as this device sees it: what is shown, what the player may do now, and what happens by itself."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from game.formats.saved.bookmark import Bookmark
from game.i18n import _
from game.rules import IllegalStepError, Roll, Situation, Step
from game.table import IN_PLAY, Match, Phase, State
from game.table.commands import Double, Move, Pass, Resign, Take
from game.table.events import Doubled, Event, Moved, Passed, Resigned, Rolled, Took
from game.ui.board.scene import Side
from game.ui.session.automatic import automatic_play
from game.ui.session.draft import Draft
from game.ui.session.driver import Driver
from game.ui.session.playback import TO_READ_DICE, TO_READ_NEWS, Frame, Playback
from game.ui.shell.settings import SPEEDS, Settings

PagePhase = Literal["idle", "roll", "move", "done", "cube", "wait", "paused", "game-over", "match-over"]
QUICKEST_READING = 1.0  # Seconds. A faster game hurries the checkers, not the reader.


class News(NamedTuple):
    """An event has just come into view."""

    event: Event
    before: State


class Session:
    """Time is the caller's: after `advance`, it waits for `hold` seconds, calls `release`, and advances again."""

    def __init__(self, driver: Driver, settings: Settings, bookmark: Bookmark | None = None) -> None:
        """Without `bookmark`, all that has happened so far counts as seen."""
        bookmark = bookmark or Bookmark(len(driver.match.events))
        self.driver = driver
        self.settings = settings
        self.paused = False
        self.checking = False  # The player has decided, and the tutor is looking at it first.
        self.hold = 0.0
        self.seat = driver.seats[0] if driver.seats else 0  # The one at the bottom. A watcher has none.
        self.draft: Draft | None = None
        self.looking_at: int | None = None  # An earlier event, while the player steps back through the game.
        self._playback = Playback(driver.match, bookmark.events, bookmark.frames)
        self._considered: object = None
        self._follow()
        self.entered = bookmark.entered  # Real dice, until Roll confirms them.
        if self.draft:
            with suppress(IllegalStepError):
                self.draft.replace(route for route in bookmark.moves if route)

    @property
    def match(self) -> Match:
        return self.driver.match

    @property
    def frame(self) -> Frame:
        return self._playback.frame

    @property
    def bookmark(self) -> Bookmark:
        moves = tuple(self.draft.moves) if self.draft else ()
        return Bookmark(self._playback.events, self._playback.part, moves, self.entered)

    @property
    def is_behind(self) -> bool:
        """Whether the table knows more than has been shown."""
        return self._playback.upcoming(self.match) is not None

    @property
    def is_running(self) -> bool:
        return self.match.state.phase != Phase.MATCH_OVER

    @property
    def is_rated(self) -> bool:
        """Only a match against the computer can be, and only without help."""
        has_help = self.driver.assisted or (self.settings.tutor and self.is_running)
        return self.driver.level is not None and not has_help

    @property
    def phase(self) -> PagePhase:
        state = self.frame.state
        if self.paused:
            return "paused"
        if self.is_behind or self.hold or self.checking or self.driver.pending or self.looking_at is not None:
            return "wait"
        if state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER):
            return "game-over" if self.is_running else "match-over"
        if self.draft:
            return "move" if self.draft.movable else "done"
        if state.phase == Phase.DOUBLED and state.actor in self.driver.seats:
            return "cube"
        return "roll" if self.driver.wants_roll else "wait"

    @property
    def may_roll(self) -> bool:
        return self.phase == "roll" and (len(self.entered) == 2 or not self.driver.by_hand)

    @property
    def may_double(self) -> bool:
        state = self.frame.state
        return self.phase == "roll" and state.may_double and state.turn in self.driver.seats

    @property
    def has_cube_decision(self) -> bool:
        """Whether rolling would give up a double that could matter."""
        return self.may_double and self.frame.state.cube_matters

    def situation(self) -> Situation | None:
        """The game as shown, before any unconfirmed step, from the side on roll. None between games."""
        state = self.frame.state
        return state.situation if state.phase in IN_PLAY and state.phase != Phase.OPENING else None

    def side_of(self, seat: int) -> Side:
        return "mine" if seat == self.seat else "theirs"

    def advance(self) -> list[News]:
        """Lets things happen until a frame needs its time, or somebody must act."""
        news = []
        if self.is_behind and not self.driver.can_pause:
            self.looking_at = None  # A friend does not wait.
        while not (self.paused or self.hold or self.looking_at is not None):
            if event := self._playback.upcoming(self.match):
                if not self._playback.part:
                    news.append(News(event, self.frame.state))
                self._show(event)
            elif not self._automate():
                break
        return news

    def release(self) -> None:
        self.hold = 0

    def tap(self, point: int | None) -> str:
        """A tap on the board. Like the other gestures, it returns why it cannot work, if it cannot."""
        if self.looking_at is not None:
            self.looking_at = None
        elif self.has_cube_decision:
            return _("Press Roll, or Double.")  # A stray tap must not throw the double away.
        elif self.may_roll:
            self.roll()
        elif not (draft := self._open_draft()):
            return "" if point is None else self._why_not_now()
        elif point is None:
            self.swap_dice() if draft.selected is None else draft.deselect()
        else:
            return draft.tap_to_move(point) if self.settings.one_tap and draft.selected is None else draft.tap(point)
        return ""

    def lift(self, point: int) -> str:
        draft = self._open_draft()
        return draft.lift(point) if draft else self._why_not_now()

    def drop(self, point: int | None) -> str:
        draft = self._open_draft()
        return draft.drop(point) if draft else ""

    def deselect(self) -> None:
        if draft := self._open_draft():
            draft.deselect()

    def swap_dice(self) -> None:
        """Changes the die that a one-tap move uses."""
        if self.settings.one_tap and (draft := self._open_draft()):
            draft.low_first = not draft.low_first

    def undo(self) -> None:
        self.entered = self.entered[:-1]
        if draft := self._open_draft():
            draft.undo()

    def replace_draft(self, steps: Iterable[Step]) -> None:
        """Takes back the unconfirmed steps, and makes these instead."""
        if self.draft:
            self.draft.replace((step,) for step in steps)

    def leave_turn_to_player(self) -> None:
        """Or a forced move that was taken back would be made again at once."""
        self._considered = self._playback.events, self.settings

    def done(self) -> None:
        if self.phase == "done" and self.draft:
            self.driver.send(Move(self.seat, self.draft.steps))

    def enter(self, die: int) -> None:
        """One of the real dice. A third starts again."""
        if self.phase == "roll" and self.driver.by_hand:
            self.entered = (*self.entered, die) if len(self.entered) == 1 else (die,)

    def roll(self) -> None:
        if self.may_roll:
            self.driver.roll(Roll(*self.entered) if self.entered else None)

    def double(self) -> None:
        if self.may_double:
            self.driver.send(Double(self.seat))

    def answer(self, *, take: bool) -> None:
        if self.phase == "cube":
            self.driver.send(Take(self.seat) if take else Pass(self.seat))

    def resign(self, *, whole_match: bool) -> None:
        if self.is_running if whole_match else self.match.state.phase in IN_PLAY:
            self.driver.send(Resign(self.seat, whole_match))

    def next_game(self) -> None:
        if self.phase == "game-over":
            self.driver.next_game()

    def _show(self, event: Event) -> None:
        """What the player did themselves needs no showing, and their own dice need no wait."""
        own_play = isinstance(event, Moved) and self.draft and event.steps and event.steps == self.draft.steps
        own_word = isinstance(event, Rolled | Doubled | Took | Passed | Resigned) and event.seat in self.driver.seats
        seconds = self._playback.advance(self.match, at_once=bool(own_play or own_word)).seconds
        self.hold = seconds * SPEEDS[self.settings.speed]
        if seconds >= TO_READ_NEWS:
            self.hold = max(self.hold, QUICKEST_READING)
        self._follow()

    def _follow(self) -> None:
        """On a shared device the board turns to whoever must act, and in the end to the winner."""
        state = self.frame.state
        self.draft, self.entered = None, ()
        if state.actor is not None and state.actor in self.driver.seats:
            self.seat = state.actor
            if state.roll and not self._playback.part:
                self.draft = Draft(state.begin_turn())
        elif state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER):
            winner = state.result.winner if state.winner is None and state.result else state.winner
            if winner is not None and winner in self.driver.seats:
                self.seat = winner

    def _automate(self) -> bool:
        """Rolls or plays for the player if their settings say so. Once only, in case the table turns it down."""
        situation, phase, moment = self.frame.state.situation, self.phase, (self._playback.events, self.settings)
        if phase not in ("roll", "move") or self._considered == moment:
            return False
        self._considered = moment
        if phase == "roll" and self.settings.auto_roll and not (self.driver.by_hand or situation.cube_matters):
            self.driver.roll()
        elif phase == "move" and not self.bookmark.moves and (play := automatic_play(situation, self.settings)):
            self.driver.send(Move(self.seat, play.steps))
            self.hold = TO_READ_DICE * SPEEDS[self.settings.speed]
        else:
            return False
        return True

    def _open_draft(self) -> Draft | None:
        return self.draft if self.phase in ("move", "done") else None

    def _why_not_now(self) -> str:
        if self.phase == "wait" and self.frame.state.actor in (None, *self.driver.seats):
            return ""
        reasons = {
            "wait": _("It is not your turn."),
            "roll": _("Roll first."),
            "cube": _("Take or pass first."),
            "paused": _("The match is paused. Resume it first."),
        }
        return reasons.get(self.phase, "")
