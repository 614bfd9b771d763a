"""The doubling cube, seen from the side on roll."""

from enum import StrEnum
from typing import NamedTuple

from game.i18n import _
from game.rules.errors import GameError
from game.rules.json_fields import read_choice, read_int, read_list

CUBE_LIMIT = 64
LARGEST_RECORDED = 2**15  # Other programs let the cube go higher, and we read their files.


class Owner(StrEnum):
    NOBODY = "nobody"
    MOVER = "mover"
    OTHER = "other"


class Cube(NamedTuple):
    value: int = 1
    owner: Owner = Owner.NOBODY

    def flipped(self) -> "Cube":
        swapped = {Owner.MOVER: Owner.OTHER, Owner.OTHER: Owner.MOVER}
        return Cube(self.value, swapped.get(self.owner, Owner.NOBODY))

    def taken(self) -> "Cube":
        """After the mover has doubled and the other side has taken."""
        return Cube(2 * self.value, Owner.OTHER)

    @classmethod
    def from_json(cls, data: object) -> "Cube":
        value, owner = read_list(data, "the cube", 2, 2)
        if read_int(value, "the cube's value", 1, LARGEST_RECORDED).bit_count() != 1:
            raise GameError(_("the cube's value must be a power of two"))
        return cls(value, Owner(read_choice(owner, "the cube's owner", list(Owner))))
