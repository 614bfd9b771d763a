"""What a member may send to a club. The relay's check of a message and mypy's both come from these shapes."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from game.formats.shapes import Count, Digest, Seal, reader
from game.online.club.protocol import ADDRESS, MAX_TITLE, PAGE
from game.online.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD, Subscription
from game.rules import Terms
from game.rules.json_fields import Json, read_int, read_matching, read_text
from game.rules.terms import LONGEST_OFFERED

Name = Annotated[str, partial(read_text, longest=MAX_NAME)]
Title = Annotated[str, partial(read_text, longest=MAX_TITLE)]
Text = Annotated[str, partial(read_text, longest=MAX_CHAT)]
Key = Annotated[str, partial(read_text, longest=64)]
Password = Annotated[str | None, partial(read_text, longest=MAX_PASSWORD)]  # The relay makes it a hash, or None.
Address = Annotated[str, partial(read_matching, pattern=ADDRESS.pattern)]
Minutes = Annotated[int, partial(read_int, lowest=1, highest=24 * 60)]
TermsJson = Annotated[Json, lambda value, name: Terms.from_json(value)]
Length = Annotated[int, partial(read_int, lowest=1, highest=LONGEST_OFFERED)]
Page = Annotated[str, partial(read_matching, pattern=PAGE)]
Claim = Annotated[str, partial(read_matching, pattern="[a-z0-9-]{1,24}")]
Pair = tuple[int, int]
Seen = Key  # How the matter stood for the sender. A command may wait long, and is refused if that has changed.
Format = Literal["knockout", "round-robin", "swiss"]
MOST_LENGTHS = 12


class Score(TypedDict):
    type: Literal["score", "report"]  # An organiser's word, or a player's.
    tournament: Count
    round: Count
    winner: Count
    loser: Count
    score: NotRequired[tuple[Count, Count]]  # The winner's first.
    seen: NotRequired[Seen]  # "open", "reported" just so, or the `result_mark`.


class Rules(TypedDict):
    """Of a tournament. The log fills in what the organiser has left out."""

    title: Title
    format: Format
    terms: TermsJson
    wait: Minutes  # After which a no-show forfeits.
    boards: bool  # Played on real ones: nobody is called, and people enter the results.
    random: NotRequired[bool]  # The draw. Otherwise players are seeded by rating.
    consolation: NotRequired[bool]
    paced: NotRequired[bool]  # Each round after the first waits for an organiser's word.
    lengths: NotRequired[Annotated[list[Length], range(MOST_LENGTHS + 1)]]  # By round. A knockout's end with the final.
    season: NotRequired[Title]


class NewTournament(Rules):
    type: Literal["tournament"]


class Hello(TypedDict):
    type: Literal["hello"]
    version: Count
    token: Digest
    title: NotRequired[Title]
    name: NotRequired[Name]
    away: NotRequired[bool]


class Join(TypedDict):
    type: Literal["join"]
    name: Name
    password: NotRequired[Password]
    claim: NotRequired[Claim]


class Sit(TypedDict):
    type: Literal["sit"]
    room: Key
    head: Key
    token: Digest
    commit: Digest
    seal: NotRequired[Seal]


# What a member may add to the log.
SetName = TypedDict("SetName", {"type": Literal["name"], "name": Name})
SetTeam = TypedDict("SetTeam", {"type": Literal["team"], "team": Name})
Block = TypedDict("Block", {"type": Literal["block"], "member": Count, "on": bool})
Leave = TypedDict("Leave", {"type": Literal["leave"]})
Post = TypedDict("Post", {"type": Literal["notice"], "text": Text})
TakeDown = TypedDict("TakeDown", {"type": Literal["unpin"], "notice": Count})
Push = TypedDict("Push", {"type": Literal["push"], "to": Subscription})
Enter = TypedDict(
    "Enter", {"type": Literal["enter"], "tournament": Count, "member": Count, "on": bool, "seen": NotRequired[Seen]}
)
ByMember = SetName | SetTeam | Block | Leave | Post | TakeDown | Push | Enter | Score

# What only an organiser may.
SetTitle = TypedDict("SetTitle", {"type": Literal["title"], "title": Title})
SetPassword = TypedDict("SetPassword", {"type": Literal["password"], "password": Password})
SetLink = TypedDict("SetLink", {"type": Literal["link"], "address": Address, "seen": NotRequired[Seen]})
SetRole = TypedDict("SetRole", {"type": Literal["mute", "organiser"], "member": Count, "on": bool})
Remove = TypedDict("Remove", {"type": Literal["remove"], "member": Count})
Rename = TypedDict("Rename", {"type": Literal["rename"], "member": Count, "name": Name})
Pin = TypedDict("Pin", {"type": Literal["pin"], "notice": Count, "on": bool})
Add = TypedDict("Add", {"type": Literal["add"], "tournament": Count, "name": Name})
Start = TypedDict("Start", {"type": Literal["start"], "tournament": Count})
PairRound = TypedDict("PairRound", {"type": Literal["pair"], "tournament": Count, "round": Count})
Clear = TypedDict(
    "Clear", {"type": Literal["clear"], "tournament": Count, "round": Count, "players": Pair, "seen": NotRequired[Seen]}
)
Cancel = TypedDict("Cancel", {"type": Literal["cancel"], "tournament": Count, "seen": NotRequired[Seen]})
AboutClub = SetTitle | SetLink | SetRole | Remove | Rename | Pin | NewTournament
ByOrganiser = AboutClub | SetPassword | Add | Start | PairRound | Clear | Cancel
AboutTournament = Enter | Score | Add | Start | PairRound | Clear | Cancel

# What the log has no use for.
Look = TypedDict("Look", {"type": Literal["look"], "at": Page, "away": NotRequired[bool]})
Chat = TypedDict("Chat", {"type": Literal["chat"], "text": Text})
MakeOffer = TypedDict("MakeOffer", {"type": Literal["offer"], "terms": TermsJson, "member": NotRequired[Count]})
Answer = TypedDict("Answer", {"type": Literal["accept", "decline"], "offer": Count})
Export = TypedDict("Export", {"type": Literal["export"], "tournament": NotRequired[Count]})
Bare = TypedDict("Bare", {"type": Literal["withdraw", "delete", "ping"]})

Message = ByMember | ByOrganiser | Hello | Join | Look | Chat | MakeOffer | Answer | Sit | Export | Bare
read_message = reader(Message)
read_rules = reader(Rules, skip_unknown_fields=True)


def result_mark(winner: int, score: Iterable[int]) -> str:
    return " ".join(map(str, (winner, *score)))
