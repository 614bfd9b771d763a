"""Who belongs to a club, and under which names."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from game.online.club.names import name_keys
from game.online.club.protocol import ClubRefusal, require
from game.online.protocol import MAX_NAME, Subscription
from game.rules.json_fields import clean_text


@dataclass(eq=False, slots=True)
class Member:
    id: int
    name: str
    token: str = ""  # Hashed. A guest, whom an organiser added by name, has none.
    team: str = ""
    organiser: bool = False
    muted: bool = False
    removed: bool = False  # No longer a member, for whatever reason.
    banned: bool = False  # Removed by somebody else, and so unable to come back.
    blocked: frozenset[int] = frozenset()
    devices: tuple[Subscription, ...] = ()  # Those that a push can reach.

    def may_meet(self, other: "Member") -> bool:
        return other is not self and other.id not in self.blocked and self.id not in other.blocked


class Roster:
    def __init__(self) -> None:
        self.everybody: dict[int, Member] = {}  # Former members too, since results name them.
        self.present: dict[int, Member] = {}
        self.by_token: dict[str, Member] = {}
        # An earlier release let in some names that now read alike, so a key may be several members'.
        self._by_key: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)

    def __getitem__(self, number: int) -> Member:
        return self.everybody[number]

    def member(self, number: int) -> Member:
        require(number in self.present, "no-member")
        return self.present[number]

    def named(self, name: str) -> Member | None:
        """The member with just this name, or else one whose name reads like it."""
        alike = [self.present[number] for key in name_keys(name) for number in self._by_key.get(key, ())]
        return max(alike, key=lambda each: each.name == name, default=None)

    def free_name(self, wanted: str, owner: Member | None = None) -> str:
        """The name as it will be kept, if it is not somebody else's."""
        name = clean_text(wanted, MAX_NAME)
        require(name_keys(name), "empty")
        numbers = {number for key in name_keys(name) for number in self._by_key.get(key, ())}
        others = [self.present[number] for number in numbers if self.present[number] is not owner]
        if others and not (owner and not owner.removed and owner.name == name):
            raise ClubRefusal("name-taken" if others[0].token else "name-of-guest")
        return name

    def numbered_name(self) -> str:
        names = (f"Player {number}" for number in count(len(self.everybody) + 1))
        return next(name for name in names if not self.named(name))

    def add(self, name: str, token: str = "") -> Member:
        """Whoever has been a member before is that member again, with their results."""
        member = self.by_token.get(token) or Member(len(self.everybody) + 1, name)
        member.name, member.removed = name, False
        self.everybody[member.id] = self.present[member.id] = member
        self._index(member)
        if token:
            self.give_token(member, token)
        return member

    def give_token(self, member: Member, token: str) -> None:
        member.token, self.by_token[token] = token, member

    def rename(self, member: Member, name: str) -> None:
        self._unindex(member)
        member.name = name
        if not member.removed:
            self._index(member)

    def remove(self, member: Member) -> None:
        self._unindex(member)
        member.removed, member.organiser, member.devices = True, False, ()
        del self.present[member.id]

    def mark_active(self, number: int) -> None:
        """Keeps the present members in the order in which they last played."""
        if number in self.present:
            self.present[number] = self.present.pop(number)

    def _index(self, member: Member) -> None:
        for key in set(name_keys(member.name)):
            self._by_key[key] += (member.id,)

    def _unindex(self, member: Member) -> None:
        for key in name_keys(member.name):
            self._by_key[key] = tuple(number for number in self._by_key[key] if number != member.id)
