"""What a member may send to a club. The relay's check of a message and mypy's both come from these shapes."""
# ruff: noqa: UP013 - written so, a shape reads like the JSON that it stands for.

from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from game.formats.shapes import Count, Digest, Seal, reader
from game.online.club.protocol import ADDRESS, MAX_TITLE, PAGE
from game.online.club.tournament import Format
from game.online.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD
from game.rules import Terms
from game.rules.json_fields import Json, read_int, read_matching, read_text

Name = Annotated[str, partial(read_text, longest=MAX_NAME)]
Title = Annotated[str, partial(read_text, longest=MAX_TITLE)]
Text = Annotated[str, partial(read_text, longest=MAX_CHAT)]
Key = Annotated[str, partial(read_text, longest=64)]
Password = Annotated[str | None, partial(read_text, longest=MAX_PASSWORD)]  # The relay makes it a hash, or None.
Address = Annotated[str, partial(read_matching, pattern=ADDRESS.pattern)]
Minutes = Annotated[int, partial(read_int, lowest=1, highest=24 * 60)]
TermsJson = Annotated[Json, lambda value, name: Terms.from_json(value)]

# What a member may add to the log.
Rename = TypedDict("Rename", {"type": Literal["name"], "name": Name})
SetTeam = TypedDict("SetTeam", {"type": Literal["team"], "team": Name})
Block = TypedDict("Block", {"type": Literal["block"], "member": Count, "on": bool})
Leave = TypedDict("Leave", {"type": Literal["leave"]})
Enter = TypedDict("Enter", {"type": Literal["enter"], "tournament": Count, "member": Count, "on": bool})
ByMember = Rename | SetTeam | Block | Leave | Enter

# What only an organiser may.
SetTitle = TypedDict("SetTitle", {"type": Literal["title"], "title": Title})
SetPassword = TypedDict("SetPassword", {"type": Literal["password"], "password": Password})
SetLink = TypedDict("SetLink", {"type": Literal["link"], "address": Address})
SetRole = TypedDict("SetRole", {"type": Literal["mute", "organiser"], "member": Count, "on": bool})
Remove = TypedDict("Remove", {"type": Literal["remove"], "member": Count})
Post = TypedDict("Post", {"type": Literal["notice"], "text": Text})
TakeDown = TypedDict("TakeDown", {"type": Literal["unpin"], "notice": Count})
Add = TypedDict("Add", {"type": Literal["add"], "tournament": Count, "name": Name})
Run = TypedDict("Run", {"type": Literal["start", "cancel"], "tournament": Count})
Score = TypedDict(
    "Score", {"type": Literal["score"], "tournament": Count, "round": Count, "winner": Count, "loser": Count}
)
NewTournament = TypedDict(
    "NewTournament",
    {
        "type": Literal["tournament"],
        "title": Title,
        "format": Format,
        "terms": TermsJson,
        "wait": Minutes,
        "boards": bool,
    },
)
ByOrganiser = SetTitle | SetPassword | SetLink | SetRole | Remove | Post | TakeDown | Add | Run | Score | NewTournament

# What the log has no use for, or has in another form.
Hello = TypedDict(
    "Hello",
    {
        "type": Literal["hello"],
        "version": Count,
        "token": Digest,
        "title": NotRequired[Title],
        "name": NotRequired[Name],
    },
)
Join = TypedDict("Join", {"type": Literal["join"], "name": Name, "password": NotRequired[Password]})
Look = TypedDict("Look", {"type": Literal["look"], "at": Annotated[str, partial(read_matching, pattern=PAGE)]})
Chat = TypedDict("Chat", {"type": Literal["chat"], "text": Text})
MakeOffer = TypedDict("MakeOffer", {"type": Literal["offer"], "terms": TermsJson, "member": NotRequired[Count]})
Answer = TypedDict("Answer", {"type": Literal["accept", "decline"], "offer": Count})
Sit = TypedDict(
    "Sit",
    {"type": Literal["sit"], "room": Key, "head": Key, "token": Digest, "commit": Digest, "seal": NotRequired[Seal]},
)
Bare = TypedDict("Bare", {"type": Literal["withdraw", "export", "delete", "ping"]})

Message = ByMember | ByOrganiser | Hello | Join | Look | Chat | MakeOffer | Answer | Sit | Bare
read_message = reader(Message)
