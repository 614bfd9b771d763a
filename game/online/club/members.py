"""Who belongs to a club, and under which names."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

import regex  # type: ignore[import-untyped]
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from game.online.club.protocol import ClubRefusal, require
from game.online.protocol import MAX_NAME, Subscription
from game.rules.json_fields import clean_text

# What takes no room or tells no names apart. The last two are the dot of a Turkish İ, and an empty Braille cell.
_IGNORED = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{C}\p{P}\p{Z}\u0307\u2800]")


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
        return max(self._alike(name), key=lambda each: each.name == name, default=None)

    def free_name(self, wanted: str, owner: Member | None = None) -> str:
        """The name as it will be kept, if it is not somebody else's."""
        name = clean_text(wanted, MAX_NAME)
        require(name_keys(name), "empty")
        others = [each for each in self._alike(name) if each is not owner]
        if others and not (owner and not owner.removed and owner.name == name):
            raise ClubRefusal("name-taken" if others[0].token else "name-of-guest")
        return name

    def newcomers_name(self, wanted: str, former: Member | None = None) -> str:
        """Whoever gives none has their old one back, or is numbered."""
        if name_keys(wanted):
            return self.free_name(wanted)
        return former.name if former and not self.named(former.name) else self.numbered_name(len(self.everybody) + 1)

    def numbered_name(self, lowest: int) -> str:
        return next(name for number in count(lowest) if not self.named(name := f"Player {number}"))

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

    def _alike(self, name: str) -> list[Member]:
        return [self.present[number] for key in name_keys(name) for number in self._by_key.get(key, ())]

    def _index(self, member: Member) -> None:
        for key in set(name_keys(member.name)):
            self._by_key[key] += (member.id,)

    def _unindex(self, member: Member) -> None:
        for key in name_keys(member.name):
            self._by_key[key] = tuple(number for number in self._by_key[key] if number != member.id)


@lru_cache(maxsize=10_000)
def name_keys(name: str) -> tuple[str, ...]:
    """Two names read alike, by Unicode's confusables (UTS 39), if they share a key. One that shows nothing has none.

    A capital and its small letter can pass for different letters, as Greek Ν and ν do for N and v. So one key is made
    from the name as it is written, and one from the name in small letters.
    """
    if not (shown := _IGNORED.sub("", unicodedata.normalize("NFKD", name))):
        return ()
    return _skeleton(shown.casefold()), _skeleton(_skeleton(shown).casefold())


def _skeleton(text: str) -> str:
    return text.translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each likeness both ways round. The side that several others point to is the prototype."""
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(letter): other
        for letter, (other, *more) in alike.items()
        if len(letter) == 1 and not more and (len(alike[other]) > 1 or len(other) > 1 or other < letter)
    }
