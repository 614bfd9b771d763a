"""What a key means."""

from typing import Literal

Focus = Literal["typing", "tabbed", "free"]  # In a text box or a dialog; on a control reached by Tab; anywhere else.

ACTIONS = {"r": "roll", " ": "roll", "enter": "done", "backspace": "undo", "escape": "deselect", "s": "swap-dice"}
ACTIONS |= dict.fromkeys("123456", "enter-die")
ACTIONS |= {"h": "hint", "t": "take-back", ",": "look-back", ".": "later"}
# Where a card is up, its way on.
GO_ON = {"paused": "paused", "game-over": "next-game", "match-over": "new-match"}
CONTROL_KEYS = (" ", "enter")


def action_for(key: str, code: str, focus: Focus, phase: str = "") -> str | None:
    """The game's action for a key, or None if the key is not the game's just now."""
    key = key.lower()
    if code.startswith("Key") and not key.isascii():  # A layout without Latin letters still has keys in their places.
        key = code.removeprefix("Key").lower()
    if focus == "typing" or (focus == "tabbed" and key in CONTROL_KEYS):
        return None
    if phase in GO_ON and (key == "enter" or (key, phase) == (" ", "paused")):
        return GO_ON[phase]
    return ACTIONS.get(key)
