"""The one way to make HTML and SVG: from values, escaped unless they are `Markup` already,
so that a player's text can only ever be text.
"""

from collections.abc import Iterable

from markupsafe import Markup, escape

VOID = ("input", "br")


def joined(parts: Iterable[object]) -> Markup:
    return Markup("".join([part if isinstance(part, Markup) else escape(part) for part in parts]))


def tag(name_and_classes: str, /, *children: object, **attributes: object) -> Markup:
    """`tag("p.note", "Hello", data_id=3)`. An attribute that is None or False is left out."""
    name, *classes = name_and_classes.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Markup(f"<{name}{written}>" + ("" if name in VOID else f"{joined(children)}</{name}>"))


def table(kind: str, headings: Iterable[object], rows: Iterable[Markup]) -> Markup:
    """An empty heading is the corner above the rows' own."""
    head = tag("tr", *(tag("th", heading, scope="col") if heading else tag("td") for heading in headings))
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", *rows))


def row(heading: object, *cells: object) -> Markup:
    return tag("tr", tag("th", heading, scope="row"), *(tag("td", cell) for cell in cells))


def share(fraction: float) -> str:
    """A coordinate in a chart, which stretches to its box while its dots stay round."""
    return f"{100 * fraction:.2f}%"
