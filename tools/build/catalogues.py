"""The gettext catalogues. Run as a module, it brings each up to date with the source."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.i18n import LANGUAGES
from tools.build import ROOT, BuildError, markup

TRANSLATED = [language for language in LANGUAGES if language != "en"]


def path_of(root: Path, language: str) -> Path:
    return root / "translations" / f"{language}.po"


def read(root: Path, language: str) -> Catalog:
    with path_of(root, language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    write_mo(out, catalogue)
    return out.getvalue()


def translator(catalogue: Catalog) -> markup.Translate:
    def translate(text: str) -> str:
        message = catalogue.get(text)
        return (
            message.string
            if message and not message.fuzzy and isinstance(message.string, str) and message.string
            else text
        )

    return translate


def template(root: Path) -> Catalog:
    """Every message in the source, untranslated."""
    found = Catalog()
    for file in [root / "index.html", *sorted((root / "web").rglob("*.html"))]:
        for text in markup.messages(file.read_text("utf-8")):
            found.add(text, locations=[(file.relative_to(root).as_posix(), 0)])
    for file in sorted([*(root / "game").rglob("*.py"), *(root / "web").rglob("*.py")]):
        for message, context in _marked_in(file):
            found.add(message, locations=[(file.relative_to(root).as_posix(), 0)], context=context)
    return found


def _marked_in(file: Path) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    """Each message with its context. Babel's own extractor passes over f-strings, and over calls it cannot read."""
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [argument.value if isinstance(argument, ast.Constant) else None for argument in call.args]
        match getattr(call.func, "id", ""), texts:
            case "_", [str(message)]:
                yield message, None
            case "N_", [str(message)]:
                yield message, "game"
            case "ngettext", [str(singular), str(plural), _]:
                yield (singular, plural), None
            case "pgettext", [str(context), str(message)]:
                yield message, context
            case "_" | "N_" | "ngettext" | "pgettext", _:
                raise BuildError(f"{file}, line {call.lineno}: only literal text can be translated.")


def update(root: Path) -> None:
    source = template(root)
    for language in TRANSLATED:
        catalogue = read(root, language)
        source.creation_date = catalogue.creation_date
        catalogue.update(source, no_fuzzy_matching=True)
        with path_of(root, language).open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        missing = sum(not any(message.string or "") for message in catalogue if message.id)
        print(f"{path_of(root, language).relative_to(root)}: {missing} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    update(ROOT)
