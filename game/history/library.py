"""Every match, played here or imported, with its review; the puzzles that the player has met; their kept positions."""

import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from functools import reduce
from typing import Any

from game.coach.puzzles import Puzzle
from game.coach.review import Review
from game.formats.record import LONGEST_NAME, digest
from game.formats.saved.storage import Storage
from game.formats.shapes import reader
from game.history.cards import Card
from game.history.entry import LibraryEntry, PlayerFigures, turns_of
from game.history.kept_position import KeptPosition
from game.history.packing import (
    Mistake,
    pack_mistakes,
    pack_verdicts,
    unpack_mistakes,
    unpack_moves,
    with_pauses,
)
from game.history.progress import MATCHES, Kept, Progress
from game.history.results import ratings
from game.history.store import Database, LibraryStore, StoreName
from game.online.rating import Rating
from game.rules import GameError
from game.rules.json_fields import clean_text, compact

VERSION_1_KEY = "progress"
MATCHES_A_PIECE = 50  # Of an export, so that thousands need little memory and no long pause.
PARTS: tuple[StoreName, ...] = ("entries", "moves", "verdicts", "mistakes")  # Of a match.
IN_MEMORY: tuple[StoreName, ...] = ("entries", "cards", "positions")


class Library:
    """A match's moves, verdicts and mistakes are read when they are wanted. All else is held in memory."""

    def __init__(self, database: Database) -> None:
        self.storage = LibraryStore(database)
        self._empty()

    def _empty(self) -> None:
        self.entries: dict[str, LibraryEntry] = {}
        self.cards: dict[str, Card] = {}  # By their puzzles' ids,
        self.positions: dict[str, KeptPosition] = {}  # as these are.
        self.profile = Progress()  # All but its matches, cards and positions.
        self._own_names: set[str] = set()
        self._alike: dict[str, set[str]] = defaultdict(set)  # Matches' ids, by the digests of their plays and starts.

    async def load(self) -> None:
        """Raises StorageError. What this page has yet to save is laid over what is stored."""
        *stored, profiles = await self.storage.load(*IN_MEMORY, "profile")
        lines = dict(zip(IN_MEMORY, stored, strict=True))
        for (store, key), text in self.storage.unsaved.items():
            if store in lines:
                lines[store][key] = text
        entries = await with_pauses(map(LibraryEntry.from_line, lines["entries"].values()))
        profile, unsaved = Progress.from_json(json.loads(profiles["player"])) if profiles else Progress(), self.profile
        self._empty()
        for entry in entries:
            self._hold(entry)
        self.cards = {key: Card(*json.loads(text)) for key, text in lines["cards"].items()}
        self.positions = {key: reader(KeptPosition)(json.loads(text)) for key, text in lines["positions"].items()}
        self._hold_profile(profile)
        if ("profile", "player") in self.storage.unsaved:
            self._put_profile(profile.combined(unsaved))
        await self.storage.save()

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
        first, second = entry.names[0].casefold() in self._own_names, entry.names[1].casefold() in self._own_names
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

    async def mistakes(self, entry: LibraryEntry) -> list[Mistake]:
        """The player's own, the worst first."""
        [packed] = await self.storage.read("mistakes", entry.id)
        return unpack_mistakes(packed, self.own_seat(entry))

    async def exported(self, entries: list[LibraryEntry] | None = None) -> AsyncIterator[str]:
        """A progress file of all, or of these matches, in pieces. Verdicts are bulky, and can be found again."""
        rest = Progress()
        if entries is None:
            entries = self.oldest_first()
            rest = self.profile._replace(cards=(*self.cards.values(),), positions=(*self.positions.values(),))
        head, tail = compact(rest.to_json()).split(MATCHES)
        yield head + MATCHES
        for first in range(0, len(entries), MATCHES_A_PIECE):
            some = entries[first : first + MATCHES_A_PIECE]
            keys = [entry.id for entry in some]
            parts = await self.storage.read("moves", *keys), await self.storage.read("mistakes", *keys)
            yield ("," if first else "") + ",".join(compact(kept.to_json()) for kept in map(Kept, some, *parts))
        yield tail + "\n"

    async def twin(self, entry: LibraryEntry) -> LibraryEntry | None:
        """The same match, or the whole of it, if that is here."""
        wholes = [each for each in self._like(entry) if await self._is_copy(entry, each)]
        return next(iter(wholes), self.entries.get(entry.id))

    async def merge(self, *progresses: Progress) -> int:
        """Adds what is not here yet, and says how many matches were new."""
        added, taken = 0, []
        for entry, moves, mistakes in (kept for each in progresses for kept in each.matches):
            here = await self.twin(entry)
            if here is None or (here.id == entry.id and entry.completeness > here.completeness):
                if here is None and not any(each.imported and each.plays == entry.plays for each in self._like(entry)):
                    added += 1
                self._put(entry, moves=moves, mistakes=mistakes, verdicts="")
                taken.append(entry)
        for card in (card for each in progresses for card in each.cards):
            key = digest(card.puzzle)
            if key not in self.cards or card.tried > self.cards[key].tried:
                self._put_card(key, card)
        for position in (position for each in progresses for position in each.positions):
            self._put_position(self.positions.get(digest(position.position), position).combined(position))
        if (profile := reduce(Progress.combined, progresses, self.profile)) != self.profile:
            self._put_profile(profile)
        await self._save_without_copies(taken)
        return added

    async def complete(self, read: Kept) -> None:
        """Gives a match from an earlier version what only its moves and verdicts could tell."""
        if here := self.entries.get(read.entry.id):
            entry = here._replace(plays=read.entry.plays, outline=read.entry.outline)
            self._put(entry, **{"mistakes": read.mistakes} if read.mistakes else {})
            await self._save_without_copies([entry])

    async def keep_review(self, entry_id: str, review: Review) -> None:
        """As far as it has come."""
        if entry := self.entries.get(entry_id):
            self._put(entry, verdicts=pack_verdicts(review))
            if review.is_complete:
                self._put(entry.with_review(review), mistakes=pack_mistakes(review))
            await self.storage.save()

    async def review_again(self, entries: Iterable[LibraryEntry]) -> None:
        """Each keeps its figures until it has new ones."""
        for entry in entries:
            self._put(entry._replace(reviewed=False), verdicts="")
        await self.storage.save()

    async def note_answer(self, puzzle: Puzzle, now: float, *, solved: bool) -> Card:
        card = self.cards.get(puzzle.id, Card(puzzle.to_json())).after(now, solved=solved)
        self._put_card(puzzle.id, card)
        await self.storage.save()
        return card

    def kept_position(self, puzzle: Puzzle) -> KeptPosition | None:
        return self.positions.get(puzzle.as_kept.id) if self.positions else None

    async def keep_position(self, position: KeptPosition) -> None:
        self._put_position(position)
        await self.storage.save()

    async def drop_position(self, key: str) -> None:
        await self.storage.delete([("positions", key)])
        self.positions.pop(key, None)

    async def choose_name(self, name: str, *, is_own: bool) -> None:
        others = tuple(each for each in self.profile.names if each.casefold() != name.casefold())
        self._put_profile(self.profile._replace(names=(*others, name) if is_own else others))
        await self.storage.save()

    async def rename(self, old: str, new: str) -> None:
        """In every imported match. If the old name was the player's, so is the new."""
        new = clean_text(new, LONGEST_NAME) or old
        for entry in [entry for entry in self.entries.values() if entry.imported and old in entry.names]:
            first, second = (new if name == old else name for name in entry.names)
            self._put(entry._replace(names=(first, second)))
        if self.is_own_name(old):
            self._put_profile(self.profile._replace(names=(*self.profile.names, new)))
        await self.storage.save()

    async def delete(self, entries: Iterable[LibraryEntry]) -> None:
        """Raises StorageError, and then they are still here."""
        gone = [entry.id for entry in entries]
        await self.storage.delete((store, key) for key in gone for store in PARTS)
        for key in gone:
            self.entries.pop(key, None)
        await self.storage.save()  # There may be room now.

    async def erase(self) -> None:
        await self.storage.clear()
        self._empty()

    def _like(self, entry: LibraryEntry) -> list[LibraryEntry]:
        keys = {key for mark in (entry.plays, entry.outline.start) if mark for key in self._alike.get(mark, ())}
        return [self.entries[key] for key in sorted(keys) if key in self.entries and key != entry.id]

    async def _is_copy(self, copy: LibraryEntry, whole: LibraryEntry) -> bool:
        """Only a file can repeat another match's plays: all of them, or the first so many if it was cut off."""
        if not (copy.imported and whole.has_moves):
            return False
        if copy.plays == whole.plays:
            return True
        if copy.winner is None and 0 < copy.outline.turns < whole.outline.turns:
            with suppress(GameError):
                [moves] = await self.storage.read("moves", whole.id)
                return digest(turns_of(unpack_moves(moves).match)[: copy.outline.turns]) == copy.plays
        return False

    async def _save_without_copies(self, entries: list[LibraryEntry]) -> None:
        """A copy goes only once the whole is on disk."""
        if await self.storage.save():
            for entry in entries:
                pairs = [pair for each in self._like(entry) for pair in ((each, entry), (entry, each))]
                for copy, whole in pairs:
                    if whole.id in self.entries and await self._is_copy(copy, whole):
                        with suppress(GameError):
                            await self.delete([copy])

    def _hold(self, entry: LibraryEntry) -> None:
        self.entries[entry.id] = entry
        self._alike[entry.plays].add(entry.id)
        self._alike[entry.outline.start].add(entry.id)

    def _hold_profile(self, profile: Progress) -> None:
        self.profile, self._own_names = profile, {name.casefold() for name in profile.names}

    def _put(self, entry: LibraryEntry, **parts: Any) -> None:
        self._hold(entry)
        lines = parts | {"entries": entry.to_line()}
        self.storage.unsaved |= {(store, entry.id): lines[store] for store in PARTS if store in lines}

    def _put_card(self, key: str, card: Card) -> None:
        self.cards[key], self.storage.unsaved["cards", key] = card, compact(card)

    def _put_position(self, position: KeptPosition) -> None:
        key = digest(position.position)
        self.positions[key], self.storage.unsaved["positions", key] = position, compact(position)

    def _put_profile(self, profile: Progress) -> None:
        self._hold_profile(profile)
        self.storage.unsaved["profile", "player"] = compact(profile.to_json())
