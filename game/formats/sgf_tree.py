"""SGF's syntax: game trees of nodes with properties. Only each game's main line is kept."""

import re
from typing import NamedTuple

from game.formats.errors import FormatError, quoted
from game.i18n import _

DEEPEST = 500
MOST_NODES = 50_000
GAME_START = re.compile(r"\(\s*;")
STRAY_PLAY = re.compile(r";\s*[BW]\[")
TOKEN = re.compile(r"\s*(?:([();])|([A-Za-z]+)|\[((?:[^\\\]]++|\\.)*+)\])", re.DOTALL)


class Node(NamedTuple):
    line: int
    properties: dict[str, list[str]]

    def get(self, name: str) -> str:
        """A property's first value, or nothing."""
        return next(iter(self.properties.get(name, [])), "").strip()


def read_games(text: str) -> list[list[Node]]:
    """Text before, between and after the games is passed over, as SGF asks."""
    reader = _Reader(re.sub(r"\r\n?", "\n", text))
    games = []
    while start := GAME_START.search(reader.text, reader.place):
        reader.skip_to(start.start())
        games.append(reader.main_line())
        following = GAME_START.search(reader.text, reader.place)
        if stray := STRAY_PLAY.search(reader.text, reader.place, following.start() if following else len(reader.text)):
            reader.skip_to(stray.start())
            raise FormatError(_("there is a play outside any game"), reader.line)
    return games


def escape(text: str) -> str:
    return re.sub(r"([\\\]:])", r"\\\1", text)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self.line = 1
        self.nodes = 0

    def skip_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.place, place)
        self.place = place

    def main_line(self) -> list[Node]:
        """The main line takes the first branch each time, so it ends at the first closing bracket."""
        nodes: list[Node] = []
        node = Node(self.line, {})
        values: list[str] = []
        depth, on_main_line = 0, True
        while True:
            mark, name, value = self._token().groups()
            if name:
                values = node.properties.setdefault(re.sub("[a-z]", "", name) or name.upper(), [])
            elif value is not None:
                values.append(re.sub(r"\\\n|\\(.)", r"\1", value))
            elif mark == ";":
                node, values = Node(self.line, {}), []
                nodes += [node] * on_main_line
                self.nodes += 1
            else:
                depth += 1 if mark == "(" else -1
                on_main_line = on_main_line and mark == "("
                if not depth:
                    return nodes
            if depth > DEEPEST or self.nodes > MOST_NODES:
                raise FormatError(
                    _("a file may have {most} nodes, nested at most {depth} deep").format(
                        most=MOST_NODES, depth=DEEPEST
                    ),
                    self.line,
                )

    def _token(self) -> re.Match[str]:
        if token := TOKEN.match(self.text, self.place):
            self.skip_to(token.end())
            return token
        rest = self.text[self.place :].lstrip()
        if not rest:
            raise FormatError(_("the file ends in the middle of a game"), self.line)
        self.skip_to(len(self.text) - len(rest))
        raise FormatError(
            _("a [ is never closed") if rest[0] == "[" else _("cannot read {text}").format(text=quoted(rest, 12)),
            self.line,
        )
