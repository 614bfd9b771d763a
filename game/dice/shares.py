"""Dice made from three shares, one from each seat and one from the relay, each committed to beforehand."""

import hmac
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from game.dice.faces import faces
from game.rules import GameError

RELAY = 2  # The parties are seat 0, seat 1 and the relay.


class BrokenCommitmentError(GameError):
    """A party showed another share than the one it had committed to."""

    def __init__(self, party: int) -> None:
        who = "the relay" if party == RELAY else f"seat {party}"
        super().__init__(f"the share of {who} is not the one it committed to")


class Draw(NamedTuple):
    """Names one use of the dice. Roll 0 is a game's opening: its layout, its ties and its first dice."""

    match: int
    game: int = 1
    roll: int = 0

    def successors(self) -> list["Draw"]:
        """The draws that a reveal of this one commits to.

        Openings have a chain of their own, so that a share shown for a roll that never came is never used.
        """
        match, game, roll = self
        next_roll = Draw(match, game, roll + 1)
        return [next_roll] if roll else [next_roll, Draw(match, game + 1)]


class Reveal(NamedTuple):
    """A party's share of one draw, and its commitments to the draw's successors. All are in hex."""

    share: str
    next: list[str]


def derive(key: bytes, purpose: str) -> bytes:
    return hmac.digest(key, purpose.encode(), "sha256")


def _commitment_to(share: bytes) -> str:
    return sha256(share).hexdigest()


def _share(key: bytes, draw: Draw) -> bytes:
    return derive(key, f"{draw.match}.{draw.game}.{draw.roll}")


def commitment(key: bytes, draw: Draw) -> str:
    return _commitment_to(_share(key, draw))


def reveal(key: bytes, draw: Draw) -> Reveal:
    return Reveal(_share(key, draw).hex(), [commitment(key, later) for later in draw.successors()])


class Cup(NamedTuple):
    """The draw that comes next: what each party is committed to, and which seats have shown their share."""

    draw: Draw
    commitments: tuple[str, ...]
    next_opening: tuple[str, ...] = ()
    shown: tuple[Reveal | None, Reveal | None] = (None, None)

    def with_share(self, seat: int, shown: Reveal) -> "Cup":
        self._check(seat, shown)
        return self._replace(shown=(self.shown[0], shown) if seat else (shown, self.shown[1]))

    def throw(self, relays: Reveal) -> tuple[Iterator[int], "Cup"]:
        """With both seats' shares in, adds the relay's. Gives the dice, and the cup for the next roll."""
        self._check(RELAY, relays)
        first, second = self.shown
        assert first and second
        next_roll, *next_opening = zip(first.next, second.next, relays.next, strict=True)
        following = Cup(self.draw.successors()[0], next_roll, next_opening[0] if next_opening else self.next_opening)
        return faces(bytes.fromhex(first.share + second.share + relays.share)), following

    def for_next_game(self) -> "Cup":
        return Cup(Draw(self.draw.match, self.draw.game + 1), self.next_opening)

    def fits(self, party: int, shown: Reveal) -> bool:
        """Whether this is the party's share of this draw."""
        is_kept = bool(self.commitments) and _commitment_to(bytes.fromhex(shown.share)) == self.commitments[party]
        return is_kept and len(shown.next) == (1 if self.draw.roll else 2)

    def _check(self, party: int, shown: Reveal) -> None:
        if not self.fits(party, shown):
            raise BrokenCommitmentError(party)
