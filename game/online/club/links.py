"""A club's places in the page. As with a table, all is in the fragment, which a browser sends to no server."""

import re
from typing import NamedTuple

from game.online.club.protocol import ADDRESS, LOUNGE_ADDRESS, PAGE
from game.online.protocol import LOUNGE

SECRET = "[0-9a-f]{32}"


class Link(NamedTuple):
    address: str
    page: str = ""  # Such as `ladder` or `member/3`.
    secret: str = ""  # Only in the private link that makes another device the same member.

    def __str__(self) -> str:
        if self.secret:
            return f"club={self.address}.{self.secret}"
        club = LOUNGE if self.address == LOUNGE_ADDRESS else f"club={self.address}"
        return f"{club}/{self.page}" if self.page else club


def read(fragment: str) -> Link | None:
    """A chat program may stick punctuation to the end, or escape the tilde."""
    text = re.sub("%7[Ee]", "~", fragment).removesuffix("%20").rstrip(".,;:!?)]>/'\"")
    found = re.fullmatch(rf"(?:{LOUNGE}|club=({ADDRESS.pattern})(?:\.({SECRET}))?)(?:/({PAGE}))?", text)
    return Link(found[1] or LOUNGE_ADDRESS, found[3] or "", found[2] or "") if found else None
