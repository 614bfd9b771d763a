"""SGF's syntax: game trees of nodes with properties. Only each game's main line is kept."""

import re
from typing import NamedTuple

from game.formats.errors import FormatError, quoted
from game.i18n import _

DEEPEST = 500
MOST_NODES = 50_000
MOST_TOKENS = 10 * MOST_NODES  # Names and values too.
GAME_START = re.compile(r"\(\s*;")
STRAY_PLAY = re.compile(r";\s*[BW]\[")
TOKEN = re.compile(r"\s*(?:([();])|([A-Za-z]+)|\[((?:[^\\\]]++|\\.)*+)\])", re.DOTALL)


class SgfNode(NamedTuple):
    line: int
    properties: dict[str, list[str]]

    def get(self, name: str) -> str:
        """A property's first value, or nothing."""
        return next(iter(self.properties.get(name, [])), "").strip()


class CutOffError(FormatError):
    """The text ends inside a game."""


def read_games(text: str) -> tuple[list[list[SgfNode]], FormatError | None]:
    """The games, and why the last is not whole, if so. Text before, between and after them is passed over."""
    reader = _Reader(re.sub(r"\r\n?", "\n", text))
    games: list[list[SgfNode]] = []
    while start := GAME_START.search(reader.text, reader.place):
        reader.skip_to(start.start())
        games.append([])
        try:
            reader.main_line(games[-1])
        except CutOffError as cut:
            return games[:-1] if len(games[-1]) < 2 else games, cut
        following = GAME_START.search(reader.text, reader.place)
        if stray := STRAY_PLAY.search(reader.text, reader.place, following.start() if following else len(reader.text)):
            reader.skip_to(stray.start())
            raise FormatError(_("there is a play outside any game"), reader.line)
    return games, None


def escape(text: str) -> str:
    return re.sub(r"([\\\]:])", r"\\\1", text)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self.line = 1
        self.nodes = 0
        self.tokens = 0

    def skip_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.place, place)
        self.place = place

    def main_line(self, nodes: list[SgfNode]) -> None:
        """Fills `nodes`. The main line takes the first branch each time, so it ends at the first closing bracket."""
        node = SgfNode(self.line, {})
        values: list[str] = []
        depth, on_main_line = 0, True
        while True:
            mark, name, value = self._token().groups()
            self.tokens += 1
            if name:
                values = node.properties.setdefault(re.sub("[a-z]", "", name) or name.upper(), [])
            elif value is not None:
                values.append(re.sub(r"\\\n|\\(.)", r"\1", value))
            elif mark == ";":
                node, values = SgfNode(self.line, {}), []
                if on_main_line:
                    nodes.append(node)
                self.nodes += 1
            else:
                depth += 1 if mark == "(" else -1
                on_main_line = on_main_line and mark == "("
                if not depth:
                    return
            if depth > DEEPEST or self.nodes > MOST_NODES or self.tokens > MOST_TOKENS:
                cause = _("a file may have {most} nodes, nested at most {depth} deep")
                raise FormatError(cause.format(most=MOST_NODES, depth=DEEPEST), self.line)

    def _token(self) -> re.Match[str]:
        if token := TOKEN.match(self.text, self.place):
            self.skip_to(token.end())
            return token
        rest = self.text[self.place :].lstrip()
        if not rest or rest[0] == "[":  # A bracket that is never closed.
            raise CutOffError(_("the file ends in the middle of a game"), self.line)
        self.skip_to(len(self.text) - len(rest))
        raise FormatError(_("cannot read {text}").format(text=quoted(rest, 12)), self.line)
