"""Matches set up for a test, and storage that can be made to fail."""

from itertools import count

from game.dice import SeededDice
from game.formats.record import SeedCommitment
from game.formats.saved.bookmark import Bookmark
from game.formats.saved.storage import Storage
from game.rules import Position, Roll, Situation, Terms, legal_plays, side
from game.table import Match, Move, Phase, SetUp, Take
from game.ui.session.local import COMPUTER, LocalDriver
from game.ui.session.saved_match import KEY, SavedMatch
from game.ui.session.session import Session
from game.ui.shell.settings import Settings

START = {24: 2, 13: 5, 8: 3, 6: 5}


def position(mine, theirs=None):
    """Each side in its own numbering. Unless told, the other side is out of the way."""
    return Position(side(mine), side({1: 15} if theirs is None else theirs))


def staged(mine=START, theirs=START, roll=None, *, then=(), level="beginner", on_roll=0, terms=None, **situation):
    """A match in the page with `mine` on roll. `then` gives the one or two rolls that the seed holds next."""
    situation = Situation(position(mine, theirs), roll and Roll(*roll), terms or Terms(), **situation)
    seal = SeedCommitment.of(seed_for(then, after=int(bool(roll))))
    driver = LocalDriver(Match.new(situation.terms), level, (seal,))
    driver.send(SetUp(situation, on_roll))
    return driver


def seed_for(rolls, after=0):
    seeds = (SeededDice(f"{number:032x}") for number in count())
    return next(dice for dice in seeds if all(dice.roll(after + n) == roll for n, roll in enumerate(rolls)))


def session_of(driver, **settings):
    session = Session(driver, Settings(**settings))
    watch(session)
    return session


def watch(session):
    """Lets time pass until somebody must act, and returns the news."""
    news = session.advance()
    while session.hold and not session.paused:
        session.release()
        news += session.advance()
    return news


def move(session, start, end):
    assert (session.tap(start), session.tap(end)) == ("", "")


def answer_for_computer(driver):
    """Stands in for the worker: the first legal play, no double, and a take."""
    state = driver.match.state
    if state.phase == Phase.MOVE:
        driver.send(Move(COMPUTER, legal_plays(state.situation.position, state.roll, state.terms.variant)[0].steps))
    elif state.phase == Phase.DOUBLED:
        driver.send(Take(COMPUTER))
    else:
        driver.computer_decided(None)


class MemoryShelf(dict):
    blocked = False
    room = 10**9

    def get(self, key):
        self._check()
        return super().get(key)

    def set(self, key, text):
        self._check()
        if sum(map(len, (self | {key: text}).values())) > self.room:
            raise OSError("quota exceeded")
        self[key] = text

    def remove(self, key):
        self._check()
        self.pop(key, None)

    def _check(self):
        if self.blocked:
            raise OSError("access denied")


def saved_text(driver):
    """What the page would store for this match, with all of it seen."""
    storage = Storage(MemoryShelf())
    SavedMatch(storage).save(driver, Bookmark(len(driver.match.events)))
    return storage.read(KEY)
