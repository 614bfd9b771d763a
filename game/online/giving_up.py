"""Gives a seat up for good, in the way that its player agreed to and in no other."""

from game.formats.friend.entry import encode
from game.online.client import Client
from game.online.credentials import Credentials


class GivingUp(Client):
    """It withdraws an invitation, or tells the friend that there will be no rematch."""

    def __init__(self, credentials: Credentials, may_resign: bool) -> None:
        super().__init__(credentials._replace(pending=None), lambda credentials: None)
        self._may_resign, self._said = may_resign, ""
        self.peeks, self.talk.is_hidden = not may_resign, True

    @property
    def finds_match_under_way(self) -> bool:
        """It has begun since the player was asked, so the seat is kept."""
        return self.log.playing and not self._may_resign

    @property
    def is_done(self) -> bool:
        has_left = self.log.length > 0 if self.seat is None else self.talk.left[self.seat]
        return self.stopped or self.finds_match_under_way or has_left

    def try_again(self) -> None:
        super().try_again()
        self._said = ""

    def outgoing(self) -> list[str]:
        if not self.live or self.is_done:
            return []
        if self.log.playing:
            self.decide({"type": "resign", "what": "match"})
            return super().outgoing()
        said, self._said = self._said, "leave" if self.log.matches else "withdraw"
        return [encode({"type": self._said})] if self._said != said else []
