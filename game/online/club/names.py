"""Which names a reader would take for one another, by Unicode's list of confusable characters (UTS 39)."""

import unicodedata
from functools import cache, lru_cache

import regex  # type: ignore[import-untyped]
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

# What takes no room or tells no names apart. The last two are the dot of a Turkish İ, and an empty Braille cell.
_IGNORED = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{C}\p{P}\p{Z}\u0307\u2800]")


@lru_cache(maxsize=10_000)
def name_keys(name: str) -> tuple[str, ...]:
    """Two names read alike if they share a key. One that shows nothing has none.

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
