"""Every match, played here or imported, with its review; and the puzzles that the player has met."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.coach.themes import theme_of
from game.formats.errors import FormatError
from game.formats.record import LONGEST_NAME, digest
from game.formats.saved.storage import Storage
from game.history.cards import Card
from game.history.entry import HIGHEST_FIGURE, LibraryEntry, PlayerFigures
from game.history.packing import pack, pack_verdicts, unpack
from game.history.progress import Kept, Progress
from game.history.rating import Earlier, ratings
from game.history.store import STORES, Changes, Database, LibraryStore, StoreName
from game.online.rating import Rating
from game.rules.json_fields import clean_text, compact, read_list

VERSION_1_KEY = "progress"
PARTS: tuple[StoreName, ...] = ("entries", "moves", "verdicts", "mistakes")  # Of a match.


class Mistake(NamedTuple):
    seat: int
    theme: str
    puzzle: Puzzle


class Library:
    """The entries, the cards and the profile are held in memory; the rest is read when it is wanted."""

    def __init__(self, database: Database) -> None:
        self.storage = LibraryStore(database)
        self.entries: dict[str, LibraryEntry] = {}
        self.cards: dict[str, Card] = {}  # By their puzzles' ids.
        self.profile = Progress()  # All but its matches and cards.
        self._own_names: set[str] = set()

    async def load(self) -> None:
        entries, cards, profile = [await self.storage.read_all(store) for store in ("entries", "cards", "profile")]
        self.entries = {key: LibraryEntry.from_line(text) for key, text in entries.items()}
        self.cards = {key: Card(*json.loads(text)) for key, text in cards.items()}
        self._set_profile(Progress.from_json(json.loads(profile["player"])) if profile else Progress())

    async def move_version_1_in(self, storage: Storage) -> None:
        """Its progress is removed only once it is on disk here, so a second try loses nothing."""
        if progress := storage.load(VERSION_1_KEY, 1, Progress.from_json):
            text = storage.read(VERSION_1_KEY)
            await self.merge(progress)
            if self.storage.is_saved and storage.read(VERSION_1_KEY) == text:  # An old tab may have added to it.
                storage.remove(VERSION_1_KEY)

    def oldest_first(self) -> list[LibraryEntry]:
        return sorted(self.entries.values(), key=lambda entry: entry.ended)

    def own_seat(self, entry: LibraryEntry) -> int | None:
        if not entry.imported:
            return entry.seat
        first, second = (name.casefold() in self._own_names for name in entry.names)
        return None if first == second else int(second)

    def own_sides(self) -> list[tuple[LibraryEntry, PlayerFigures]]:
        """The player's side of each match that they played in, oldest first."""
        seats = ((entry, self.own_seat(entry)) for entry in self.oldest_first())
        return [(entry, entry.sides[seat]) for entry, seat in seats if seat is not None]

    def ratings(self) -> dict[str, tuple[Rating, Rating]]:
        return ratings(self.oldest_first(), self.profile.earlier)

    def unreviewed(self) -> list[LibraryEntry]:
        """In the order to review them: the player's own before others', and the newest first."""
        waiting = [entry for entry in self.entries.values() if entry.awaits_review]
        return sorted(waiting, key=lambda entry: (self.own_seat(entry) is None, -entry.ended))

    def names(self) -> Counter[str]:
        """In how many imported matches each name stands."""
        return Counter(name for entry in self.entries.values() if entry.imported for name in set(entry.names))

    def is_own_name(self, name: str) -> bool:
        return name.casefold() in self._own_names

    def twin(self, entry: LibraryEntry) -> LibraryEntry | None:
        """The same match, if it is here."""
        alike = (each for each in self.entries.values() if each.plays == entry.plays)
        return self.entries.get(entry.id) or next(alike, None)

    async def merge(self, progress: Progress) -> int:
        """Adds what is not here yet, and says how many matches were new. Only a file can repeat another's plays."""
        changes: Changes = {}
        before, digests = len(self.entries), {entry.plays for entry in self.entries.values()}
        for entry, moves, mistakes in progress.matches:
            here, is_twin = self.entries.get(entry.id), entry.imported and entry.plays in digests
            if _completeness(entry) > _completeness(here) if here else not is_twin:
                digests.add(entry.plays)
                changes |= self._put(entry)
                changes |= {("moves", entry.id): moves, ("mistakes", entry.id): mistakes}
        for card in progress.cards:
            key = digest(card.puzzle)
            if key not in self.cards or card.tried > self.cards[key].tried:
                changes |= self._put_card(key, card)
        known = self.profile
        profile = Progress(
            names=tuple(dict.fromkeys(known.names + progress.names)),
            solved=tuple(dict.fromkeys(known.solved + progress.solved)),
            earlier=max(known.earlier, progress.earlier, key=lambda each: (each.until, each != Earlier())),
        )
        if await self.storage.write(changes | (self._set_profile(profile) if profile != known else {})):
            # A match as it was played knows more than a file of it, whichever came first.
            played = {entry.plays for entry, moves, _ in progress.matches if moves and not entry.imported}
            await self.delete([entry for entry in self.entries.values() if entry.imported and entry.plays in played])
        return max(len(self.entries) - before, 0)

    async def keep_review(self, entry_id: str, review: Review) -> None:
        """As far as it has come."""
        if entry_id not in self.entries:
            return
        changes: Changes = {("verdicts", entry_id): pack_verdicts(review)}
        if review.is_complete:
            worst = (review.verdicts[index] for index in review.worst())
            mistakes = [(each.decision.seat, theme_of(each), Puzzle.of(each.decision).to_json()) for each in worst]
            changes["mistakes", entry_id] = pack(mistakes)
            changes |= self._put(self.entries[entry_id].with_review(review))
        await self.storage.write(changes)

    async def mistakes(self, entry: LibraryEntry) -> list[Mistake]:
        """The player's own, the worst first. They may have come in a file, so damage is passed over."""

        def read(value: object) -> list[Mistake]:
            rows = (read_list(row, "a mistake", 3, 3) for row in read_list(value, "the mistakes", 0, HIGHEST_FIGURE))
            return [Mistake(seat, theme, Puzzle.from_json(puzzle)) for seat, theme, puzzle in rows if seat == own]

        own = self.own_seat(entry)
        with suppress(FormatError):
            return unpack(await self.storage.read("mistakes", entry.id) or "", read)
        return []

    async def note_answer(self, puzzle: Puzzle, now: float, *, solved: bool) -> Card:
        card = self.cards.get(puzzle.id, Card(puzzle.to_json())).after(now, solved=solved)
        await self.storage.write(self._put_card(puzzle.id, card))
        return card

    async def choose_name(self, name: str, *, is_own: bool) -> None:
        others = tuple(each for each in self.profile.names if each.casefold() != name.casefold())
        await self.storage.write(self._set_profile(self.profile._replace(names=(*others, name) if is_own else others)))

    async def rename(self, old: str, new: str) -> None:
        """In every imported match. If the old name was the player's, so is the new."""
        new, changes = clean_text(new, LONGEST_NAME) or old, Changes()
        for entry in [entry for entry in self.entries.values() if entry.imported and old in entry.names]:
            first, second = (new if name == old else name for name in entry.names)
            changes |= self._put(entry._replace(names=(first, second)))
        if self.is_own_name(old):
            changes |= self._set_profile(self.profile._replace(names=(*self.profile.names, new)))
        await self.storage.write(changes)

    async def delete(self, entries: Iterable[LibraryEntry]) -> None:
        gone = [entry.id for entry in entries if self.entries.pop(entry.id, None)]
        await self.storage.write({(store, key): None for key in gone for store in PARTS})

    async def erase(self) -> None:
        keys = {"cards": [*self.cards], "profile": ["player"]}
        changes: Changes = {(store, key): None for store in STORES for key in keys.get(store, self.entries)}
        self.entries, self.cards = {}, {}
        self._set_profile(Progress())
        await self.storage.write(changes)

    async def export(self, entries: Iterable[LibraryEntry] | None = None) -> Progress:
        """All of it, or only these matches. Each move's verdict is left out: it is bulky, and can be found again."""
        moves, mistakes = await self.storage.read_all("moves"), await self.storage.read_all("mistakes")
        chosen = self.oldest_first() if entries is None else entries
        matches = tuple(Kept(entry, moves.get(entry.id, ""), mistakes.get(entry.id, "")) for entry in chosen)
        if entries is None:
            return self.profile._replace(matches=matches, cards=tuple(self.cards.values()))
        return Progress(matches)

    def _put(self, entry: LibraryEntry) -> Changes:
        self.entries[entry.id] = entry
        return {("entries", entry.id): entry.to_line()}

    def _put_card(self, key: str, card: Card) -> Changes:
        self.cards[key] = card
        return {("cards", key): compact(card)}

    def _set_profile(self, profile: Progress) -> Changes:
        self.profile, self._own_names = profile, {name.casefold() for name in profile.names}
        return {("profile", "player"): compact(profile.to_json())}


def _completeness(entry: LibraryEntry) -> tuple[bool, ...]:
    return entry.has_moves, entry.reviewed, any(side.pr is not None for side in entry.sides)
