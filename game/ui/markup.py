"""HTML built from values, so that a player's text can only ever be text."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Markup that is safe as it stands. Any other string is escaped on its way in."""


def joined(parts: Iterable[object]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name_and_classes: str, /, *children: object, **attributes: object) -> Html:
    """`tag("p.note", "Hello", data_id=3)`. An attribute that is None or False is left out."""
    name, *classes = name_and_classes.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name == "input" else f"{joined(children)}</{name}>"))


def table(kind: str, headings: Iterable[object], rows: Iterable[Html]) -> Html:
    """An empty heading is the corner above the rows' own."""
    head = tag("tr", *(tag("th", heading, scope="col") if heading else tag("td") for heading in headings))
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", *rows))


def row(heading: object, *cells: object) -> Html:
    return tag("tr", tag("th", heading, scope="row"), *(tag("td", cell) for cell in cells))


def share(fraction: float) -> str:
    """A coordinate in a chart, which stretches to its box while its dots stay round."""
    return f"{100 * fraction:.2f}%"
