"""Finds the words in HTML, so that markup needs no marking for translation."""

import html
import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from itertools import groupby

# These stay inside the sentence around them, unless code may look them up by id.
INLINE = {"a", "abbr", "b", "br", "code", "dfn", "em", "i", "kbd", "strong", "sub", "sup"}
VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}
_WORDED_ATTRIBUTE = re.compile(
    r'(\s(?:alt|aria-description|aria-label|aria-roledescription|label|placeholder|title)="|name="description"\s+content=")'
    r'([^"]*)'
)

Translate = Callable[[str], str]


class _Element:
    def __init__(self, tag: str = "", opening: str = "", attributes: dict[str, str | None] | None = None) -> None:
        attributes = attributes or {}
        self.opening, self.closing = opening, ""
        self.children: list[_Element | str] = []
        self.tag = tag
        self.verbatim = tag in ("script", "style", "!") or attributes.get("translate") == "no"
        self.inline = tag in INLINE and "id" not in attributes

    def __str__(self) -> str:
        return self.opening + "".join(map(str, self.children)) + self.closing


class _Parser(HTMLParser):
    """Builds a tree that prints as its source, less the comments."""

    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.open = [_Element()]

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[-1].children.append(_Element(tag, self.get_starttag_text() or "", dict(attrs)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, self.get_starttag_text() or "", dict(attrs))
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        while any(element.tag == tag for element in self.open):
            if (element := self.open.pop()).tag == tag:
                element.closing = f"</{tag}>"
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_decl(self, decl: str) -> None:
        self.open[-1].children.append(_Element("!", f"<!{decl}>"))


def translated(source: str, translate: Translate) -> str:
    """The markup with each run of text, and each attribute that is read out or shown, put through `translate`."""
    parser = _Parser()
    parser.feed(source)
    parser.close()
    return "".join(_render(parser.open[0], translate))


def messages(source: str) -> list[str]:
    found: list[str] = []

    def note(message: str) -> str:
        found.append(message)
        return message

    translated(source, note)
    return found


def _render(element: _Element, translate: Translate) -> Iterator[str]:
    def attribute(match: re.Match[str]) -> str:
        if not _has_words(match[2]):
            return match[0]
        return match[1] + html.escape(translate(" ".join(html.unescape(match[2]).split())))

    if element.verbatim:
        yield str(element)
        return
    yield _WORDED_ATTRIBUTE.sub(attribute, element.opening)
    for _, group in groupby(element.children, lambda child: isinstance(child, str) or child.inline):
        run = list(group)
        if _has_words("".join(child for child in run if isinstance(child, str))):
            text = "".join(map(str, run))
            yield text.replace(text.strip(), translate(" ".join(text.split())))
        else:
            for child in run:
                yield from [child] if isinstance(child, str) else _render(child, translate)
    yield element.closing


def _has_words(text: str) -> bool:
    return re.search(r"[A-Za-z]{2}", html.unescape(text)) is not None
